//! Picking an arm of `best` or `random`. An arm that is left out has a score of zero.

#[diagnostic::on_unimplemented(
    message = "a score must be a number, and this is `{Self}`",
    label = "not a number"
)]
pub trait Score {
    fn value(score: Self) -> f64;
}

macro_rules! scores {
    ($($ty:ty)*) => {$(
        impl Score for $ty {
            #[inline(always)]
            fn value(score: Self) -> f64 {
                score as f64
            }
        }
    )*};
}

scores!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

pub const LEFT_OUT: f64 = 0.0;

/// The first arm with the highest score; `N` if none is above zero.
#[inline(always)]
pub fn best<const N: usize>(scores: &[f64; N]) -> usize {
    let (mut best, mut highest) = (N, 0.0);
    for (arm, &score) in scores.iter().enumerate() {
        if score > highest {
            (best, highest) = (arm, score);
        }
    }
    best
}

/// If not, there is no arm or an infinite one, and `best` gives the answer.
#[inline(always)]
pub fn needs_roll<const N: usize>(scores: &[f64; N]) -> bool {
    scores.iter().any(|&score| score > 0.0) && !scores.contains(&f64::INFINITY)
}

#[inline(always)]
pub fn random<const N: usize>(scores: &[f64; N], roll: u32) -> usize {
    let total = scores.iter().fold(0.0, |sum, &score| if score > 0.0 { sum + score } else { sum });
    let mark = f64::from(roll) / 4_294_967_296.0 * total;
    let (mut last, mut sum) = (N, 0.0);
    for (arm, &score) in scores.iter().enumerate() {
        if score > 0.0 {
            (last, sum) = (arm, sum + score);
            if sum > mark {
                break;
            }
        }
    }
    last
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn best_takes_the_first_among_equals_and_nothing_below_zero() {
        assert_eq!(best(&[1.0, 3.0, 3.0]), 1);
        assert_eq!(best(&[0.0, -1.0, f64::NAN]), 3);
    }

    #[test]
    fn each_arm_gets_its_share_of_the_rolls() {
        let scores = [1.0, -5.0, f64::NAN, 3.0, 0.0];
        let rolls = [0, (1 << 30) - 1, 1 << 30, u32::MAX];
        assert_eq!(rolls.map(|roll| random(&scores, roll)), [0, 0, 3, 3]);
        assert_eq!(random(&[f64::MAX, f64::MAX, 0.0], 0), 1, "a total that overflows");
    }

    #[test]
    fn an_infinite_score_or_none_takes_no_roll() {
        let all = [[1.0, f64::INFINITY], [0.0, f64::NAN], [0.0, 1.0]];
        assert_eq!(all.map(|scores| needs_roll(&scores)), [false, false, true]);
    }
}

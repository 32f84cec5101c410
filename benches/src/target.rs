//! What `hsm!` is meant to achieve.

use std::fmt::{self, Display};

use crate::spread::Spread;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Time,
    Instructions,
    Size,
}

#[derive(Clone, Copy)]
pub enum Bound {
    /// On the subject's figure over the peer's.
    AtMost(f64),
    /// On the peer's figure over the subject's.
    TimesAsFast(f64),
}

#[derive(Clone, Copy)]
pub enum Target {
    /// If `peer` names several systems, the best of them counts.
    Ratio {
        subject: &'static str,
        measure: Measure,
        bound: Bound,
        peer: &'static str,
    },
    OneByte,
}

impl Target {
    pub const fn of_hsm(measure: Measure, bound: Bound, peer: &'static str) -> Self {
        Self::of("hsm", measure, bound, peer)
    }

    pub const fn of(
        subject: &'static str,
        measure: Measure,
        bound: Bound,
        peer: &'static str,
    ) -> Self {
        Self::Ratio { subject, measure, bound, peer }
    }
}

pub struct Verdict {
    pub met: bool,
    pub goal: String,
    pub found: String,
}

impl Verdict {
    pub fn on_ratio(what: &str, subject: &[f64], bound: Bound, peer: &str, theirs: &[f64]) -> Self {
        let (ratio, met, goal) = match bound {
            Bound::AtMost(most) => {
                let ratio = Spread::of_ratios(subject, theirs);
                (ratio, ratio.median <= most, format!("{what} at most {most:.2}× {peer}"))
            }
            Bound::TimesAsFast(least) => {
                let ratio = Spread::of_ratios(theirs, subject);
                (ratio, ratio.median >= least, format!("at least {least:.2}× as fast as {peer}"))
            }
        };
        Self { met, goal, found: ratio.to_string() }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = if self.met { "met" } else { "MISSED" };
        write!(f, "{word:<7} {:<58} {}", self.goal, self.found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bound_faces_the_right_way() {
        let met = |bound| Verdict::on_ratio("time", &[1.0], bound, "peer", &[2.0]).met;
        assert!(met(Bound::AtMost(0.5)) && !met(Bound::AtMost(0.4)));
        assert!(met(Bound::TimesAsFast(2.0)) && !met(Bound::TimesAsFast(2.1)));
    }
}

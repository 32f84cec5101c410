//! The grouping of `hsm::Crowd`, by hand: 64 machines at a time, with a mask for each leaf.

/// Runs `$step` for the `$index` of each machine, in a loop of its own for each `$leaf`. There the
/// leaf is a constant, so a `match` on it costs nothing.
macro_rules! by_leaf {
    ($block:ident, $leaf_of:expr, [$($variant:path),+], |$index:ident, $leaf:ident| $step:expr) => {{
        let mut masks = [0_u64; [$($variant),+].len()];
        for (index, machine) in $block.iter().enumerate() {
            masks[$leaf_of(machine) as usize] |= 1 << index;
        }
        $(
            let mut mask = masks[$variant as usize];
            while mask != 0 {
                let ($index, $leaf) = (mask.trailing_zeros() as usize, $variant);
                $step;
                mask &= mask - 1;
            }
        )+
    }};
}

pub(super) use by_leaf;

/// One machine for each bit of a mask. Callers take whole blocks apart from the rest, since a known
/// length removes the checks of bounds.
pub(super) const BLOCK: usize = 64;

/// A machine with a context of its own.
pub trait Grouped: world::Machine + Sized {
    fn update_block(block: &mut [Self], contexts: &mut [Self::Context], dt: f32);

    fn grouped_frame(machines: &mut [Self], contexts: &mut [Self::Context], dt: f32) {
        let dt = super::frame_time(dt);
        let mut blocks = machines.chunks_exact_mut(BLOCK);
        let mut contexts = contexts.chunks_exact_mut(BLOCK);
        for (block, contexts) in (&mut blocks).zip(&mut contexts) {
            Self::update_block(block, contexts, dt);
        }
        Self::update_block(blocks.into_remainder(), contexts.into_remainder(), dt);
    }
}

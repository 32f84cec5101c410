//! Parts for crates of a newer edition. This package also runs the source of the one above as its test.

#![no_std]
#![deny(warnings, missing_docs, clippy::pedantic)]

/// What the parts count in.
pub mod units {
    /// Of one blow.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Damage(pub u32);

    /// The time before a blow.
    pub const WINDUP: u32 = 30;
}

/// The parts.
pub mod moves {
    hsm::hsm! {
        /// Adds its damage to the context, and then rests.
        pub part Attack(pub damage: Damage) {
            use crate::moves::Rest;
            use crate::units::Damage;
            context dealt;
            initial Windup;

            state Windup { after crate::units::WINDUP => Strike; }
            state Strike {
                pub let total: crate::units::Damage = Damage(*dealt + damage.0);
                // A keyword from edition 2024 on.
                enter { let gen = total.0; *dealt = gen; }
                after 1 => Pause;
            }
            state Pause = Rest;
        }
    }

    hsm::hsm! {
        /// Comes from a file that only this crate has.
        pub part Rest { include "rest.json"; }
    }
}

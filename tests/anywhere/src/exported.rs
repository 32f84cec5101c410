//! A part for crates of an older edition.

/// How long the part waits.
pub const DELAY: u32 = 3;

hsm::hsm! {
    /// Waits, and then tells the edition by which its code is read.
    pub part Edition {
        use crate::exported::DELAY;
        pub let year: u32 = 0;
        after DELAY => {
            macro_rules! year {
                ($only_from_2024:expr) => {
                    2024
                };
                (_) => {
                    2021
                };
            }
            *year = year!(_);
        }
    }
}

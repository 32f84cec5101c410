#![doc = include_str!("../README.md")]
#![no_std]

pub use hsm_core::*;

/// Compiles a chart into a machine: a struct, its methods, and a module with its states.
///
/// ```
/// enum Event { Coin, Push }
///
/// hsm::hsm! {
///     machine Turnstile {
///         context takings: u32;
///         event Event;
///         initial Locked;
///
///         state Locked { on Coin => Open do { *takings += 1; } }
///         state Open {
///             on Push => Locked;
///             after 10.0 => Locked;
///         }
///     }
/// }
///
/// let (mut gate, mut takings) = (Turnstile::new(), 0);
/// assert_eq!(gate.handle(&mut takings, &Event::Coin), hsm::Outcome::Transitioned);
/// assert_eq!(gate.next_timer(), Some(10.0));
/// gate.update(&mut takings, 10.0);
/// assert!(gate.is_in(turnstile::State::Locked));
/// ```
///
/// The whole language is in `docs/language.md`, which ships with this crate.
pub use hsm_macros::hsm;

/// What only generated code may use. It changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use hsm_core::__private::*;
    pub use hsm_macros::{Echo, with_parts};
}

/// Compiles the code in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/chart-files.md")]
    mod chart_files {}
    #[doc = include_str!("../docs/coming-from.md")]
    mod coming_from {}
    #[doc = include_str!("../docs/contributing.md")]
    mod contributing {}
    #[doc = include_str!("../docs/devices.md")]
    mod devices {}
    #[doc = include_str!("../docs/errors.md")]
    mod errors {}
    #[doc = include_str!("../docs/debugging.md")]
    mod debugging {}
    #[doc = include_str!("../docs/firmware.md")]
    mod firmware {}
    #[doc = include_str!("../docs/games.md")]
    mod games {}
    #[doc = include_str!("../docs/importing.md")]
    mod importing {}
    #[doc = include_str!("../docs/language.md")]
    mod language {}
    #[doc = include_str!("../docs/parts.md")]
    mod parts {}
    #[doc = include_str!("../docs/performance.md")]
    mod performance {}
    #[doc = include_str!("../docs/recipes.md")]
    mod recipes {}
    #[doc = include_str!("../docs/saves.md")]
    mod saves {}
    #[doc = include_str!("../docs/tutorial.md")]
    mod tutorial {}
}

//! What the images in `bin/` share.

#![cfg_attr(not(test), no_std)]

pub mod modem;

/// Puts functions in the image. The optimiser cannot see their callers, so it can assume nothing about
/// their arguments.
#[macro_export]
macro_rules! keep {
    ($($ty:ty = $function:expr;)*) => {$(
        const _: () = {
            #[used]
            static KEPT: $ty = $function;
        };
    )*};
}

/// Puts a new machine in a `static`. It is `mut`, since one that cannot change would stay in flash.
#[macro_export]
macro_rules! keep_in_ram {
    ($name:ident: $machine:ty) => {
        #[used]
        static mut $name: $machine = <$machine>::new();
    };
}

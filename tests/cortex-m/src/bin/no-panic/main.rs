//! Links only if no method of these machines can panic. It also has a new one of each in a `static`.

#![no_std]
#![no_main]

mod charts;
mod tables;

use panic_never as _;

/// Keeps all methods of a machine, and a new one.
macro_rules! keep_machine {
    ($machine:ident, $module:ident, $event:ty) => {
        images::keep! {
            fn(&mut $machine, &mut Board) = |machine, board| used(machine.start(board));
            fn(&mut $machine, &mut Board) = |machine, board| used(machine.stop(board));
            fn(&mut $machine, &mut Board, $event) =
                |machine, board, event| used(machine.handle(board, event));
            fn(&mut $machine, &mut Board, Time) =
                |machine, board, dt| used(machine.update(board, dt));
            fn(&mut $machine, &mut Board, $module::State) =
                |machine, board, state| used(machine.force(board, state));
            fn(&$machine, $module::State) = |machine, state| {
                used((machine.next_timer(), machine.is_in(state), machine.leaf(), machine.tree()));
                used((machine.is_done(), machine.is_running(), machine.path()));
                machine.active().for_each(used);
            };
        }
    };
}

macro_rules! keep_charts {
    ($($module:ident: $time:ty = $constant:expr;)*) => {$(
        mod $module {
            use core::hint::black_box;

            crate::charts::charts!($time, $constant);

            fn used<T>(value: T) {
                black_box(value);
            }

            keep_machine!(Waiting, waiting, &Event);
            keep_machine!(Settling, settling, &Event);
            keep_machine!(Failing, failing, &mut Event);
            images::keep! {
                fn(&Waiting, waiting::State) = |machine, state| {
                    used((machine.is_suspended(state), machine.cooldown_left(state)));
                };
                fn(&Settling, settling::Tag) -> bool = Settling::has;
            }

            images::keep_in_ram!(WAITING: Waiting);
            images::keep_in_ram!(SETTLING: Settling);
            images::keep_in_ram!(FAILING: Failing);
        }
    )*};
}

keep_charts! {
    ticks: u32 = 5;
    long_ticks: u64 = 5;
    seconds: f32 = 0.5;
    precise_seconds: f64 = 0.5;
    durations: core::time::Duration = core::time::Duration::from_millis(5);
}

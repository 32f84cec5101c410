/// The harness alone and then each machine, in the same loop with the same input.
macro_rules! systems {
    ($loop:ident, $input:path, $context:ty; $($name:literal: $machine:ty,)+) => {
        vec![
            crate::workload::System::new(crate::workload::HARNESS, move || {
                $loop::<crate::loops::Nothing<$context, _>>::new($input())
            }),
            $(crate::workload::System::new($name, move || $loop::<$machine>::new($input())),)+
        ]
    };
}

/// Systems that take the same input in runs, each with a function of its own.
macro_rules! runs {
    ($input:expr; $($name:literal: $run:expr,)+) => {
        vec![$(crate::workload::System::new($name, move || crate::loops::Runs::new($input(), $run)),)+]
    };
}

pub(super) use {runs, systems};

/// The harness alone and then each machine, in the same loop with the same input.
macro_rules! systems {
    ($loop:ident, $input:path, $context:ty; $($name:literal: $machine:ty,)+) => {
        vec![
            crate::workload::System::new(crate::workload::HARNESS, || {
                $loop::<crate::loops::Nothing<$context, _>>::new($input())
            }),
            $(crate::workload::System::new($name, || $loop::<$machine>::new($input())),)+
        ]
    };
}

pub(super) use systems;

//! Charts with every feature, which the other modules put in their own surroundings.

/// Declares `Event`, `Log`, the machines `Everything`, `Playful` and `Device`, and their parts. It
/// names nothing from the prelude.
#[macro_export]
macro_rules! everything {
    () => {
        /// What the machine hears.
        #[derive(
            ::core::clone::Clone,
            ::core::marker::Copy,
            ::core::fmt::Debug,
            ::core::cmp::PartialEq,
            ::core::cmp::Eq,
            ::core::hash::Hash,
        )]
        pub enum Event {
            /// Starts work.
            Go(u32),
            /// Pauses it.
            Pause,
            /// Ends it.
            Finish,
        }

        /// Counts what the machine does.
        #[derive(::core::fmt::Debug, ::core::default::Default)]
        pub struct Log {
            /// Traced steps.
            pub steps: u32,
            /// A sum of the data seen.
            pub sum: u32,
        }

        ::hsm::hsm! {
            part Watch(patience: u32) {
                context log;
                initial Watching;
                state Watching = Timeout(::core::num::Wrapping(*patience)) {
                    update(dt) { log.sum += dt; }
                    when is_in!(Complete) => Watched;
                }
                final Watched;
            }
        }

        ::hsm::hsm! {
            part Timeout(pub limit: Wrapping<u32>) {
                use ::core::num::Wrapping;
                update { if Wrapping(elapsed!()) > *limit { raise!(Event::Finish); } }
            }
        }

        ::hsm::hsm! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub machine Everything<const STEP: u32>(pub base: u32) {
                context log: Log;
                event Event;
                time u32;
                queue 2;
                trace(_step, _event) { log.steps += 1; }
                initial Idle;

                state Idle {
                    on Go(amount) if *amount > 0 => Job([*amount, *base]) do { log.sum += amount; }
                }
                state Paused {
                    tag Resting;
                    on Finish => defer;
                    after STEP => Shell at deep history;
                }
                state Job(pub amounts: [u32; 2]) {
                    initial Setup;
                    exit(to) { log.sum += u32::from(to.is_in(everything::State::Shell)); }
                    state Setup { always => Shell at Work(amounts[0]); }
                }
                state Shell {
                    initial history;
                    initial Work(0);
                    first on Pause => Paused;
                    parallel Work(amount: u32) {
                        resume if *amount > 0;
                        done => Over;
                        state Count {
                            let ticks: (u32,) = (0,);
                            initial Counting;
                            enter(from) {
                                if from.state().is_none() { return; }
                                log.sum += *amount;
                            }
                            every *amount => { ticks.0 += 1; }
                            state Counting {
                                on Finish => {
                                    if is_in!(WatchWatching) && !is_in!(Resting) { goto!(Counted) }
                                    pass!()
                                }
                            }
                            final Counted { tag Complete; }
                        }
                        state Watch = Watch(100);
                    }
                }
                final Over;
            }
        }

        ::hsm::hsm! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub machine Playful<const STEP: u32> {
                context log: Log;
                event Event;
                time u32;
                initial best { log.sum => Think };
                initial Think;
                on Pause => push Rest;

                state Think {
                    when log.steps < 9 for STEP => random(log.steps) {
                        log.sum => Think,
                        1.5 => Act(2)
                    } do { log.sum += 1; }
                    on Go(amount) => { log.sum += amount; }
                }
                state Act(effort: u32) {
                    cooldown *effort;
                    suspend { log.sum += 10; }
                    wake { log.sum += *effort; }
                    on Go => buffer STEP;
                    after 1 => Think;
                }
                state Rest { on Finish => pop; }
            }
        }

        ::hsm::hsm! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub async machine Device<const STEP: u32> {
                context log: Log;
                event mut Event;
                time u32;
                error ::core::num::TryFromIntError;
                overflow drop;
                trace(_step, _event) { log.steps += 1; }
                initial Ready([1, 2]);
                catch _ if log.sum > 9 => Ready([0, 0]) do { raise!(Event::Pause); }

                state Ready(bytes: [u8; 2]) {
                    enter { if bytes[0] == 0 { return; } poll.start(STEP); }
                    on Go(amount) => {
                        *amount += 1;
                        bytes[1] = ::core::convert::TryFrom::try_from(*amount)?;
                    }
                    pub timer poll => Busy(move bytes) do {
                        log.sum += ::core::future::ready(1).await;
                    }
                }
                state Busy(pub bytes: [u8; 2]);
            }
        }

        #[test]
        fn a_device_fails_awaits_and_moves() {
            let (mut machine, log) = (Device::<3>::new(), &mut Log { steps: 0, sum: 0 });
            let run = ::core::pin::pin!(async move {
                ::core::assert!(machine.handle(log, &mut Event::Go(6)).await.is_ok());
                ::core::assert!(machine.handle(log, &mut Event::Go(255)).await.is_err());
                ::core::assert!(machine.update(log, 3).await.is_ok());
                ::core::assert_eq!((log.sum, machine.busy_bytes().unwrap()), (1, &[1, 7]));
            });
            let task = &mut ::core::task::Context::from_waker(::core::task::Waker::noop());
            ::core::assert!(::core::future::Future::poll(run, task).is_ready());
        }

        #[test]
        fn a_playful_machine_chooses_pauses_and_buffers() {
            let (mut machine, log) = (Playful::<3>::new(), &mut Log { steps: 0, sum: 0 });
            ::core::assert!(!machine.update(log, 3) && machine.update(log, 3));
            for event in [Event::Go(100), Event::Pause, Event::Finish] {
                let _ = machine.handle(log, &event);
            }
            ::core::assert!(machine.update(log, 1));
            ::core::assert_eq!((log.sum, machine.cooldown_left(playful::State::Act)), (113, 2));
        }

        #[test]
        fn everything_runs_to_its_end() {
            let log = &mut Log { steps: 0, sum: 0 };
            let mut machine = Everything::<3>::new(1);
            for event in [Event::Go(5), Event::Pause, Event::Finish] {
                let _ = machine.handle(log, &event);
            }
            ::core::assert!(machine.update(log, 3) && machine.update(log, 1) && machine.is_done());
            ::core::assert_eq!(log.sum, 5 + 1 + 5 + 5 + 1);
        }
    };
}

everything!();

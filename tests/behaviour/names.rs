//! Items in the user's scope neither break nor change a chart, and `Self` reaches the machine's own.

use hsm::hsm;

/// Every name that the generated code might be thought to use.
#[allow(dead_code, non_upper_case_globals, non_camel_case_types)]
mod crowded {
    macro_rules! constants {
        ($($name:ident)*) => { $(const $name: u32 = 1;)* };
    }
    constants! {
        answer child context count deep deserializer dt due duration elapsed event f field fields first
        firings from hasher index kind late line loaded machine moved name other outcome params passed phase
        position raised reply row saved search seen serializer settled step steps tag target timer to value
    }
    static state: u32 = 1;
    struct bool;
    struct f32;
    struct str;
    struct u8;
    struct u16;
    struct u64;
    struct usize;

    /// Its methods would win over those that take `&self` or `&mut self`.
    trait Everywhere: Sized {
        fn admit(self) {}
        fn all_due(self) {}
        fn are_kept(self) {}
        fn clear(self) {}
        fn clone(self) {}
        fn iter(self) {}
        fn try_push(self) {}
    }
    impl<T> Everywhere for T {}

    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    pub enum Event {
        Go(u32),
        Pause,
    }

    hsm::hsm! {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub machine Crowded(pub base: u32) {
            context sum: u32;
            event Event;
            trace(_step, _event) {}
            initial Idle;
            let zeros: [u32; 2] = [0; 2];

            state Idle {
                on Go(n) => Busy at Work(vec![*n]) do { *sum += n + dt + state + context + event; }
            }
            state Paused { on Go(_) => defer; after 1.0 => Busy at deep history; }
            state Busy {
                initial Rest;
                enter(_from) { raise!(Event::Go(0)); }
                exit(_to) {}
                on Pause => { if is_in!(Work) && elapsed!() < 9.0 { goto!(Paused) } pass!() }
                when *sum > 99 => Rest;
                state Rest { always if *sum == 0 => Idle; }
                parallel Work(pub list: Vec<u32>) {
                    resume if !list.is_empty();
                    state Left { every *base as _ => { *sum += tag + machine; } after 0.5 => {} }
                    state Right { update(_dt) {} }
                }
            }
        }
    }

    hsm::hsm! {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub machine Saved(base: u32) {
            event u32;
            queue ONE;
            initial Held(2);
            let list: Vec<u32> = vec![3];
            state Held(pub n: u32) {
                #[serde(skip)]
                let spare: u32 = 0;
                on _ => defer;
            }
        }
    }
    const ONE: core::primitive::usize = 1;
}

#[test]
fn no_item_in_scope_meets_a_generated_name() {
    use crowded::{Crowded, Event, Saved};

    let (mut machine, mut sum) = (Crowded::new(2), 0);
    for event in [Event::Go(10), Event::Pause] {
        let _ = machine.handle(&mut sum, &event);
    }
    machine.update(&mut sum, 3.0);
    assert_eq!((sum, machine.work_list()), (10 + 4 + 2, Some(&vec![10])));
    assert_eq!(machine, machine.clone());

    let mut saved = Saved::new(1);
    let _ = saved.handle(&7);
    let loaded: Saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    assert_eq!(loaded.held_n(), Some(&2));
}

#[test]
fn a_type_may_use_a_constant_that_is_named_like_a_parameter() {
    #[allow(non_upper_case_globals)]
    const context: usize = 2;
    hsm! {
        machine M {
            context pair: [u32; context];
            initial Here;
            state Here { enter { pair[1] = 5; } }
        }
    }
    let mut pair = [0; 2];
    M::new().start(&mut pair);
    assert_eq!(pair, [0, 5]);
}

#[test]
fn self_is_the_machine() {
    hsm! {
        #[derive(serde::Serialize, serde::Deserialize)]
        machine Fuse {
            context log: Vec<u32>;
            event u32;
            queue Self::ROOM;
            trace(_step) { assert_eq!(Self::ROOM, 2); }
            initial Lit(Self::spark());
            state Lit(heat: u32) {
                #[serde(skip, default = "Self::ash")]
                pub let ash: [u32; Self::ROOM] = [Self::spark(); 2];
                on &Self::WATER => defer;
                after Self::DELAY => Out do { log.push(Self::spark()); }
            }
            state Out {
                on n @ _ if *n == Self::WATER => { log.push(size_of::<Self>().min(1) as u32); }
            }
        }
    }
    impl Fuse {
        const DELAY: f32 = 1.5;
        const ROOM: usize = 2;
        const WATER: u32 = 8;

        fn spark() -> u32 {
            4
        }

        fn ash() -> [u32; 2] {
            [9; 2]
        }
    }
    let (mut fuse, mut log) = (Fuse::new(), Vec::new());
    assert_eq!(fuse.handle(&mut log, &8), hsm::Outcome::Deferred);
    let mut fuse: Fuse = serde_json::from_str(&serde_json::to_string(&fuse).unwrap()).unwrap();
    assert_eq!((fuse.lit_ash(), fuse.next_timer()), (Some(&[9; 2]), Some(1.5)));
    fuse.update(&mut log, 1.5);
    assert_eq!(log, [4, 1]);
}

#[test]
fn self_has_the_machines_generics() {
    hsm! {
        machine Fuse<const TICKS: u32> {
            time u32;
            initial Lit;
            state Lit { after Self::DELAY => Lit; }
        }
    }
    impl<const TICKS: u32> Fuse<TICKS> {
        const DELAY: u32 = 2 * TICKS;
    }
    let mut fuse = Fuse::<4>::new();
    fuse.start();
    assert_eq!(fuse.next_timer(), Some(8));
}

#[test]
fn names_may_be_in_a_script_that_does_not_capitalise() {
    #[allow(non_camel_case_types)]
    enum Event {
        ხმაური(u32),
    }
    hsm! {
        #[allow(non_camel_case_types)]
        machine მცველი {
            module states;
            event Event;
            initial ლოდინი;
            state ლოდინი { on ხმაური(ძალა) => ძებნა(*ძალა); }
            state ძებნა(pub დონე: u32) { when is_in!(ძებნა) => { goto!(ლოდინი) } }
        }
    }
    let mut guard = მცველი::new();
    guard.handle(&Event::ხმაური(3));
    assert_eq!(guard.ძებნა_დონე(), Some(&3));
    guard.update(0.0);
    assert_eq!(guard.leaf(), Some(states::State::ლოდინი));
}

mod neighbours {
    #![forbid(unused_imports, non_snake_case)]

    hsm::hsm! {
        #[derive(Clone)]
        pub machine Job { event u8; initial Busy; state Busy { on 0 => defer; } }
    }
    hsm::hsm! {
        pub machine JobDeferred { initial Later; state Later; }
    }
    hsm::hsm! {
        pub machine JobLane0 { initial Left; state Left; }
    }

    mod inner {
        use super::*;

        hsm::hsm! {
            machine Job { initial Idle; state Idle; }
        }

        #[test]
        fn a_machine_may_hide_one_that_a_glob_imports() {
            assert_eq!(
                [job::State::ALL[1].name(), job_lane0::State::ALL[1].name()],
                ["Idle", "Left"]
            );
        }
    }
}

//! A chart with nested stacks, choices, cooldowns, `for` and `buffer`.

use hsm::{StateId, hsm};

use crate::{Data, Event, Subject, Tracked, site, ticks};

#[rustfmt::skip]
const KINDS: [&str; 16] = [
    "argument", "buffer", "clone", "cooldown", "do", "drop", "exit", "for", "let", "raise", "roll",
    "score", "script", "suspend", "wake", "when",
];

fn score(score: u32) -> u32 {
    site("score");
    score
}

fn roll() -> u32 {
    site("roll");
    0
}

macro_rules! chart {
    ($name:ident, $data:ident) => {
        hsm! {
            #[derive(Clone)]
            pub(crate) machine $name {
                event Event;
                time u32;
                initial Fight;
                on Quit => push Menu(Data::made_in("argument"));
                on Parcel => buffer ticks("buffer", 2);

                state Fight {
                    pub let foe: $data = Data::made_in("let");
                    initial history;
                    initial random(roll()) { score(1) => Swing(Data::made_in("argument")) };
                    initial Rest;
                    suspend { site("suspend"); }
                    wake { site("wake"); }
                    #[hsm(allow(cooling))]
                    on Back => { goto!(push Stun) }

                    state Swing(blade: $data) {
                        pub let held: $data = Data::made_in("let");
                        cooldown ticks("cooldown", 2);
                        suspend { site("suspend"); raise!(Event::Parcel(Data::made_in("raise"))); }
                        wake { site("wake"); }
                        exit { site("exit"); }
                        when site("when") for ticks("for", 1) => Rest;
                    }
                    state Rest {
                        pub let held: $data = Data::made_in("let");
                        on Parcel => best {
                            score(2) => Swing(Data::made_in("argument")),
                            score(1) => Rest,
                        } do { site("do"); }
                        every 2 => random(roll()) { score(1) => Swing(Data::made_in("argument")) };
                    }
                    state Stun {
                        pub let held: $data = Data::made_in("let");
                        cooldown ticks("cooldown", 1);
                        #[hsm(allow(cooling))]
                        on Go => { goto!(push Stun) }
                        after 1 => pop do { site("do"); }
                    }
                }
                state Menu(page: $data) {
                    pub let held: $data = Data::made_in("let");
                    on Back => pop;
                    on Go => Fight;
                }
            }
        }

        impl Subject for $name {
            const KINDS: &[&str] = &KINDS;

            fn make() -> Self {
                Self::new()
            }

            fn script(&mut self) {
                script(self);
            }

            fn assert_whole(&self) {
                let held = [
                    ("Fight", self.fight_foe().is_some()),
                    ("Swing", self.swing_held().is_some()),
                    ("Rest", self.rest_held().is_some()),
                    ("Stun", self.stun_held().is_some()),
                    ("Menu", self.menu_held().is_some()),
                ];
                for (name, has_data) in held {
                    let state = name.parse().unwrap();
                    let ways = u8::from(self.is_in(state)) + u8::from(self.is_suspended(state));
                    assert_eq!(ways, u8::from(has_data), "{name} is active or suspended");
                }
            }
        }
    };
}

chart!(WithValues, Tracked);
chart!(WithNumbers, u32);

fn script<M: Subject>(machine: &mut M) {
    let send = |machine: &mut M, events: &[Event], leaf: &str| {
        for event in events {
            machine.handle(&mut (), event);
        }
        assert_eq!(machine.leaf().map(StateId::name), Some(leaf));
    };
    let parcel = || Event::Parcel(Data::made_in("script"));
    send(machine, &[parcel(), Event::Back, Event::Go, Event::Quit], "Menu");
    drop(machine.clone());
    send(machine, &[Event::Back], "Stun");
    for dt in [2, 1, 1, 3] {
        machine.update(&mut (), dt);
    }
    // A plain jump wakes and exits both stacks, and history then resumes the oldest child.
    send(machine, &[Event::Back, Event::Quit, Event::Go], "Swing");
    send(machine, &[Event::Back, Event::Quit], "Menu");
    machine.stop(&mut ());
    machine.start(&mut ());
    send(machine, &[Event::Back, Event::Quit], "Menu");
}

//! Saving and loading after every call changes nothing, in a chart with stacks, choices, cooldowns,
//! counts and buffers.

use std::collections::BTreeSet;

#[derive(Default, PartialEq, Debug)]
pub struct World {
    /// The steps, and the data that code has seen.
    log: Vec<String>,
    is_lit: bool,
    roll: u32,
}

macro_rules! chart {
    ($name:ident, $data:ty, $time:ty) => {
        mod $name {
            const BEAT: $time = 7 as $time;

            fn data(number: u32) -> $data {
                number.to_string().parse().unwrap()
            }

            fn time(number: u32) -> $time {
                number as $time
            }

            hsm::hsm! {
                #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
                pub machine M {
                    context cx: super::World;
                    event u8;
                    time $time;
                    queue 64;
                    trace(step) { cx.log.push(step.to_string()); }
                    let score: $data = data(1);
                    initial Play;
                    on 0 => push Menu(data(cx.roll));
                    on 1 => push Map;
                    on 2 if cx.roll % 8 == 0 => Over;
                    on 9 => buffer time(30);

                    state Play {
                        let round: $data = data(cx.roll);
                        initial Act;
                        on 3 => push Stun(data(cx.roll));
                        on 4 => push Grab;
                        on 5 => Rest;
                        on 10 | 11 => buffer time(cx.roll % 40);
                        when cx.is_lit for time(45) => Rest;
                        exit { cx.log.push(format!("{score} {round}")); }

                        parallel Act {
                            state Hands {
                                initial Think;
                                on 6 => push Block(data(cx.roll));
                                state Think {
                                    every time(9) => random(cx.roll) { 2 => Slam(data(cx.roll)), 1 => Jab };
                                    on 10 => Jab;
                                }
                                state Slam(force: $data) {
                                    cooldown time(20 + cx.roll % 50);
                                    after time(5) => { cx.log.push(force.to_string()); }
                                    after time(25) => Think;
                                }
                                state Jab { cooldown time(15); when !cx.is_lit for time(4) => Think; }
                                state Block(side: $data) {
                                    on 7 => pop do { cx.log.push(round.to_string()); }
                                    wake { cx.log.push(side.to_string()); }
                                }
                            }
                            state Feet {
                                let pace: $data = data(cx.roll);
                                initial Walk;
                                state Walk { every BEAT => { cx.log.push(pace.to_string()); } on 8 => push Hop; }
                                state Hop { let height: $data = data(2); after time(30) => pop; on 11 => Walk; }
                            }
                        }
                        state Stun(cause: $data) {
                            initial Reel;
                            on 8 => defer;
                            after time(20) => pop;
                            exit { cx.log.push(cause.to_string()); }
                            state Reel { on 6 => push Flinch; }
                            state Flinch { after time(3) => pop; }
                        }
                        parallel Grab {
                            cooldown time(35);
                            on 7 => pop;
                            state Left { when cx.is_lit for time(12) => { cx.log.push(elapsed!().to_string()); } }
                            state Middle;
                            state Right { let grip: $data = data(cx.roll); every time(11) => { cx.log.push(grip.to_string()); } }
                        }
                    }
                    state Rest { on 9 => Play at deep history; after time(10) => Play at history; }
                    state Menu(page: $data) { on 2 | 7 | 11 => pop; suspend { cx.log.push(page.to_string()); } }
                    state Map { let zoom: $data = data(cx.roll); after time(15) => pop; on 5 => Rest; }
                    final Over;
                }
            }

            #[test]
            fn saving_and_loading_after_every_call_changes_nothing() {
                let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), super::BTreeSet::new());
                let mut twins = [(); 2].map(|()| (M::new(), super::World::default()));
                for call in 0..4000 {
                    let (kind, event, dt) = (rng.u8(..100), rng.u8(..12), time(rng.u32(..20)));
                    let (roll, toggles) = (rng.u32(..), rng.u8(..6) == 0);
                    for (machine, cx) in &mut twins {
                        (cx.roll, cx.is_lit) = (roll, cx.is_lit != toggles);
                        cx.log.clear();
                        match kind {
                            _ if machine.is_done() => machine.stop(cx),
                            _ if !machine.is_running() => _ = machine.start(cx),
                            0 => machine.stop(cx),
                            1 => _ = machine.force(cx, m::State::Rest),
                            2..60 => _ = machine.handle(cx, &event),
                            _ => _ = machine.update(cx, dt),
                        }
                    }
                    let [(original, _), (loaded, _)] = &mut twins;
                    let save = serde_json::to_value(&*loaded).unwrap();
                    super::note_contents(&save, &mut seen);
                    *loaded = match call % 3 {
                        0 => serde_json::from_str(&save.to_string()).unwrap(),
                        1 => postcard::from_bytes(&postcard::to_allocvec(loaded).unwrap()).unwrap(),
                        _ => bincode::deserialize(&bincode::serialize(loaded).unwrap()).unwrap(),
                    };
                    if call % 50 == 0 {
                        crate::other_formats::assert_comes_back(original);
                    }
                    assert_eq!(loaded.next_timer(), original.next_timer(), "call {call}");
                    assert_eq!(twins[0], twins[1], "call {call}");
                }
                for wanted in super::WANTED {
                    assert!(seen.contains(*wanted), "no save had {wanted}: {seen:?}");
                }
            }
        }
    };
}

chart!(in_slots, u32, u32);
chart!(in_enums, String, f32);

/// What the calls must come to, for the test to prove much.
const WANTED: &[&str] = &[
    "M cooldowns",
    "M buffered",
    "M 3",
    "Play for",
    "Play 3",
    "Hands 2",
    "Feet 2",
    "Stun 2",
    "Left for",
    "4 stacks",
    "history",
    "deferred",
];

/// Notes each state's keys, the height of its stack, and how many stacks there are.
fn note_contents(save: &serde_json::Value, seen: &mut BTreeSet<String>) {
    let mut stacks = 0;
    for entry in save["states"].as_array().unwrap() {
        let (state, contents) = entry.as_object().unwrap().iter().next().unwrap();
        seen.extend(contents.as_object().unwrap().keys().map(|key| format!("{state} {key}")));
        if let Some(stack) = contents["stack"].as_array() {
            seen.insert(format!("{state} {}", stack.len()));
            stacks += 1;
        }
    }
    seen.insert(format!("{stacks} stacks"));
    for key in ["history", "deferred"] {
        if save[key].to_string().len() > "[]".len() {
            seen.insert(key.to_owned());
        }
    }
}

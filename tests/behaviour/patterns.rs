//! Every form of pattern after `on`.

use hsm::{Handle, hsm};

use crate::support::World;

/// What each event logs, with `-` for nothing.
fn replies<'e, E: ?Sized + 'e>(
    mut machine: impl Handle<World, E>,
    events: impl IntoIterator<Item = &'e E>,
) -> Vec<String> {
    let mut world = World::default();
    let reply = |event| {
        machine.handle(&mut world, event);
        Some(world.take()).filter(|log| !log.is_empty()).unwrap_or("-".into())
    };
    events.into_iter().map(reply).collect()
}

#[derive(Debug, PartialEq)]
enum Key {
    Up,
    Down,
    Char(char),
}

#[derive(Debug, PartialEq)]
enum Input {
    Quit,
    Swung,
    Press(Key),
    Move(i32, i32),
    Hit { damage: u32, critical: bool },
}

const GRAZE: Input = Input::Hit { damage: 1, critical: false };
const BLOW: Input = Input::Hit { damage: 30, critical: true };

#[test]
fn a_bare_name_is_a_variant_of_any_shape() {
    hsm! {
        machine M {
            context cx: World;
            event Input;
            initial Here;
            state Here {
                on Quit => { cx.say("unit"); }
                on Move => { cx.say("tuple"); }
                on Hit => { cx.say("struct"); }
            }
        }
    }
    let events = [Input::Quit, Input::Move(1, 2), GRAZE, Input::Swung];
    assert_eq!(replies(M::new(), &events), ["unit", "tuple", "struct", "-"]);
}

#[test]
fn payloads_are_plain_rust_and_bind_by_reference() {
    hsm! {
        machine M {
            context cx: World;
            event Input;
            initial Here;
            state Here {
                on Hit { damage: heavy @ 20.., critical: true } => { cx.say(*heavy * 2); }
                on Hit { damage, .. } => { cx.say(*damage); }
                on Move(0, n) | Move(n, 0) => { cx.say(*n); }
                on Move(..-1, ..) => { cx.say("left"); }
                on Press(Key::Up | Key::Down) => { cx.say("arrow"); }
                on Input::Press(Key::Char(letter @ 'a'..='z')) => { cx.say(letter); }
            }
        }
    }
    let events = [BLOW, GRAZE, Input::Move(0, 4), Input::Move(5, 0), Input::Move(-2, 1)];
    assert_eq!(replies(M::new(), &events), ["60", "1", "4", "5", "left"]);
    let keys = [Key::Down, Key::Char('q'), Key::Char('Q')].map(Input::Press);
    assert_eq!(replies(M::new(), &keys), ["arrow", "q", "-"]);
}

#[test]
fn variants_are_found_after_a_binding_and_in_parentheses() {
    hsm! {
        machine M {
            context cx: World;
            event Input;
            initial Here;
            state Here {
                on whole @ Move(1, _) => { cx.say(format!("one {whole:?}")); }
                on whole @ (Hit { critical: true, .. } | Swung) => {
                    cx.say(format!("{whole:.1?}").len());
                }
                on (Hit | Press) => { cx.say("either"); }
                on | Quit => { cx.say("quit"); }
                on other @ _ => { cx.say(format!("other {other:?}")); }
            }
        }
    }
    let events = [Input::Move(1, 2), Input::Swung, GRAZE, Input::Quit, Input::Move(2, 2)];
    assert_eq!(
        replies(M::new(), &events),
        ["one Move(1, 2)", "5", "either", "quit", "other Move(2, 2)"]
    );
}

#[test]
fn constants_are_matched_behind_a_reference() {
    const SPACE: u8 = b' ';
    hsm! {
        machine Inputs {
            context cx: World;
            event Input;
            initial Here;
            state Here {
                on &GRAZE => { cx.say("graze"); }
                on Hit => { cx.say("hit"); }
            }
        }
    }
    hsm! {
        machine Bytes {
            context cx: World;
            event u8;
            initial Here;
            state Here {
                on &SPACE => { cx.say("space"); }
                on &u8::MAX => { cx.say("max"); }
            }
        }
    }
    assert_eq!(replies(Inputs::new(), &[GRAZE, BLOW, Input::Quit]), ["graze", "hit", "-"]);
    assert_eq!(replies(Bytes::new(), b" \xffa"), ["space", "max", "-"]);
}

#[test]
fn bytes_match_literals_and_ranges() {
    const LOW: u8 = 200;
    const HIGH: u8 = 210;
    hsm! {
        machine M {
            context cx: World;
            event u8;
            initial Here;
            on _ => { cx.say("other"); }
            state Here {
                on b'7' if cx.is("lucky") => { cx.say("lucky"); }
                on digit @ b'0'..=b'9' => { cx.say(*digit - b'0'); }
                on b'a'..b'c' | b'_' | 0x41 => { cx.say("word"); }
                on LOW..=HIGH => { cx.say("named"); }
                on 250.. | ..=1 => { cx.say("edge"); }
            }
        }
    }
    assert_eq!(replies(M::new(), b"079:"), ["0", "7", "9", "other"]);
    assert_eq!(replies(M::new(), b"ab_Ac"), ["word", "word", "word", "word", "other"]);
    assert_eq!(replies(M::new(), &[199, 200, 210, 211]), ["other", "named", "named", "other"]);
    assert_eq!(replies(M::new(), &[1, 2, 249, 255]), ["edge", "other", "other", "edge"]);
}

#[test]
fn events_may_be_strings_and_slices() {
    hsm! {
        machine Words {
            context cx: World;
            event str;
            initial Here;
            state Here {
                on "quit" | "exit" => { cx.say("bye"); }
                on word @ _ if word.starts_with('/') => { cx.say(&word[1..]); }
            }
        }
    }
    hsm! {
        machine Packets {
            context cx: World;
            event [u8];
            initial Here;
            state Here {
                on [] => { cx.say("empty"); }
                on [1, rest @ ..] => { cx.say(rest.len()); }
                on b"hi" => { cx.say("hello"); }
            }
        }
    }
    assert_eq!(replies(Words::new(), ["quit", "exit", "/me", "x"]), ["bye", "bye", "me", "-"]);
    let packets: [&[u8]; 4] = [&[], &[1, 0, 0], b"hi", &[2]];
    assert_eq!(replies(Packets::new(), packets), ["empty", "2", "hello", "-"]);
}

#[test]
fn a_struct_event_is_matched_by_its_own_name() {
    struct Click {
        x: i32,
    }
    struct Tick(u8);
    hsm! {
        machine Clicks {
            context cx: World;
            event Click;
            initial Here;
            state Here {
                on Click { x: 0 } => { cx.say("edge"); }
                on Click { x } => { cx.say(x); }
            }
        }
    }
    hsm! {
        machine Ticks {
            context cx: World;
            event Tick;
            initial Here;
            state Here { on Tick(n @ 1..) => { cx.say(n); } }
        }
    }
    assert_eq!(replies(Clicks::new(), &[Click { x: 0 }, Click { x: 3 }]), ["edge", "3"]);
    assert_eq!(replies(Ticks::new(), &[Tick(0), Tick(2)]), ["-", "2"]);
}

#[test]
fn events_may_be_tuples_options_and_aliases() {
    type Alias = Key;
    hsm! {
        machine Pairs {
            context cx: World;
            event (bool, char);
            initial Here;
            state Here {
                on (true, letter) => { cx.say(letter); }
                on (false, 'x') => { cx.say("cross"); }
            }
        }
    }
    hsm! {
        machine Options {
            context cx: World;
            event Option<Key>;
            initial Here;
            state Here {
                on Some(Key::Up) => { cx.say("up"); }
                on None => { cx.say("none"); }
            }
        }
    }
    hsm! {
        machine Aliased {
            context cx: World;
            event Alias;
            initial Here;
            state Here {
                on Up => { cx.say("up"); }
                on Key::Down | Char('j') => { cx.say("down"); }
            }
        }
    }
    let pairs = [(true, 'a'), (false, 'x'), (false, 'a')];
    assert_eq!(replies(Pairs::new(), &pairs), ["a", "cross", "-"]);
    let options = [Some(Key::Up), None, Some(Key::Down)];
    assert_eq!(replies(Options::new(), &options), ["up", "none", "-"]);
    let keys = [Key::Up, Key::Down, Key::Char('j'), Key::Char('k')];
    assert_eq!(replies(Aliased::new(), &keys), ["up", "down", "down", "-"]);
}

#[test]
fn a_bare_variant_and_its_full_path_are_one_event() {
    hsm! {
        machine M {
            context cx: World;
            event self::Input;
            initial Here;
            on Quit => { cx.say("bare"); }
            on Input::Swung => { cx.say("path"); }
            state Here {
                on Input::Quit if cx.ask("path") => {}
                on Swung if cx.ask("bare") => {}
            }
        }
    }
    assert_eq!(replies(M::new(), &[Input::Quit, Input::Swung]), ["path?, bare", "bare?, path"]);
}

#[test]
fn a_condition_runs_once_though_a_later_alternative_matches_too() {
    hsm::hsm! {
        machine Picky {
            event (u8, u8);
            initial Waiting;
            state Waiting { on (x, 0..=5) | (0..=5, x) if *x == 2 => {} }
        }
    }

    assert_eq!(Picky::new().handle(&(1, 2)), hsm::Outcome::Unhandled);
    assert_eq!(Picky::new().handle(&(1, 9)), hsm::Outcome::Unhandled);
    assert_eq!(Picky::new().handle(&(2, 1)), hsm::Outcome::Handled);
}

#[test]
fn a_unit_struct_is_matched_by_its_name() {
    struct Tick;
    hsm::hsm! {
        machine Clock { event Tick; initial Going; state Going { on Tick => {} } }
    }

    assert_eq!(Clock::new().handle(&Tick), hsm::Outcome::Handled);
}

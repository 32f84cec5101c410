//! A line's bindings on their way to its `do` block, and names in patterns that are not bindings.

#![allow(non_snake_case, non_upper_case_globals)]

use hsm::hsm;

use Slot::{Empty, Full};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slot<T> {
    Empty,
    Full(T),
}

impl Slot<u32> {
    fn map(self, change: fn(u32) -> u32) -> Self {
        if let Full(n) = self { Full(change(n)) } else { Empty }
    }
}

enum Event {
    Heal(u32),
    Pair(u32, u32),
    Put(Slot<u32>),
    Drain { amount: u32 },
}

const esc: u32 = 27;
const LIMIT: u32 = 9;

type Log = Vec<String>;

fn log_of<M: hsm::Handle<Log, Event>>(mut machine: M, events: &[Event]) -> String {
    let mut log = Log::new();
    for event in events {
        machine.handle(&mut log, event);
    }
    log.join(" ")
}

#[test]
fn a_binding_of_any_case_hides_data_of_its_name() {
    hsm! {
        machine M(HP: u32, Foe: u32, 量: u32) {
            context log: Log;
            event Event;
            initial Here;
            state Here {
                on Heal(HP) => Here do { log.push(format!("{HP}")); }
                on Pair(Foe, 量) => Here do { log.push((*Foe + *量).to_string()); }
                on Put(slot) if let Full(HP) = slot.map(|n| n + 1) => Here do {
                    log.push(HP.to_string());
                }
                on Drain { amount } if let Some(Name) = Some(amount.to_string()) => Here do {
                    log.push(Name.clone());
                }
            }
        }
    }
    let events =
        [Event::Heal(3), Event::Pair(1, 1), Event::Put(Full(4)), Event::Drain { amount: 6 }];
    assert_eq!(log_of(M::new(100, 100, 100), &events), "3 2 5 6");
}

#[test]
fn two_bindings_may_differ_only_in_hygiene() {
    macro_rules! chart {
        ($theirs:ident) => {
            hsm! {
                machine M(n: u32) {
                    context log: Log;
                    event Event;
                    initial Here;
                    state Here {
                        on Pair(n, $theirs) => Here do { log.push(format!("{}-{}", n, $theirs)); }
                        on Heal(n) if let Some($theirs) = Some(format!("{}!", n)) => Here do {
                            log.extend([n.to_string(), $theirs]);
                        }
                        on Drain { amount: $theirs } => Here do { log.push(format!("{}+{}", n, $theirs)); }
                    }
                }
            }
        };
    }
    chart!(n);
    let events = [Event::Pair(1, 2), Event::Heal(3), Event::Drain { amount: 4 }];
    assert_eq!(log_of(M::new(100), &events), "1-2 3 3! 100+4");
}

#[test]
fn a_later_binding_hides_an_earlier_and_may_be_changed() {
    hsm! {
        machine M {
            context log: Log;
            event Event;
            initial Here;
            state Here {
                on Heal(n) | Pair(n, _) if let Some(n) = Some(n.to_string()) => Here do {
                    n.push('!');
                    log.push(n);
                }
            }
        }
    }
    assert_eq!(log_of(M::new(), &[Event::Heal(1), Event::Pair(2, 0)]), "1! 2!");
}

#[test]
fn constants_and_variants_stay_what_they_are() {
    hsm! {
        machine M {
            context log: Log;
            event Event;
            initial Here;
            state Here {
                on &Event::Heal(esc) => Here do { log.push(format!("{}", esc + 1)); }
                on &Event::Heal(LIMIT) => Here do { log.push(LIMIT.to_string()); }
                on Put(Empty) => Here do { log.push(format!("{:?}", Full('a') == Empty)); }
                on Pair(a, _) if let Some(LIMIT | esc) = Some(*a) => Here do {
                    log.push(format!("{}", LIMIT));
                }
                on Drain { amount } if let Some(None) = Some(amount.checked_sub(1)) => Here do {
                    log.extend(None::<String>);
                    log.push("none".into());
                }
            }
        }
    }
    let events = [
        Event::Heal(27),
        Event::Heal(9),
        Event::Heal(1),
        Event::Put(Empty),
        Event::Pair(27, 0),
        Event::Drain { amount: 0 },
    ];
    assert_eq!(log_of(M::new(), &events), "28 9 false 9 none");
}

#[test]
fn a_lowercase_constant_shadows_no_line() {
    hsm! {
        machine M {
            context log: Log;
            event Event;
            initial Here;
            on Pair(..) => { log.push("root".into()); }
            state Here {
                on Heal(esc) => { log.push(esc.to_string()); }
                on Heal(_) => { log.push("other".into()); }
                on Pair(n, esc) => { log.push(n.to_string()); }
            }
        }
    }
    let events = [Event::Heal(27), Event::Heal(1), Event::Pair(5, 27), Event::Pair(5, 0)];
    assert_eq!(log_of(M::new(), &events), "27 other 5 root");
}

#[test]
fn an_imported_variant_may_stand_in_a_condition_and_its_block() {
    hsm! {
        machine M(pub inbox: Option<Slot<u8>>) {
            initial Here;
            state Here {
                when let Some(Empty) = inbox => There do { *inbox = Some(Full(1)).or(Some(Empty)); }
            }
            state There { when let Empty = inbox.unwrap() => Here do { *inbox = Some(Empty); } }
        }
    }
    let mut machine = M::new(Some(Empty));
    machine.update(0.0);
    assert_eq!(machine.m_inbox(), Some(&Some(Full(1))));
}

#[test]
#[allow(irrefutable_let_patterns)]
fn a_capitalised_binding_of_a_condition_reaches_the_block() {
    hsm! {
        machine M(N: u32, Foe: u32) {
            context log: Log;
            event Event;
            initial Here;
            state Here {
                on Heal(n) if let N = n * 2 => Here do { log.push(u32::to_string(&N)); }
                on Pair(a, b) if let (Foe, Ally, Other @ _) = (*a, *b, 0) => Here do {
                    log.push(format!("{}{Ally}{}", Foe, Other));
                }
            }
        }
    }
    assert_eq!(log_of(M::new(99, 99), &[Event::Heal(5), Event::Pair(1, 2)]), "10 120");
}

#[test]
#[deny(unused_mut)]
fn a_mut_binding_may_be_changed_by_the_block_alone() {
    hsm! {
        machine M {
            context log: Log;
            event Event;
            initial Here;
            state Here {
                on &Event::Heal(mut n) if let Some(mut text) = Some(String::new()) => Here do {
                    n += 1;
                    text += &n.to_string();
                    log.push(text);
                }
            }
        }
    }
    assert_eq!(log_of(M::new(), &[Event::Heal(1)]), "2");
}

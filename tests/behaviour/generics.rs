//! Generic machines, and contexts and events that borrow or have no size.

use std::fmt::{Display, Write};
use std::rc::Rc;

use hsm::{Drive, Handle, Outcome, hsm};

use crate::support::*;

#[test]
fn the_context_may_borrow_something_else_in_each_call() {
    struct Frame<'a, 'b> {
        name: &'a str,
        said: &'b mut Vec<String>,
    }
    hsm! {
        machine M {
            context cx: Frame<'_, '_>;
            event Event;
            initial Here;
            state Here { on Go => { cx.said.push(cx.name.into()); } }
        }
    }
    let (mut machine, mut said) = (M::new(), Vec::new());
    for name in ["inherent", "trait"].map(String::from) {
        let frame = &mut Frame { name: &name, said: &mut said };
        match name.as_str() {
            "inherent" => machine.handle(frame, &Go),
            _ => Handle::handle(&mut machine, frame, &Go),
        };
    }
    assert_eq!(said, ["inherent", "trait"]);
}

#[test]
fn the_context_may_be_a_slice_a_trait_object_or_a_tuple_of_references() {
    hsm! {
        machine Slice {
            context cells: [u8];
            initial Here;
            state Here { update { cells.reverse(); } }
        }
    }
    hsm! {
        machine Object {
            context out: dyn Write;
            initial Here;
            state Here { enter { out.write_str("hello").unwrap(); } }
        }
    }
    hsm! {
        machine Pair {
            context cx: (&u8, &mut u8);
            initial Here;
            state Here { enter { *cx.1 = *cx.0; } }
        }
    }
    let (mut cells, mut text, mut copy) = ([1, 2, 3], String::new(), 0);
    Slice::new().update(&mut cells, 1.0);
    Object::new().start(&mut text);
    Drive::<dyn Write>::start(&mut Object::new(), &mut text);
    Pair::new().start(&mut (&7, &mut copy));
    assert_eq!((cells, text.as_str(), copy), ([3, 2, 1], "hellohello", 7));
}

#[test]
fn an_event_may_borrow_and_do_sees_the_borrow() {
    enum Token<'a> {
        Word(&'a str),
        End,
    }
    hsm! {
        machine M {
            context cx: World;
            event Token<'_>;
            trace(_step, event) { if let Some(Token::End) = event { cx.facts.push("ended"); } }
            initial Here;
            state Here { on Word(word) => Here do { cx.say(word); } }
        }
    }
    let (mut machine, mut world) = (M::new(), World::default());
    for word in ["one", "two"].map(String::from) {
        machine.handle(&mut world, &Token::Word(&word));
    }
    assert_eq!(Handle::handle(&mut machine, &mut world, &Token::End), Outcome::Unhandled);
    assert_eq!((world.take().as_str(), world.is("ended")), ("one, two", true));
}

#[test]
fn an_event_may_be_a_trait_object() {
    hsm! {
        machine M {
            context cx: World;
            event dyn Display;
            initial Here;
            state Here { on shown @ _ => { cx.say(shown); } }
        }
    }
    let mut world = World::default();
    M::new().handle(&mut world, &1.5);
    assert_eq!(world.take(), "1.5");
}

#[test]
fn a_machine_may_have_lifetimes_types_constants_and_a_where_clause() {
    #[derive(Clone)]
    enum Message<'a, T> {
        Item(&'a T),
        Open,
    }
    hsm! {
        machine Buffer<'a, T: Display + Clone, W, const N: usize>(label: &'a str)
            where W: Write + ?Sized,
        {
            context out: W;
            event Message<'a, T>;
            queue N;
            initial Closed;
            state Closed {
                on Item => defer;
                on Open => Opened([None; N]);
            }
            state Opened(pub last: [Option<&'a T>; N]) {
                on Item(item) => {
                    last[N - 1] = Some(*item);
                    write!(out, "{label}{item}").unwrap();
                }
            }
        }
    }
    let (label, items, mut text) = (String::from("#"), [1, 2, 3], String::new());
    let mut machine = Buffer::<u8, String, 2>::new(&label);
    let outcomes = items.each_ref().map(|item| machine.handle(&mut text, &Message::Item(item)));
    assert_eq!(outcomes, [Outcome::Deferred, Outcome::Deferred, Outcome::Full]);
    let _ = machine.handle(&mut text, &Message::Open);
    assert_eq!((text.as_str(), machine.opened_last()), ("#1#2", Some(&[None, Some(&2)])));
}

#[test]
fn generics_may_have_defaults_and_associated_types_and_be_used_by_one_state() {
    trait Senses {
        type Target;
        const PATIENCE: u32;
        fn nearest(&mut self) -> Option<Self::Target>;
    }
    impl Senses for Vec<char> {
        type Target = char;
        const PATIENCE: u32 = 3;
        fn nearest(&mut self) -> Option<char> {
            self.pop()
        }
    }
    hsm! {
        machine Hunter<S: Senses = Vec<char>> {
            context cx: S;
            time u32;
            initial Active;
            state Active {
                initial history;
                initial Idle;
                state Idle { when let Some(target) = cx.nearest() => Chase(target); }
                state Chase(pub target: S::Target) { after S::PATIENCE => Pause; }
            }
            state Pause { after 1 => Active; }
        }
    }
    let (mut machine, mut senses): (Hunter, _) = (Hunter::new(), vec!['x']);
    let targets = [0, 3, 1].map(|dt| {
        machine.update(&mut senses, dt);
        machine.chase_target().copied()
    });
    assert_eq!(targets, [Some('x'), None, Some('x')]);
}

#[test]
fn a_machine_is_send_and_sync_whatever_its_context_is() {
    hsm! {
        machine M<C> {
            context cx: C;
            initial Here;
            state Here;
        }
    }
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut machine = shared(M::<Rc<u8>>::new());
    machine.start(&mut Rc::new(0));
    assert!(machine.is_running());
}

#[test]
fn one_machine_may_be_the_data_of_another() {
    hsm! {
        machine Inner {
            event Event;
            initial Working;
            state Working { on Go => Finished; }
            final Finished;
        }
    }
    hsm! {
        machine Outer {
            event Event;
            initial Delegating;
            state Delegating {
                let inner: Inner = Inner::new();
                on event @ _ => { inner.handle(event); }
                always if inner.is_done() => Over;
            }
            final Over;
        }
    }
    let mut machine = Outer::new();
    let done = [Poke, Go].map(|event| {
        machine.handle(&event);
        machine.is_done()
    });
    assert_eq!(done, [false, true]);
}

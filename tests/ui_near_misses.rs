//! Valid Rust that looks like a fault, or like the end of a line, and must be taken as it is.

use std::collections::BTreeMap;

use hsm::hsm;

#[test]
fn data_may_have_any_type_and_value() {
    #[rustfmt::skip]
    hsm! {
        machine Store {
            initial Full;
            state Full {
                let add: fn(_: u8, on: u8) -> u8 = |time, on| time + on;
                let next: fn(u8) -> Option<u8> = |x| Some(x.checked_add(1)? * 2);
                let early: fn() -> u8 = || -> u8 { if size_of::<u8>() == 1 { return 1; } 0 };
                let pick: Option<Box<dyn for<'a> Fn(&'a u8) -> &'a u8>> = None;
                let same: Option<fn(&u8) -> &u8> = None::<fn(&u8) -> &u8>;
                let odd: [u8; 3 & 1] = [4];
                let map: BTreeMap<u8, Vec<u8>>= BTreeMap::<u8, Vec<u8>>::new();
                let state: <Vec<u8> as IntoIterator>::Item = match odd[0] { | 4 | 5 => 8, _ => 0 };
                let event: u8 = 'found: { if map.is_empty() { break 'found 16 } 0 };
                pub let words: &'static str = stringify!(return goto x);
                pub let sum: u8 = add(early(), next(0).unwrap()) + odd[0] + *state + *event
                    + u8::from(pick.is_some() || same.is_some());
            }
        }
    }
    let mut store = Store::new();
    store.start();
    assert_eq!(store.full_sum(), Some(&31));
    assert_eq!(store.full_words(), Some(&"return goto x"));
}

#[test]
fn conditions_may_end_in_blocks() {
    #[rustfmt::skip]
    hsm! {
        machine Gate {
            context first: u8;
            initial One;
            state One { when match *first { 1 => true, other => other > 9 } => Two; }
            state Two { when if *first > 5 { false } else { *first > 1 } => Three; }
            state Three { when matches! { *first, 3 } => Four; }
            state Four { when let 4.. = *first => Open; }
            final Open;
        }
    }
    let mut gate = Gate::new();
    for (mut key, leaf) in (1..).zip(["Two", "Three", "Four", "Open"]) {
        assert!(!gate.update(&mut 0, 0.0));
        gate.update(&mut key, 0.0);
        assert_eq!(gate.leaf().unwrap().name(), leaf);
    }
}

#[test]
fn forms_may_stand_beside_closures_and_bars() {
    macro_rules! with_one {
        (|$name:ident| $body:expr) => {
            let $name = 1;
            $body;
        };
        (goto $label:ident) => {};
    }
    #[rustfmt::skip]
    hsm! {
        machine Walk {
            event u8;
            initial Start;
            state Start {
                on &key => {
                    #![allow(unused_variables)]
                    let goto = |x: u8| x + 1;
                    with_one!(goto nowhere);
                    match key { | 0 | 1 => goto!(End), | 2 => pass!(), _ => {} }
                    let _ = key != 3 || goto!(End);
                    if [4, 5].into_iter().any(|x| goto(x) == key) { goto!(End) }
                    with_one!(|one| if key == 6 + one { goto!(End) });
                }
            }
            final End;
        }
    }
    let ends = |key: &u8| {
        let mut walk = Walk::new();
        walk.handle(key);
        walk.is_done()
    };
    assert_eq!((0..9).filter(ends).collect::<Vec<_>>(), [0, 1, 3, 5, 6, 7]);
}

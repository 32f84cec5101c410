//! What a chart declares and never uses raises no warning, and neither does ordinary chart code.

use hsm::hsm;

/// Most of it goes unheard.
#[derive(Debug)]
pub enum Event {
    /// Carries a number.
    Number(u32),
    /// Carries nothing.
    Nothing,
}

hsm! {
    #[derive(Debug)]
    pub machine Idler<'a, T: ?Sized>(label: &'a str, _spare: u8) {
        context cx: T;
        event Event;
        queue 4;
        let count: u32 = 0;
        initial Holding(1, [2]);
        state Holding(first: u32, second: [u8; 1]) {
            let guard: Option<u8> = None;
            let _kept_for_its_drop: u8 = 0;
            enter {}
            exit { *count += 1; }
            update {}
            on Number(_) if *count > 1 => {}
            on Number(number) if *number > 3 => Holding(*number, [0]) do { *count += number; }
            on e @ (Number(_) | Nothing) => { if let Event::Nothing = e { goto!(Stuck) } pass!() }
            when let Some(next) = count.checked_sub(9) => Holding(next, [0]);
            when *first == 3 => { goto!(Stuck); }
            #[cfg(any())]
            on Missing => Stuck;
            #[cfg(any())]
            every missing() => {}
        }
        state Stuck { enter { unimplemented!() } }
    }
}

hsm! {
    #[derive(Debug)]
    pub machine Tiny { initial Only; state Only; }
}

hsm! {
    machine Private {
        event bool;
        initial Off;
        state Off { on true => On; }
        state On { on false => Off; }
    }
}

/// Uses one method of a private machine, and none of its states.
#[must_use]
pub fn switches_on() -> bool {
    Private::new().handle(&true) == hsm::Outcome::Transitioned
}

hsm! {
    #[derive(Clone, Debug)]
    pub machine Lopsided {
        context bytes: [u8; 4];
        event u8;
        initial StateFlags(true, true, true, true);
        state StateFlags(a: bool, b: bool, c: bool, d: bool) { on 0 => StateLarge([0; 4096]); }
        state StateLarge(pub buffer: [u8; 4096]) { on 1 => StateSmall(None); }
        state StateSmall(pub byte: Option<u8>);
    }
}

hsm! {
    #[derive(Debug)]
    pub machine Flags {
        initial Set(true, true, true, true);
        state Set(a: bool, b: bool, c: bool, d: bool);
    }
}

hsm! {
    part NeverUsed(spare: u8) { use core::cell::Cell; context cx; initial Only; state Only; }
}

hsm! {
    /// Exported, and used by nobody.
    pub part NeverUsedHere {}
}

hsm! {
    part Wasteful(spare: u8, pub unread: u8) {
        use core::cell::{Cell, RefCell};
        use core::mem::*;
        context unheeded;
        let kept: Cell<u8> = Cell::new(0);
        initial Skipped;
        enter {}
        on _ => {}
        state Skipped;
    }
}

hsm! {
    machine Overriding {
        context cx: ();
        event bool;
        initial Host;
        state Host = Wasteful(0, 0) { initial Own; on _ => Own; state Own; }
    }
}

/// Uses one method of a machine that needs nothing of its part.
#[must_use]
pub fn overrides() -> bool {
    Overriding::new().handle(&mut (), &true) == hsm::Outcome::Transitioned
}

#[test]
fn they_still_run() {
    let mut idler = Idler::<str>::new("idler", 0);
    let mut bytes = *b"text";
    let text = core::str::from_utf8_mut(&mut bytes).unwrap();
    assert_eq!(idler.handle(text, &Event::Number(1)), hsm::Outcome::Unhandled);
    assert!(switches_on() && overrides() && !Tiny::new().update(1.0));
}

//! A file whose methods fail and await.

use std::task::{Context, Poll, Waker};

use hsm::hsm;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Busy,
    NoPower,
}

#[derive(Default)]
struct Line {
    fault: Option<Fault>,
    is_urgent: bool,
}

impl Line {
    fn power(&self) -> Result<(), Fault> {
        if self.fault == Some(Fault::NoPower) { Err(Fault::NoPower) } else { Ok(()) }
    }

    async fn dial(&mut self) -> Result<(), Fault> {
        self.fault.take().map_or(Ok(()), Err)
    }

    async fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    fn has_carrier(&self) -> Result<bool, Fault> {
        Ok(self.fault.is_none())
    }
}

hsm! {
    async machine Modem {
        context cx: Line;
        error Fault;
        include "tests/chart_files/samples/device.json";
    }
}

#[test]
fn a_file_serves_a_machine_with_mutable_events() {
    use crate::world::{Body, Event};

    hsm! {
        machine Guard {
            context cx: Body;
            event mut Event;
            include "tests/chart_files/samples/guard.json";
        }
    }
    let outcome = Guard::new().handle(&mut Body::with_seed(0), &mut Event::SeeEnemy(1));
    assert_eq!(outcome, hsm::Outcome::Transitioned);
}

#[test]
fn its_transitions_catch_what_its_methods_return() {
    use modem::State::{Broken, Online, Wait};

    for (fault, is_urgent, leaf) in [
        (None, false, Online),
        (Some(Fault::Busy), false, Wait),
        (Some(Fault::Busy), true, Broken),
        (Some(Fault::NoPower), false, Broken),
    ] {
        let (mut modem, mut line) = (Modem::new(), Line { fault, is_urgent });
        let started =
            std::pin::pin!(modem.start(&mut line)).poll(&mut Context::from_waker(Waker::noop()));
        assert_eq!((started, modem.leaf()), (Poll::Ready(Ok(())), Some(leaf)));
    }
}

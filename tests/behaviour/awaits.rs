//! `async machine`.

use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use hsm::{Outcome, hsm};

use crate::support::*;

/// Is pending once.
async fn later<T>(value: T) -> T {
    let mut is_ready = false;
    poll_fn(
        |_| if std::mem::replace(&mut is_ready, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await;
    value
}

/// Drops the future if it is still pending after so many polls.
fn poll<T>(polls: usize, future: impl Future<Output = T>) -> Option<T> {
    let (mut future, mut task) = (pin!(future), Context::from_waker(Waker::noop()));
    (0..polls).find_map(|_| match future.as_mut().poll(&mut task) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    })
}

fn finish<T>(future: impl Future<Output = T>) -> T {
    poll(100, future).unwrap()
}

hsm! {
    async machine Modem {
        context cx: World;
        event Event;
        time u32;
        initial Idle;

        state Idle {
            let line: Noisy = later(cx.noisy("line")).await;
            exit { later(()).await; cx.say("exit"); }
            on Go if later(cx.eval("if", true)).await
                => Call(move line, later(cx.noisy("number")).await) do
            {
                later(()).await;
                cx.say("do");
                raise!(Next);
            }
        }
        state Call(_line: Noisy, _number: Noisy) {
            enter {
                if later(cx.is("mute")).await { return; }
                cx.say("enter");
            }
            exit { cx.say("hang up"); }
            on Next => { later(()).await; cx.say("raised"); }
            after later(cx.eval("duration", 5)).await => Idle;
        }
    }
}

#[test]
fn all_code_awaits_in_the_usual_order() {
    let (mut modem, cx) = (Modem::new(), &mut World::default());
    assert_eq!(finish(modem.handle(cx, &Go)), Outcome::Transitioned);
    assert_eq!(cx.take(), "if, exit, do, enter, duration, raised");
    assert!(finish(modem.update(cx, 5)));
    assert_eq!(cx.take(), "hang up, drop number, drop line");
    cx.facts = vec!["mute"];
    finish(modem.handle(cx, &Go));
    assert_eq!(cx.take(), "if, exit, do, duration, raised");
}

#[test]
fn after_a_future_is_dropped_at_any_await_stop_drops_all_and_start_works() {
    for polls in 1.. {
        let (mut modem, cx) = (Modem::new(), &mut World::default());
        if poll(polls, modem.handle(cx, &Go)).is_some() {
            assert_eq!(polls, 9, "one for each await, and one more");
            break;
        }
        finish(modem.stop(cx));
        let log = cx.take();
        let drops = ["drop line", "drop number"].map(|drop| log.matches(drop).count());
        assert_eq!(drops, [1, usize::from(polls > 2)], "{polls}: {log}");
        assert_eq!(log.contains("hang up"), polls == 8, "only a whole machine runs `exit`");
        finish(modem.start(cx));
        assert_eq!(modem.leaf(), Some(modem::State::Idle));
    }
}

#[test]
fn a_machine_left_between_states_says_what_to_do() {
    let (mut modem, cx) = (Modem::new(), &mut World::default());
    assert_eq!(poll(4, modem.handle(cx, &Go)), None);
    assert!(panic_message(|| finish(modem.update(cx, 1))).contains("`stop` it"));
}

#[test]
fn the_futures_of_a_machine_with_everything_are_send() {
    hsm! {
        async machine Sender {
            context sent: u32;
            event mut Event;
            error &'static str;
            trace(_step, _event) {}
            initial Ready;
            catch _ => Busy(String::new());

            state Ready {
                let text: String = later(String::from("hi")).await;
                on Go => Busy(move text) do {
                    *sent += later(Ok::<_, &str>(1)).await?;
                    raise!(Skip);
                }
            }
            state Busy(_text: String) {
                on Skip => defer;
                on Poke => buffer 1.0;
                after 1.0 => { later(Err("lost")).await?; }
            }
        }
    }
    fn send<T: Send>(future: T) -> T {
        future
    }
    let (mut sender, sent) = (Sender::new(), &mut 0);
    assert_eq!(finish(send(sender.start(sent))), Ok(()));
    assert_eq!(finish(send(sender.handle(sent, &mut Go))), Ok(Outcome::Transitioned));
    assert_eq!(finish(send(sender.update(sent, 1.0))), Ok(true));
    assert_eq!(finish(send(sender.force(sent, sender::State::Ready))), Ok(Ok(())));
    assert_eq!((finish(send(sender.stop(sent))), *sent), (Ok(()), 1));
}

use crate::runtime::{Cursor, Forecast, STOPPED};
use crate::{Handle, Outcome};

/// How many events are forecast between two tests of a bound.
const GROUP: usize = 8;
/// How many are forecast before their code runs.
const BLOCK: usize = 128;
/// A forecast pays if one in this many of a block's steps needs no code.
const WORTHWHILE: usize = 3;
/// After one that did not, this many events go one by one.
const PAUSE: usize = 32 * BLOCK;

/// Gives a slice of events to any machine that implements [`Handle`].
///
/// ```
/// use hsm::{HandleAll, hsm};
///
/// hsm! {
///     machine Line {
///         context words: u32;
///         event u8;
///         initial Space;
///         on b'\n' => End;
///         state Space { on b'a'..=b'z' => Word; }
///         state Word { enter { *words += 1; } on b' ' => Space; }
///         final End;
///     }
/// }
///
/// let mut words = 0;
/// assert_eq!(Line::new().handle_all(&mut words, b"two words\nand more"), 10);
/// assert_eq!(words, 2);
/// ```
pub trait HandleAll<Cx: ?Sized, Event>: Handle<Cx, Event> {
    /// Does what [`handle`](Handle::handle) would for each event in turn, also if the chart's code panics.
    ///
    /// It stops once the machine is over or stopped, or at an event that is [`Full`](Outcome::Full).
    /// Returns how many events it consumed: one that ends the machine counts, and one that is `Full` does
    /// not.
    fn handle_all(&mut self, cx: &mut Cx, events: &[Event]) -> usize;
}

impl<M: Handle<Cx, Event>, Cx: ?Sized, Event> HandleAll<Cx, Event> for M {
    #[inline]
    fn handle_all(&mut self, cx: &mut Cx, events: &[Event]) -> usize {
        if self.__position() == STOPPED {
            return 0;
        }
        let mut rest = events;
        while !rest.is_empty() && !self.is_done() {
            // An event that finds the machine idle starts it, or panics.
            let mut count = if self.is_running() { usize::MAX } else { 1 };
            if !matches!(M::__forecast(), Forecast::None) && self.is_running() {
                rest = by_forecast(self, cx, rest);
                count = PAUSE;
            }
            let run = rest.get(..count).unwrap_or(rest);
            let consumed = one_by_one(self, cx, run);
            rest = skip(rest, consumed);
            if consumed < run.len() {
                break;
            }
        }
        events.len() - rest.len()
    }
}

/// Returns how many it consumed.
#[inline(always)]
fn one_by_one<M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[Event],
) -> usize {
    let mut rest = events;
    while let [event, later @ ..] = rest {
        if machine.is_done() || matches!(machine.__handle_inline(cx, event), Outcome::Full) {
            break;
        }
        rest = later;
    }
    events.len() - rest.len()
}

/// Goes through a block with no branch, noting the steps that have code, and then runs just those. So the
/// processor need not guess where a token ends. Returns the events that are left once that stops paying.
#[inline(always)]
fn by_forecast<'e, M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    mut rest: &'e [Event],
) -> &'e [Event] {
    if rest.len() < GROUP {
        return rest;
    }
    let forecast = M::__forecast();
    let step = |event, cursor| forecast.step(M::__column(event), cursor);
    let (mut cursor, mut stops) = (forecast.cursor(machine.__position()), [Stop::default(); BLOCK]);
    while rest.len() >= GROUP {
        let block = if forecast.has_code() { rest.get(..BLOCK).unwrap_or(rest) } else { rest };
        let (mut length, mut count) = (0, 0);
        for group in block.chunks_exact(GROUP) {
            for event in group {
                stops[count % BLOCK] = Stop { index: length as u8, cursor: cursor.0 as u8 };
                let (next, has_code) = step(event, cursor);
                (cursor, length, count) = (next, length + 1, count + usize::from(has_code));
            }
        }
        for (nth, stop) in stops.iter().enumerate().take(count) {
            let (index, before) = (usize::from(stop.index), Cursor(stop.cursor.into()));
            let Some(event) = block.get(index) else { break };
            machine.__set_position(forecast.position(before));
            machine.__handle_inline(cx, event);
            if machine.__position() != forecast.position(step(event, before).0) || machine.is_done()
            {
                (cursor, length, count) =
                    (forecast.cursor(machine.__position()), index + 1, nth + 1);
                break;
            }
        }
        rest = skip(rest, length);
        machine.__set_position(forecast.position(cursor));
        if machine.is_done() || (length - count) < block.len() / WORTHWHILE {
            break;
        }
    }
    rest
}

/// A step that has code: its event's place in the block, and the leaf before it.
#[derive(Clone, Copy, Default)]
struct Stop {
    index: u8,
    cursor: u8,
}

/// Indexing would leave a panic in firmware.
#[inline(always)]
fn skip<Event>(events: &[Event], count: usize) -> &[Event] {
    events.get(count..).unwrap_or(&[])
}

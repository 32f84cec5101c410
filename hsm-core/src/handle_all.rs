use crate::runtime::{Cursor, Forecast, STOPPED};
use crate::{Handle, Outcome};

/// How many events are forecast before their code runs: one for each bit of a mask.
const BLOCK: usize = 64;
/// A block is a whole number of groups, so that the loop over one needs no test of its end.
const GROUP: usize = 8;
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
        if matches!(M::__forecast(), Forecast::None) {
            return one_by_one(self, cx, events);
        }
        let mut rest = events;
        while !rest.is_empty() && !self.is_done() {
            // An event that finds the machine idle starts it, or panics.
            let mut count = 1;
            if self.is_running() {
                count = PAUSE;
                if rest.len() >= GROUP {
                    rest = by_forecast(self, cx, rest);
                }
            }
            let run = rest.get(..count).unwrap_or(rest);
            rest = skip(rest, one_by_one_apart(self, cx, run));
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

/// The same with all registers to itself.
#[inline(never)]
fn one_by_one_apart<M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[Event],
) -> usize {
    one_by_one(machine, cx, events)
}

/// Goes through a block with no branch, noting the steps that have code, and then runs just those. So the
/// processor need not guess where a token ends. Returns the events that are left once that stops paying.
#[inline(never)]
fn by_forecast<'e, M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    mut rest: &'e [Event],
) -> &'e [Event] {
    let forecast = M::__forecast();
    let step = |event, cursor| forecast.step(M::__column(event), cursor);
    let mut cursor = forecast.cursor(machine.__position());
    if !forecast.has_code() {
        machine.__set_position(
            forecast.position(rest.iter().fold(cursor, |at, event| step(event, at).0)),
        );
        return &[];
    }
    // For each event of a block: the cursor before it, and in the lowest bit whether it has code.
    let (mut trail, mut marks) = ([0_u8; BLOCK + 1], [0_u8; BLOCK]);
    while rest.len() >= GROUP {
        let mut length = rest.len().min(BLOCK) / GROUP * GROUP;
        let (block, mut with_code) = (rest.get(..length).unwrap_or(&[]), 0_u64);
        let notes = trail.chunks_exact_mut(GROUP).zip(marks.chunks_exact_mut(GROUP));
        for (events, (trail, marks)) in block.chunks_exact(GROUP).zip(notes) {
            for index in 0..GROUP {
                trail[index] = cursor.0 as u8;
                (cursor, marks[index]) = step(&events[index], cursor);
            }
        }
        trail[length] = cursor.0 as u8;
        for (group, marks) in marks.chunks_exact(GROUP).enumerate() {
            with_code |= lowest_bits(marks) << (group * GROUP);
        }
        with_code &= u64::MAX >> (BLOCK - length);

        let (planned, mut count) = (length, 0);
        while with_code != 0 {
            let index = with_code.trailing_zeros() as usize % BLOCK;
            let Some(event) = block.get(index) else { break };
            (with_code, count) = (with_code & (with_code - 1), count + 1);
            machine.__set_position(forecast.position(Cursor(trail[index].into())));
            machine.__handle_inline(cx, event);
            let reached = forecast.cursor(machine.__position());
            if !forecast.is_same(reached, Cursor(trail[index + 1].into())) || machine.is_done() {
                (cursor, length) = (reached, index + 1);
                break;
            }
        }
        rest = skip(rest, length);
        if length - count <= planned / WORTHWHILE || machine.is_done() {
            break;
        }
        if count == 0 && forecast.waits_for_loads() {
            // In a long run of one leaf, steps need not wait for each other.
            let stays =
                |event| matches!(step(event, cursor), (next, 0) if forecast.is_same(next, cursor));
            rest = skip(rest, rest.iter().take_while(|&event| stays(event)).count());
        }
    }
    machine.__set_position(forecast.position(cursor));
    rest
}

/// Gathers the lowest bit of each of eight bytes. The product has a copy of each in its top byte.
#[inline(always)]
fn lowest_bits(bytes: &[u8]) -> u64 {
    let word = bytes.try_into().map_or(0, u64::from_le_bytes);
    (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// Indexing would leave a panic in firmware.
#[inline(always)]
fn skip<Event>(events: &[Event], count: usize) -> &[Event] {
    events.get(count..).unwrap_or(&[])
}

//! The loops of `handle_all`.

use crate::Handle;
use crate::runtime::Forecast;

/// How many events are forecast before their code runs: one for each bit of a mask.
const BLOCK: usize = 64;
/// A block is a whole number of groups, so that the loop over one needs no test of its end.
const GROUP: usize = 8;
/// A forecast pays if one in this many of a block's steps needs no code.
const WORTHWHILE: usize = 3;
/// After one that did not, this many events go one by one.
const PAUSE: usize = 32 * BLOCK;

/// Goes by the forecast for as long as that pays. The machine is not stopped. Returns how many it consumed.
#[inline(never)]
pub fn with_forecast<M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[Event],
) -> usize {
    let mut rest = events;
    while !rest.is_empty() && !machine.is_done() {
        // An event that finds the machine idle starts it, or panics.
        let mut count = 1;
        if machine.is_running() {
            (rest, count) = (by_blocks(machine, cx, rest), PAUSE);
        }
        let run = rest.get(..count).unwrap_or(rest);
        rest = skip(rest, one_by_one_apart(machine, cx, run));
    }
    events.len() - rest.len()
}

/// Returns how many it consumed.
#[inline(always)]
pub fn one_by_one<M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[Event],
) -> usize {
    let mut index = 0;
    while index < events.len() && !machine.is_done() && machine.__consume(cx, &events[index]) {
        index += 1;
    }
    index
}

/// The same with all registers to itself.
#[inline(never)]
pub fn one_by_one_apart<M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    events: &[Event],
) -> usize {
    one_by_one(machine, cx, events)
}

/// Goes through a block with no branch, noting the steps that have code, and then runs just those. So the
/// processor need not guess where a token ends. Returns the events that are left once that stops paying.
#[inline(always)]
fn by_blocks<'e, M: Handle<Cx, Event>, Cx: ?Sized, Event>(
    machine: &mut M,
    cx: &mut Cx,
    mut rest: &'e [Event],
) -> &'e [Event] {
    let Some(forecast) = &M::__forecast() else { return rest };
    let step = |last, event: &Event| forecast.step(M::__column(event), last);
    let mut last = forecast.cell(machine.__position());
    if !forecast.has_marks {
        machine.__set_position(forecast.position(rest.iter().fold(last, step)));
        return &[];
    }
    // The cell of each of a block's events.
    let mut trail = [[0_u8; GROUP]; BLOCK / GROUP];
    while rest.len() >= GROUP {
        let (first, planned) = (last, rest.len().min(BLOCK) / GROUP * GROUP);
        for (events, cells) in rest.chunks_exact(GROUP).zip(&mut trail) {
            for index in 0..GROUP {
                last = step(last, &events[index]);
                cells[index] = last as u8;
            }
        }
        let (mut marks, mut length, mut with_code) = (marks(forecast, &trail, planned), planned, 0);
        while marks != 0 {
            let (index, trail) = (marks.trailing_zeros() as usize % BLOCK, trail.as_flattened());
            let Some(event) = rest.get(index) else { break };
            (marks, with_code) = (marks & (marks - 1), with_code + 1);
            let before = if index == 0 { first } else { trail[index - 1].into() };
            machine.__set_position(forecast.position(before));
            machine.__consume(cx, event);
            let reached = forecast.cell(machine.__position());
            if reached != forecast.unmarked(trail[index].into()) || machine.is_done() {
                (last, length) = (reached, index + 1);
                break;
            }
        }
        rest = skip(rest, length);
        if length - with_code <= planned / WORTHWHILE || machine.is_done() {
            break;
        }
        if with_code == 0 && !forecast.is_one_shift() {
            // While the leaf stays the same, steps need not wait for each other.
            let stays =
                |event: &&Event| forecast.whole(step(last, event)) == forecast.unmarked(last);
            rest = skip(rest, rest.iter().take_while(stays).count());
        }
    }
    machine.__set_position(forecast.position(last));
    rest
}

/// A bit for each of the first `count` cells, which is set if that one is marked.
#[inline(always)]
fn marks(forecast: &Forecast, trail: &[[u8; GROUP]], count: usize) -> u64 {
    let mut all = 0;
    for (group, &cells) in trail.iter().enumerate() {
        let marks = (u64::from_le_bytes(cells) >> forecast.mark_bit()) & 0x0101_0101_0101_0101;
        // The product has a copy of each byte's lowest bit in its top byte.
        all |= (marks.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (group * GROUP);
    }
    all & (u64::MAX >> (BLOCK - count))
}

/// Indexing would leave a panic in firmware.
#[inline(always)]
fn skip<Event>(events: &[Event], count: usize) -> &[Event] {
    events.get(count..).unwrap_or(&[])
}

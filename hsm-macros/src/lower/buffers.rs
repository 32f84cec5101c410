//! `buffer` lines: which one keeps an event, and when it is emptied.

use hsm_chart::model::Body;

use super::shorthand::*;

/// Calls a method of the machine's buffers, if it has any.
pub fn on_buffers(plan: &Plan<'_>, method: &'static str, arguments: &[Expr]) -> Block {
    if plan.features.buffers.is_empty() {
        Block::new()
    } else {
        one(Do(with_buffers(method, arguments)))
    }
}

pub fn with_buffers(method: &'static str, arguments: &[Expr]) -> Expr {
    Runtime(method, [&[borrow_mut(Stored(Storage::Buffers))], arguments].concat())
}

pub fn ages() -> Expr {
    borrow(Stored(Storage::Clocks))
}

/// Drops the events that have grown too old, and returns from the last step of an `update`.
pub fn end_update(plan: &Plan<'_>, moved: Expr) -> Block {
    let mut out = on_buffers(plan, "Buffers::drop_expired", &[ages()]);
    out.push(return_value(moved));
    out
}

/// A line that defers or buffers says so, in case it is the first. A buffer's duration is in `Duration`.
pub fn claim(plan: &Plan<'_>, line: &Line, out: &mut Block) {
    let keeper = match line.body {
        _ if plan.features.buffers.is_empty() => return,
        Body::Buffer(_) => {
            let number = plan.features.buffers.partition_point(|&other| other < line.id);
            Runtime(
                "Keeper::Buffer",
                vec![Number(number), apply("Clock::__duration", Get(Local::Duration))],
            )
        }
        _ => Constant("Keeper::Queue"),
    };
    out.push(Do(Runtime("Keeper::claim", vec![Get(Local::Keeper), keeper])));
}

/// What the `Outcome` of a new event does to the buffers.
pub fn after_new_event(plan: &Plan<'_>) -> Block {
    let mut forget = Block::new();
    for (number, &line) in plan.features.buffers.iter().enumerate() {
        let line = &plan.chart[line];
        let empty =
            IfMatches(line.id, true, on_buffers(plan, "Buffers::forget", &[Number(number)]));
        forget.push(only_with(&line.attrs, vec![Imports(line.origin), empty]));
    }
    let details = [
        Get(Local::Buffer),
        EventClone(plan.features.buffers[0]),
        Get(Local::Duration),
        borrow_mut(Stored(Storage::Clocks)),
        Get(Local::Late),
    ];
    let keeper = Runtime("Keeper::buffer", get_all(&[Local::Keeper, Local::Outcome]));
    let keep = IfSome(
        vec![Local::Buffer, Local::Duration],
        keeper,
        on_buffers(plan, "Buffers::keep", &details),
        Block::new(),
    );
    // Settling asks the same next, so an event that finds the buffers empty asks only once.
    let forget = one(if_then(with_buffers("Buffers::any", &[]), forget));
    one(If(apply("is_handled", Get(Local::Outcome)), forget, one(keep)))
}

//! Starting, finding and firing timers.

use hsm_chart::model::{Duration, Timer};

use super::active::{arm_inside, is_active, is_held, is_running, position, set_leaf};
use super::buffers::end_update;
use super::passes::deepest_member;
use super::scope::scope_of;
use super::settle::{may_be_unsettled, settle};
use super::shorthand::*;
use super::trace::trace;
use super::{cooldowns, counts, named_timers};
use crate::plan::{Frame, TimerSlots};

/// Each lone timer gets a copy of the test of all timers, so a chart with more states that have any does without.
const MAX_LONE_TIMERS: usize = 32;

fn duration(timer: &TimerSlots) -> Expr {
    call(
        if timer.is_constant {
            Func::ConstantDuration(timer.line)
        } else {
            Func::Duration(timer.line)
        },
        &[],
    )
}

/// What the timer's clock will read when it falls due.
pub fn due(timer: &TimerSlots) -> Expr {
    timer.due.map_or(duration(timer), |due| slot(Storage::Dues, due))
}

/// Whether it has yet to fire, unless that is always so while its state is active.
pub fn is_armed(timer: &TimerSlots) -> Option<Expr> {
    Some(not(slot(Storage::Fired, timer.fired?)))
}

pub fn only_with_timer(plan: &Plan<'_>, timer: &TimerSlots, body: Block) -> Stmt {
    only_with(&plan.chart[timer.line].attrs, body)
}

/// Starts the clocks of a state that is being entered. A timer that fired late hands the excess on.
pub fn start_clocks(plan: &Plan<'_>, state: StateId, out: &mut Block) {
    if let Some(age) = plan.clocks.age[state] {
        out.push(Set(slot(Storage::Clocks, age), Get(Local::Late)));
    }
    for timer in &plan.clocks.timers[state] {
        let mut steps = Block::new();
        if timer.repeats {
            steps.push(Set(slot(Storage::Clocks, timer.clock), Get(Local::Late)));
        }
        if timer.due.is_some() {
            steps.push(Set(due(timer), duration(timer)));
        }
        if let Some(fired) = timer.fired {
            steps.push(Set(slot(Storage::Fired, fired), Bool(false)));
        }
        if !steps.is_empty() {
            out.push(only_with_timer(plan, timer, steps));
        }
    }
}

/// Shows all timers that are armed to a new search, and gives what it found.
fn search_all(plan: &Plan<'_>, start: Expr, out: &mut Block) -> Expr {
    let show_to = |local| Do(Call(Func::TimersIn(ROOT), one(borrow_mut(Get(local)))));
    let mut show = show_to(Local::OwnTimerSearch);
    if arms_one_at_most(plan) {
        let details = vec![Get(Local::Timer), borrow_mut(Get(Local::OwnTimerSearch))];
        let compact = vec![
            Let(Local::Timer, Runtime("OnlyTimer::start", Vec::new())),
            show_to(Local::Timer),
            Do(Runtime("OnlyTimer::show", details)),
        ];
        show = If(IS_COMPACT, compact, one(show));
    }
    out.push(Let(Local::OwnTimerSearch, start));
    out.push(show);
    member(Get(Local::OwnTimerSearch), "0")
}

fn arms_one_at_most(plan: &Plan<'_>) -> bool {
    for member in &plan.passes.timers.members {
        let mut count = usize::from(member.above.is_some());
        for line in plan.chart.handlers(member.state) {
            count += usize::from(line.is_timed());
        }
        if count > 1 || !member.regions.is_empty() {
            return false;
        }
    }
    true
}

pub fn define(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    if plan.features.has_timers {
        define_searches(plan, functions);
        function(
            functions,
            Func::FireTimers,
            &[Local::Excess, Local::Count],
            Returns::Bool,
            fire_all(plan),
        )
        .inlining = Inlining::Cold;
    }
    let mut is_defined = vec![false; plan.chart.lines.len()];
    for frame in &plan.frames {
        let Some(timer) = lone_timer(plan, frame) else { continue };
        if !std::mem::replace(&mut is_defined[timer.line], true) {
            let (name, body) = (Func::FireAlone(timer.line), fire_alone(plan, timer));
            function(functions, name, &[Local::Excess], Returns::Bool, body).inlining =
                Inlining::Cold;
        }
    }
    function(
        functions,
        Func::Method(Method::NextTimer),
        &[],
        Returns::AsDeclared,
        next_timer(plan),
    );
    for line in &plan.chart.lines {
        if let Some(timer) = line.timer() {
            define_duration(plan, line, timer, functions);
        }
    }
    if plan.chart.settings.derives.iter().any(|derive| derive.name == "Deserialize") {
        function(functions, Func::Retune, &[], Returns::Nothing, retune(plan));
    }
}

fn next_timer(plan: &Plan<'_>) -> Block {
    let see = |clock, due| {
        Do(Runtime(
            "ShortestWait::see_if_running",
            vec![borrow_mut(Get(Local::OwnTimerSearch)), clock, due],
        ))
    };
    let (mut out, mut others) = (Block::new(), Block::new());
    for state in &plan.chart.states {
        if let Some((clock, due)) = plan.clocks.cooldowns[state.id].map(cooldowns::reading) {
            others.push(see(clock, due));
        }
        for line in plan.chart.handlers(state.id) {
            if let Some((has_started, left)) = plan.clocks.counts[line.id].map(counts::reading) {
                others.push(if_then(
                    All(vec![is_active(plan, state.id), has_started]),
                    one(see(ZERO_TIME, left)),
                ));
            }
        }
    }
    let start = Constant("ShortestWait::START");
    if plan.features.has_timers {
        search_all(plan, start, &mut out);
    } else if others.is_empty() {
        return one(return_value(NONE));
    } else {
        out.push(Let(Local::OwnTimerSearch, start));
    }
    if !others.is_empty() {
        out.push(if_then(is_running(plan), others));
    }
    out.push(return_value(member(Get(Local::OwnTimerSearch), "0")));
    out
}

fn define_duration(plan: &Plan<'_>, line: &Line, timer: &Timer, functions: &mut Vec<Function>) {
    let (mut name, code) = (Func::ConstantDuration(line.id), &timer.duration);
    let mut body = vec![
        Let(Local::Duration, Code(code.id)),
        return_value(apply("Clock::__duration", Get(Local::Duration))),
    ];
    if timer.kind == Duration::Computed {
        (name, body) =
            (Func::Duration(line.id), one(InScope(scope_of(plan, line.state, &[code]), body)));
    } else {
        body.insert(0, Imports(line.origin));
    }
    function(functions, name, &[], Returns::Time, body).marks =
        Marks { state: Some(line.state), attrs: line.attrs.id, using: Using::AllButExpect };
}

/// The timers are shown in the order in which an event would reach them, which settles ties.
fn define_searches(plan: &Plan<'_>, functions: &mut Vec<Function>) {
    let show_from = |member| Do(call(Func::TimersFrom(member), &[Local::TimerSearch]));
    for member in &plan.passes.timers.members {
        let mut out = Block::new();
        for &region in &member.regions {
            out.push(Do(call(Func::TimersIn(region), &[Local::TimerSearch])));
        }
        let mut slots = plan.clocks.timers[member.state].iter();
        for line in plan.chart.handlers(member.state) {
            if let Some(field) = plan.chart.named_timer(line) {
                out.push(named_timers::show(line, field.id));
            } else if let Some(timer) = line.timer().and_then(|_| slots.next()) {
                out.push(show(plan, timer));
            }
        }
        if let Some(above) = member.above {
            out.push(show_from(above));
        }
        function(
            functions,
            Func::TimersFrom(member.state),
            &[Local::TimerSearch],
            Returns::Nothing,
            out,
        );
    }
    for region in &plan.passes.timers.regions {
        let body = deepest_member(plan, region, &show_from);
        let (name, params) = (Func::TimersIn(region.state), &[Local::TimerSearch]);
        let search = function(functions, name, params, Returns::Nothing, body);
        // Then it shrinks to a table of durations.
        if arms_one_at_most(plan) {
            search.inlining = Inlining::Always;
        }
    }
}

fn show(plan: &Plan<'_>, timer: &TimerSlots) -> Stmt {
    let (line, clock) = (Number(timer.line.0), slot(Storage::Clocks, timer.clock));
    let details = vec![Get(Local::TimerSearch), line, Number(timer.clock), clock, due(timer)];
    let mut show = Do(Runtime("TimerSearch::see", details));
    if let Some(is_armed) = is_armed(timer) {
        show = if_then(is_armed, one(show));
    }
    only_with_timer(plan, timer, one(show))
}

/// Fires the timers that are due, the most overdue first, after this many firings in the same `update`.
/// Gives whether any transition was taken.
pub fn fire_timers(count: usize) -> Expr {
    Call(Func::FireTimers, vec![Get(Local::Excess), Number(count)])
}

/// The rest of an `update`, after this many firings: settles, and fires the timers that are due then.
pub fn go_on(moved: Expr, count: usize) -> Expr {
    Call(Func::GoOn, vec![Get(Local::Excess), moved, Number(count)])
}

/// The deepest timer of a frame, if its state has no other. Mostly it falls due alone, and then it fires
/// without a search.
pub fn lone_timer<'p>(plan: &'p Plan<'_>, frame: &Frame) -> Option<&'p TimerSlots> {
    let (members, features) = (&plan.passes.timers, &plan.features);
    let member = members.member(frame.timers_from?)?;
    let is_alone = member.regions.is_empty() && features.named_timers.is_empty();
    match &plan.clocks.timers[member.state][..] {
        [timer] if is_alone && members.members.len() <= MAX_LONE_TIMERS => {
            Some(timer).filter(|timer| !plan.chart[timer.line].attrs.is_conditional())
        }
        _ => None,
    }
}

fn fire_alone(plan: &Plan<'_>, timer: &TimerSlots) -> Block {
    let details = vec![
        borrow(Get(Local::Excess)),
        Number(timer.clock),
        slot(Storage::Clocks, timer.clock),
        due(timer),
    ];
    let mut out = one(set(Local::Late, Runtime("Excess::overdue", details)));
    let state = plan.chart[timer.line].state;
    if plan.chart[state].is_leaf() {
        // Storing what the lane already holds tells the optimiser which states are active.
        out.push(set_leaf(plan, state));
    }
    out.append(&mut wind(timer));
    out.push(Let(Local::Reply, call(Func::Line(timer.line), &[])));
    out.push(Let(Local::Moved, has_moved(Get(Local::Reply))));
    // With no other call it needs to save no registers.
    let has_more = Any(vec![may_be_unsettled(plan), call(Func::IsDueIn(ROOT), &[])]);
    out.push(return_if(has_more, go_on(Get(Local::Moved), 1)));
    out.append(&mut end_update(plan, Get(Local::Moved)));
    out
}

fn fire_all(plan: &Plan<'_>) -> Block {
    // Where the leaf tells which timer is due, no flash goes on the numbers of lines.
    let (mut arms, is_by_leaf) = (Vec::new(), arms_one_at_most(plan));
    let mut add = |line: &Line, mut fire: Block| {
        fire.push(set(Local::Reply, call(Func::Line(line.id), &[])));
        let body = one(only_with(&line.attrs, fire));
        arms.push(if is_by_leaf {
            arm_inside(plan, line.state, body)
        } else {
            arm_for(line.id.0, body)
        });
    };
    for timers in &plan.clocks.timers {
        for timer in timers {
            add(&plan.chart[timer.line], wind(timer));
        }
    }
    for line in &plan.chart.lines {
        if let Some(field) = plan.chart.named_timer(line) {
            add(line, one(named_timers::on_timer(field.id, "StateTimer::stop", None)));
        }
    }
    let settled = settle(plan, has_moved(Get(Local::Reply)));
    let which =
        if is_by_leaf { position(plan, ROOT) } else { apply("Overdue::line", Get(Local::Timer)) };
    let fire = vec![
        increment(Local::Count),
        Let(Local::Reply, UNHANDLED),
        Switch(which, arms, Block::new()),
        Combine(Local::Moved, Operator::Or, settled),
    ];
    let (mut round, mut lagged) = (Block::new(), Block::new());
    trace(plan, Constant("Step::Lagged"), &mut lagged);
    lagged.append(&mut end_update(plan, Get(Local::Moved)));
    let lateness = Runtime("Overdue::lateness", get_all(&[Local::Timer, Local::Count]));
    let fire = IfSome(one(Local::Late), lateness, fire, lagged);
    let most_overdue = apply("MostOverdue::start", borrow(Get(Local::Excess)));
    let next = search_all(plan, most_overdue, &mut round);
    round.push(IfSome(one(Local::Timer), next, one(fire), end_update(plan, Get(Local::Moved))));
    vec![Let(Local::Moved, Bool(false)), Loop(round)]
}

/// Starts the next period of an `every` that is about to fire, or spends an `after`.
fn wind(timer: &TimerSlots) -> Block {
    let clock = slot(Storage::Clocks, timer.clock);
    match (timer.repeats, timer.due, timer.fired) {
        (true, Some(_), _) => {
            let next = Runtime("next_period", vec![Get(Local::Late), duration(timer)]);
            one(Set(Tuple(vec![clock, due(timer)]), next))
        }
        (true, None, _) => one(Set(clock, Get(Local::Late))),
        (false, _, Some(fired)) => one(Set(slot(Storage::Fired, fired), Bool(true))),
        (false, _, None) => Block::new(),
    }
}

/// A constant period in the chart wins over the one in a save.
fn retune(plan: &Plan<'_>) -> Block {
    let mut out = Block::new();
    for state in &plan.chart.states {
        for timer in &plan.clocks.timers[state.id] {
            if timer.is_constant && timer.due.is_some() {
                let retuned = Runtime("constant_due", vec![duration(timer), due(timer)]);
                let retune = if_then(is_held(plan, state.id), one(Set(due(timer), retuned)));
                out.push(only_with_timer(plan, timer, one(retune)));
            }
        }
    }
    out
}

//! Compares programs, as `print` shows them.

use super::lower;
use super::print::Printer;
use super::program::Inlining;
use crate::plan::Plan;
use crate::tests::{reading, valid_chart};

/// Checks the functions that `expected` shows, for a machine with a context, events and these lines.
#[track_caller]
fn assert_lowers(lines: &str, expected: &str) {
    let (chart, user_code) = reading(&format!("context cx: World; event Event; {lines}"));
    let plan = Plan::new(&chart);
    let (program, printer) = (lower(&plan), Printer { plan: &plan, user_code: &user_code });
    let expected: String =
        expected.lines().skip(1).map(|line| line.replacen("        ", "", 1) + "\n").collect();
    let mut found = String::new();
    for (name, _) in expected.lines().filter_map(|line| line.strip_prefix("fn ")?.split_once('(')) {
        let named = program.functions.iter().filter(|function| function.name.name(&chart) == name);
        found.extend(named.map(|function| printer.function(function)));
    }
    assert!(found == expected, "found:\n{found}\nexpected:\n{expected}");
}

#[test]
fn a_jump_to_a_cousin_exits_upwards_acts_and_enters_downwards() {
    assert_lowers(
        "initial A;
        state A { initial A1; exit {} state A1 { exit {} on Go => B1 do { act } } }
        state B { initial B1; enter {} state B1 { enter {} } }",
        "
        fn line2(event)
            let position = lane0
            lane0 = vacant
            exit_A1()
            exit_A()
            run `{ act }`
            enter_B()
            enter_B1()
            lane0 = B1
            return Reply::transitioned(0)",
    );
}

#[test]
fn an_ancestors_line_has_the_deepest_active_lca() {
    assert_lowers(
        "initial A;
        state A {
            initial B;
            on Go => C2;
            state B { exit {} }
            state C { initial C1; enter {} state C1 { exit {} } state C2; }
        }",
        "
        fn line2(event)
            lca_depth = attempt
                if (lane0 in 4..6)
                    let lca_depth = 2
                    let position = lane0
                    lane0 = vacant
                    exit_below_C(position)
                    leave attempt
                let lca_depth = 1
                let position = lane0
                lane0 = vacant
                exit_below_A(position)
                leave attempt
            if (lca_depth < 2)
                enter_C()
            lane0 = C2
            return Reply::transitioned(0)
        fn exit_below_A(position)
            switch position
                3
                    exit_B()
                4..6
                    exit_below_C(position)",
    );
}

#[test]
fn an_event_tries_first_lines_then_the_leaf_then_its_ancestors() {
    assert_lowers(
        "initial A; first on Go if early => {} on Go if late => {} state A { on Go if own => {} }",
        "
        fn search1(event)
            let reply = line1(event)
            if Reply::is_taken(reply)
                return reply
            let reply = search0(event)
            if Reply::is_taken(reply)
                return reply
            return Reply::UNHANDLED
        fn search0(event)
            let reply = line3(event)
            if Reply::is_taken(reply)
                return reply
            let reply = line2(event)
            if Reply::is_taken(reply)
                return reply
            return Reply::UNHANDLED
        fn line1(event)
            attempt
                if `early`
                    run `{}`
                    leave attempt
                return Reply::UNHANDLED
            return Reply::HANDLED",
    );
}

#[test]
fn regions_are_asked_first_to_last_and_exit_last_to_first() {
    assert_lowers(
        "initial P;
        parallel P { state L { exit {} on Go => {} } state R { exit {} on Go => {} } }",
        "
        fn search0(event)
            let reply = Reply::UNHANDLED
            let region_reply = line1(event)
            if Reply::exited(region_reply, 1)
                return region_reply
            reply = Reply::and(reply, region_reply)
            let region_reply = line2(event)
            if Reply::exited(region_reply, 1)
                return region_reply
            reply = Reply::and(reply, region_reply)
            return reply
        fn exit_below_P(position)
            let position = lane1
            lane1 = vacant
            exit_R()
            exit_L()",
    );
}

#[test]
fn only_a_chart_whose_events_run_no_code_is_looked_up() {
    assert_lowers(
        "initial A; state A { on _ => B; } state B;",
        "
        fn handle(event)
            let kind = kind
            let position = lane0
            lane0 = [[B, vacant, stopped, B, B]][kind][position]
            return [[Outcome::Transitioned, Outcome::Unhandled, Outcome::Unhandled, \
                      Outcome::Transitioned, Outcome::Unhandled]][kind][position]",
    );
    assert_lowers(
        "initial A; state A { on _ => B; } state B { enter {} }",
        "
        fn handle(event)
            return offer(event).outcome",
    );
}

#[test]
fn a_clock_starts_at_the_lateness_of_the_timer_that_entered_its_state() {
    assert_lowers(
        "time u32; initial A; state A { after 5 => B; } state B;",
        "
        fn enter_A()
            clocks[0] = late
            return Entered
        fn timers_from_A(timer_search)
            TimerSearch::see(timer_search, 1, 0, clocks[0], duration1())",
    );
}

#[test]
fn settling_repeats_until_no_line_moves() {
    assert_lowers(
        "initial A; state A { always if ready => B; } state B;",
        "
        fn settle(moved)
            let count = 0
            loop
                if !((lane0 in 3..5) && !false)
                    return moved
                outcome = attempt
                    if (settle_in_Root().outcome == Reply::MOVED)
                        let outcome = Outcome::Transitioned
                        leave attempt
                    return moved
                if (outcome is Outcome::Transitioned)
                    moved = true
                count += 1
                if (MAX_SETTLING_STEPS < count)
                    never_settles(Root, leaves())",
    );
}

#[test]
fn a_child_is_recorded_only_when_its_parent_exits_too() {
    assert_lowers(
        "initial A;
        state A { initial X; on Go => Off; state X; state Y; }
        state Off { on Go => A at history; }",
        "
        fn exit_Y(parent_exits)
            if parent_exits
                records[0] = 2
        fn resume_A(deep)
            if can_resume_A()
                reenter_A(deep)
            else
                default_A()",
    );
}

#[test]
fn force_goes_down_the_active_states_to_the_lca() {
    assert_lowers(
        "initial A; state A { initial A1; exit {} state A1; } state B { enter {} }",
        "
        fn find_lca_Root(target)
            switch target
                2
                    if (lane0 in 3)
                        find_lca_A(target)
                        return
            let position = lane0
            lane0 = vacant
            exit_below_Root(position)
            enter_towards_Root(target)
        fn enter_towards_Root(target)
            switch target
                1..3
                    enter_towards_A(target)
                3
                    enter_B()
                    lane0 = B
                else
                    default_Root()",
    );
}

#[test]
fn only_the_long_ways_of_a_deep_chart_are_not_inlined() {
    let not_inlined = |levels: usize| {
        let opening = |level| format!("initial S{level}; state S{level} {{ enter {{}}");
        let nested = (1..=levels).map(opening).collect::<String>() + &"}".repeat(levels);
        let chart = valid_chart(&format!("event Event; on Go => S1; {nested}"));
        let mut functions = lower(&Plan::new(&chart)).functions;
        functions.retain(|function| function.inlining == Inlining::Never);
        functions.iter().map(|function| function.name.name(&chart)).collect::<Vec<_>>()
    };
    assert_eq!(not_inlined(8), [""; 0]);
    assert_eq!(not_inlined(9), ["line1", "enter_S9"]);
}

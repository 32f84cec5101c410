use super::{chart_of, is_marked, read_marked, warnings};
use crate::check::analyses::dead_timer::find;
use crate::model::Lint;

/// `A` and `B` lie in `P`. Checks that just the marked lines are reported, and returns the warnings.
#[track_caller]
fn expect(in_root: &str, in_parent: &str, in_a: &str) -> Vec<String> {
    let body = format!(
        "initial P; {in_root} state Out; state P {{ initial A; {in_parent} state A {{ {in_a} }} state B; }}"
    );
    let reading = read_marked("#[hsm(allow(unreachable))]", &body);
    let chart = chart_of(&reading);
    let marked = chart.lines.iter().filter(|line| is_marked(&reading, &line.attrs));
    let found: Vec<_> = find(chart).iter().map(|(dead, _)| dead.line.id).collect();
    assert_eq!(
        found,
        marked.map(|line| line.id).collect::<Vec<_>>(),
        "found, and marked, in: {body}"
    );
    warnings(Lint::DeadTimer, &reading)
}

#[test]
fn the_warning_names_the_timer_that_fires_first() {
    let text = "this timer can never fire: `after 1.0` of `P` always exits `A` first\n\
                make this timer shorter than the other, or remove it; \
                to keep it as it is, mark it `#[hsm(allow(dead_timer))]`";
    let in_a = "/*!*/ after 2.0 => B; /*!*/ every 3.0 => {}";
    assert_eq!(expect("", "after 1.0 => Out;", in_a), [text, text]);
}

#[test]
fn a_shorter_timer_that_exits_the_state_comes_first() {
    for exit in
        ["after 1.0 => B;", "every 1.0 => A;", "after 0.0 => within P;", "after 1.0 => Out do {}"]
    {
        expect("", "", &format!("/*!*/ after 2.0 => B; {exit} /*!*/ #[cfg(a)] every 1.5 => {{}}"));
    }
    expect("", "after 1.0 => P;", "/*!*/ after 2.0 => {}");
    expect("time u32;", "", "after 0x10 => B; /*!*/ after 17 => B;");
    let durations =
        "after Duration::from_millis(900) => B; /*!*/ after Duration::from_secs(1) => B;";
    expect("time Duration;", "", durations);
}

#[test]
fn a_timer_that_may_leave_the_state_active_kills_none() {
    for other in [
        "after 1.0 => { goto!(B) }",
        "#[cfg(a)] after 1.0 => B;",
        "after SHORT => B;",
        "every 1.0 => {}",
    ] {
        expect("", "", &format!("{other} after 2.0 => Out;"));
    }
    expect("", "", "after 1.0 => B; after LONG => Out; after 2.0 * 2.0 => Out;");
    expect("", "after 1.0 => B; after 1.0 => within P; after 2.0 => Out;", "after 2.0 => B;");
    expect("", "after 2.0 => Out;", "after 1.0 => B;");
}

#[test]
fn a_tie_goes_to_the_child_and_then_to_the_earlier_line() {
    let warnings = expect("", "", "after 1.0 => {} after 1.0 => B; /*!*/ after 1.0 => {}");
    assert!(warnings[0].contains("move this timer above the other"));
    expect("", "after 1.0 => Out;", "after 1.0 => B;");
    // As `f32`s these are equal.
    expect("", "after 1.0 => Out;", "after 1.00000001 => B;");
}

/// If `when c` enters `P` in a long frame, the root's timer enters `A` with an age that `P` lacks.
#[test]
fn a_late_timer_outside_the_ancestor_may_make_the_child_the_older() {
    let (exit, timer) = ("after 1.0 => Out;", "after 2.0 => B;");
    expect("when c => P; after 0.5 => A;", exit, timer);
    expect("every 0.5 => {}", &format!("{exit} always if c => A;"), timer);
    expect("every 0.5 => { raise!(Event::Go); }", &format!("{exit} on Go => A;"), timer);

    let dead = format!("/*!*/ {timer}");
    expect("every 0.5 => {} after 0.5 => P;", &format!("{exit} on Go => A; when c => B;"), &dead);
    expect("", &format!("{exit} always if c => A; after 0.5 => A;"), &dead);
}

#[test]
fn allow_covers_the_dead_line() {
    const ALLOW: &str = "#[hsm(allow(dead_timer))]";
    expect(
        "",
        "",
        &format!("{ALLOW} after 1.0 => B; {ALLOW} after 2.0 => B; /*!*/ after 3.0 => B;"),
    );
    let body = format!("initial A; {ALLOW} state A {{ after 1.0 => A; after 2.0 => A; }}");
    assert!(read_marked("", &body).diagnostics.is_empty());
}

#[test]
fn a_named_timer_needs_other_code_than_its_own_to_start_it() {
    let timer = "timer bell => { bell.start(1.0); }";
    let found = expect("", timer, "");
    assert!(matches!(&found[..], [only] if only.contains("nothing starts `bell`")), "{found:?}");
    for start in
        ["enter { bell.start(1.0); }", "on Go if ring(bell) => B;", "let a: () = ring(bell);"]
    {
        assert_eq!(expect("", timer, start), [""; 0]);
    }
    assert_eq!(expect("", &format!("#[hsm(allow(dead_timer))] {timer}"), ""), [""; 0]);
}

//! Suspended states, choices, cooldowns and buffers in the recorder, its page and the diagrams.

use crate::boss::Event::{Crush, Grab, Hit, Pause, Press};
use crate::boss::{Boss, Event, State, World, wander};
use crate::leave_for_browser;

fn after<const N: usize>(events: &[Event]) -> (Boss<N>, World<N>) {
    let (mut boss, mut world) = (Boss::new(), World::default());
    boss.start(&mut world);
    for event in events {
        _ = boss.handle(&mut world, event);
    }
    (boss, world)
}

fn has_missed(world: &World<0>, line: &str) -> bool {
    world.recorder.never_taken().any(|(_, head)| head.starts_with(line))
}

fn suspended<const N: usize>(boss: &Boss<N>) -> impl Iterator<Item = State> {
    State::ALL.iter().copied().filter(|&state| boss.is_suspended(state))
}

#[test]
fn the_recorder_tells_active_from_suspended_at_any_size() {
    fn check<const N: usize>() {
        wander::<N>(2000, |boss, world| {
            assert!(world.recorder.active().eq(boss.active()));
            let is_leaf = |&state: &State| State::ALL.iter().all(|it| it.parent() != Some(state));
            let leaves: Vec<_> = suspended(boss).filter(is_leaf).map(State::name).collect();
            let log = world.recorder.to_string();
            let listed = log.lines().last().unwrap().split_once(" (suspended: ");
            assert_eq!(
                listed.map_or("", |(_, list)| list.trim_end_matches(')')),
                leaves.join(", ")
            );
        });
    }
    check::<0>();
    check::<7>();
}

#[test]
fn the_log_shows_what_is_suspended() {
    let expected = "\
after 14 earlier steps, in Menu (suspended: Think, Stun)
[0] Menu: on Pause <- Pause
[0] Menu -> Boss (LCA Boss)
[0]   exit Menu
[0]   wake Fight
[0]   wake Stun
now in Stun (suspended: Think)";
    assert_eq!(after::<5>(&[Hit, Pause, Pause]).1.recorder.to_string(), expected);
}

#[test]
fn a_long_run_covers_every_line() {
    let recorder = wander::<0>(3000, |_, _| {}).recorder;
    assert_eq!(recorder.never_entered().collect::<Vec<_>>(), []);
    assert_eq!(recorder.never_taken().collect::<Vec<_>>(), []);
}

#[test]
fn a_pop_takes_an_initial_line_only_if_nothing_wakes() {
    for (is_pushed, takes_initial) in [(true, false), (false, true)] {
        let (mut boss, _) = after::<0>(&[]);
        let mut world = World::default();
        if is_pushed {
            _ = boss.handle(&mut world, &Grab);
        } else {
            boss.force(&mut world, State::Held).unwrap();
        }
        _ = boss.handle(&mut world, &Press);
        assert_eq!(boss.leaf(), Some(State::Think));
        assert_eq!(has_missed(&world, "initial Acting"), !takes_initial);
    }
}

#[test]
fn an_arm_of_a_handler_takes_no_initial_line() {
    let (mut boss, mut world) = after::<0>(&[]);
    assert!(has_missed(&world, "after 2"));
    (world.fear, world.roll) = (100, u32::MAX / 2);
    boss.update(&mut world, 2);
    assert_eq!(boss.leaf(), Some(State::Leap));
    assert!(!has_missed(&world, "after 2") && has_missed(&world, "initial best"));

    boss.stop(&mut world);
    boss.start(&mut world);
    assert!(!has_missed(&world, "initial best"));
}

#[test]
fn the_outline_shows_each_line_as_written() {
    let outline = Boss::<0>::CHART.outline().to_string();
    for rows in [
        "    on Hit => push Stun\n",
        "      initial best { cx.fear => Leap } if cx.roll > 0\n",
        "      state Slash\n        cooldown 6\n",
        "        cooldown cx.weigh(\"<b> \")\n        when cx.fear == 0 for 2 => Think\n",
        "      after 3 => pop\n      on Crush => Acting\n      on Press => buffer 2\n",
    ] {
        assert!(outline.contains(rows), "{rows} is not in {outline}");
    }
}

#[test]
fn mermaid_has_an_arrow_for_each_arm_push_and_pop() {
    let mermaid = Boss::<0>::CHART.mermaid().to_string().replace("<br>", " ");
    for row in [
        "[*] --> s5: best#58; cx.fear if cx.roll #62; 0",
        "s3 --> s4: on Press <i>or</i> after 2 random#58; 3",
        "s3 --> s5: after 2 random#58; cx.weigh(#34;#60;i#62;#34;)",
        "s3: after 2 random#58; 1 =#62; Think",
        "s4: cooldown 6",
        "s6: on Press =#62; buffer 2",
        "n1 --> s6: on Hit =#62; push Stun",
        "state \"pop\" as p1",
        "s6 --> p1: after 3",
        "s7 --> p1: from Arms on Press",
        "s10 --> p0: on Pause",
    ] {
        assert!(mermaid.lines().any(|line| line.trim() == row), "{row} is not in {mermaid}");
    }
}

#[test]
fn dot_dashes_the_arrows_of_push_and_pop() {
    let dot = Boss::<0>::CHART.dot().to_string();
    let is_dashed = |ends: &str| {
        dot.lines().find(|line| line.trim().starts_with(ends)).unwrap().ends_with("[style=dashed]")
    };
    assert_eq!(["n1 -> s6 ", "s6 -> p1 ", "s3 -> s5 "].map(is_dashed), [true, true, false]);
}

/// Leaves a page, and beside it what the machine itself called active and suspended at each mark.
fn leave_wandering<const N: usize>(name: &str, calls: u32) -> String {
    let mut marks = Vec::new();
    let world = wander::<N>(calls, |boss, _| {
        let active: Vec<_> = boss.active().map(State::name).collect();
        let suspended: Vec<_> = suspended(boss).map(State::name).collect();
        marks.push(serde_json::json!({ "active": active, "suspended": suspended }));
    });
    let page = world.recorder.html().to_string();
    leave_for_browser("pages", &format!("{name}.html"), &page);
    leave_for_browser("pages", &format!("{name}.json"), serde_json::json!(marks));
    page
}

#[test]
fn a_page_holds_what_was_suspended_before_its_oldest_step() {
    let starts_with_none = |page: String| page.contains("\n\"suspended\":[],");
    assert!(starts_with_none(leave_wandering::<4096>("stacks-whole", 400)));
    // The browser gets the first that starts with some.
    assert!(
        (400..450).any(|calls| !starts_with_none(leave_wandering::<203>("stacks-wrapped", calls)))
    );
}

#[test]
fn a_page_holds_suspensions_and_wakings() {
    let (mut boss, mut world) = after::<128>(&[Hit, Press, Pause, Pause, Crush, Hit]);
    boss.update(&mut world, 3);
    boss.stop(&mut world);
    let page = world.recorder.html().to_string();
    leave_for_browser("pages", "stacks-short.html", &page);
    assert!(page.contains("[\"suspend\",3],\n[\"suspend\",2]") && page.contains("[\"wake\",1]"));
}

//! Saves whose stacks, cooldowns, counts or buffered events were edited.

use serde_json::{Value, json};

use crate::boss::{Boss, scenes};
use crate::damage::assert_edits_are_refused;
use crate::formats::edition;

fn scene(name: &str) -> Boss {
    scenes().into_iter().find(|(scene, _)| *scene == name).unwrap().1
}

const STACK: &str = r#"["Acting","Stun","Down"]"#;

#[test]
fn a_stack_must_be_possible() {
    let edits = [
        (r#"["Acting","Stun","Stun"]"#, "has `Stun` on a stack twice"),
        (
            r#"["Down","Acting","Stun","Down"]"#,
            "`Down` suspended under `Acting`, and nothing pushes that",
        ),
        (
            r#"["Acting","Down","Stun"]"#,
            "`Acting` suspended under `Down`, and no `push` can put it there",
        ),
        (r#"["Acting","Slam"]"#, "`Acting` suspended under `Slam`, and one lies inside the other"),
        (r#"["Arms","Voice"]"#, "`Arms` suspended under `Voice`, and nothing pushes that"),
        (r#"["Acting","Menu"]"#, "the stack of `Fight` has `Menu`, which does not lie inside it"),
        (r#"["Fight","Stun"]"#, "the stack of `Fight` has `Fight`, which does not lie inside it"),
        (r#"["Acting","Daze"]"#, "`Boss` has no state `Daze`"),
        (r#"["Acting","Stun"]"#, "`Stun` and `Down` cannot be active together"),
        (r#"["Stun","Down"]"#, "`Acting` and `Down` cannot be active together"),
        (r#"["Jab","Stun","Down"]"#, "has `Jab` on a stack, and not among its states"),
        ("[]", "`Acting` and `Stun` cannot be active together"),
    ];
    assert_edits_are_refused(&scene("paused"), &edits.map(|(new, message)| (STACK, new, message)));
    assert_edits_are_refused(
        &scene("paused"),
        &[
            (
                r#"["Fight","Menu"]"#,
                r#"["Dead","Menu"]"#,
                "`Dead` suspended under `Menu`, and no `push`",
            ),
            (r#"["Fight","Menu"]"#, r#"["Jab","Stun"]"#, "`Stun` on a stack twice"),
            (
                r#"["Fight","Menu"]"#,
                r#"["Fight","Menu","Away"]"#,
                "under `Away`, and nothing pushes that",
            ),
            (r#"{"Menu":"#, r#"{"Stun":{}},{"Menu":"#, "has `Stun` twice"),
            (r#"{"Menu":"#, r#"{"Away":{}},{"Menu":"#, "`Fight` and `Away` cannot be on one stack"),
            (r#""running""#, r#""over""#, "it is in `Menu`, which is not final"),
            (r#""version":2"#, r#""version":1"#, "has version 1, and yet has the key `stack`"),
        ],
    );
}

#[test]
fn a_stack_needs_a_parent_that_is_active_or_suspended() {
    assert_edits_are_refused(
        &scene("away"),
        &[
            (
                r#""cooldowns""#,
                r#""stack":["Acting","Stun"],"cooldowns""#,
                "has `Acting` on a stack, and not among",
            ),
            (
                r#"{"Away":{}}"#,
                r#"{"Away":{"stack":["Acting","Stun"]}}"#,
                "the stack of `Away` has `Acting`",
            ),
            (
                r#"{"Away":{}}"#,
                r#"{"Away":{}},{"Fight":{"stack":["Acting","Stun"]}}"#,
                "`Away` and `Fight` cannot be active",
            ),
        ],
    );
}

#[test]
fn a_suspended_branch_must_be_whole() {
    for (removed, message) in [
        ("Drop", "`Arms` is suspended in the save, and none of its children is"),
        ("Voice", "`Swing` is suspended in the save, and its region `Voice` is not"),
        ("Down", "the save has `Down` on a stack, and not among its states"),
        ("Stun", "the save has `Stun` on a stack, and not among its states"),
        ("Menu", "the save has `Menu` on a stack, and not among its states"),
    ] {
        let mut save = serde_json::to_value(scene("paused")).unwrap();
        save["states"].as_array_mut().unwrap().retain(|entry| entry.get(removed).is_none());
        assert_eq!(serde_json::from_value::<Boss>(save).unwrap_err().to_string(), message);
    }
    assert_edits_are_refused(
        &scene("paused"),
        &[
            (r#"{"Drop":{}}"#, r#"{"Drop":{}},{"Raise":{}}"#, "`Drop` and `Raise` cannot be"),
            (r#""force":7"#, "", "lacks `Slam.force`"),
            (
                r#""history":{}"#,
                r#""history":{"Acting":{"Think":{}}}"#,
                "`Acting` is suspended in the save, and so can have no history",
            ),
        ],
    );
}

edition!(screens {
    event u8;
    initial Home;
    on 0 => push A;
    on 1 => push B;
    state Home { initial H1; state H1 { let name: String = String::new(); } state H2; }
    state Away { let name: String = String::new(); }
    state A { initial A1; state A1; state A2; }
    state B { initial B1; state B1; state B2; }
});

/// A stack may name descendants of its members, as after a chart has gained ancestors.
#[test]
fn a_stack_cannot_go_round() {
    let mut machine = screens::M::new();
    machine.handle(&0);
    let save = serde_json::to_value(&machine).unwrap();
    for (stack, message) in [
        (json!(["A1", "B", "A2"]), "`B` suspended under `A`, and also has them in another order"),
        (json!(["Home", "A1", "B", "A2"]), "`B` suspended under `A`, and also has them in another"),
    ] {
        let mut save = save.clone();
        save["states"][0]["M"]["stack"] = stack;
        let error = serde_json::from_value::<screens::M>(save).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn cooldowns_are_checked() {
    let jab = r#""Jab":{"due":500,"clock":116}"#;
    assert_edits_are_refused(
        &scene("paused"),
        &[
            (
                jab,
                r#""Slam":{"due":5,"clock":1}"#,
                "`Slam` is suspended in the save, and so can have no cooldown",
            ),
            (jab, &format!("{jab},{jab}"), "has the cooldown of `Jab` twice"),
            (jab, r#""Jab":{"clock":1}"#, "the cooldown of `Jab` has no `due`"),
            (jab, r#""Jab":{"due":5,"clock":-1}"#, "the `clock` in `Jab` is no `u32`"),
            (
                r#"{"Drop":{}}"#,
                r#"{"Drop":{"cooldowns":{}}}"#,
                "a saved `Drop` has no key `cooldowns`",
            ),
        ],
    );
    let active = (
        r#""Jab":{"due""#,
        r#""Away":{"due""#,
        "`Away` is active in the save, and so can have no cooldown",
    );
    assert_edits_are_refused(&scene("away"), &[active]);
}

#[test]
fn counts_are_checked() {
    let idle = r#"{"line":"when *level > 9 for 10","left":null,"started":false}"#;
    assert_edits_are_refused(
        &scene("stunned"),
        &[
            (
                r#""started":true"#,
                r#""started":false"#,
                "a count in `Fight` has not started, and yet has a `left`",
            ),
            (
                r#""started":false"#,
                r#""started":true"#,
                "a count in `Fight` has started, and yet has no `left`",
            ),
            (r#""left":null"#, r#""left":-1"#, "the `left` in `Fight` is no `u32`"),
            (idle, &format!("{idle},{idle}"), "has `when *level > 9 for 10` of `Fight` twice"),
        ],
    );
}

#[test]
fn buffered_events_are_checked() {
    let press = r#"{"state":"Fight","line":"on Press(_)","age":5,"limit":150,"event":{"Press":1}}"#;
    assert_edits_are_refused(
        &scene("stunned"),
        &[
            (press, &format!("{press},{press}"), "has two events for `on Press(_)` of `Fight`"),
            (r#""limit":150,"#, "", "that `on Press(_)` of `Fight` has buffered has no `limit`"),
            (r#""age":5,"limit""#, r#""age":-5,"limit""#, "the `age` in `Fight` is no `u32`"),
            (r#","event":{"Press":1}"#, "", "missing field `event`"),
            (r#"{"Press":1}"#, r#""Sneeze""#, "in a buffered event of `Boss`: unknown variant"),
        ],
    );
    let buffered = format!(r#""buffered":[{press}],"cooldowns""#);
    let edit = (r#""cooldowns""#, &*buffered, "the save is `over`, and yet has buffered events");
    assert_edits_are_refused(&scene("over"), &[edit]);
}

#[test]
fn any_stack_of_any_states_gives_an_error_or_a_sound_machine() {
    const NAMES: [&str; 10] = ["Home", "H1", "H2", "Away", "A", "A1", "A2", "B", "B1", "B2"];
    let (mut rng, mut with_stack) = (fastrand::Rng::with_seed(1), 0);
    let mut save = serde_json::to_value(screens::M::new()).unwrap();
    save["phase"] = "running".into();
    for _ in 0..20_000 {
        let mut names =
            || (0..rng.u8(..5)).map(|_| NAMES[rng.usize(..NAMES.len())]).collect::<Vec<_>>();
        let (stack, mut held) = (names(), names());
        held.truncate(1);
        held.extend(&stack);
        rng.shuffle(&mut held);
        let entry = |&name: &&str| match name {
            "H1" | "Away" => json!({ name: { "data": { "name": "" } } }),
            _ => json!({ name: {} }),
        };
        let root = json!({ "M": { "stack": stack } });
        save["states"] = [root].into_iter().chain(held.iter().map(entry)).collect::<Value>();
        let Ok(mut machine) = serde_json::from_value::<screens::M>(save.clone()) else { continue };

        use screens::m::State::{self, A, Away, B, Home};
        let is_held = |state| machine.is_in(state) || machine.is_suspended(state);
        assert!(State::ALL.iter().all(|&it| !(machine.is_in(it) && machine.is_suspended(it))));
        assert!(held.iter().all(|name| is_held(name.parse().unwrap())), "{save}");
        let bottom = [Home, Away].into_iter().find(|&state| machine.is_in(state));
        assert!(bottom.is_none() || !(is_held(A) || is_held(B)), "{save}");
        assert!(!(is_held(Home) && is_held(Away)), "{save}");
        with_stack += usize::from(State::ALL.iter().any(|&state| machine.is_suspended(state)));
        assert_eq!(crate::formats::load::<screens::M>(&machine), machine);
        machine.stop();
        assert!(State::ALL.iter().all(|&state| !machine.is_suspended(state)), "{save}");
    }
    assert!(with_stack > 100, "{with_stack}");
}

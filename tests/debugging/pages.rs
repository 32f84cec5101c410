use hsm::Recorder;

use crate::awkward::{Facts, 怪物};
use crate::hero::{State, wander};
use crate::leave_for_browser;

/// Leaves a page, and beside it the states that the machine itself called active at each mark.
fn leave_wandering<const N: usize>(name: &str) -> String {
    let mut active = Vec::new();
    let world = wander::<N>(300, |hero, _| {
        active.push(hero.active().map(State::name).collect::<Vec<_>>());
    });
    let page = world.recorder.html().to_string();
    leave_for_browser("pages", &format!("{name}.html"), &page);
    leave_for_browser("pages", &format!("{name}.json"), serde_json::json!(active));
    page
}

fn recording_in(page: &str) -> serde_json::Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(&rest[..rest.find('<').unwrap()]).unwrap()
}

#[test]
fn a_page_holds_the_steps_and_where_they_begin() {
    let whole = recording_in(&leave_wandering::<2048>("whole"));
    assert_eq!((whole["dropped"].as_u64(), &whole["active"]), (Some(0), &serde_json::json!([])));
    let wrapped = recording_in(&leave_wandering::<203>("wrapped"));
    assert_ne!(wrapped["dropped"], 0);
    assert_eq!(wrapped["active"][0], 0);
}

#[test]
fn an_empty_recorder_makes_a_page() {
    let page = Recorder::<State, 8>::new().html().to_string();
    leave_for_browser("pages", "empty.html", &page);
    assert_eq!(recording_in(&page)["steps"], serde_json::json!([]));
}

#[test]
fn text_cannot_leave_the_recording() {
    let event = "</script><script>document.title = 'run'</script>";
    let mut facts = Facts { recorder: Recorder::new(), www: [0; 2] };
    怪物::new().handle(&mut facts, event);
    let page = facts.recorder.html().to_string();
    leave_for_browser("pages", "awkward.html", &page);

    let recording = recording_in(&page);
    let steps = recording["steps"].as_array().unwrap();
    assert!(steps.contains(&serde_json::json!(["event", format!("{event:?}")])));
    let heads = recording["lines"].as_array().unwrap().iter().map(|line| &line["head"]);
    let lines = Recorder::<crate::awkward::awkward::State, 0>::new();
    assert!(heads.eq(lines.never_taken().map(|(_, head)| head)));
}

#[test]
fn a_page_holds_each_states_tags() {
    hsm::hsm! {
        machine Knight {
            initial Guard;
            state Guard { tag Armoured, Still; initial Watch; state Watch { tag Alert; } }
        }
    }
    let page = Recorder::<knight::State, 8>::new().html().to_string();
    leave_for_browser("pages", "tags.html", &page);
    let states = recording_in(&page)["states"].take();
    let tags: Vec<_> =
        states.as_array().unwrap().iter().map(|state| state["tags"].as_str()).collect();
    assert_eq!(tags, [None, Some("tag Armoured, Still"), Some("tag Alert")]);
}

#[test]
fn a_page_holds_the_part_that_each_state_uses() {
    hsm::hsm! {
        part Attack { initial Windup; state Windup; }
    }
    hsm::hsm! {
        part Combat { initial Slam; state Slam = Attack; }
    }
    hsm::hsm! {
        machine Ogre { initial Fight; state Fight = Combat; }
    }
    let page = Recorder::<ogre::State, 8>::new().html().to_string();
    leave_for_browser("pages", "parts.html", &page);
    let states = recording_in(&page)["states"].take();
    let parts: Vec<_> =
        states.as_array().unwrap().iter().map(|state| state["part"].as_str()).collect();
    assert_eq!(parts, [None, Some("Combat"), Some("Attack"), None]);
}

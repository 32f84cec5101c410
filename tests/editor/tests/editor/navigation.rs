//! Definitions, hovers, references and renaming.

use serde_json::{Value, json};

use crate::client::ask;
use crate::game::{GAME, at, edited};

const USES_OF_IDLE: &[&str] = &[
    "initial $Idle",
    "state $Idle",
    "is_in!($Idle)",
    ") => $Idle;",
    "goto!($Idle)",
    "1 => $Idle",
    "State::$Idle",
];

/// Where each range starts and ends in the game.
fn spans(places: &Value) -> Vec<(usize, usize)> {
    let offset = |position: &Value| {
        let number = |key| usize::try_from(position[key].as_u64().unwrap()).unwrap();
        GAME.split_inclusive('\n').take(number("line")).map(str::len).sum::<usize>()
            + number("character")
    };
    let ranges = places.as_array().into_iter().flatten().map(|place| &place["range"]);
    let mut spans: Vec<_> =
        ranges.map(|range| (offset(&range["start"]), offset(&range["end"]))).collect();
    spans.sort_unstable();
    spans
}

/// Those of the name at the cursor of each piece.
fn spans_of(name: &str, pieces: &[&str]) -> Vec<(usize, usize)> {
    let starts = pieces.iter().map(|piece| at(piece).find('$').unwrap());
    let mut spans: Vec<_> = starts.map(|start| (start, start + name.len())).collect();
    spans.sort_unstable();
    spans
}

fn rename(piece: &str, new: &str) -> Result<Vec<(usize, usize)>, String> {
    let answer = ask(&at(piece), "textDocument/rename", json!({ "newName": new }))?;
    let files = answer["documentChanges"].as_array().unwrap().iter();
    let edits: Vec<_> = files.flat_map(|file| file["edits"].as_array().unwrap().clone()).collect();
    assert!(edits.iter().all(|edit| edit["newText"] == new), "{piece}: {edits:?}");
    Ok(spans(&edits.into()))
}

fn assert_renames(old: &str, new: &str, uses: &[&str]) {
    for piece in uses {
        assert_eq!(rename(piece, new), Ok(spans_of(old, uses)), "from `{piece}`");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn each_use_of_a_state_leads_to_it_and_shows_its_doc_comment() {
    for piece in USES_OF_IDLE {
        let definition = ask(&at(piece), "textDocument/definition", json!({})).unwrap();
        assert_eq!(spans(&definition), spans_of("Idle", &["state $Idle"]), "{piece}");
        let hover = ask(&at(piece), "textDocument/hover", json!({})).unwrap();
        assert_eq!(hover.to_string().matches("Stands about.").count(), 1, "{piece}: {hover}");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn the_references_of_a_state_are_its_uses() {
    for piece in USES_OF_IDLE {
        let params = json!({ "context": { "includeDeclaration": true } });
        let references = ask(&at(piece), "textDocument/references", params).unwrap();
        assert_eq!(spans(&references), spans_of("Idle", USES_OF_IDLE), "{piece}");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn renaming_a_state_changes_exactly_its_uses() {
    assert_renames("Idle", "Resting", USES_OF_IDLE);
    assert_renames(
        "Swing",
        "Slash",
        &["at $Swing", "initial $Swing", "state $Swing", "2 => $Swing"],
    );
    assert_renames("Fight", "Brawl", &["=> $Fight", "state $Fight"]);
    assert_renames("Aside", "Apart", &["state $Aside", "push $Aside"]);
    assert_renames("Off", "Out", &["initial $Off", "state $Off", "=> $Off"]);
    assert_renames("Dark", "Dim", &["tag $Dark", "is_in!($Dark"]);
    assert_renames("Late", "Tardy", &["=> $Late", "state $Late"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn renaming_the_machine_changes_exactly_its_uses() {
    assert_renames("Guard", "Sentry", &["machine $Guard", "within $Guard", "$Guard::new"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_part_shows_its_doc_comment_and_is_renamed_with_its_uses() {
    let hover = ask(&at("part $Wait"), "textDocument/hover", json!({})).unwrap();
    assert!(hover.to_string().contains("Bides its time."), "{hover}");
    assert_renames("Wait", "Linger", &["part $Wait", "within $Wait", "= $Wait"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn renaming_the_context_or_data_changes_exactly_its_uses() {
    let uses = [
        "context $cx",
        "if $cx.is_near",
        "Chase($cx.hp)",
        "after $cx",
        "= $cx.hp",
        "> $cx.hp",
        "match $cx",
    ];
    assert_renames("cx", "world", &uses);
    assert_renames("target", "prey", &["($target: u32", "+= *$target", "move $target"]);
    assert_renames("steps", "paces", &["let $steps", "*$steps +=", "when *$steps"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn renaming_a_type_or_an_event_reaches_into_the_chart() {
    assert_renames(
        "World",
        "Level",
        &["struct $World", "impl $World", "cx: $World", "&mut $World"],
    );
    assert_renames("Event", "Input", &["enum $Event", "event $Event"]);
    assert_renames("Sees", "Spots", &["{ $Sees", "on $Sees if", "on $Sees => push"]);
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_name_that_the_chart_does_not_spell_cannot_be_renamed() {
    for piece in ["guard::$State::Idle", "guard.$update", "State::$AsideEarly", "$chase_steps"] {
        assert_eq!(rename(piece, "other").unwrap_or_default(), [], "{piece}");
    }
}

#[test]
#[ignore = "needs rust-analyzer"]
fn the_editor_finds_fault_only_with_a_faulty_chart() {
    let faults = |text: &str| {
        let answer = ask(text, "textDocument/diagnostic", json!({})).unwrap();
        let items = answer["items"].as_array().unwrap().iter();
        items.map(|item| item["message"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(faults(GAME), [""; 0]);
    let found = faults(&edited("=> Fight at", "=> Fihgt at"));
    assert!(matches!(&found[..], [only] if only.contains("did you mean `Fight`?")), "{found:?}");
}

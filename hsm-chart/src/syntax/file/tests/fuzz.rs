//! Damaged files never panic, and each of their errors has a place and help.
//!
//! A longer run: `HSM_FUZZ_FILES=30000 cargo test -p hsm-chart --features json damaged_files`

use super::{MACHINE, errors_of, sample};

const SCRAPS: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    "\"",
    "\\",
    "\\u",
    "\\ud83d\\ude00",
    "//",
    "/*",
    "\r",
    "\0",
    "-",
    "e9",
    "é",
    "\u{301}",
    "\u{FEFF}",
    "，",
    "r#",
];

const VALUES: &[&str] = &[
    "null",
    "[]",
    "{}",
    "true",
    "false",
    "0",
    "-0",
    "1e400",
    "1e-400",
    r#""""#,
    r#"" 2.5""#,
    r#""-1e""#,
    r#""True""#,
    r#""_""#,
    r#""__""#,
    r#""self""#,
    r#""true""#,
    r#""gen""#,
    r#""ALL""#,
    r#""Root""#,
    r#""Event""#,
    r#""State""#,
    r#""e\u0301""#,
    r#""final""#,
    r#""parallel""#,
    r#""!""#,
    r#""! self""#,
    r#""NaN""#,
    r#"["a", []]"#,
    r#"[{ "best": [{}] }, "Idle"]"#,
    r#""disabled""#,
    r#""push""#,
    r#""pop""#,
    r#""best""#,
    r#""buffer""#,
    r#""for""#,
    r#""cooldown""#,
];

fn damage(file: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let start = random.usize(..=file.len());
    let end = (start + random.usize(..12)).min(file.len());
    let quotes: Vec<_> = (0..file.len()).filter(|&index| file[index] == b'"').collect();
    let mut text =
        || random.choice(quotes.chunks_exact(2)).map_or(0..0, |pair| pair[0]..pair[1] + 1);
    let (text, other_text) = (text(), text());
    // Most changes keep the JSON sound, to reach the later stages.
    let (range, new) = match random.u8(..13) {
        10.. => {
            let brace = file[start..].iter().position(|&byte| byte == b'{');
            let inside = brace.map_or(start, |brace| start + brace + 1);
            (inside..inside, br#""disabled": true,"#.to_vec())
        }
        0 => (start..end, Vec::new()),
        1 => (start..end, vec![random.u8(..)]),
        2 => (start..start, random.choice(SCRAPS).unwrap().bytes().collect()),
        3..6 => (text, random.choice(VALUES).unwrap().bytes().collect()),
        _ => (text, file[other_text].to_vec()),
    };
    file.splice(range, new);
}

#[test]
fn damaged_files_give_errors_that_a_designer_can_find() {
    let count = std::env::var("HSM_FUZZ_FILES").map_or(300, |count| count.parse().unwrap());
    let samples = [
        "guard.json",
        "every_key.json",
        "timers.json",
        "game.json",
        "disabled.json",
        "saved/utf8_bom.json",
        "saved/utf16.json",
    ]
    .map(sample);
    let times = ["f32", "u32", "Duration", "Alias"];
    for seed in 0..count {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut file = random.choice(&samples).unwrap().clone();
        (0..random.u8(1..3)).for_each(|_| damage(&mut file, random));
        let body = format!("time {}; {MACHINE}", random.choice(times).unwrap());
        for error in errors_of(&body, &file) {
            let is_sound = error.starts_with("f:") && !error.ends_with("no help");
            assert!(is_sound, "seed {seed}: {error}\n{}", String::from_utf8_lossy(&file));
        }
    }
}

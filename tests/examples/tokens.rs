#[path = "../../examples/tokens/chart.rs"]
mod chart;

use std::io::BufReader;

use chart::{Counts, count, lexer::State};

/// Words, numbers, strings and comments.
fn counts(source: &str) -> [u64; 4] {
    let (Counts { words, numbers, strings, comments }, _) = count(source.as_bytes()).unwrap();
    [words, numbers, strings, comments]
}

#[test]
fn each_token_counts_once() {
    assert_eq!(counts(""), [0, 0, 0, 0]);
    assert_eq!(counts("let größe_2 = f(0x1f, 2.5) / n; // ok"), [4, 2, 0, 1]);
    assert_eq!(counts(r#"a"b""c"1/**//**/"#), [1, 1, 2, 2]);
}

#[test]
fn strings_and_comments_hide_what_they_hold() {
    assert_eq!(counts(r#""a \" 1 // b \\" c"#), [1, 0, 1, 0]);
    assert_eq!(counts("// a \" 1\nb"), [1, 0, 0, 1]);
    assert_eq!(counts("/*/ a * / \" 1 **/ b"), [1, 0, 0, 1]);
}

#[test]
fn a_quote_as_a_character_starts_no_string() {
    assert_eq!(counts(r#"f('"', '\"', "a", b)"#), [2, 0, 1, 0]);
}

#[test]
fn the_last_state_shows_an_unfinished_string() {
    let (_, lexer) = count(&b"a \"b"[..]).unwrap();
    assert!(lexer.is_in(State::Text));
}

#[test]
fn the_size_of_the_buffer_makes_no_difference() {
    let source = &include_bytes!("../../examples/tokens/chart.rs")[..];
    let (whole, lexer) = count(source).unwrap();
    assert!(whole.words > 100 && lexer.is_in(State::Between));
    for size in [1, 2, 7, 64] {
        assert_eq!(count(BufReader::with_capacity(size, source)).unwrap().0, whole, "by {size}");
    }
}

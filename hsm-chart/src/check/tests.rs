//! The messages of the rules are tested in `tests/ui`.

fn codes(body: &str) -> Vec<&'static str> {
    let reading = crate::read(format!("machine Root {{ {body} }}").parse().unwrap(), &[]);
    reading.diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn each_diagnostic_has_the_code_of_its_rule() {
    let body = "initial A; state A { when c => Root; when c => Nowhere; when c A; } queue 0;";
    assert_eq!(codes(body), ["syntax", "unknown_state", "queue_size", "illegal_goal"]);
}

#[test]
fn a_name_in_a_script_without_capitals_is_not_lowercase() {
    assert!(codes("initial ძილი; state ძილი { when c => 待机; } state 待机;").is_empty());
    assert_eq!(codes("initial élan; state élan;"), ["state_name"]);
}

#[test]
fn a_goal_with_two_faults_gives_one_error() {
    let body =
        "initial A; state A { when c => B(1) at (X, Y); } state B { initial X; state X; state Y; }";
    assert_eq!(codes(body), ["illegal_goal"]);
}

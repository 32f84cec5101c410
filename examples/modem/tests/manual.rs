//! The manual cannot compile its excerpts, since the library depends on neither Embassy nor tokio.

const PAGE: &str = include_str!("../../../docs/firmware.md");
const SOURCES: [&str; 5] = [
    include_str!("../../tcp/chart.rs"),
    include_str!("../src/chart.rs"),
    include_str!("../src/driver.rs"),
    include_str!("../src/scanner.rs"),
    include_str!("tokio.rs"),
];

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn the_manual_quotes_the_examples() {
    let sources = SOURCES.map(without_spaces);
    let blocks: Vec<_> =
        PAGE.split("```").filter_map(|text| text.strip_prefix("rust,ignore")).collect();
    assert!(!blocks.is_empty());
    for excerpt in blocks.iter().flat_map(|block| block.split("// ..")) {
        let wanted = without_spaces(excerpt);
        assert!(sources.iter().any(|source| source.contains(&wanted)), "no example has:{excerpt}");
    }
}

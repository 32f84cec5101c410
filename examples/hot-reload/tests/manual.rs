//! The library's doctests have no reloader, so the page's code is held to this package's instead.

const PAGE: &str = include_str!("../../../docs/hot-reload.md");
const SOURCES: [&str; 3] = [
    include_str!("../brains/src/interface.rs"),
    include_str!("../src/main.rs"),
    include_str!("../src/reload.rs"),
];

fn unindented(code: &str) -> String {
    code.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_manual_quotes_this_package() {
    let source = unindented(&SOURCES.concat());
    let blocks: Vec<_> = PAGE.split("```rust,ignore").skip(1).collect();
    assert!(!blocks.is_empty());
    assert_eq!(blocks.len(), PAGE.matches("```rust").count(), "nothing checks a block");
    for block in blocks {
        let code = block.split("```").next().unwrap();
        assert!(source.contains(&unindented(code)), "not in the example:\n{code}");
    }
}

//! `include "chart.json";`

use super::attrs::{Owner, Sorted};
use super::cursor::Cursor;
#[cfg(feature = "json")]
use super::file::read_file;
use super::parser::{Parsed, Parser};
use super::tree::{Lost, State};
use super::user_code::Attr;
use super::with_syn::string_literal;

pub fn parse_include(
    cursor: &mut Cursor,
    attrs: &[Attr],
    host: &mut State,
    level: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let sorted = Sorted::new(attrs, Owner::FixedLine, parser);
    for attr in &sorted.code.forwarded {
        if attr.is_lint_level() {
            let error = parser.error(&attr.at, "a lint level cannot stand on `include`");
            error.help("put it on the state or the machine");
        }
    }
    cursor.skip();
    let line = parse_path(cursor, parser);
    match &line {
        Ok(path) if read_file(path, &sorted.attrs.allowed, host, level, parser).is_ok() => {}
        _ => {
            host.lost = Lost::Declaration;
            parser.lose(Lost::Interface);
        }
    }
    // A fault in the file leaves nothing of this line to skip.
    line.map(drop)
}

fn parse_path(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Parsed<syn::LitStr> {
    match string_literal(cursor.rest()) {
        Some(path) if path.suffix().is_empty() => {
            cursor.skip();
            cursor.semicolon(parser)?;
            Ok(path)
        }
        _ => {
            let error = cursor.expected("the path of a chart file", parser);
            Err(error.help(r#"write `include "charts/guard.json";`"#).into())
        }
    }
}

#[cfg(not(feature = "json"))]
fn read_file(
    path: &syn::LitStr,
    _: &[super::facts::Lint],
    _: &mut State,
    _: usize,
    parser: &mut Parser<'_>,
) -> Parsed<()> {
    let error = parser.error_at(path.span(), "`include` needs the `json` feature of `hsm`");
    Err(error.help(r#"in Cargo.toml, add `features = ["json"]` to the `hsm` dependency"#).into())
}

#[cfg(all(test, not(feature = "json")))]
mod tests {
    #[test]
    fn the_only_error_without_the_feature_names_it() {
        let chart = r#"machine Guard { initial Idle; include "guard.json"; }"#;
        let errors = crate::read(chart.parse().unwrap(), &[]).diagnostics;
        let messages: Vec<_> = errors.iter().map(|error| &error.message).collect();
        assert_eq!(messages, ["`include` needs the `json` feature of `hsm`"]);
    }
}

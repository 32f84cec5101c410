//! What stands in the macro beside the machine. It is reported, and kept so that its uses compile.

use proc_macro2::TokenTree;
use quote::ToTokens;

use super::cursor::Cursor;
use super::parser::Parser;
use crate::tokens::{find, header_len, is_any_word, is_block, is_ident, is_op, is_word, stream};

const RUST_ITEMS: &[&str] =
    &["const", "enum", "fn", "impl", "mod", "static", "struct", "trait", "type", "use"];

pub fn take_leading_items(cursor: &mut Cursor, parser: &mut Parser<'_>) {
    let mut len = find_machine(cursor.rest()).unwrap_or(0);
    while len > 0 && !ends_item(cursor.after(len - 1)) {
        len -= 1;
    }
    refuse_items(cursor.take(len), parser);
}

pub fn take_trailing_items(rest: &[TokenTree], follows_part: bool, parser: &mut Parser<'_>) {
    let Some(machine) = find_machine(rest) else { return refuse_items(rest, parser) };
    let (message, help) = if follows_part || is_word(&rest[machine..], "part") {
        ("a part stands alone in its `hsm!`", "give each part and machine an `hsm!` of its own")
    } else {
        ("`hsm!` holds only one machine", "give each machine an `hsm!` of its own")
    };
    parser.error_at(rest[machine].span(), message).help(help);
    parser.user_code.stray_machines = Some(stream(rest));
}

/// Where the next `machine Name` or `part Name` stands.
fn find_machine(tokens: &[TokenTree]) -> Option<usize> {
    find(tokens, &|rest| is_any_word(rest, &["machine", "part"]) && is_ident(&rest[1..]))
}

fn ends_item(tokens: &[TokenTree]) -> bool {
    is_block(tokens) || is_op(tokens, ";")
}

fn refuse_items(items: &[TokenTree], parser: &mut Parser<'_>) {
    if items.is_empty() {
        return;
    }
    let first_word = items[find(items, &is_ident).unwrap_or(0)].span();
    let error = parser.error_at(first_word, "`hsm!` holds only a machine or a part");
    error.help("move this out of the macro");
    let header = &items[..header_len(items)];
    let is_rust = find(header, &|rest| is_any_word(rest, RUST_ITEMS)).is_some();
    if is_rust && ends_item(&items[items.len() - 1..]) {
        stream(items).to_tokens(&mut parser.user_code.stray_items);
    }
}

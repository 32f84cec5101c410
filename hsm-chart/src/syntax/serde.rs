//! What `#[serde(..)]` says of a field, a state or the machine.

use proc_macro2::TokenTree;
use quote::ToTokens;

use super::facts::Name;
use super::parser::Parser;
use super::tree::SerdeOption;
use super::user_code::{Attr, SerdeCode, SerdeKey};
use super::with_syn::string_literal;
use crate::tokens::{is_op, is_word, location_of};

/// Reads one of the attribute's options. With no tokens, it stands for their absence.
pub fn serde_option(tokens: &[TokenTree], attr: &Attr) -> (SerdeOption, SerdeCode) {
    let (name, at) = match tokens {
        [first, ..] => (first.to_string(), location_of(tokens, attr.at.first)),
        [] => (String::new(), attr.at.clone()),
    };
    let code = SerdeCode { key: key(tokens), only_if: attr.only_if.clone() };
    let (is_known, is_conditional) = (code.key.is_some(), !code.only_if.is_empty());
    (SerdeOption { name, at, is_known, is_conditional }, code)
}

/// The name in `alias = "Old"`, unless it is faulty.
pub fn alias_name(tokens: &[TokenTree], attr: &Attr, parser: &mut Parser<'_>) -> Option<Name> {
    let has_value = tokens.len() == 3 && is_op(&tokens[1..], "=");
    let Some(literal) = (if has_value { string_literal(&tokens[2..]) } else { None }) else {
        let at = location_of(tokens, attr.at.first);
        parser.error(&at, "`alias` needs a name in quotes").help(r#"write `alias = "Old"`"#);
        return None;
    };
    let name = Name { text: literal.value(), at: literal.span().into() };
    let mut is_name = !name.text.is_empty();
    for letter in name.text.chars() {
        is_name &= !letter.is_whitespace() && (letter == '_' || !letter.is_ascii_punctuation());
    }
    if !is_name {
        parser
            .error(&name.at, &format!("{:?} is not a name", name.text))
            .help("write the old name alone, with no path or `r#`; for several, repeat `alias`");
        return None;
    }
    Some(name)
}

fn key(tokens: &[TokenTree]) -> Option<SerdeKey> {
    let path = match tokens {
        [_] => None,
        [_, _, _] if is_op(&tokens[1..], "=") => {
            let Ok(path) = string_literal(&tokens[2..])?.parse::<syn::ExprPath>() else {
                return None;
            };
            Some(path.to_token_stream())
        }
        _ => return None,
    };
    match path {
        None if is_word(tokens, "skip") => Some(SerdeKey::Skip),
        Some(path) if is_word(tokens, "with") => Some(SerdeKey::With(path)),
        path if is_word(tokens, "default") => Some(SerdeKey::Default(path)),
        _ => None,
    }
}

//! Where the tokens, brackets and comments of a text lie.

use std::ops::Range;

use hsm_chart::tokens::list;
use proc_macro2::TokenTree;

/// `tokens` are all that lie in `bytes`.
pub fn find(text: &str, bytes: Range<usize>, tokens: &[TokenTree]) -> Vec<Range<usize>> {
    let (mut found, mut all, mut end) = (Vec::new(), Vec::new(), bytes.start);
    add_tokens(text, tokens, &mut found);
    for token in found {
        add_comments(text, end..token.start, &mut all);
        end = token.end;
        all.push(token);
    }
    add_comments(text, end..bytes.end, &mut all);
    all
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*")
}

/// The lexer gives a doc comment as the tokens of an attribute.
pub fn without_docs(text: &str, tokens: &[TokenTree]) -> Vec<TokenTree> {
    let is_written = |token: &&TokenTree| !is_comment(&text[token.span().byte_range().start..]);
    tokens.iter().filter(is_written).cloned().collect()
}

fn add_tokens(text: &str, tokens: &[TokenTree], found: &mut Vec<Range<usize>>) {
    for token in without_docs(text, tokens) {
        if let TokenTree::Group(group) = token {
            found.push(group.span_open().byte_range());
            add_tokens(text, &list(group.stream()), found);
            found.push(group.span_close().byte_range());
        } else {
            found.push(token.span().byte_range());
        }
    }
}

/// There is nothing but comments and white space in `between`.
fn add_comments(text: &str, mut between: Range<usize>, found: &mut Vec<Range<usize>>) {
    while let Some(offset) = text[between.clone()].find('/') {
        let start = between.start + offset;
        let rest = &text[start..between.end];
        let len = if rest.starts_with("//") {
            rest.lines().next().map_or(rest.len(), str::len)
        } else {
            block_comment_len(rest.as_bytes())
        };
        between.start = start + len;
        found.push(start..between.start);
    }
}

fn block_comment_len(text: &[u8]) -> usize {
    let (mut depth, mut len) = (1, 2);
    while depth > 0 && len < text.len() {
        (depth, len) = match &text[len..] {
            [b'/', b'*', ..] => (depth + 1, len + 2),
            [b'*', b'/', ..] => (depth - 1, len + 2),
            _ => (depth, len + 1),
        };
    }
    len
}

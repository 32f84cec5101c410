//! Small tools for writing tokens.

use std::ops::Range;

use hsm_chart::model::Name;
pub use hsm_chart::tokens::ident_at;
use proc_macro2::{Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::TokenStreamExt;

/// A hygienic identifier, raw if it is a keyword.
pub fn ident(name: &str) -> Ident {
    ident_at(name, Span::mixed_site())
}

/// One of the user's names, as the user wrote it.
pub fn written(name: &Name) -> Ident {
    ident_at(&name.text, name.at.first)
}

/// Hygienic, but rustc's errors point at `span`.
pub fn hygienic_at(span: Span) -> Span {
    Span::mixed_site().located_at(span)
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// An operator of one or more characters.
pub fn punctuation(symbol: &str) -> TokenStream {
    let mut tokens = TokenStream::new();
    for (index, character) in symbol.char_indices() {
        tokens.append(Punct::new(
            character,
            if index + 1 < symbol.len() { Spacing::Joint } else { Spacing::Alone },
        ));
    }
    tokens
}

pub fn only_if(condition: bool, tokens: TokenStream) -> TokenStream {
    if condition { tokens } else { TokenStream::new() }
}

/// Each followed by a comma.
pub fn commas(items: &[TokenStream]) -> TokenStream {
    let mut list = TokenStream::new();
    for item in items {
        list.extend(code!(#item,));
    }
    list
}

/// A pattern for the numbers in these ranges, none of which is empty.
pub fn ranges(ranges: &[Range<usize>]) -> TokenStream {
    let mut pattern = TokenStream::new();
    for range in ranges {
        if range.start != ranges[0].start {
            pattern.extend(code!(|));
        }
        let (first, last) = (number(range.start), number(range.end - 1));
        pattern.extend(if range.end - range.start == 1 {
            code!(#first)
        } else {
            code!(#first..=#last)
        });
    }
    pattern
}

/// Replaces each token, at any depth, by what `rewrite` adds for it. Groups get their contents first.
pub fn rewritten(
    tokens: TokenStream,
    rewrite: &dyn Fn(TokenTree, &mut TokenStream),
) -> TokenStream {
    let mut output = TokenStream::new();
    for mut token in tokens {
        if let TokenTree::Group(group) = &mut token {
            let span = group.span();
            *group = Group::new(group.delimiter(), rewritten(group.stream(), rewrite));
            group.set_span(span);
        }
        rewrite(token, &mut output);
    }
    output
}

/// The same tokens with the same hygiene, but rustc's errors about them point at `span`.
pub fn located_at(tokens: TokenStream, span: Span) -> TokenStream {
    rewritten(tokens, &|mut token, output| {
        token.set_span(token.span().located_at(span));
        output.append(token);
    })
}

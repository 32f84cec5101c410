//! The pattern of an `on` or `catch` line. Its alternatives are the one place where a chart's patterns differ
//! from Rust's: there `Hit` is short for `Event::Hit { .. }`.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenTree};

use super::alternative::Alternative;
use super::bindings::add_bindings;
use super::node::{Node, Role, looks_like_binding};
use super::parse::{self, add_lone_names, is_name, is_tuple, path_with_fields, spelling};
use crate::diagnostics::{Diagnostics, Location};
use crate::ids::PatternId;
use crate::syntax::facts::{Binding, Type, Words};
use crate::syntax::user_code::{Piece, UserCode};
use crate::tokens::{bare_path, is_any_op, is_op, is_word, list, location_of};
use crate::tokens::{see_through, split_at_op, stream, unraw};
use crate::words::{starts_lowercase, starts_uppercase};

pub struct Pattern {
    pub id: PatternId,
    pub tree: Node,
    pub alternatives: Vec<Alternative>,
    /// What it may bind, in written order. Of `A(x) | B(x)`, only the first `x`.
    pub bindings: Vec<Binding>,
    /// Every name that is written in it.
    pub words: Words,
    /// It has been reported, and will not compile.
    pub is_faulty: bool,
}

impl Pattern {
    /// Whether a binding may stand for the whole event, and not just a field of one variant.
    pub fn may_bind_whole(&self) -> bool {
        fn at_top(node: &Node) -> bool {
            match node {
                Node::Or(nodes) => nodes.iter().any(at_top),
                _ => !matches!(node, Node::Path(_)),
            }
        }
        !self.bindings.is_empty() && at_top(&self.tree)
    }
}

/// Also fills in the pattern's plain Rust in the side table.
pub fn read_pattern(
    id: PatternId,
    line_at: &Location,
    event: Option<&Type>,
    user_code: &mut UserCode,
    diagnostics: &mut Diagnostics,
) -> Pattern {
    let (code, earlier) = (&mut user_code.patterns[id], diagnostics.list.len());
    let path = match event {
        Some(event) => bare_path(&user_code.types[event.id]).unwrap_or_default(),
        None => Vec::new(),
    };
    let (is_for_error, alternatives, variants) =
        (code.is_for_error, Vec::new(), &mut code.variants);
    let mut reader = Reader { event, is_for_error, path, diagnostics, alternatives, variants };
    reader.refuse_list(&code.written);
    let tree = reader.alternatives(&code.written, &mut code.rust);
    let alternatives = reader.alternatives;
    for diagnostic in &mut diagnostics.list[earlier..] {
        diagnostic.at.in_file = line_at.in_file.clone();
    }

    let (mut bindings, mut words) = (Vec::new(), Words::default());
    let own_name = match event {
        Some(Type { name: Some(name), .. }) if !looks_like_binding(name) => name,
        _ => "",
    };
    add_bindings(&tree, &["None", own_name], &mut bindings);
    add_words(&code.written, &mut words);
    Pattern { id, tree, alternatives, bindings, words, is_faulty: diagnostics.list.len() > earlier }
}

struct Reader<'a> {
    event: Option<&'a Type>,
    /// It is that of a `catch` line, and `event` is the error type.
    is_for_error: bool,
    /// Empty unless the event type is a path.
    path: Vec<TokenTree>,
    diagnostics: &'a mut Diagnostics,
    alternatives: Vec<Alternative>,
    variants: &'a mut Vec<Vec<Piece>>,
}

impl Reader<'_> {
    fn refuse_list(&mut self, tokens: &[TokenTree]) {
        let Some(first) = split_at_op(tokens, ",").first().copied() else { return };
        if let Some(comma) = tokens.get(first.len()) {
            let error = self.diagnostics.error(&comma.span().into(), "a pattern has no `,`");
            error.help("write `on A | B`");
        } else if is_op(&tokens[tokens.len() - 1..], "|") {
            let bar = tokens[tokens.len() - 1].span().into();
            self.diagnostics.error(&bar, "expected an event after this `|`").help("remove it");
        }
    }

    fn alternatives(&mut self, tokens: &[TokenTree], rust: &mut Vec<Piece>) -> Node {
        let (mut nodes, mut index) = (Vec::new(), 0);
        for part in split_at_op(tokens, "|") {
            if !part.is_empty() {
                nodes.push(self.alternative(part, rust));
            }
            index += part.len() + 1;
            if let Some(bar) = tokens.get(index - 1) {
                rust.push(Piece::Token(bar.clone()));
            }
        }
        Node::Or(nodes)
    }

    fn alternative(&mut self, tokens: &[TokenTree], rust: &mut Vec<Piece>) -> Node {
        let mut bindings = Vec::new();
        let rest = parse::skip_binders(tokens, &mut bindings);
        copy(&tokens[..tokens.len() - rest.len()], rust);
        let node = match rest {
            [TokenTree::Group(group)] if holds_one_pattern(group) => {
                let mut pieces = Vec::new();
                let node = self.alternatives(&list(group.stream()), &mut pieces);
                // rustc ignores an invisible group that a procedural macro hands back.
                let is_invisible = group.delimiter() == Delimiter::None;
                let span = if is_invisible { hidden(group.span()) } else { group.span() };
                rust.push(Piece::Group { delimiter: Delimiter::Parenthesis, span, pieces });
                node
            }
            _ => {
                let mut whole_variant = Vec::new();
                let node = self.simple(&see_through(rest), rust, &mut whole_variant);
                let event_is_byte = self.path.len() == 1 && is_word(&self.path, "u8");
                self.alternatives.push(Alternative::of(&node, event_is_byte));
                self.variants.push(whole_variant);
                node
            }
        };
        if bindings.is_empty() { node } else { Node::Prefixed(bindings, Box::new(node)) }
    }

    /// If the tokens name a variant, `whole` becomes a pattern for all its events.
    fn simple(
        &mut self,
        tokens: &[TokenTree],
        rust: &mut Vec<Piece>,
        whole: &mut Vec<Piece>,
    ) -> Node {
        if let [TokenTree::Ident(name), rest @ ..] = tokens {
            if starts_shorthand(name, rest) {
                return self.shorthand(name, tokens, rust, whole);
            }
        }
        copy(tokens, rust);
        let mut node = parse::pattern(tokens);
        match (&mut node, self.spelt_out_variant(tokens)) {
            (Node::Path(path), Some(name)) => {
                path.role = Role::Variant(unraw(name));
                copy(&tokens[..self.path.len() + 3], whole);
                if let [.., TokenTree::Group(fields)] = tokens {
                    whole.push(any_fields(Some(fields), name.span()));
                }
            }
            (Node::Name(lone), _) if looks_like_binding(&lone.name.text) && !self.is_for_error => {
                let name = &tokens[tokens.len() - 1];
                self.diagnostics.error(&lone.name.at, &format!("`{name}` would match every event")).help(&format!(
                    "a variant starts with a capital letter; to take every event, write `_` or `{name} @ _`"
                ));
            }
            _ => {}
        }
        node
    }

    /// The name in `Event::Hit { .. }`, with the path that the `event` setting gives.
    fn spelt_out_variant<'t>(&self, tokens: &'t [TokenTree]) -> Option<&'t Ident> {
        let (prefix, after) = tokens.split_at_checked(self.path.len())?;
        let [_, _, TokenTree::Ident(name), rest @ ..] = after else { return None };
        let is_own = is_op(after, "::") && spelling(prefix)? == spelling(&self.path)?;
        let is_variant = match rest {
            [] => !may_be_constant(&unraw(name)),
            _ => matches!(rest, [TokenTree::Group(_)]),
        };
        (is_own && is_variant).then_some(name)
    }

    /// The tokens start with `name`, which is a variant or the event type's own.
    fn shorthand(
        &mut self,
        name: &Ident,
        tokens: &[TokenTree],
        rust: &mut Vec<Piece>,
        whole: &mut Vec<Piece>,
    ) -> Node {
        let (fields, surplus) = match &tokens[1..] {
            [TokenTree::Group(fields), rest @ ..] if fields.delimiter() != Delimiter::Bracket => {
                (Some(fields), rest)
            }
            rest => (None, rest),
        };
        if !surplus.is_empty() && !is_op(surplus, ",") {
            self.diagnostics
                .error(&location_of(surplus, name.span()), "this is not part of the pattern")
                .help("write `on A | B if condition => State do { .. }`");
        }
        let (text, role) = if matches!(self.path.last(), Some(TokenTree::Ident(own)) if own == name)
        {
            copy(tokens, rust);
            (name.to_string(), Role::EventType)
        } else {
            self.require_enum(name, tokens);
            write_variant(tokens, rust);
            if surplus.is_empty() {
                write_variant(&tokens[..1], whole);
                whole.push(any_fields(fields, hidden(name.span())));
            }
            let path = spelling(&self.path).unwrap_or_default();
            (format!("{path}::{name}"), Role::Variant(unraw(name)))
        };
        if tokens.len() == 1 {
            // This fits fields of any kind, and keeps the name from being a binding.
            rust.push(any_fields(None, hidden(name.span())));
        }
        if surplus.is_empty() {
            path_with_fields(text, role, fields)
        } else {
            garbled(&tokens[1..])
        }
    }

    fn require_enum(&mut self, name: &Ident, alternative: &[TokenTree]) {
        let Some(event) = self.event else { return };
        if self.path.is_empty() && !event.is_unknown() {
            let message = format!(
                "`{name}` is read as a variant, but the {} type `{}` is not an enum's name",
                if self.is_for_error { "error" } else { "event" },
                event.text
            );
            let help =
                "name the type with a `type` alias, or write a full path; a constant is `&NAME`";
            self.diagnostics.error(&location_of(alternative, name.span()), &message).help(help);
        }
    }
}

fn holds_one_pattern(group: &Group) -> bool {
    matches!(group.delimiter(), Delimiter::None | Delimiter::Parenthesis)
        && !is_tuple(&list(group.stream()))
}

fn starts_shorthand(name: &Ident, rest: &[TokenTree]) -> bool {
    is_name(name) && !looks_like_binding(&unraw(name)) && !is_any_op(rest, &["::", "..", "!"])
}

/// `Event::ANY` may be an associated constant, but `Event::A` hardly is.
fn may_be_constant(name: &str) -> bool {
    name.len() > 1 && !name.char_indices().any(|(index, _)| starts_lowercase(&name[index..]))
}

/// In a faulty alternative such as `A(x), B`, capitalised names were most likely meant as variants.
fn garbled(tokens: &[TokenTree]) -> Node {
    let (mut names, mut bindings) = (Vec::new(), Vec::new());
    add_lone_names(tokens, &mut names);
    for binding in &names {
        if binding.is_certain || !starts_uppercase(&binding.name.text) {
            bindings.push(binding.clone());
        }
    }
    Node::Opaque(bindings)
}

fn add_words(tokens: &[TokenTree], words: &mut Words) {
    for token in tokens {
        match token {
            TokenTree::Ident(ident) => words.insert(&unraw(ident)),
            TokenTree::Group(group) => add_words(&list(group.stream()), words),
            _ => {}
        }
    }
}

fn copy(tokens: &[TokenTree], rust: &mut Vec<Piece>) {
    for token in tokens {
        rust.push(Piece::Token(token.clone()));
    }
}

/// Puts `Event::` before the tokens, placed at the variant's name so that rustc's errors point there.
fn write_variant(tokens: &[TokenTree], rust: &mut Vec<Piece>) {
    rust.push(Piece::EventType(tokens[0].span()));
    copy(&doubled(':', tokens[0].span()), rust);
    copy(tokens, rust);
}

/// `{ .. }`, or `..` in the brackets that the user wrote, so that a fault gives rustc the same message
/// twice and it prints one.
fn any_fields(written: Option<&Group>, span: Span) -> Piece {
    let (delimiter, outer) = match written {
        Some(group) => (group.delimiter(), group.span()),
        None => (Delimiter::Brace, span),
    };
    let mut fields = Group::new(delimiter, stream(&doubled('.', span)));
    fields.set_span(outer);
    Piece::Token(fields.into())
}

fn doubled(symbol: char, span: Span) -> [TokenTree; 2] {
    let punct = |spacing| {
        let mut punct = Punct::new(symbol, spacing);
        punct.set_span(span);
        TokenTree::Punct(punct)
    };
    [punct(Spacing::Joint), punct(Spacing::Alone)]
}

/// A span for what the user did not write, so that lints leave it alone.
fn hidden(at: Span) -> Span {
    Span::mixed_site().located_at(at)
}

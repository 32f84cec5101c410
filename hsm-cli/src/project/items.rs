//! The few kinds of item that lead to charts. They are found among tokens, so that new Rust syntax
//! and half-written functions do no harm.

use hsm_chart::syntax::string_literal;
use hsm_chart::tokens::{
    Import, find, find_op, follows_op, follows_operand, imported, is_any_word, is_block, is_group,
    is_ident, is_op, is_word, list, split_at_op, text_of, unraw,
};
use proc_macro2::{Delimiter, Group, Span, TokenTree};

pub enum Item {
    Chart(Call),
    Use(Vec<Import>),
    Module(Module),
    Include { path: String, is_skipped: bool },
    Block(Vec<Item>),
}

pub struct Module {
    pub name: String,
    /// From `#[path]`. Each `cfg_attr` may give one.
    pub paths: Vec<String>,
    pub is_skipped: bool,
    /// `None` if it lies in a file of its own.
    pub items: Option<Vec<Item>>,
}

/// One use of `hsm!`.
#[derive(Clone)]
pub struct Call {
    pub macro_name: Span,
    pub input: Group,
    /// `#[rustfmt::skip]` covers it.
    pub is_skipped: bool,
}

impl Item {
    pub fn calls(&self) -> Vec<&Call> {
        match self {
            Self::Chart(call) => vec![call],
            Self::Module(Module { items: Some(items), .. }) | Self::Block(items) => {
                items.iter().flat_map(Self::calls).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Call {
    /// The name that follows `word`, which is `machine` or `part`.
    pub fn declared(&self, word: &str) -> Option<String> {
        let tokens = list(self.input.stream());
        match &tokens[find(&tokens, &|rest| is_any_word(rest, &["machine", "part"]))?..] {
            [TokenTree::Ident(first), TokenTree::Ident(name), ..] if first == word => {
                Some(unraw(name))
            }
            _ => None,
        }
    }
}

pub fn find_in_file(tokens: &[TokenTree]) -> Vec<Item> {
    let mut names = vec!["hsm".to_owned()];
    add_aliases(tokens, &mut names);
    find_in(tokens, Around { names: &names, is_skipped: false, is_in_macro: false })
}

/// As in `use hsm::hsm as chart;`.
fn add_aliases(tokens: &[TokenTree], names: &mut Vec<String>) {
    for index in 0..tokens.len() {
        match &tokens[index..] {
            [TokenTree::Group(group), ..] => add_aliases(&list(group.stream()), names),
            [TokenTree::Ident(old), TokenTree::Ident(word), TokenTree::Ident(new), ..]
                if old == "hsm" && word == "as" =>
            {
                names.push(unraw(new));
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Around<'a> {
    /// What the file calls the macro.
    names: &'a [String],
    is_skipped: bool,
    is_in_macro: bool,
}

fn find_in(tokens: &[TokenTree], mut around: Around<'_>) -> Vec<Item> {
    let (mut items, mut attrs, mut index) = (Vec::new(), Attrs::default(), 0);
    while index < tokens.len() {
        let rest = &tokens[index..];
        let is_skipped = around.is_skipped || attrs.skip;
        let inner = Around { is_skipped, ..around };
        let len = match rest {
            [_, TokenTree::Group(attr), ..]
                if is_op(rest, "#") && is_group(&rest[1..], Delimiter::Bracket) =>
            {
                attrs.add(&list(attr.stream()));
                2
            }
            [_, _, TokenTree::Group(attr), ..] if is_op(rest, "#") && is_op(&rest[1..], "!") => {
                around.is_skipped |= skips_formatting(&list(attr.stream()));
                3
            }
            [TokenTree::Ident(name), _, TokenTree::Group(input), ..]
                if is_op(&rest[1..], "!") && follows_operand(rest, 1) =>
            {
                let inside = list(input.stream());
                if around.names.contains(&unraw(name)) {
                    if !(around.is_in_macro && has_placeholder(&inside)) {
                        let (macro_name, input) = (name.span(), input.clone());
                        items.push(Item::Chart(Call { macro_name, input, is_skipped }));
                    }
                } else if let (true, Some(path)) = (name == "include", string_literal(&inside)) {
                    items.push(Item::Include { path: path.value(), is_skipped });
                } else {
                    items.extend(find_in(&inside, Around { is_in_macro: true, ..inner }));
                }
                3
            }
            [_, TokenTree::Ident(name), end, ..]
                if is_word(rest, "mod") && (is_block(&rest[2..]) || is_op(&rest[2..], ";")) =>
            {
                let inside = match end {
                    TokenTree::Group(body) => Some(find_in(&list(body.stream()), inner)),
                    _ => None,
                };
                let (name, paths) = (unraw(name), std::mem::take(&mut attrs.paths));
                items.push(Item::Module(Module { name, paths, is_skipped, items: inside }));
                3
            }
            [TokenTree::Group(group), ..] => {
                let defines_macro = index > 2 && is_word(&tokens[index - 3..], "macro_rules");
                let is_in_macro = around.is_in_macro || defines_macro;
                let inside = find_in(&list(group.stream()), Around { is_in_macro, ..inner });
                // The braces of a macro such as `cfg_if!` are no scope.
                if is_in_macro {
                    items.extend(inside);
                } else if !inside.is_empty() {
                    items.push(Item::Block(inside));
                }
                1
            }
            [_, tree @ ..] if is_word(rest, "use") => {
                let tree = &tree[..find_op(tree, &[";"]).unwrap_or(0)];
                items.extend(imported(tree).map(Item::Use));
                1
            }
            _ => 1,
        };
        index += len;
        let ends_item = is_block(&tokens[index - 1..]) || follows_op(tokens, index, ";");
        if ends_item && !is_word(&tokens[index..], "else") {
            attrs = Attrs::default();
        }
    }
    items
}

/// Those of the item that is being passed.
#[derive(Default)]
struct Attrs {
    skip: bool,
    paths: Vec<String>,
}

impl Attrs {
    fn add(&mut self, attr: &[TokenTree]) {
        self.skip |= skips_formatting(attr);
        let held = held_by(attr);
        for index in 0..held.len() {
            if is_word(&held[index..], "path") && is_op(&held[index + 1..], "=") {
                self.paths.extend(string_literal(&held[index + 2..]).map(|path| path.value()));
            }
        }
    }
}

/// The attribute, or what is in it if it is a `cfg_attr`.
fn held_by(attr: &[TokenTree]) -> Vec<TokenTree> {
    match attr {
        [_, TokenTree::Group(held)] if is_word(attr, "cfg_attr") => list(held.stream()),
        _ => attr.to_vec(),
    }
}

/// Given what stands between an attribute's brackets.
pub fn skips_formatting(attr: &[TokenTree]) -> bool {
    split_at_op(&held_by(attr), ",").iter().any(|attr| match attr {
        [path @ .., TokenTree::Group(macros)] => {
            text_of(path) == "rustfmt::skip::macros"
                && find(&list(macros.stream()), &|rest| is_word(rest, "hsm")).is_some()
        }
        _ => matches!(text_of(attr).as_str(), "rustfmt::skip" | "rustfmt_skip"),
    })
}

/// `$name` or `#name`: what another macro fills in is no chart yet.
fn has_placeholder(tokens: &[TokenTree]) -> bool {
    let is_one = |rest: &[TokenTree]| match &rest[0] {
        TokenTree::Group(group) => has_placeholder(&list(group.stream())),
        _ if is_op(rest, "#") => {
            is_ident(&rest[1..]) || is_group(&rest[1..], Delimiter::Parenthesis)
        }
        _ => is_op(rest, "$"),
    };
    find(tokens, &is_one).is_some()
}

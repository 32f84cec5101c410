//! Attributes, sorted by what the compiler does with them.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::cursor::Cursor;
use super::facts::{Alias, Attrs, Lint};
use super::parser::Parser;
use super::serde::{alias_name, serde_option};
use super::tree::{Derive, Refusals, SerdeOption};
use super::user_code::{Attr, AttrsCode};
use super::with_syn::string_literal;
use crate::diagnostics::Location;
use crate::ids::AttrsId;
use crate::tokens::{
    is_op, is_path_like, is_word, list, location_of, see_through, split_at_op, stream, text_of,
    text_of_type,
};
use crate::words::closest;

/// What attributes stand on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Machine,
    Part,
    State,
    Field,
    /// A hook such as `enter`, `trace` or a handler.
    OptionalLine,
    /// `initial`, `resume`, `cooldown`, `tag` or `include`.
    FixedLine,
    Setting,
}

/// The attributes of one item, before they go into the tree and the side table.
#[derive(Default)]
pub struct Sorted {
    pub attrs: Attrs,
    pub serde: Vec<SerdeOption>,
    pub code: AttrsCode,
}

pub fn parse_attrs(cursor: &mut Cursor, parser: &mut Parser<'_>) -> Vec<Attr> {
    let mut attrs = Vec::new();
    while is_op(cursor.rest(), "#") {
        let start = cursor.position;
        cursor.skip();
        let is_inner = cursor.eat_op("!");
        let Some(brackets) = cursor.eat_group(Delimiter::Bracket) else {
            cursor.position = start;
            break;
        };
        let at = cursor.location_since(start);
        if is_inner {
            parser
                .error(&at, "a chart takes no inner attributes")
                .help("put `#[..]` or `///` before the machine, state or line that it belongs to");
        } else {
            add_flattened(&see_through(&list(brackets.stream())), &[], &at, &mut attrs);
        }
    }
    attrs
}

fn add_flattened(
    tokens: &[TokenTree],
    only_if: &[TokenStream],
    at: &Location,
    attrs: &mut Vec<Attr>,
) {
    let name = match tokens {
        [TokenTree::Ident(name), rest @ ..] if !is_op(rest, "::") => name.to_string(),
        _ => String::new(),
    };
    let (arguments, mut only_if) = (arguments(tokens), only_if.to_vec());
    match &split_at_op(&arguments, ",")[..] {
        [predicate, held @ ..] if name == "cfg_attr" => {
            only_if.push(stream(predicate));
            for tokens in held {
                add_flattened(tokens, &only_if, at, attrs);
            }
        }
        _ => attrs.push(Attr { name, tokens: tokens.to_vec(), only_if, at: at.clone() }),
    }
}

/// What stands in the parentheses of `name(..)`.
fn arguments(tokens: &[TokenTree]) -> Vec<TokenTree> {
    match tokens {
        [_, TokenTree::Group(group)] => see_through(&list(group.stream())),
        _ => Vec::new(),
    }
}

/// Sorts the attributes, and stores their Rust.
pub fn add_attrs(attrs: &[Attr], owner: Owner, parser: &mut Parser<'_>) -> Attrs {
    let Sorted { attrs, code, .. } = Sorted::new(attrs, owner, parser);
    Attrs { id: store_attrs(code, parser), ..attrs }
}

pub fn store_attrs(code: AttrsCode, parser: &mut Parser<'_>) -> AttrsId {
    let AttrsCode { vis, cfg, derives, serde, forwarded } = &code;
    if vis.is_empty() && cfg.len() + derives.len() + serde.len() + forwarded.len() == 0 {
        return AttrsId::default();
    }
    parser.user_code.attrs.push(code);
    AttrsId(parser.user_code.attrs.len() - 1)
}

impl Sorted {
    pub fn new(attrs: &[Attr], owner: Owner, parser: &mut Parser<'_>) -> Self {
        let mut sorted = Self::default();
        for attr in attrs {
            sorted.add(attr, owner, parser);
        }
        sorted
    }

    fn add(&mut self, attr: &Attr, owner: Owner, parser: &mut Parser<'_>) {
        let is_for_item =
            matches!(owner, Owner::Machine | Owner::Part | Owner::State) || attr.is_lint_level();
        let (message, help) = match attr.name.as_str() {
            "cfg" => return self.add_cfg(attr, owner, parser),
            "doc" => return self.code.forwarded.push(attr.clone()),
            _ if owner == Owner::Setting => {
                ("a setting takes no attributes", "put it on the machine")
            }
            "hsm" => return self.add_options(attr, owner, parser),
            "derive" if !matches!(attr.tokens[..], [_, TokenTree::Group(_)]) => {
                ("`#[derive]` needs a list", "write `#[derive(Trait)]`")
            }
            "derive" if owner == Owner::Machine => return self.add_derives(attr, parser),
            "derive" => ("only the machine can derive a trait", "move this there"),
            "serde" if matches!(owner, Owner::Machine | Owner::State | Owner::Field) => {
                return self.add_serde(attr, owner, parser);
            }
            "serde" if owner == Owner::Part => (
                "a part's name is not in saves, so it takes no `#[serde]`",
                "remove it; an `alias` goes on the state that uses the part, or on the part's states",
            ),
            "serde" => (
                "`#[serde]` works only on the machine, a state, a `let` or a parameter",
                "remove it",
            ),
            _ if is_for_item => return self.code.forwarded.push(attr.clone()),
            _ => (
                &*format!("`#[{}]` has no meaning here", text_of(&attr.tokens)),
                "lines take doc comments, lint levels, `#[cfg]` and `#[hsm]`",
            ),
        };
        parser.error(&attr.at, message).help(help);
    }

    fn add_derives(&mut self, attr: &Attr, parser: &mut Parser<'_>) {
        for path in split_at_op(&arguments(&attr.tokens), ",") {
            if let Some((derive, code)) = read_derive(path, attr, "#[derive(Clone, Debug)]", parser)
            {
                parser.settings.derives.push(derive);
                self.code.derives.push(code);
            }
        }
    }

    fn add_serde(&mut self, attr: &Attr, owner: Owner, parser: &mut Parser<'_>) {
        let arguments = arguments(&attr.tokens);
        let mut options = split_at_op(&arguments, ",");
        if options.is_empty() {
            options.push(&[]);
        }
        for tokens in options {
            if is_word(tokens, "alias") {
                self.add_alias(tokens, attr, parser);
                continue;
            }
            let (option, code) = serde_option(tokens, attr);
            if owner == Owner::Field {
                self.serde.push(option);
                self.code.serde.push(code);
            } else {
                let what = if owner == Owner::Machine { "the machine" } else { "a state" };
                parser
                    .error(&option.at, &format!("on {what}, `#[serde]` takes only `alias`"))
                    .help(
                        r#"write `alias = "Old"` for a name that older saves have, or remove it"#,
                    );
            }
        }
    }

    fn add_alias(&mut self, tokens: &[TokenTree], attr: &Attr, parser: &mut Parser<'_>) {
        let Some(name) = alias_name(tokens, attr, parser) else { return };
        let mut only_if = Vec::new();
        if !attr.only_if.is_empty() {
            let code = AttrsCode { cfg: attr.only_if.clone(), ..AttrsCode::default() };
            only_if.push(store_attrs(code, parser));
        }
        self.attrs.aliases.push(Alias { name, only_if, is_derived: false });
    }

    fn add_cfg(&mut self, attr: &Attr, owner: Owner, parser: &mut Parser<'_>) {
        let (arguments, only_if) = (arguments(&attr.tokens), &attr.only_if);
        let predicate = match split_at_op(&arguments, ",")[..] {
            _ if owner != Owner::OptionalLine => {
                let message = "`#[cfg]` works only on handlers, and on blocks such as `enter`";
                parser.error(&attr.at, message).help(match owner {
                    Owner::Machine | Owner::Part => "put it on the `hsm!` call",
                    _ => "keep this in every build, and put `#[cfg]` on the lines that use it",
                });
                // The analyses must not take the line for one that is in every build.
                quote!(all())
            }
            [predicate] if only_if.is_empty() => stream(predicate),
            [predicate] => {
                let predicate = stream(predicate);
                quote!(any(not(all(#(#only_if),*)), #predicate))
            }
            _ => {
                let error = parser.error(&attr.at, "`#[cfg]` takes one predicate");
                error.help("write `#[cfg(predicate)]`");
                quote!(any())
            }
        };
        self.attrs.cfg.push(text_of(&list(predicate.clone())));
        self.code.cfg.push(predicate);
    }

    /// The keys of `#[hsm(..)]`.
    fn add_options(&mut self, attr: &Attr, owner: Owner, parser: &mut Parser<'_>) {
        const KEYS: &str = "the keys are `allow(..)` and, on the machine, `state_derive(..)`, `trace(refusals)` and `crate = path`";
        let options = arguments(&attr.tokens);
        if options.is_empty() {
            parser.error(&attr.at, "`#[hsm]` needs a key").help(KEYS);
        }
        for option in split_at_op(&options, ",") {
            let at = &location_of(option, attr.at.first);
            if is_word(option, "allow") && owner == Owner::Field {
                let error = parser.error(at, "no check looks at data");
                error.help("put this on a line, a state or the machine");
            } else if is_word(option, "allow") {
                self.allow(&arguments(option), at, parser);
            } else if is_word(option, "state_derive") && owner == Owner::Machine {
                add_state_derives(option, attr, parser);
            } else if is_word(option, "state_derive") {
                parser.error(at, "`state_derive` must stand on the machine").help("move it there");
            } else if is_word(option, "trace") {
                trace_refusals(option, attr, owner, parser);
            } else if !is_word(option, "crate") {
                let message = format!("unknown key `{}` in `#[hsm]`", text_of(option));
                parser.error(at, &message).help(KEYS);
                self.allow_all();
            } else if owner == Owner::Part {
                // A part's output does not name the crate.
            } else if owner != Owner::Machine || !attr.only_if.is_empty() {
                let message = "`crate` must stand on the machine, outside any `cfg_attr`";
                parser.error(at, message).help("move it there");
            } else {
                set_crate_path(&option[1..], at, parser);
            }
        }
    }

    fn allow(&mut self, names: &[TokenTree], option: &Location, parser: &mut Parser<'_>) {
        if names.is_empty() {
            parser.error(option, "`allow` needs a list of checks").help(&lint_help(""));
            self.allow_all();
        }
        for name in split_at_op(names, ",") {
            let text = text_of(name);
            if let Some(&lint) = Lint::ALL.iter().find(|lint| lint.name() == text) {
                self.attrs.allowed.push(lint);
            } else {
                let message = format!("there is no check named `{text}`");
                parser.error(&location_of(name, option.first), &message).help(&lint_help(&text));
                self.allow_all();
            }
        }
    }

    /// After a fault in `allow`, the check that was meant must not report as well.
    fn allow_all(&mut self) {
        self.attrs.allowed.extend_from_slice(&Lint::ALL);
    }
}

/// One path of a list of traits. `example` shows such a list.
fn read_derive(
    path: &[TokenTree],
    attr: &Attr,
    example: &str,
    parser: &mut Parser<'_>,
) -> Option<(Derive, Attr)> {
    let at = location_of(path, attr.at.first);
    if !is_path(path) {
        parser.error(&at, "expected a trait").help(&format!("write `{example}`"));
        return None;
    }
    let (name, only_if) = (path[path.len() - 1].to_string(), attr.only_if.clone());
    let derive = Derive {
        name: name.clone(),
        path: text_of_type(path),
        at: at.clone(),
        is_conditional: !only_if.is_empty(),
    };
    Some((derive, Attr { name, tokens: path.to_vec(), only_if, at }))
}

fn add_state_derives(option: &[TokenTree], attr: &Attr, parser: &mut Parser<'_>) {
    const EXAMPLE: &str = "state_derive(serde::Serialize)";
    let paths = arguments(option);
    if paths.is_empty() {
        let error =
            parser.error(&location_of(option, attr.at.first), "`state_derive` needs a list");
        error.help(&format!("write `{EXAMPLE}`"));
    }
    for path in split_at_op(&paths, ",") {
        if let Some((derive, code)) = read_derive(path, attr, EXAMPLE, parser) {
            parser.settings.state_derives.push(derive);
            parser.user_code.state_derives.push(code);
        }
    }
}

fn trace_refusals(option: &[TokenTree], attr: &Attr, owner: Owner, parser: &mut Parser<'_>) {
    let at = location_of(option, attr.at.first);
    if text_of(&arguments(option)) != "refusals" {
        parser.error(&at, "`trace` takes only `refusals`").help("write `trace(refusals)`");
    } else if owner != Owner::Machine {
        parser.error(&at, "`trace(refusals)` must stand on the machine").help("move it there");
    } else if parser.settings.refusals.is_some() {
        parser.error(&at, "`trace(refusals)` stands twice").help("remove one of them");
    } else {
        let id =
            store_attrs(AttrsCode { cfg: attr.only_if.clone(), ..AttrsCode::default() }, parser);
        parser.settings.refusals = Some(Refusals { at, attrs: Attrs { id, ..Attrs::default() } });
    }
}

fn lint_help(unknown: &str) -> String {
    let mut names = Vec::new();
    for lint in &Lint::ALL {
        names.push(lint.name());
    }
    if let Some(meant) = closest(unknown, &names) {
        return format!("did you mean `{meant}`?");
    }
    let last = names.len() - 1;
    format!("`{}` and `{}` can be allowed", names[..last].join("`, `"), names[last])
}

/// `value` is what follows `crate`.
fn set_crate_path(value: &[TokenTree], at: &Location, parser: &mut Parser<'_>) {
    if parser.user_code.crate_path.is_some() {
        parser.error(at, "`crate` is set twice").help("remove one of them");
    } else if is_op(value, "=") && is_path(&value[1..]) {
        parser.user_code.crate_path = Some(stream(&value[1..]));
    } else {
        parser.error(at, "`crate` needs a path").help("write `crate = ::name`, without quotes");
        parser.user_code.crate_path = quoted_path(value);
    }
}

/// The path of `= "name"`, without which the output would name a crate that is not there.
fn quoted_path(value: &[TokenTree]) -> Option<TokenStream> {
    let text = if value.len() == 2 { string_literal(&value[1..])? } else { return None };
    for letter in text.value().chars() {
        if !letter.is_alphanumeric() && !matches!(letter, '_' | ':') {
            return None;
        }
    }
    let Ok(path) = text.parse_with(syn::Path::parse_mod_style) else { return None };
    Some(path.to_token_stream())
}

fn is_path(tokens: &[TokenTree]) -> bool {
    is_path_like(tokens) && syn::parse2::<syn::Path>(stream(tokens)).is_ok()
}

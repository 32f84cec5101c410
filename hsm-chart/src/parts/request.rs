//! By which path a host's part is asked for, and what comes back.

use proc_macro2::TokenTree;

use crate::syntax::tree::FileText;
use crate::tokens::{Import, imported, is_any_word, is_ident, text_of, unraw};

/// A part that the chart uses, and that has not been supplied.
pub struct Request {
    /// Requests with the same key are for the same part.
    pub key: String,
    /// From where the machine stands.
    pub path: Vec<TokenTree>,
    /// Modules that the path may start in too, each ending in `::`.
    pub globs: Vec<Vec<TokenTree>>,
}

/// The answer to a [`Request`].
pub struct Supplied {
    /// The request's.
    pub key: String,
    /// `None` for a part that has faults.
    pub source: Option<Source>,
}

pub struct Source {
    /// No other part has the same, whatever its name.
    pub id: String,
    /// All that stood in its `hsm!`.
    pub tokens: Vec<TokenTree>,
    /// What its `crate` stands for.
    pub own_crate: TokenTree,
    pub files: Vec<FileText>,
}

impl Request {
    /// `owner` is the id of the part whose text has the path, with its `use` lines.
    pub(super) fn new(path: &[TokenTree], owner: &str, lines: &[Vec<TokenTree>]) -> Self {
        let (imports, mut globs) = (all_imports(lines), Vec::new());
        let path = in_full(path, &imports);
        let starts_in_crate = is_any_word(&path, &["crate", "$crate"]);
        let is_rooted =
            starts_in_crate || is_any_word(&path, &["self", "super"]) || !is_ident(&path);
        for import in &imports {
            if import.name.is_none() && !is_rooted {
                globs.push(in_full(&import.path, &imports));
            }
        }
        let owner = if starts_in_crate || !globs.is_empty() { owner } else { "" };
        Self { key: format!("{} {owner}", text_of(&path)), path, globs }
    }
}

/// Whether the `use` lines may give the name a meaning.
pub(super) fn may_import(lines: &[Vec<TokenTree>], name: &str) -> bool {
    all_imports(lines).iter().any(|import| import.name.as_deref().is_none_or(|it| it == name))
}

fn all_imports(lines: &[Vec<TokenTree>]) -> Vec<Import> {
    let mut all = Vec::new();
    for line in lines {
        all.append(&mut imported(line).unwrap_or_default());
    }
    all
}

/// The path with what the imports say in place of its first name.
fn in_full(path: &[TokenTree], imports: &[Import]) -> Vec<TokenTree> {
    let (mut path, mut is_used) = (path.to_vec(), vec![false; imports.len()]);
    // One import may build on another, but none on itself.
    while let Some(TokenTree::Ident(first)) = path.first() {
        let name = Some(unraw(first));
        let Some(index) = imports.iter().position(|import| import.name == name) else { break };
        if std::mem::replace(&mut is_used[index], true) {
            break;
        }
        path = [&imports[index].path[..], &path[1..]].concat();
    }
    path
}

//! What a `use` line brings in. syn reads those only with its `full` feature.

use proc_macro2::TokenTree;

use super::extent::split_at_op;
use super::slices::{is_block, is_ident, is_op, is_word, list, see_through, unraw};

pub struct Import {
    /// `None` for a `*`.
    pub name: Option<String>,
    pub path: Vec<TokenTree>,
}

/// Given what stands between `use` and `;`. `None` if that is not Rust.
pub fn imported(tree: &[TokenTree]) -> Option<Vec<Import>> {
    let mut imports = Vec::new();
    add_imports(&[], &see_through(tree), &mut imports).then_some(imports)
}

fn add_imports(prefix: &[TokenTree], tree: &[TokenTree], imports: &mut Vec<Import>) -> bool {
    let mut len = if is_op(tree, "::") { 2 } else { 0 };
    while is_ident(&tree[len..]) && is_op(&tree[len + 1..], "::") {
        len += 3;
    }
    let (mut path, end) = (prefix.to_vec(), &tree[len..]);
    path.extend_from_slice(&tree[..len]);
    let alias = match end {
        [TokenTree::Group(group)] if is_block(end) => {
            let inner = see_through(&list(group.stream()));
            return split_at_op(&inner, ",").iter().all(|tree| add_imports(&path, tree, imports));
        }
        [_] if is_op(end, "*") => {
            imports.push(Import { name: None, path });
            return true;
        }
        [TokenTree::Ident(_)] => None,
        [TokenTree::Ident(_), _, TokenTree::Ident(alias)] if is_word(&end[1..], "as") => {
            Some(alias)
        }
        _ => return false,
    };
    if is_word(end, "self") && path.len() > 2 {
        path.truncate(path.len() - 2);
    } else {
        path.push(end[0].clone());
    }
    let Some(TokenTree::Ident(last)) = path.last() else { return false };
    imports.push(Import { name: Some(unraw(alias.unwrap_or(last))), path });
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::text_of;

    fn read(tree: &str) -> Option<String> {
        let show = |import: &Import| {
            format!("{} = {}", import.name.as_deref().unwrap_or("*"), text_of(&import.path))
        };
        let imports = imported(&list(tree.parse().unwrap()))?;
        Some(imports.iter().map(show).collect::<Vec<_>>().join(", "))
    }

    #[test]
    fn finds_each_name_with_its_path() {
        let found = read("::a::{self, B, c::{D as E, *},}").unwrap();
        assert_eq!(found, "a = ::a, B = ::a::B, E = ::a::c::D, * = ::a::c::");
        for faulty in ["", "a::", "a b", "a::{b c}", "a as", "a::b state C"] {
            assert_eq!(read(faulty), None, "{faulty}");
        }
    }
}

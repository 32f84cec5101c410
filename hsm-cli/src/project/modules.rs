//! The modules of crates, and the charts in them. It follows every `mod`, whatever its `#[cfg]`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hsm_chart::tokens::unraw;
use proc_macro2::TokenTree;

use super::file::{RustFile, canonical, shown};
use super::items::{Call, Item, Module};
use crate::report::Report;
use crate::source::Source;

/// It bounds the recursion, which runs through files as well as brackets.
const MAX_DEPTH: usize = 512;

pub type ScopeId = usize;
pub type ChartId = usize;

#[derive(Default)]
pub struct Modules {
    pub scopes: Vec<Scope>,
    /// A file that is in several crates has its charts here once for each.
    pub charts: Vec<Chart>,
    /// By canonical path.
    pub files: HashMap<PathBuf, Result<Rc<RustFile>, Report>>,
    roots: HashMap<PathBuf, ScopeId>,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
}

/// A module or a block.
#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub is_block: bool,
    pub modules: Vec<(String, ScopeId)>,
    pub parts: Vec<(String, ChartId)>,
    /// A `*` has no name.
    pub imports: Vec<(Option<String>, Vec<String>)>,
}

pub struct Chart {
    pub call: Call,
    pub file: Rc<RustFile>,
    /// The file's canonical path.
    pub path: PathBuf,
    pub scope: ScopeId,
    /// That of its package.
    pub folder: PathBuf,
    /// `#[rustfmt::skip]` covers its whole file.
    pub is_skipped: bool,
}

/// Where in a crate some items stand.
#[derive(Clone)]
struct Site<'a> {
    scope: ScopeId,
    depth: usize,
    package: &'a Path,
    /// Where `mod name;` looks, and where it does with a `#[path]`.
    modules: PathBuf,
    paths: PathBuf,
    is_skipped: bool,
}

impl Modules {
    /// Reads a crate, unless that has been done. `package` is the folder of its package.
    pub fn add_crate(&mut self, root: &Path, package: &Path) -> ScopeId {
        if let Some(&scope) = self.roots.get(root) {
            return scope;
        }
        let scope = self.add_scope(Scope::default());
        self.roots.insert(root.to_owned(), scope);
        let (modules, paths) = (parent(root), parent(root));
        self.add_file(root, &Site { scope, depth: 0, package, modules, paths, is_skipped: false });
        scope
    }

    fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        self.scopes.len() - 1
    }

    /// A missing file may be for another platform, and is otherwise for rustc to report.
    fn add_file(&mut self, path: &Path, site: &Site<'_>) {
        let Ok(path) = canonical(path) else { return };
        let read = || Ok(Rc::new(RustFile::new(Source::read(shown(&path))?)?));
        let file = self.files.entry(path.clone()).or_insert_with(read).clone();
        if let (Ok(file), false) = (file, self.open.contains(&path)) {
            self.open.push(path.clone());
            self.add_items(&file.items, (&file, &path), site);
            self.open.pop();
        }
    }

    fn add_items(&mut self, items: &[Item], file: (&Rc<RustFile>, &Path), site: &Site<'_>) {
        if site.depth > MAX_DEPTH {
            let error = Report::error(format!(
                "modules and blocks nest more than {MAX_DEPTH} deep in `{}`",
                file.0.source.path.display()
            ));
            self.files.insert(file.1.to_owned(), Err(error));
            return;
        }
        let inner = Site { depth: site.depth + 1, ..site.clone() };
        for item in items {
            match item {
                Item::Chart(call) => self.add_chart(call, file, site),
                Item::Use(imports) => self.scopes[site.scope]
                    .imports
                    .extend(imports.iter().map(|it| (it.name.clone(), names_in(&it.path)))),
                Item::Module(module) => self.add_module(module, file, &inner),
                Item::Include { path, is_skipped } => {
                    let is_skipped = site.is_skipped || *is_skipped;
                    let path = parent(file.1).join(path);
                    let (modules, paths) = (parent(&path), parent(&path));
                    self.add_file(&path, &Site { is_skipped, modules, paths, ..inner });
                }
                Item::Block(items) => {
                    let parent = Some(site.scope);
                    let scope =
                        self.add_scope(Scope { parent, is_block: true, ..Scope::default() });
                    self.add_items(items, file, &Site { scope, ..inner.clone() });
                }
            }
        }
    }

    fn add_chart(&mut self, call: &Call, (file, path): (&Rc<RustFile>, &Path), site: &Site<'_>) {
        let Site { scope, is_skipped, .. } = *site;
        self.scopes[scope].parts.extend(call.declared("part").map(|it| (it, self.charts.len())));
        let (call, file, path) = (call.clone(), file.clone(), path.to_owned());
        self.charts.push(Chart {
            call,
            file,
            path,
            scope,
            folder: site.package.into(),
            is_skipped,
        });
    }

    fn add_module(&mut self, module: &Module, file: (&Rc<RustFile>, &Path), site: &Site<'_>) {
        let scope = self.add_scope(Scope { parent: Some(site.scope), ..Scope::default() });
        self.scopes[site.scope].modules.push((module.name.clone(), scope));
        let is_skipped = site.is_skipped || module.is_skipped;
        let inside = |modules, paths| Site { scope, modules, paths, is_skipped, ..*site };
        let folder = site.modules.join(&module.name);
        if let Some(items) = &module.items {
            let folder = module.paths.first().map_or(folder, |path| site.paths.join(path));
            self.add_items(items, file, &inside(folder.clone(), folder));
        } else if module.paths.is_empty() {
            let beside = site.modules.join(format!("{}.rs", module.name));
            self.add_file(&beside, &inside(folder.clone(), site.modules.clone()));
            self.add_file(&folder.join("mod.rs"), &inside(folder.clone(), folder.clone()));
        } else {
            for path in module.paths.iter().map(|path| site.paths.join(path)) {
                self.add_file(&path, &inside(parent(&path), parent(&path)));
            }
        }
    }
}

/// The names of a path.
pub fn names_in(path: &[TokenTree]) -> Vec<String> {
    let name = |token: &TokenTree| match token {
        TokenTree::Ident(name) => Some(unraw(name)),
        _ => None,
    };
    path.iter().filter_map(name).collect()
}

fn parent(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}

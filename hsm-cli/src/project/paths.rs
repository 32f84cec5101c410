//! Which part a path names. It goes by Rust's rules, but leaves visibility to rustc.

use std::collections::HashSet;

use cargo_metadata::Package;
use hsm_chart::parts::Request;

use super::modules::{ChartId, Modules, ScopeId, names_in};
use super::packages::folder_of;

/// How many `use` lines may lead from one to the next.
const MAX_IMPORTS: usize = 256;

/// `scope` is where the machine stands. A path may start with the library of one of the `packages`.
pub fn find_part(
    request: &Request,
    scope: ScopeId,
    modules: &mut Modules,
    packages: &[Package],
) -> Option<ChartId> {
    let mut search = Search { modules, packages, asked: HashSet::new(), depth: 0 };
    let path = names_in(&request.path);
    let mut paths: Vec<_> =
        request.globs.iter().map(|glob| [names_in(glob), path.clone()].concat()).collect();
    paths.push(path);
    paths.iter().find_map(|path| search.path(path, scope, Kind::Part))
}

/// What stands for `crate` in the text of a part. No module can be so named without meaning to.
pub fn own_crate(modules: &Modules, part: ChartId) -> String {
    format!("{OWN_CRATE}{}", modules.charts[part].scope)
}

const OWN_CRATE: &str = "__crate_of_scope_";

/// A part and a module may have the same name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Module,
    Part,
}

/// What it finds is a `ScopeId` or a `ChartId`, according to the kind that was asked for.
struct Search<'a> {
    modules: &'a mut Modules,
    packages: &'a [Package],
    /// The questions that are open or have failed, since imports may go round in a circle.
    asked: HashSet<(ScopeId, String, Kind)>,
    depth: usize,
}

impl Search<'_> {
    fn path(&mut self, path: &[String], from: ScopeId, kind: Kind) -> Option<usize> {
        let kind_at = |index: usize| if index + 1 == path.len() { kind } else { Kind::Module };
        let mut found = self.first_name(path.first()?, from, kind_at(0))?;
        for (index, name) in path.iter().enumerate().skip(1) {
            found = match (name.as_str(), kind_at(index)) {
                ("super", Kind::Module) => self.module_above(found)?,
                (_, kind) => self.name_in(name, found, kind)?,
            };
        }
        Some(found)
    }

    fn first_name(&mut self, name: &str, from: ScopeId, kind: Kind) -> Option<usize> {
        match (name, name.strip_prefix(OWN_CRATE), kind) {
            ("crate", _, Kind::Module) => return self.outwards(from).last(),
            ("self", _, Kind::Module) => return self.module_of(from),
            ("super", _, Kind::Module) => return self.module_above(from),
            (_, Some(scope), Kind::Module) => return self.outwards(scope.parse().ok()?).last(),
            _ => {}
        }
        let mut scope = from;
        loop {
            if let Some(found) = self.name_in(name, scope, kind) {
                return Some(found);
            }
            if !self.modules.scopes[scope].is_block {
                return if kind == Kind::Module { self.library(name) } else { None };
            }
            scope = self.modules.scopes[scope].parent?;
        }
    }

    fn name_in(&mut self, name: &str, scope: ScopeId, kind: Kind) -> Option<usize> {
        let here = &self.modules.scopes[scope];
        let declared = if kind == Kind::Part { &here.parts } else { &here.modules };
        if let Some((_, found)) = declared.iter().find(|(it, _)| it == name) {
            return Some(*found);
        }
        let question = (scope, name.to_owned(), kind);
        if self.depth == MAX_IMPORTS || !self.asked.insert(question.clone()) {
            return None;
        }
        let named = here.imports.iter().filter(|(it, _)| it.as_deref() == Some(name));
        let globs = here.imports.iter().filter(|(it, _)| it.is_none());
        let paths: Vec<_> = named
            .map(|(_, path)| path.clone())
            .chain(globs.map(|(_, path)| [path, &[name.to_owned()][..]].concat()))
            .collect();
        self.depth += 1;
        let found = paths.iter().find_map(|path| self.path(path, scope, kind));
        self.depth -= 1;
        if found.is_some() {
            self.asked.remove(&question);
        }
        found
    }

    fn library(&mut self, name: &str) -> Option<ScopeId> {
        self.packages.iter().find_map(|package| {
            let library = package.targets.iter().find(|target| {
                (target.is_lib() || target.is_rlib() || target.is_dylib())
                    && target.name.replace('-', "_") == name
            })?;
            Some(self.modules.add_crate(library.src_path.as_std_path(), folder_of(package)))
        })
    }

    fn outwards(&self, from: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(from), |&scope| self.modules.scopes.get(scope)?.parent)
            .filter(|&scope| scope < self.modules.scopes.len())
    }

    fn module_of(&self, scope: ScopeId) -> Option<ScopeId> {
        self.outwards(scope).find(|&scope| !self.modules.scopes[scope].is_block)
    }

    fn module_above(&self, scope: ScopeId) -> Option<ScopeId> {
        self.module_of(self.modules.scopes[self.module_of(scope)?].parent?)
    }
}

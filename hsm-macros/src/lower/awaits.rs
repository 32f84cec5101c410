//! Which functions of an `async` machine await: those whose user code may, and all that call them.

use std::collections::HashMap;

use hsm_chart::model::{Chart, Words};

use super::shorthand::*;

pub fn awaiting(chart: &Chart, functions: &[Function]) -> Words {
    if !chart.settings.is_async {
        return Words::default();
    }
    // A line with `#[cfg]` has two functions of one name, which have to agree.
    let (mut numbers, mut names) = (HashMap::new(), Vec::new());
    for function in functions {
        numbers.insert(function.name.name(chart), names.len());
        names.push(function.name.name(chart));
    }
    let (mut callers, mut news) = (vec![Vec::new(); names.len()], Vec::new());
    for function in functions {
        let (own, mut uses) = (numbers[&function.name.name(chart)], Uses::default());
        uses.block(&function.body);
        for callee in &uses.calls {
            callers[numbers[&callee.name(chart)]].push(own);
        }
        if uses.awaits {
            news.push(own);
        }
    }
    let (mut awaits, mut found) = (vec![false; names.len()], Vec::new());
    while let Some(next) = news.pop() {
        if !std::mem::replace(&mut awaits[next], true) {
            found.push(names[next].clone());
            news.append(&mut callers[next]);
        }
    }
    Words::from(found)
}

#[derive(Default)]
struct Uses {
    calls: Vec<Func>,
    awaits: bool,
}

impl Uses {
    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.statement(stmt);
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Let(_, value)
            | Combine(_, _, value)
            | Do(value)
            | Return(Some(value))
            | BindIsIn(_, value)
            | Set(_, value)
            | ReleaseOrKeep(_, value) => self.expression(value),
            If(test, then, otherwise) | IfSome(_, test, then, otherwise) => {
                self.expression(test);
                self.block(then);
                self.block(otherwise);
            }
            Switch(on, arms, otherwise) => {
                self.expression(on);
                for arm in arms {
                    self.block(&arm.body);
                }
                self.block(otherwise);
            }
            InScope(scope, body) => {
                self.awaits |= scope.can_await;
                self.block(body);
            }
            Loop(body)
            | Group(body)
            | Labelled(_, _, body)
            | Marked(_, body)
            | Blamed(_, body)
            | IfMatches(_, _, body)
            | IfHolds(_, _, _, body) => self.block(body),
            // These call no function of the program.
            Return(None) | Leave(..) | Imports(_) | Alias(..) | Run(_) | Carry(..)
            | Uncarry(..) | Rematch(_) | Store(_) | Release(_) | TakeKept(_) | DropKept(_)
            | Lend(..) | BorrowTimer(_) | Reset | Defer(_) => {}
        }
    }

    fn expression(&mut self, expr: &Expr) {
        if let Call(name, _) = expr {
            self.calls.push(*name);
        }
        match expr {
            Call(_, items)
            | Runtime(_, items)
            | All(items)
            | Any(items)
            | Tuple(items)
            | Array(items) => {
                for item in items {
                    self.expression(item);
                }
            }
            Not(inner)
            | Among(inner, _)
            | Is(inner, _)
            | AsNumber(inner)
            | Borrow(inner)
            | BorrowMut(inner)
            | Deref(inner)
            | Member(inner, _) => self.expression(inner),
            Binary(left, _, right) | Index(left, right) => {
                self.expression(left);
                self.expression(right);
            }
            _ => {}
        }
    }
}

//! A program as text, for tests to compare and for people to read.

use hsm_chart::model::{CodeId, FieldId, StateId};
use hsm_chart::syntax::user_code::{Piece, UserCode};
use hsm_chart::tokens::text_of;

use super::names::Local;
use super::program::{Expr, Function, Label, Stmt};
use crate::plan::{Plan, Positions};

pub struct Printer<'a> {
    pub plan: &'a Plan<'a>,
    pub user_code: &'a UserCode,
}

impl Printer<'_> {
    pub fn function(&self, function: &Function) -> String {
        let (name, params) = (function.name.name(self.plan.chart), self.locals(&function.params));
        nested(&format!("fn {name}({params})"), &self.block(&function.body))
    }

    fn block(&self, block: &[Stmt]) -> String {
        block.iter().map(|stmt| self.stmt(stmt)).collect()
    }

    fn stmt(&self, stmt: &Stmt) -> String {
        let (e, chart) = (|expr| self.expr(expr), self.plan.chart);
        let over = |head: String, body| nested(&head, &self.block(body));
        let branch = |head, then, otherwise: &[Stmt]| {
            over(head, then)
                + &if otherwise.is_empty() {
                    String::new()
                } else {
                    nested("else", &self.block(otherwise))
                }
        };
        let line = match stmt {
            Stmt::If(test, then, otherwise) => {
                return branch(format!("if {}", e(test)), then, otherwise);
            }
            Stmt::IfSome(locals, option, then, otherwise) => {
                return branch(
                    format!("if some({}) = {}", self.locals(locals), e(option)),
                    then,
                    otherwise,
                );
            }
            Stmt::Switch(on, arms, otherwise) => {
                let mut all: String =
                    arms.iter().map(|arm| over(ranges(&arm.values), &arm.body)).collect();
                if !otherwise.is_empty() {
                    all += &over("else".into(), otherwise);
                }
                return nested(&format!("switch {}", e(on)), &all);
            }
            Stmt::Loop(body) => return over("loop".into(), body),
            Stmt::Labelled(label, gives, body) if gives.is_empty() => {
                return over(label_name(*label).into(), body);
            }
            Stmt::Labelled(label, gives, body) => {
                return over(format!("{} = {}", self.locals(gives), label_name(*label)), body);
            }
            Stmt::Group(body) | Stmt::Marked(_, body) | Stmt::Blamed(_, body) => {
                return self.block(body);
            }
            Stmt::InScope(scope, body) if scope.data.is_empty() => return self.block(body),
            Stmt::InScope(scope, body) => {
                return over(
                    format!("with {}", list(&scope.data, |(field, _)| self.field(*field))),
                    body,
                );
            }
            Stmt::IfMatches(line, _, then) => {
                return over(format!("if the event fits `{}`", chart[*line].head), then);
            }
            Stmt::IfHolds(code, _, _, then) => {
                return over(format!("if {}", self.code(*code)), then);
            }
            Stmt::Run(block) => {
                let gotos: String =
                    block.gotos.iter().map(|goto| over("at goto!".into(), goto)).collect();
                return nested(&format!("run {}", self.code(block.code)), &gotos);
            }
            Stmt::Let(local, value) => format!("let {} = {}", self.local(*local), e(value)),
            Stmt::Set(place, value) => format!("{} = {}", e(place), e(value)),
            Stmt::Combine(local, operator, value) => {
                format!("{} {}= {}", self.local(*local), operator.symbol(), e(value))
            }
            Stmt::Do(value) => e(value),
            Stmt::Return(None) => "return".into(),
            Stmt::Return(Some(value)) => format!("return {}", e(value)),
            Stmt::Leave(label, _) => format!("leave {}", label_name(*label)),
            Stmt::Alias(name, local) | Stmt::Uncarry(local, name, _) => {
                format!("`{name}` = {}", self.local(*local))
            }
            Stmt::Imports(_) => return String::new(),
            Stmt::BindIsIn(name, value) => format!("`is_in!({name})` = {}", e(value)),
            Stmt::Carry(local, binding, _) => {
                format!("let {} = `{}`", self.local(*local), binding.name)
            }
            Stmt::Rematch(line) => format!("bind `{}` again", chart[*line].head),
            Stmt::Store(state) => format!("store the data of {}", self.state(*state)),
            Stmt::Release(state) => format!("drop the data of {}", self.state(*state)),
            Stmt::ReleaseOrKeep(state, keeps) => {
                format!(
                    "drop the data of {}, but keep its parameters if {}",
                    self.state(*state),
                    e(keeps)
                )
            }
            Stmt::TakeKept(state) => format!("take the kept parameters of {}", self.state(*state)),
            Stmt::DropKept(state) => format!("drop what {} keeps", self.state(*state)),
            Stmt::Lend(field, _) => format!("return &{}", self.field(*field)),
            Stmt::BorrowTimer(field) => format!("let timer = {}", self.field(*field)),
            Stmt::Reset => "drop all data".into(),
            Stmt::Defer(_) => "defer a clone of the event".into(),
        };
        line + "\n"
    }

    fn expr(&self, expr: &Expr) -> String {
        let e = |expr: &Expr| self.expr(expr);
        let joined =
            |all: &[Expr], word| format!("({})", all.iter().map(e).collect::<Vec<_>>().join(word));
        match expr {
            Expr::Bool(value) => value.to_string(),
            Expr::Number(value) => value.to_string(),
            Expr::Text(text) => format!("{text:?}"),
            Expr::State(state) => self.state(*state),
            Expr::Get(local) => self.local(*local),
            Expr::Code(code) => self.code(*code),
            Expr::Call(name, arguments) => {
                format!("{}({})", name.name(self.plan.chart), list(arguments, e))
            }
            Expr::Runtime(path, arguments) => format!("{path}({})", list(arguments, e)),
            Expr::Constant(path) => (*path).into(),
            Expr::Lane(lane) => format!("lane{lane}"),
            Expr::LaneAt(lane, position) => {
                let idle = || {
                    ["new", "vacant", "stopped"][self.plan.lanes.idle(*lane)[*position] as usize]
                        .into()
                };
                self.plan.lanes.leaf_at(*lane, *position).map_or_else(idle, |leaf| self.state(leaf))
            }
            Expr::Shelf(state, lane) => format!("lane{lane} under {}", self.state(*state)),
            Expr::EventClone(_) => "a clone of the event".into(),
            Expr::Stored(storage) => storage.name().into(),
            Expr::EventKind => "kind".into(),
            Expr::Not(inner) => format!("!{}", e(inner)),
            Expr::All(all) => joined(all, " && "),
            Expr::Any(any) => joined(any, " || "),
            Expr::Binary(left, operator, right) => {
                format!("({} {} {})", e(left), operator.symbol(), e(right))
            }
            Expr::Among(inner, values) => format!("({} in {})", e(inner), ranges(values)),
            Expr::Is(inner, variant) => format!("({} is {variant})", e(inner)),
            Expr::AsNumber(inner)
            | Expr::Borrow(inner)
            | Expr::BorrowMut(inner)
            | Expr::Deref(inner) => e(inner),
            Expr::Member(inner, name) => format!("{}.{name}", e(inner)),
            Expr::Index(array, at) => format!("{}[{}]", e(array), e(at)),
            Expr::Tuple(items) => joined(items, ", "),
            Expr::Array(items) => format!("[{}]", list(items, e)),
            Expr::Numbers(values) => format!("{values:?}"),
            Expr::Rows(rows) => format!("[{}]", list(rows, |row| format!("{row:#o}"))),
            Expr::Falses(count) => format!("[false; {count}]"),
            Expr::Zeros(count) => format!("[0; {count}]"),
        }
    }

    fn code(&self, code: CodeId) -> String {
        let token = |piece: &Piece| {
            if let Piece::Token(token) = piece { Some(token.clone()) } else { None }
        };
        let tokens: Option<Vec<_>> = self.user_code.code[code].iter().map(token).collect();
        format!("`{}`", tokens.map_or("..".into(), |tokens| text_of(&tokens)))
    }

    fn state(&self, state: StateId) -> String {
        self.plan.chart[state].name.to_string()
    }

    fn field(&self, field: FieldId) -> String {
        let field = &self.plan.chart[field];
        format!("{}.{}", self.state(field.state), field.name)
    }

    fn local(&self, local: Local) -> String {
        match local {
            Local::Value(field) => format!("new_{}", self.plan.chart[field].name),
            Local::HoldsBelow(state) => format!("holds_below_{}", self.state(state)),
            _ => local.name(),
        }
    }

    fn locals(&self, locals: &[Local]) -> String {
        list(locals, |&local| self.local(local))
    }
}

fn nested(head: &str, body: &str) -> String {
    body.lines().fold(format!("{head}\n"), |all, line| all + "    " + line + "\n")
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn ranges(values: &Positions) -> String {
    list(
        values,
        |range| if range.len() == 1 { range.start.to_string() } else { format!("{range:?}") },
    )
}

fn label_name(label: Label) -> &'static str {
    match label {
        Label::Found => "attempt",
        Label::Arm => "arm",
        Label::Drops => "drops",
        Label::Line => "line",
    }
}

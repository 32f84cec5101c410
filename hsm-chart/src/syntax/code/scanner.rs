//! Walks through user code, and turns the five forms into pieces that the compiler fills in.

use proc_macro2::{Delimiter, Group, Span, TokenTree};

use super::macros::{
    add_all_words, add_captures, holds_chart, holds_macro_arguments, is_standard_macro,
};
use super::nesting::{Nesting, closure_body, may_start_closure};
use super::precedence::needs_brackets;
use super::site::{Site, where_allowed};
use super::uses::Uses;
use crate::diagnostics::Location;
use crate::syntax::cursor::Cursor;
use crate::syntax::facts::{Code, IsIn, Name};
use crate::syntax::goal::{parse_goal, parse_state_name};
use crate::syntax::parser::{Parsed, Parser};
use crate::syntax::tree::{Escape, Goal};
use crate::syntax::user_code::Piece;
use crate::tokens::{
    ends_operand, find_op, follows_op, follows_operand, is_any_op, is_ident, is_op, is_word, list,
    location_of, operand_len, see_through, split_arguments, unraw,
};
use crate::words::Form;

/// Puts the code in the side table. Returns the goals of its `goto!`s too.
pub fn scan(tokens: &[TokenTree], site: Site, parser: &mut Parser<'_>) -> (Code, Vec<Goal>) {
    let (nesting, uses) = (Nesting::default(), Uses::default());
    let mut scanner = Scanner { site, parser, nesting, uses, goals: Vec::new() };
    let pieces = scanner.pieces(tokens, Delimiter::None);
    (scanner.uses.into_code(pieces, tokens, scanner.parser), scanner.goals)
}

pub fn scan_expression(tokens: &[TokenTree], site: Site, parser: &mut Parser<'_>) -> Parsed<Code> {
    refuse_non_expression(tokens, parser)?;
    let is_unfinished = refuse_last_operator(tokens, parser);
    let code = scan(tokens, site, parser).0;
    if is_unfinished {
        let pieces = &mut parser.user_code.code[code.id];
        *pieces = vec![Piece::Unfinished(std::mem::take(pieces))];
    }
    Ok(Code { is_faulty: code.is_faulty || is_unfinished, ..code })
}

pub fn read_handler_argument(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Parsed<Code> {
    if let ([_, TokenTree::Ident(name)], true) = (&see_through(tokens)[..], is_word(tokens, "move"))
    {
        let moved = Some(Name { text: unraw(name), at: name.span().into() });
        return Ok(Code {
            moved,
            ..Uses::default().into_code(vec![Piece::Faulty], tokens, parser)
        });
    }
    scan_expression(tokens, Site::HandlerExpression, parser)
}

/// Refuses what is plainly not one expression. rustc would blame the generated token that follows
/// it, or take it for two statements.
fn refuse_non_expression(tokens: &[TokenTree], parser: &mut Parser<'_>) -> Parsed<()> {
    if is_word(tokens, "move") && is_ident(&tokens[1..]) {
        let error =
            parser.error(&location_of(tokens, tokens[0].span()), "this cannot be moved here");
        return Err(error.help("write `move name` as a whole argument of a handler's goal").into());
    }
    if let Some(index) = find_op(tokens, &[";"]) {
        let error = parser.error_at(tokens[index].span(), "an expression has no `;`");
        return Err(error
            .help("separate arguments with `,`, and put statements in a block")
            .into());
    }
    Ok(())
}

/// Whether the expression ends in one. A `.` is left to rustc.
fn refuse_last_operator(tokens: &[TokenTree], parser: &mut Parser<'_>) -> bool {
    const OPERATORS: &[&str] = &["+", "-", "*", "/", "%", "^", "&", "|", "=", "<", ":"];
    let last = &tokens[tokens.len().saturating_sub(1)..];
    let is_refused = is_any_op(last, OPERATORS);
    if is_refused {
        parser.error_at(last[0].span(), "expected an operand after this");
    }
    is_refused
}

struct Scanner<'p, 'a> {
    site: Site,
    parser: &'p mut Parser<'a>,
    nesting: Nesting,
    uses: Uses,
    goals: Vec<Goal>,
}

impl Scanner<'_, '_> {
    /// Scans tokens that stand in a group with this delimiter.
    fn pieces(&mut self, tokens: &[TokenTree], delimiter: Delimiter) -> Vec<Piece> {
        let (outside, mut closure) = (self.nesting, 0..0);
        let (mut pieces, mut index) = (Vec::new(), 0);
        while index < tokens.len() {
            if index >= closure.end && !outside.in_macro {
                closure = closure_body(tokens, index, delimiter == Delimiter::Parenthesis);
            }
            self.nesting.in_closure = outside.in_closure || closure.contains(&index);
            self.nesting.maybe_in_closure |= may_start_closure(tokens, index);
            let (piece, len) =
                match self.escape(tokens, index).or_else(|| self.refuse_escape(tokens, index)) {
                    Some(escape) => escape,
                    None => self.piece(tokens, index),
                };
            pieces.push(piece);
            index += len;
            self.uses.token_count += len;
        }
        self.nesting = outside;
        pieces
    }

    fn faulty(&mut self) -> Piece {
        self.uses.is_faulty = true;
        Piece::Faulty
    }

    /// A `?`, an `.await` or a bare `return`, whose meaning depends on the machine's settings.
    fn escape(&mut self, tokens: &[TokenTree], index: usize) -> Option<(Piece, usize)> {
        let (rest, is_direct) = (&tokens[index..], self.nesting.is_direct());
        let (piece, len) = if is_direct
            && self.site.can_fail()
            && is_op(rest, "?")
            && follows_operand(tokens, index)
        {
            self.uses.may_return = true;
            (Piece::Try(rest[0].clone()), 1)
        } else if is_direct
            && self.site.can_await()
            && is_op(rest, ".")
            && is_word(&rest[1..], "await")
        {
            self.uses.may_await = true;
            (Piece::Await(rest[..2].to_vec()), 2)
        } else if self.site.is_block() && is_word(rest, "return") && operand_len(&rest[1..]) == 0 {
            self.uses.may_return = true;
            return Some((Piece::Return(rest[0].span()), 1));
        } else {
            return None;
        };
        let (at, site) = (location_of(&rest[..len], rest[0].span()), self.site.description());
        self.parser.settings.escapes.push(Escape { is_await: len == 2, at, site });
        Some((piece, len))
    }

    /// Reports a `return`, `?`, `.await` or `self` that refers to nothing, and gives what stands for it.
    fn refuse_escape(&mut self, tokens: &[TokenTree], index: usize) -> Option<(Piece, usize)> {
        let rest = &tokens[index..];
        let (what, len, help) = if !self.nesting.is_direct() {
            return None;
        } else if is_op(rest, "?") && follows_operand(tokens, index) {
            (
                "?",
                1,
                "match on the value here; only blocks and a handler's condition and arguments can fail",
            )
        } else if is_op(rest, ".") && is_word(&rest[1..], "await") {
            (".await", 2, "keep what is to be sent in the context, and send it from other code")
        } else if is_word(rest, "self") && is_op(&rest[1..], ".") {
            (
                "self",
                1,
                "code cannot reach the machine itself; it sees the context and data by name",
            )
        } else if !self.site.is_block() && is_word(rest, "return") {
            ("return", 1, "only a block can return; to leave an expression early, `break` a label")
        } else {
            return None;
        };
        let (span, site) = (rest[0].span(), self.site.description());
        let message = format!("`{what}` cannot stand in {site}");
        self.parser.error(&location_of(&rest[..len], span), &message).help(help);
        if what == "return" {
            let len = 1 + operand_len(&rest[1..]);
            return Some((self.faulty(), len + usize::from(is_op(&rest[len..], ";"))));
        }
        if what == "self" {
            return Some((self.faulty(), 1));
        }
        // Indexing by what is faulty makes the operand faulty too.
        let pieces = vec![self.faulty()];
        Some((Piece::Group { delimiter: Delimiter::Bracket, span, pieces }, len))
    }

    /// The piece at `index`, and how many tokens it takes.
    fn piece(&mut self, tokens: &[TokenTree], index: usize) -> (Piece, usize) {
        let rest = &tokens[index..];
        match rest {
            [TokenTree::Ident(name), _, TokenTree::Group(arguments), ..]
                if is_op(&rest[1..], "!") && ends_operand(tokens, index) =>
            {
                let is_bare = !follows_op(tokens, index, "::") && !follows_op(tokens, index, "$");
                if let (true, Some(form)) = (is_bare, Form::named(&name.to_string())) {
                    let piece = self.form(form, &location_of(&rest[..3], name.span()), arguments);
                    return (piece.unwrap_or_else(|_| self.faulty()), 3);
                }
            }
            [word, TokenTree::Ident(target), after @ ..]
                if is_word(rest, Form::Goto.word())
                    && !self.nesting.in_macro
                    && ends_operand(tokens, index + 1)
                    && self.site.allows(Form::Goto) =>
            {
                let error = self.parser.error_at(word.span(), "`goto` is written like a macro");
                error.help(&format!("write `goto!({target})`"));
                return (self.faulty(), 2 + operand_len(after));
            }
            [TokenTree::Ident(word), ..] => self.uses.add_word(unraw(word), tokens, index),
            [TokenTree::Literal(literal), ..] if self.nesting.in_macro => {
                let text = literal.to_string();
                add_captures(&text, &mut self.uses.words);
                add_captures(&text, &mut self.uses.captured_words);
                if self.nesting.in_unknown_macro {
                    add_all_words(&text, &mut self.uses.words);
                }
            }
            [TokenTree::Group(group), ..] => return (self.group(group, tokens, index), 1),
            _ => self.uses.may_return |= is_op(rest, "?"),
        }
        (Piece::Token(rest[0].clone()), 1)
    }

    fn group(&mut self, group: &Group, siblings: &[TokenTree], index: usize) -> Piece {
        let (inner, delimiter, outside) = (list(group.stream()), group.delimiter(), self.nesting);
        if holds_macro_arguments(siblings, index) {
            let is_unknown = !is_standard_macro(siblings, index - 2);
            self.uses.calls_macro = true;
            self.uses.calls_unknown_macro |= is_unknown;
            if holds_chart(siblings, index) {
                return Piece::Token(siblings[index].clone());
            }
            self.nesting.in_macro = true;
            self.nesting.in_unknown_macro |= is_unknown;
        }
        let pieces = self.pieces(&inner, delimiter);
        self.nesting = outside;
        if delimiter == Delimiter::None {
            // What is done to `$x` is done to the word in it.
            if let [TokenTree::Ident(word)] = &see_through(&inner)[..] {
                self.uses.add_word(unraw(word), siblings, index);
            }
            if needs_brackets(&inner, siblings, index) {
                let span = Span::mixed_site().located_at(group.span());
                return Piece::Group { delimiter: Delimiter::Parenthesis, span, pieces };
            }
        }
        if Piece::are_plain(&pieces) {
            return Piece::Token(siblings[index].clone());
        }
        Piece::Group { delimiter, span: group.span(), pieces }
    }

    fn form(&mut self, form: Form, at: &Location, arguments: &Group) -> Parsed<Piece> {
        let word = form.word();
        if !self.site.allows(form) {
            let message = format!("`{word}!` cannot stand in {}", self.site.description());
            return Err(self.parser.error(at, &message).help(where_allowed(form)).into());
        }
        if self.nesting.in_closure && matches!(form, Form::Goto | Form::Pass) {
            let message = format!("`{word}!` cannot leave a closure or an async block");
            let help = "give the answer back as a value, and act on it in the handler's own block";
            return Err(self.parser.error(at, &message).help(help).into());
        }
        let (cursor, span) = (&mut Cursor::inside(arguments), at.first);
        let piece = match form {
            Form::Goto => return self.goto(cursor, span),
            Form::Raise => return self.raise(cursor, at),
            Form::IsIn => {
                let written = parse_state_name(cursor, self.parser)?;
                self.parser.mention(&written, true);
                let (name, span) = (written.text.clone(), written.at.first);
                self.uses.is_in.push(IsIn { written, name: name.clone(), must_be_tag: false });
                Piece::IsIn { name, span }
            }
            Form::Pass => {
                self.uses.can_pass = true;
                Piece::Pass(span)
            }
            Form::Elapsed => {
                self.uses.uses_elapsed = true;
                Piece::Elapsed(span)
            }
        };
        cursor.expect_end(&format!("the end of `{word}!`"), self.parser)?;
        Ok(piece)
    }

    fn goto(&mut self, cursor: &mut Cursor, span: Span) -> Parsed<Piece> {
        let goal = parse_goal(cursor, read_handler_argument, self.parser)?;
        cursor.expect_end("the end of `goto!`", self.parser)?;
        for place in &goal.places {
            for argument in &place.arguments {
                self.uses.include(argument);
            }
        }
        self.goals.push(goal);
        Ok(Piece::Goto { goal: self.goals.len() - 1, span })
    }

    fn raise(&mut self, cursor: &Cursor, at: &Location) -> Parsed<Piece> {
        let tokens = cursor.rest();
        if tokens.is_empty() {
            return Err(cursor.expected("an event to raise", self.parser).into());
        }
        let event = &tokens[..tokens.len() - usize::from(follows_op(tokens, tokens.len(), ","))];
        if event.is_empty() || split_arguments(tokens).len() > 1 {
            let error = self.parser.error(at, "`raise!` takes one event");
            return Err(error.help("write a `raise!` for each").into());
        }
        refuse_non_expression(tokens, self.parser)?;
        if self.uses.first_raise.is_none() {
            self.uses.first_raise = Some(at.clone());
        }
        let is_unfinished = refuse_last_operator(event, self.parser);
        let mut event = self.pieces(event, Delimiter::None);
        if is_unfinished {
            (event, self.uses.is_faulty) = (vec![Piece::Unfinished(event)], true);
        }
        Ok(Piece::Raise { event, span: at.first })
    }
}

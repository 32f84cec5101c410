//! The calls that a file's method names stand for.

use jsonc_parser::ast::Value;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};

use super::names::Role;
use super::object::Entry;
use super::reader::Reader;
use crate::diagnostics::Reported;
use crate::syntax::code::{Site, scan};
use crate::syntax::facts::{Code, Name};
use crate::syntax::parser::Parsed;
use crate::syntax::tree::{Condition, Expression};
use crate::syntax::user_code::Piece;
use crate::tokens::ident_at;
use crate::tokens::{list, text_of};

struct Call {
    /// As it would be written in a chart.
    written: TokenStream,
    /// The same, made by its [tracer](Reader::tracer).
    traceable: TokenStream,
}

impl Reader<'_, '_> {
    /// The facts come from the code as it would be `written` in a chart. What is `emitted` means the
    /// same, but brings the file's positions into rustc's errors.
    pub fn code(&mut self, offset: usize, written: TokenStream, emitted: TokenStream) -> Code {
        let (at, known) = (self.at(offset), self.parser.settings.escapes.len());
        let (code, _) = scan(&list(written), Site::Action("this chart file"), self.parser);
        for escape in &mut self.parser.settings.escapes[known..] {
            escape.at = at.clone();
        }
        self.parser.user_code.code[code.id] = emitted.into_iter().map(Piece::Token).collect();
        Code { at, ..code }
    }

    /// `{ cx.first(argument); cx.second(argument); }`, for a method or a list of them.
    pub fn block(&mut self, methods: Entry<'_>, argument: Option<&Ident>) -> Parsed<Code> {
        let calls: Vec<_> =
            methods.items().into_iter().map(|it| self.action(it, argument)).collect();
        let ((written, traceable), span) = (both_forms(calls)?, self.hidden_span());
        let emitted = quote_spanned!(span=> { #(#traceable;)* });
        Ok(self.code(methods.offset(), quote_spanned!(span=> { #(#written;)* }), emitted))
    }

    /// `cx.first() && !cx.second()`, and its text.
    pub fn condition(
        &mut self,
        first: Entry<'_>,
        second: Option<Entry<'_>>,
    ) -> Parsed<(Condition, String)> {
        let calls = [first].into_iter().chain(second).map(|method| self.test(method)).collect();
        let ((written, traceable), span) = (both_forms(calls)?, self.hidden_span());
        let written = quote_spanned!(span=> #(#written)&&*);
        let text = text_of(&list(written.clone()));
        let code = self.code(first.offset(), written, quote_spanned!(span=> #({ #traceable })&&*));
        Ok((Condition { keyword: span.into(), code, bindings: Vec::new() }, text))
    }

    /// `cx.method()`, as a duration or a roll.
    pub fn value_of_method(&mut self, entry: Entry<'_>) -> Parsed<Expression> {
        let method = self.name(entry, Role::Method)?;
        let call = self.invocation(&method, entry, None)?;
        Ok(self.expression(&method, entry, call.clone(), &call))
    }

    /// Converts inside the tracer, so that rustc names it if the method gives no number.
    pub fn score_of_method(&mut self, entry: Entry<'_>) -> Parsed<Expression> {
        let method = self.name(entry, Role::Method)?;
        let call = self.invocation(&method, entry, None)?;
        let converted = quote_spanned!(self.hidden_span()=> __hsm::Score::value(#call));
        Ok(self.expression(&method, entry, call, &converted))
    }

    /// The name for a macro that writes what only rustc can check. rustc names that macro in any
    /// error about its output, and has no other way to point into the file.
    pub fn tracer(&self, name: &Name, entry: Entry<'_>) -> Ident {
        let (line, column) = self.source.position(entry.offset());
        Ident::new(&format!("{name}_at_line_{line}_column_{column}"), self.hidden_span())
    }

    fn expression(
        &mut self,
        method: &Name,
        entry: Entry<'_>,
        written: TokenStream,
        emitted: &TokenStream,
    ) -> Expression {
        let (text, traced) = (text_of(&list(written.clone())), self.traced(method, entry, emitted));
        let emitted = quote_spanned!(self.hidden_span()=> { #traced });
        Expression { code: self.code(entry.offset(), written, emitted), text, is_constant: false }
    }

    fn action(&mut self, entry: Entry<'_>, argument: Option<&Ident>) -> Parsed<Call> {
        let Value::StringLit(text) = entry.value else {
            let help = r#"write it like "shout", or ["draw_sword", "shout"]"#;
            return Err(self.wrong_kind(entry, "the name of a method, or a list of names", help));
        };
        let (method, written) = self.call_with_ending(&text.value, entry, argument)?;
        Ok(Call { traceable: self.traced(&method, entry, &written), written })
    }

    fn test(&mut self, entry: Entry<'_>) -> Parsed<Call> {
        let text = self.text(entry)?.trim();
        let negated = text.strip_prefix('!');
        if entry.key == "resume" && text.ends_with('?') {
            let help = "remove the `?`; only actions and a transition's conditions can fail";
            return Err(self.fault(entry.offset(), r#""resume" cannot fail"#.to_owned(), help));
        }
        let (method, mut written) = self.call_with_ending(negated.unwrap_or(text), entry, None)?;
        if negated.is_some() {
            written = quote_spanned!(self.hidden_span()=> !#written);
        }
        Ok(Call { traceable: self.traced(&method, entry, &written), written })
    }

    /// `method`, `method?`, `method.await` or `method.await?`.
    fn call_with_ending(
        &mut self,
        text: &str,
        entry: Entry<'_>,
        argument: Option<&Ident>,
    ) -> Parsed<(Name, TokenStream)> {
        let (text, span) = (text.trim(), self.hidden_span());
        let tried = text.strip_suffix('?');
        let awaited = tried.unwrap_or(text).strip_suffix(".await");
        let method = self.name_in(awaited.or(tried).unwrap_or(text), entry, Role::Method)?;
        let mut call = self.invocation(&method, entry, argument)?;
        call.extend(awaited.map(|_| quote_spanned!(span=> .await)));
        call.extend(tried.map(|_| quote_spanned!(span=> ?)));
        Ok((method, call))
    }

    fn traced(&self, method: &Name, entry: Entry<'_>, code: &TokenStream) -> TokenStream {
        let tracer = self.tracer(method, entry);
        quote_spanned!(self.hidden_span()=> macro_rules! #tracer { () => { #code }; } #tracer!())
    }

    fn invocation(
        &mut self,
        method: &Name,
        entry: Entry<'_>,
        argument: Option<&Ident>,
    ) -> Parsed<TokenStream> {
        let Some(context) = &self.settings.context else {
            if std::mem::replace(&mut self.context_reported, true) {
                return Err(Reported);
            }
            let (lack, help) = match self.parser.part {
                Some(_) => {
                    ("this part does not name it", "in Rust, add `context cx;` to the part's body")
                }
                None => (
                    "this machine has none",
                    "in Rust, add `context cx: YourType;` to the machine's body",
                ),
            };
            let message = format!("`{method}` must be a method of the context, and {lack}");
            return Err(self.fault(entry.offset(), message, help));
        };
        // Only the span of the context's own name has the hygiene to name it.
        let context = ident_at(&context.text, context.at.first.located_at(self.source.span));
        let name = ident_at(&method.text, self.source.span);
        let (span, argument) = (self.hidden_span(), argument.to_token_stream());
        Ok(quote_spanned!(span=> #context.#name(#argument)))
    }
}

/// The calls as written, and as traceable.
fn both_forms(calls: Vec<Parsed<Call>>) -> Parsed<(Vec<TokenStream>, Vec<TokenStream>)> {
    calls.into_iter().map(|call| call.map(|call| (call.written, call.traceable))).collect()
}

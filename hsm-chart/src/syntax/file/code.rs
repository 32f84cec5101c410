//! The calls that a file's method names stand for.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};

use super::names::Role;
use super::object::Entry;
use super::reader::Reader;
use crate::diagnostics::Reported;
use crate::syntax::code::{Site, scan};
use crate::syntax::facts::{Code, Name};
use crate::syntax::parser::Parsed;
use crate::syntax::tree::Condition;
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
        let (code, _) = scan(&list(written), Site::Other("a chart file"), self.parser);
        self.parser.user_code.code[code.id] = emitted.into_iter().map(Piece::Token).collect();
        Code { at: self.at(offset), ..code }
    }

    /// `{ cx.method(argument); }`
    pub fn block(&mut self, method: Entry<'_>, argument: Option<&Ident>) -> Parsed<Code> {
        let (Call { written, traceable }, span) =
            (self.call(method, argument)?, self.hidden_span());
        let emitted = quote_spanned!(span=> { #traceable; });
        Ok(self.code(method.offset(), quote_spanned!(span=> { #written; }), emitted))
    }

    /// `cx.first() && cx.second()`, and its text.
    pub fn condition(
        &mut self,
        first: Entry<'_>,
        second: Option<Entry<'_>>,
    ) -> Parsed<(Condition, String)> {
        let calls: Vec<_> =
            [first].into_iter().chain(second).map(|method| self.call(method, None)).collect();
        let calls = calls.into_iter().collect::<Parsed<Vec<_>>>()?;
        let span = self.hidden_span();
        let (written, traceable): (Vec<_>, Vec<_>) =
            calls.into_iter().map(|call| (call.written, call.traceable)).unzip();
        let written = quote_spanned!(span=> #(#written)&&*);
        let text = text_of(&list(written.clone()));
        let code = self.code(first.offset(), written, quote_spanned!(span=> #({ #traceable })&&*));
        Ok((Condition { keyword: span.into(), code, bindings: Vec::new() }, text))
    }

    /// The name for a macro that writes what only rustc can check. rustc names that macro in any
    /// error about its output, and has no other way to point into the file.
    pub fn tracer(&self, name: &Name, entry: Entry<'_>) -> Ident {
        let (line, column) = self.source.position(entry.offset());
        Ident::new(&format!("{name}_at_line_{line}_column_{column}"), self.hidden_span())
    }

    fn call(&mut self, entry: Entry<'_>, argument: Option<&Ident>) -> Parsed<Call> {
        let method = self.name(entry, Role::Method)?;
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
        let written = quote_spanned!(span=> #context.#name(#argument));
        let tracer = self.tracer(&method, entry);
        let traceable =
            quote_spanned!(span=> macro_rules! #tracer { () => { #written }; } #tracer!());
        Ok(Call { written, traceable })
    }
}

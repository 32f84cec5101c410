//! A description becomes a doc comment.

use proc_macro2::Literal;
use quote::quote_spanned;

use super::object::Entry;
use super::reader::Reader;
use crate::ids::AttrsId;
use crate::syntax::facts::Attrs;
use crate::syntax::parser::Parsed;
use crate::syntax::user_code::{Attr, AttrsCode};
use crate::tokens::list;

impl Reader<'_, '_> {
    pub fn describe(&mut self, entry: Entry<'_>, attrs: &mut Attrs) -> Parsed<()> {
        let mut markdown = as_markdown(self.text(entry)?);
        if markdown.is_empty() {
            return Ok(());
        }
        let (span, table) = (self.hidden_span(), &mut self.parser.user_code.attrs);
        if attrs.id == AttrsId::default() {
            attrs.id = AttrsId(table.len());
            table.push(AttrsCode::default());
        }
        let (name, forwarded) = ("doc".to_owned(), &mut table[attrs.id].forwarded);
        if forwarded.iter().any(|attr| attr.name == name) {
            markdown.insert_str(0, "\n\n");
        }
        let text = Literal::string(&markdown);
        let tokens = list(quote_spanned!(span=> doc = #text));
        forwarded.push(Attr { name, tokens, only_if: Vec::new(), at: span.into() });
        Ok(())
    }
}

/// Markdown that shows the text as it is. It has no link that could break, no HTML, and no fence or
/// indentation, which would make a doctest and so run code from the file.
fn as_markdown(text: &str) -> String {
    let mut markdown = String::new();
    for line in text.trim().lines() {
        let line = line.replace(char::is_control, " ");
        for letter in line.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
            if r"\`~*_[]<>#|&:=-+".contains(letter) {
                markdown.push('\\');
            }
            markdown.push(letter);
        }
        markdown.push('\n');
    }
    markdown.pop();
    markdown
}

#[cfg(test)]
mod tests {
    use super::as_markdown;
    use crate::Verdict;
    use crate::tokens::text_of;

    #[test]
    fn a_description_documents_its_state_or_the_one_that_includes_it() {
        let samples = "../tests/chart_files/samples";
        for (file, state, docs) in [
            ("saved/utf16.json", "待机", r#"doc = "Waits 😴""#),
            ("every_key.json", "Guard", r#"doc = "Mine.", doc = "\n\nNot a doctest"#),
        ] {
            let chart = format!(
                r#"#[doc = "Mine."] machine Guard {{ context cx: B; event E; include "{samples}/{file}"; }}"#
            );
            let reading = crate::read(chart.parse().unwrap(), &[]);
            let Verdict::Valid(chart) = &reading.verdict else { panic!("{file} is faulty") };
            let attrs = &reading.user_code.attrs[chart[chart.find(state).unwrap()].attrs.id];
            let found: Vec<_> = attrs.forwarded.iter().map(|attr| text_of(&attr.tokens)).collect();
            assert!(found.join(", ").starts_with(docs), "{file}: {found:?}");
        }
    }

    #[test]
    fn nothing_becomes_a_doctest_or_a_link() {
        for (text, markdown) in [
            ("Walks, then rests.", "Walks, then rests."),
            ("```\npanic!()\n```", "\\`\\`\\`\npanic!()\n\\`\\`\\`"),
            ("~~~\r\nx", "\\~\\~\\~\nx"),
            ("a\n\n    b\n\n\tc\r\r    d", "a\n\nb\n\nc d"),
            ("1.   \0   code", "1. code"),
            ("[Idle] <b> http://a", r"\[Idle\] \<b\> http\://a"),
        ] {
            assert_eq!(as_markdown(text), markdown);
        }
    }
}

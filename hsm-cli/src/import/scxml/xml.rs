//! From text to an XML tree, at a bounded cost. The parser reads no other file.

use std::collections::HashSet;

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::import::note::{Lines, Note, Span, quote, visible};

/// The parser searches lists of entities, of an element's attributes and of namespaces.
const MAX_LISTED: usize = 256;
/// How many references the parser follows inside one entity.
const MAX_NESTED_REFERENCES: usize = 256;
const MAX_EXPANDED_MEBIBYTES: usize = 4;
const MAX_DEPTH: usize = 128;

pub fn parse(text: &str) -> Result<Document<'_>, Note> {
    screen_entities(text)?;
    screen_tags(text)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|error| explain(text, &error))?;
    match document.descendants().find(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        Some(node) => {
            Err(Note::new(place(node), format!("this nests more than {MAX_DEPTH} levels deep")))
        }
        None => Ok(document),
    }
}

/// The `<` and the name.
pub fn place(node: Node) -> Span {
    let is_end = |letter: char| letter.is_whitespace() || matches!(letter, '>' | '/');
    let start = node.range().start;
    (start..start + written(node).find(is_end).unwrap_or(0)).into()
}

pub fn written<'t>(node: Node<'_, 't>) -> &'t str {
    node.document().input_text().get(node.range()).unwrap_or_default()
}

/// The parser bounds what one reference expands to, but not how many there are.
fn screen_entities(text: &str) -> Result<(), Note> {
    let (mut longest, mut are_nested, mut last) = (0, false, Span::default());
    for (count, (start, keyword)) in text.match_indices("<!ENTITY").enumerate() {
        last = (start..start + keyword.len()).into();
        if count == MAX_LISTED {
            return Err(Note::new(last, format!("a file has at most {MAX_LISTED} entities")));
        }
        let Some(opening) = text[start..].find(['"', '\'']) else { break };
        let (quote, rest) = text[start + opening..].split_at(1);
        let value = rest.split(quote).next().unwrap_or_default();
        longest = longest.max(value.len());
        are_nested |= references(value) > 0;
    }
    let each = if are_nested { longest * MAX_NESTED_REFERENCES } else { longest };
    if each.saturating_mul(references(text)) > MAX_EXPANDED_MEBIBYTES << 20 {
        let message = format!("the entities may expand to more than {MAX_EXPANDED_MEBIBYTES} MiB");
        return Err(Note::new(last, message));
    }
    Ok(())
}

/// Counts those to entities that a file declares.
fn references(text: &str) -> usize {
    const BUILT_IN: &[&str] = &["#", "amp;", "apos;", "gt;", "lt;", "quot;"];
    let is_declared = |rest: &&str| !BUILT_IN.iter().any(|name| rest.starts_with(name));
    text.split('&').skip(1).filter(is_declared).count()
}

/// No `<` can stand inside a tag, so each is found without parsing.
fn screen_tags(text: &str) -> Result<(), Note> {
    let mut prefixes = HashSet::new();
    for (start, _) in text.match_indices('<') {
        let mut rest = text[start + 1..].split('<').next().unwrap_or_default();
        let mut attributes = 0;
        while let Some(end) = rest.find(['"', '\'', '>']).filter(|_| !rest.starts_with(['!', '?']))
        {
            let (before, mark) = (&rest[..end], &rest[end..=end]);
            let after = rest[end + 1..].split_once(mark).filter(|_| mark != ">");
            let Some((_, after)) = after else { break };
            prefixes.extend(before.split_once("xmlns:").map(|(_, prefix)| prefix));
            (rest, attributes) = (after, attributes + 1);
        }
        if attributes.max(prefixes.len()) > MAX_LISTED {
            let message = format!("there are more than {MAX_LISTED} attributes or namespaces here");
            return Err(Note::new(Span::point(start), message));
        }
    }
    Ok(())
}

fn explain(text: &str, error: &Error) -> Note {
    let position = error.pos();
    let line = Lines::new(text).start(position.row as usize);
    let column = text[line..].char_indices().nth((position.col as usize).saturating_sub(1));
    let at = Span::point(column.map_or(text.len(), |(offset, _)| line + offset));
    let message = match error {
        Error::UnknownEntityReference(name, _) => {
            format!("the entity {} has no text in this file, and no other is read", quote(name))
        }
        _ => {
            let cause = error.to_string().replace(&format!(" at {position}"), "");
            format!("this is not XML: {}", visible(&cause))
        }
    };
    Note::new(at, message)
}

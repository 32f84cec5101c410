//! Pieces of messages about a file's text.

/// Text from the file, short and visible enough for a message.
pub fn shown(text: &str) -> String {
    const MAX_LETTERS: usize = 60;
    let start: String = text.chars().take(MAX_LETTERS).collect();
    format!("{:?}", if start.len() < text.len() { start + "…" } else { start })
}

/// For the wide twins of ASCII that input methods for Chinese and Japanese type.
pub fn full_width_help(letter: char) -> Option<String> {
    let (narrow, _) = ('!'..='~').zip('！'..='～').find(|&(_, wide)| wide == letter)?;
    Some(format!("this is a full-width character; type `{narrow}`"))
}

pub fn quoted(words: &[&str]) -> String {
    format!("\"{}\"", words.join("\", \""))
}

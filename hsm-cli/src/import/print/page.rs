//! Lines of output. All of the user's text passes through here, and stays text.

use crate::import::model::StateId;
use crate::import::note::{is_hidden, visible};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

#[derive(Default)]
pub struct Page {
    pub text: String,
    /// What each line was printed for.
    pub owners: Vec<Owner>,
    pub owner: Owner,
    pub depth: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Owner {
    pub state: StateId,
    /// The index of one of its transitions.
    pub transition: Option<usize>,
}

impl Page {
    pub fn line(&mut self, line: &str) {
        self.text += &INDENT.repeat(self.depth);
        self.text += line.trim_end();
        self.text.push('\n');
        self.owners.push(self.owner);
    }

    /// There is none after another, nor after an opening brace.
    pub fn blank(&mut self) {
        if !self.text.ends_with("\n\n") && !self.text.ends_with("{\n") {
            self.text.push('\n');
            self.owners.push(self.owner);
        }
    }

    pub fn open(&mut self, head: &str) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    /// Whether a line of that length has room.
    pub fn fits(&self, length: usize) -> bool {
        self.depth * INDENT.len() + length <= WIDTH
    }

    pub fn comment(&mut self, text: &str) {
        self.wrapped("//", &visible(text));
    }

    /// A doc comment. Paragraphs that are blank are left out.
    pub fn docs(&mut self, paragraphs: &[Paragraph]) {
        let paragraphs = paragraphs.iter().filter(|it| !it.text().trim().is_empty());
        for (index, paragraph) in paragraphs.enumerate() {
            if index > 0 {
                self.line("///");
            }
            match *paragraph {
                Paragraph::Own(text) => self.wrapped("///", text),
                Paragraph::Prose(text) if is_plain_prose(text) => self.wrapped("///", text),
                Paragraph::Code(text) if is_short_code(text) => self.line(&format!("/// `{text}`")),
                Paragraph::Prose(text) | Paragraph::Code(text) => self.fenced(text),
            }
        }
    }

    /// A doc comment is broken only before a letter, since much else means something there to Markdown.
    fn wrapped(&mut self, mark: &str, text: &str) {
        let mut line = mark.to_owned();
        for word in text.split_whitespace() {
            let may_break = line != mark && (mark == "//" || word.starts_with(char::is_alphabetic));
            if may_break && !self.fits(line.len() + 1 + word.len()) {
                self.line(&std::mem::replace(&mut line, mark.to_owned()));
            }
            line.push(' ');
            line += word;
        }
        self.line(&line);
    }

    /// The fence is longer than any run of backticks in the text, so none can close it.
    fn fenced(&mut self, text: &str) {
        let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', INDENT);
        let lines: Vec<_> = text.trim_end().lines().skip_while(|it| it.trim().is_empty()).collect();
        let margin = |line: &&str| line.find(|letter| letter != ' ');
        let margin = lines.iter().filter_map(margin).min().unwrap_or(0);
        self.line(&format!("/// {fence}text"));
        for line in lines {
            self.line(&format!("/// {}", visible(line.get(margin..).unwrap_or_default())));
        }
        self.line(&format!("/// {fence}"));
    }
}

#[derive(Clone, Copy)]
pub enum Paragraph<'t> {
    /// Markdown that the importer wrote.
    Own(&'t str),
    Prose(&'t str),
    Code(&'t str),
}

impl Paragraph<'_> {
    fn text(&self) -> &str {
        let (Self::Own(text) | Self::Prose(text) | Self::Code(text)) = self;
        text
    }
}

/// Whether Markdown would show it as it is.
fn is_plain_prose(text: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || " .,:;!?'\"()-/%+=’".contains(letter);
    text.starts_with(char::is_alphabetic) && text.chars().all(is_plain) && !text.contains("://")
}

fn is_short_code(text: &str) -> bool {
    text.len() < WIDTH && text.trim() == text && !text.contains(|it| it == '`' || is_hidden(it))
}

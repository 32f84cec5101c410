use std::io::{self, BufRead};

use hsm::{HandleAll, hsm};

#[derive(Debug, Default, PartialEq)]
pub struct Counts {
    pub words: u64,
    pub numbers: u64,
    pub strings: u64,
    pub comments: u64,
}

hsm! {
    /// Counts the tokens of a language like C or Rust. It knows no raw strings or nested comments.
    pub machine Lexer {
        context counts: Counts;
        event u8;
        initial Code;

        state Code {
            initial Between;
            // A byte that its token has no line for comes here, and starts the next.
            on b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..=0xff => Word;
            on b'0'..=b'9' => Number;
            on b'"' => Text;
            on b'\'' => Apostrophe;
            on b'/' => Slash;
            on _ => Between;

            state Between;
            state Word {
                enter { counts.words += 1; }
                on b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..=0xff | b'0'..=b'9' => {}
            }
            state Number {
                enter { counts.numbers += 1; }
                on b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' | b'0'..=b'9' => {}
            }
            // The character '"' starts no string.
            state Apostrophe { on b'"' => Between; on b'\\' => {} }
            state Slash { on b'/' => Line; on b'*' => Block; }
        }
        state Text {
            initial Plain;
            enter { counts.strings += 1; }

            state Plain { on b'"' => Code; on b'\\' => Escape; }
            state Escape { on _ => Plain; }
        }
        state Comment {
            initial Line;
            enter { counts.comments += 1; }

            state Line { on b'\n' => Code; }
            state Block { on b'*' => Star; }
            state Star { on b'/' => Code; on b'*' => {} on _ => Block; }
        }
    }
}

/// Takes the source a buffer at a time. The machine keeps its place, so a token may span two.
pub fn count(mut source: impl BufRead) -> io::Result<(Counts, Lexer)> {
    let (mut counts, mut lexer) = (Counts::default(), Lexer::new());
    loop {
        let bytes = source.fill_buf()?;
        if bytes.is_empty() {
            return Ok((counts, lexer));
        }
        let taken = lexer.handle_all(&mut counts, bytes);
        source.consume(taken);
    }
}

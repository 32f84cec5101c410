use hsm::hsm;
use world::{Tally, entered};

hsm! {
    /// The lexer with one action: it notes each word outside strings and comments.
    pub machine WordLexer {
        context cx: Tally;
        event u8;
        initial Code;

        state Code {
            initial Space;
            on b' ' | b'\n' => Space;
            on b'a'..=b'z' | b'_' => Word;
            on b'0'..=b'9' => Integer;
            on b'"' => Text;
            on b'/' => Slash;
            on _ => Symbol;

            state Space;
            state Symbol;
            state Word {
                enter { entered!(cx, Word); }
                on b'a'..=b'z' | b'0'..=b'9' | b'_' => {}
            }
            state Integer { on b'.' => Fraction; }
            state Fraction { on b'0'..=b'9' => Fraction; }
            state Slash { on b'/' => Comment; }
        }
        state Text {
            initial Plain;

            state Plain { on b'"' => Code; on b'\\' => Escape; }
            state Escape { on _ => Plain; }
        }
        state Comment { on b'\n' => Code; }
    }
}

crate::machine!(WordLexer, Tally);
crate::handle!(WordLexer, u8, inlined);

hsm! {
    /// The lexer with an action at the start of every token, which notes its kind.
    pub machine TokenLexer {
        context cx: Tally;
        event u8;
        initial Code;

        state Code {
            initial Space;
            on b' ' | b'\n' => Space;
            on b'a'..=b'z' | b'_' => Word;
            on b'0'..=b'9' => Integer;
            on b'"' => Text;
            on b'/' => Slash;
            on _ => Symbol;

            state Space;
            state Symbol { enter { entered!(cx, Symbol); } }
            state Word {
                enter { entered!(cx, Word); }
                on b'a'..=b'z' | b'0'..=b'9' | b'_' => {}
            }
            state Integer {
                enter { entered!(cx, Integer); }
                on b'0'..=b'9' => {}
                on b'.' => Fraction;
            }
            state Fraction { on b'0'..=b'9' => {} }
            state Slash {
                enter { entered!(cx, Slash); }
                on b'/' => Comment;
            }
        }
        state Text {
            initial Plain;
            enter { entered!(cx, Text); }

            state Plain { on b'"' => Code; on b'\\' => Escape; }
            state Escape { on _ => Plain; }
        }
        state Comment { on b'\n' => Code; }
    }
}

crate::machine!(TokenLexer, Tally);
crate::handle!(TokenLexer, u8, inlined);

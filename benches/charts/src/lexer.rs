use hsm::hsm;

hsm! {
    /// Knows what kind of token the last byte belongs to.
    pub machine Lexer {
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
            state Word { on b'0'..=b'9' => Word; }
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

crate::bare!(Lexer, u8);

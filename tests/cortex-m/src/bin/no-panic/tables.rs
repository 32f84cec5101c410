//! Charts whose `handle` or `handle_all` indexes a table, where a check of bounds could be left.

use hsm::HandleAll;

hsm::hsm! {
    machine Words {
        context count: u8;
        event u8;
        initial Space;
        state Space { on b'a'..=b'z' => Word; }
        state Word { enter { *count = count.wrapping_add(1); } on b' ' => Space; on 0 => End; }
        final End;
    }
}

hsm::hsm! {
    machine Lexer {
        event u8;
        initial Space;
        state Space { on b'a'..=b'z' => Word; on b'"' => Quoted; }
        state Word { on b' ' => Space; }
        state Quoted { on b'"' => Space; }
    }
}

/// Has more cells than a `match` lists.
macro_rules! wide {
    ($($state:ident $byte:tt)*) => {
        hsm::hsm! {
            machine Wide {
                context last: u8;
                event u8;
                initial A0;
                $(on $byte => $state; state $state { enter { *last = $byte; } })*
            }
        }
    };
}

wide! {
    A0 0 A1 1 A2 2 A3 3 A4 4 A5 5 A6 6 A7 7 B0 8 B1 9 B2 10 B3 11 B4 12 B5 13 B6 14 B7 15
    C0 16 C1 17 C2 18 C3 19 C4 20 C5 21 C6 22 C7 23 D0 24 D1 25 D2 26 D3 27 D4 28 D5 29 D6 30 D7 31
}

images::keep! {
    fn(&mut Lexer, &u8) -> hsm::Outcome = Lexer::handle;
    fn(&mut Wide, &mut u8, &u8) -> hsm::Outcome = Wide::handle;
    fn(&mut Lexer, &mut (), &[u8]) -> usize = Lexer::handle_all;
    fn(&mut Words, &mut u8, &[u8]) -> usize = Words::handle_all;
    fn(&mut Wide, &mut u8, &[u8]) -> usize = Wide::handle_all;
}

//! The lexer as a state machine, a byte at a time: by a `match`, a table and shifts.

use std::marker::PhantomData;

use world::{Context, Handle, Machine, NoCode, Tally, entered};

use super::shifts;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Space,
    Symbol,
    Word,
    Integer,
    Fraction,
    Slash,
    Plain,
    Escape,
    Comment,
}

use Leaf::*;

const LEAVES: [Leaf; 9] = [Space, Symbol, Word, Integer, Fraction, Slash, Plain, Escape, Comment];

/// `NOTED` has a bit for each leaf whose tokens it notes.
pub struct Lexer<Cx, const NOTED: u16>(Leaf, PhantomData<Cx>);

pub type BareLexer = Lexer<NoCode, 0>;
pub type WordLexer = Lexer<Tally, { 1 << Word as u16 }>;
pub type TokenLexer = Lexer<Tally, { u16::MAX }>;

/// The next leaf, and whether the byte starts a token.
#[inline(always)]
const fn step(leaf: Leaf, byte: u8) -> (Leaf, bool) {
    match (leaf, byte) {
        (Plain, b'"') | (Comment, b'\n') => (Space, false),
        (Plain, b'\\') => (Escape, false),
        (Plain | Escape, _) => (Plain, false),
        (Comment, _) | (Slash, b'/') => (Comment, false),
        (Word, b'a'..=b'z' | b'0'..=b'9' | b'_') => (Word, false),
        (Integer, b'0'..=b'9') => (Integer, false),
        (Integer, b'.') | (Fraction, b'0'..=b'9') => (Fraction, false),
        (_, b'a'..=b'z' | b'_') => (Word, true),
        (_, b' ' | b'\n') => (Space, false),
        (_, b'0'..=b'9') => (Integer, true),
        (_, b'"') => (Plain, true),
        (_, b'/') => (Slash, true),
        _ => (Symbol, true),
    }
}

impl<Cx: Context, const NOTED: u16> Machine for Lexer<Cx, NOTED> {
    type Context = Cx;

    fn start(_: &mut Cx) -> Self {
        Self(Space, PhantomData)
    }

    fn checksum(&self, cx: &Cx) -> u64 {
        if NOTED == 0 { world::checksum_with_leaf(cx, self.0) } else { cx.checksum() }
    }
}

impl<Cx: Context, const NOTED: u16> Handle for Lexer<Cx, NOTED> {
    type Event = u8;

    #[inline(always)]
    fn handle(&mut self, cx: &mut Cx, byte: &u8) {
        self.take(Self::noted_step(self.0, *byte), cx);
    }
}

impl<Cx: Context, const NOTED: u16> Lexer<Cx, NOTED> {
    /// By byte first and with cells of one byte, so that only the load waits for the last step.
    const TABLE: &[([Leaf; LEAVES.len()], [bool; LEAVES.len()]); 256] = &{
        let (mut table, mut cell) = ([(LEAVES, [false; LEAVES.len()]); 256], 0);
        while cell < 256 * LEAVES.len() {
            let (byte, leaf) = (cell / LEAVES.len(), cell % LEAVES.len());
            let (next, is_noted) = &mut table[byte];
            (next[leaf], is_noted[leaf]) = Self::noted_step(LEAVES[leaf], byte as u8);
            cell += 1;
        }
        table
    };

    pub fn run_by_table(&mut self, cx: &mut Cx, bytes: &[u8]) {
        for &byte in bytes {
            let ((next, is_noted), leaf) = (&Self::TABLE[usize::from(byte)], self.0 as usize);
            self.take((next[leaf], is_noted[leaf]), cx);
        }
    }

    #[inline(always)]
    const fn noted_step(leaf: Leaf, byte: u8) -> (Leaf, bool) {
        let (next, starts) = step(leaf, byte);
        (next, starts && NOTED >> next as u16 & 1 == 1)
    }

    #[inline(always)]
    fn take(&mut self, (next, is_noted): (Leaf, bool), cx: &mut Cx) {
        self.0 = next;
        match next {
            _ if NOTED == 0 || !is_noted => {}
            _ if NOTED == 1 << Word as u16 => entered!(cx, Word),
            Word => entered!(cx, Word),
            Integer => entered!(cx, Integer),
            Plain => entered!(cx, Text),
            Slash => entered!(cx, Slash),
            _ => entered!(cx, Symbol),
        }
    }
}

impl BareLexer {
    pub fn run_by_shifts(&mut self, _: &mut NoCode, bytes: &[u8]) {
        static ROWS: [u64; 256] =
            shifts::rows!(256, 9, |byte, leaf| step(LEAVES[leaf], byte as u8).0 as usize);
        let mut state = shifts::State::new(self.0 as usize);
        for &byte in bytes {
            state.step(ROWS[usize::from(byte)]);
        }
        self.0 = LEAVES[state.number()];
    }
}

impl WordLexer {
    pub fn run_by_shifts(&mut self, cx: &mut Tally, bytes: &[u8]) {
        /// The tenth state is `Word`, just entered.
        const NEW_WORD: usize = LEAVES.len();
        const fn leaf(state: usize) -> Leaf {
            if state == NEW_WORD { Word } else { LEAVES[state] }
        }
        static ROWS: [u64; 256] = shifts::rows!(256, 10, |byte, state| {
            match step(leaf(state), byte as u8) {
                (Word, true) => NEW_WORD,
                (next, _) => next as usize,
            }
        });

        let mut state = shifts::State::new(self.0 as usize);
        for &byte in bytes {
            state.step(ROWS[usize::from(byte)]);
            if state.is(NEW_WORD) {
                entered!(cx, Word);
            }
        }
        self.0 = leaf(state.number());
    }
}

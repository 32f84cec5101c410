use world::MonsterEvent::{self, *};
use world::{Context, NoCode, Tally};

use super::Tree;
use crate::{boxed_machine, boxed_tree};

boxed_machine!(Monster, Tally, MonsterEvent, monster());
boxed_machine!(BareMonster, NoCode, MonsterEvent, monster());
boxed_machine!(Lexer, NoCode, u8, lexer());

fn monster<Cx: Context>() -> Tree<Cx, MonsterEvent> {
    boxed_tree! {
        initial Alive;
        Alive in Root, initial Idle { Hit => Light, Smashed => Heavy }
        Idle in Alive { Timeout => Patrol, Sees => Combat }
        Patrol in Alive, initial WalkPoint { Sees => Combat, Threat => Dodge }
        WalkPoint in Patrol { Arrived => WaitAtPoint }
        WaitAtPoint in Patrol { Timeout => WalkPoint }
        Combat in Alive, initial Approach { LostSight => Patrol, Threat => Dodge }
        Approach in Combat { Arrived => Attack, Sees => Attack }
        Attack in Combat, initial MeleeSwing { Timeout => Approach }
        MeleeSwing in Attack { Swung => MeleeCombo }
        MeleeCombo in Attack { Swung => MeleeSwing }
        Dodge in Combat { Timeout => Approach, Arrived => Attack }
        Stagger in Alive, initial Light { Killed => Dead, Sees => Combat }
        Light in Stagger { Timeout => Idle, Arrived => Approach }
        Heavy in Stagger { Timeout => Light }
        Dead in Root { Respawn => Alive, Timeout => Alive }
    }
}

fn lexer() -> Tree<NoCode, u8> {
    boxed_tree! {
        initial Code;
        Code in Root, initial Space {
            b' ' | b'\n' => Space,
            b'a'..=b'z' | b'_' => Word,
            b'0'..=b'9' => Integer,
            b'"' => Text,
            b'/' => Slash,
            _ => Symbol
        }
        Space in Code {}
        Symbol in Code {}
        Word in Code { b'0'..=b'9' => Word }
        Integer in Code { b'.' => Fraction }
        Fraction in Code { b'0'..=b'9' => Fraction }
        Slash in Code { b'/' => Comment }
        Text in Root, initial Plain {}
        Plain in Text { b'"' => Code, b'\\' => Escape }
        Escape in Text { _ => Plain }
        Comment in Root { b'\n' => Code }
    }
}

//! The text that the tests edit.

use crate::client::CURSOR;

pub const GAME: &str = "
pub struct World { pub hp: u32, pub delay: f32 }
impl World { pub fn is_near(&self) -> bool { true } }
pub enum Event { Sees, Hit { damage: u32 }, Heard(u8) }
pub enum Mood { Idle, Angry }

hsm::hsm! {
    #[derive(Clone, Debug)]
    pub machine Guard {
        context cx: World;
        event Event;
        initial Idle;
        on Heard(0) => within Guard;

        /// Stands about.
        state Idle {
            on Sees if cx.is_near() => Chase(cx.hp);
            after cx.delay => Fight at Swing;
            // more in Idle
        }
        state Chase(target: u32) {
            pub let steps: u32 = cx.hp;
            enter { *steps += *target; }
            when *steps > 9 && !is_in!(Idle) => Idle;
            on Hit { damage } => { if *damage > cx.hp { goto!(Idle) } }
            on Heard(1) => Chase(move target);
            // more in Chase
        }
        state Fight {
            tag Busy;
            initial Swing;
            exit { let _mood = match cx.hp { 0 => Mood::Idle, _ => Mood::Angry }; }
            state Swing { every 1.0 => best { 1 => Idle, 2 => Swing }; }
            state Aside = Wait;
            on Sees => push Aside;
        }
    }
}

hsm::hsm! {
    /// Bides its time.
    part Wait {
        context world;
        initial Early;
        on Sees => within Wait;
        /// Not yet.
        state Early { after 1.0 => Late; }
        state Late { after 1.0 => Early; }
    }
}

pub fn run(world: &mut World) -> bool {
    let mut guard = Guard::new();
    guard.update(world, 1.0);
    guard.is_in(guard::State::Idle) || guard.is_in(guard::State::AsideEarly) || guard.chase_steps().is_some()
}

pub fn in_a_function() {
    hsm::hsm! {
        machine Lamp<const N: u32> {
            time u32;
            initial Off;
            state Off { tag Dark; after N => On; }
            state On { when is_in!(Dark) => Off; }
        }
    }
}
";

/// The game with one piece replaced.
pub fn edited(old: &str, new: &str) -> String {
    assert_eq!(GAME.matches(old).count(), 1, "`{old}` must stand once");
    GAME.replace(old, new)
}

/// The game with the cursor where it is in this piece of it.
pub fn at(piece: &str) -> String {
    edited(&piece.replace(CURSOR, ""), piece)
}

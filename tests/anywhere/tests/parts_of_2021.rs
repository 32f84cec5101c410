//! Parts from another crate, which is of an older edition.

#![deny(warnings, clippy::pedantic)]

use hsm_anywhere_2021::units::Damage;

/// Not the parts' `crate::units`.
mod units {
    pub const WINDUP: u32 = 7;
}

mod enemies {
    use hsm_anywhere_2021::{moves, units};

    hsm::hsm! {
        #[derive(Clone, Debug, PartialEq)]
        pub machine Ogre {
            context cx: u32;
            time u32;
            initial Wait;
            state Wait { after crate::units::WINDUP => Slam; }
            state Slam = moves::Attack(units::Damage(40));
        }
    }
}

use enemies::{Ogre, ogre::State};

#[test]
fn crate_is_the_parts_own_in_its_text_and_the_machines_outside() {
    let (mut ogre, dealt) = (Ogre::new(), &mut 0);
    ogre.start(dealt);
    assert_eq!(ogre.next_timer(), Some(7));
    ogre.update(dealt, 7);
    assert_eq!((ogre.leaf(), ogre.next_timer()), (Some(State::SlamWindup), Some(30)));
}

#[test]
fn a_parts_public_data_has_accessors() {
    let (mut ogre, dealt) = (Ogre::new(), &mut 2);
    ogre.update(dealt, 37);
    assert_eq!(ogre.slam_damage(), Some(&Damage(40)));
    assert_eq!((ogre.slam_strike_total(), *dealt), (Some(&Damage(42)), 42));
}

#[test]
fn a_part_brings_its_chart_file() {
    let (mut ogre, dealt) = (Ogre::new(), &mut 0);
    ogre.update(dealt, 38);
    assert_eq!(ogre.leaf(), Some(State::SlamPausePant));
    ogre.update(dealt, 5);
    assert_eq!(ogre.leaf(), Some(State::SlamPauseRested));
}

//! Saves that were cut, or changed at random.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::boss::{self, Boss};
use crate::guard::{self, Guard};

trait Subject: Serialize + DeserializeOwned + PartialEq + Debug {
    fn scenes() -> [(&'static str, Self); 5];

    /// Each call checks that the machine is not between states.
    fn exercise(self);

    /// Saving checks that the machine is whole.
    fn assert_usable(self) {
        let again = postcard::from_bytes::<Self>(&postcard::to_allocvec(&self).unwrap());
        assert_eq!(again.as_ref(), Ok(&self));
        self.exercise();
    }
}

impl Subject for Guard {
    fn scenes() -> [(&'static str, Self); 5] {
        guard::scenes()
    }

    fn exercise(mut self) {
        for event in [guard::Event::Sees(1), guard::Event::Stunned] {
            self.update(&mut 0, 1.0);
            let _ = self.handle(&mut 0, &event);
        }
        self.stop(&mut 0);
    }
}

impl Subject for Boss {
    fn scenes() -> [(&'static str, Self); 5] {
        boss::scenes()
    }

    fn exercise(mut self) {
        use boss::boss::State::{self, Acting, Away, Down, Fight, Menu, Stun};
        let is_held = |state| self.is_in(state) || self.is_suspended(state);
        for &state in State::ALL.iter().filter(|&&state| self.is_suspended(state)) {
            assert!(!self.is_in(state), "{self:?}");
        }
        assert!(!(is_held(Fight) && is_held(Away)), "{self:?}");
        for (lower, upper) in [(Fight, Menu), (Away, Menu), (Acting, Stun), (Down, Stun)] {
            let is_covered = self.is_suspended(lower) && self.is_in(lower.parent().unwrap());
            assert!(!is_covered || is_held(upper), "{self:?}");
        }
        for event in [boss::Event::Pause, boss::Event::Hit, boss::Event::Flee, boss::Event::Flee] {
            let _ = self.handle(&mut false, &event);
            self.update(&mut false, 700);
        }
        self.stop(&mut false);
        assert!(State::ALL.iter().all(|&state| !self.is_suspended(state)));
    }
}

fn cut<M: Subject>() {
    for (_, machine) in M::scenes() {
        let (json, ron) =
            (serde_json::to_vec(&machine).unwrap(), ron::to_string(&machine).unwrap());
        let bytes = postcard::to_allocvec(&machine).unwrap();
        assert!((0..json.len()).all(|end| serde_json::from_slice::<M>(&json[..end]).is_err()));
        assert!((0..ron.len()).all(|end| ron::from_str::<M>(&ron[..end]).is_err()));
        assert!((0..bytes.len()).all(|end| postcard::from_bytes::<M>(&bytes[..end]).is_err()));
    }
}

#[test]
fn a_cut_save_is_refused() {
    cut::<Guard>();
    cut::<Boss>();
}

fn flip_bits<M: Subject>() {
    let (mut loaded, mut refused) = (0, 0);
    for (_, machine) in M::scenes() {
        let bytes = postcard::to_allocvec(&machine).unwrap();
        for bit in 0..bytes.len() * 8 {
            let mut bytes = bytes.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            match postcard::from_bytes::<M>(&bytes) {
                Ok(machine) => {
                    machine.assert_usable();
                    loaded += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(loaded > 0 && refused > 0);
}

#[test]
fn a_flipped_bit_gives_an_error_or_a_sound_machine() {
    flip_bits::<Guard>();
    flip_bits::<Boss>();
}

fn mix_saves<M: Subject>() {
    let saves = M::scenes().map(|(_, machine)| serde_json::to_value(machine).unwrap());
    let states: Vec<&Value> =
        saves.iter().flat_map(|save| save["states"].as_array().unwrap()).collect();
    let (mut rng, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let mut save = saves[rng.usize(..saves.len())].clone();
        let key = ["phase", "history", "deferred", "version"][rng.usize(..4)];
        save[key] = saves[rng.usize(..saves.len())][key].clone();
        let list = save["states"].as_array_mut().unwrap();
        for _ in 0..rng.u8(..3) {
            let other = states[rng.usize(..states.len())].clone();
            let name = |entry: &Value| entry.as_object().unwrap().keys().next().cloned();
            match (rng.u8(..3), list.iter().position(|own| name(own) == name(&other))) {
                (0, Some(namesake)) => list[namesake] = other,
                (1, _) if !list.is_empty() => _ = list.swap_remove(rng.usize(..list.len())),
                _ => list.insert(rng.usize(..=list.len()), other),
            }
        }
        if let Ok(machine) = serde_json::from_value::<M>(save) {
            machine.assert_usable();
            loaded += 1;
        }
    }
    assert!((100..2900).contains(&loaded));
}

#[test]
fn states_and_records_from_other_saves_give_an_error_or_a_sound_machine() {
    mix_saves::<Guard>();
    mix_saves::<Boss>();
}

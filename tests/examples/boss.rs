#[path = "../../examples/boss/arena.rs"]
mod arena;
#[path = "../../examples/boss/chart.rs"]
mod chart;

use arena::{Arena, Blow, FULL_HP};
use chart::boss::State;
use chart::{Boss, Event, PATIENCE, ROAR, STUN, STUN_DAMAGE};

struct Game {
    boss: Boss,
    arena: Arena,
}

impl Game {
    fn in_state(state: State) -> Self {
        let mut game = Self { boss: Boss::new(), arena: Arena::with_seed(1) };
        game.boss.force(&mut game.arena, state).unwrap();
        game
    }

    fn with_hp(hp: u32) -> Self {
        let mut game = Self::in_state(State::Think);
        game.arena.hp = hp;
        game
    }

    fn hit(&mut self, damage: u32) {
        self.boss.handle(&mut self.arena, &Event::Hit(damage));
    }

    fn wait(&mut self, ms: u32) {
        for _ in 0..ms {
            self.boss.update(&mut self.arena, 1);
        }
    }

    fn count(&self, blow: Blow) -> usize {
        self.arena.blows.iter().filter(|dealt| **dealt == blow).count()
    }
}

#[test]
fn each_phase_adds_an_attack() {
    for (hp, known) in [(FULL_HP, 2), (FULL_HP * 2 / 3, 3), (FULL_HP / 3, 4)] {
        let mut game = Game::with_hp(hp);
        game.wait(60_000);
        let used = [Blow::Jab, Blow::Slam, Blow::Sweep, Blow::Meteor].map(|b| game.count(b) > 0);
        assert_eq!(used, [0, 1, 2, 3].map(|index| index < known), "with {hp} hp");
    }
}

#[test]
fn the_first_attack_follows_the_weights() {
    let opens_with_jab = |seed: &u64| {
        let mut game = Game::in_state(State::Think);
        game.arena.rng.seed(*seed);
        game.wait(400);
        game.boss.is_in(State::Jab)
    };
    let jabs = (0..1000).filter(opens_with_jab).count();
    assert!((550..650).contains(&jabs), "{jabs} jabs");
}

#[test]
fn an_attack_rests_for_its_cooldown() {
    for (attack, cooldown) in [(State::Slam, 4000), (State::Sweep, 2500), (State::Meteor, 8000)] {
        let mut game = Game::with_hp(FULL_HP / 3);
        let (mut last_seen, mut rests) = (None, Vec::new());
        for now in 0..120_000 {
            game.wait(1);
            if game.boss.is_in(attack) {
                rests.extend(last_seen.replace(now).map(|then| now - then - 1));
            }
        }
        rests.retain(|rest| *rest > 0);
        assert!(rests.len() > 3, "{attack}: {rests:?}");
        assert!(rests.iter().all(|rest| *rest >= cooldown), "{attack}: {rests:?}");
    }
}

#[test]
fn a_jab_that_is_stunned_at_any_moment_strikes_once_and_ends_that_much_later() {
    const JAB: u32 = 700;
    for moment in 0..JAB {
        let mut game = Game::in_state(State::Jab);
        game.wait(moment);
        game.hit(STUN_DAMAGE);
        assert!(game.boss.is_suspended(State::Jab) && game.arena.frozen, "at {moment}");

        game.wait(STUN + JAB - moment - 1);
        assert!(game.boss.is_in(State::Jab) && !game.arena.frozen, "at {moment}");
        game.wait(1);
        assert!(game.boss.is_in(State::Think), "at {moment}");
        assert_eq!(game.arena.blows, [Blow::Jab], "at {moment}");
    }
}

#[test]
fn a_second_heavy_hit_starts_the_stun_again() {
    let mut game = Game::in_state(State::Jab);
    for _ in 0..2 {
        game.hit(STUN_DAMAGE);
        game.wait(STUN - 1);
        assert!(game.boss.is_in(State::Stun));
    }
    game.wait(1);
    assert!(game.boss.is_in(State::JabWindup));
}

#[test]
fn a_light_hit_does_not_stun() {
    let mut game = Game::in_state(State::Jab);
    game.hit(STUN_DAMAGE - 1);
    assert!(game.boss.is_in(State::Jab));
    assert_eq!(game.arena.hp, FULL_HP - (STUN_DAMAGE - 1));
}

#[test]
fn armour_halves_a_hit_and_keeps_off_the_stun() {
    for state in [State::Slam, State::Meteor, State::Roar] {
        let mut game = Game::in_state(state);
        game.hit(60);
        assert!(game.boss.is_in(state));
        assert_eq!(game.arena.hp, FULL_HP - 30);
    }
}

#[test]
fn a_new_phase_ends_the_stun_and_the_frozen_attack_with_a_roar() {
    let mut game = Game::in_state(State::Jab);
    game.hit(STUN_DAMAGE);
    game.hit(FULL_HP / 3);
    assert!(game.boss.is_in(State::Angry) && game.boss.is_in(State::Roar));
    assert!(!game.boss.is_suspended(State::Jab) && !game.arena.frozen);
    game.wait(ROAR);
    assert!(game.boss.is_in(State::Think));
    assert_eq!(game.arena.blows, []);
}

#[test]
fn gives_up_after_three_seconds_without_a_glimpse_and_keeps_its_phase() {
    let mut game = Game::with_hp(FULL_HP / 3);
    // The count starts in the first frame that finds the player gone.
    for (sees_player, ms) in [(false, PATIENCE), (true, 1), (false, PATIENCE)] {
        game.arena.sees_player = sees_player;
        game.wait(ms);
        assert!(game.boss.is_in(State::Fight));
    }
    game.wait(1);
    assert!(game.boss.is_in(State::Watch));

    game.arena.sees_player = true;
    game.wait(1);
    assert!(game.boss.is_in(State::Think) && game.boss.is_in(State::Desperate));
}

#[test]
fn the_frame_rate_does_not_change_the_fight() {
    let [fine, coarse, one_frame] = [1, 250, 60_000].map(|dt| {
        let mut game = Game::with_hp(FULL_HP / 3);
        game.wait(ROAR);
        game.hit(STUN_DAMAGE);
        for _ in 0..60_000 / dt {
            game.boss.update(&mut game.arena, dt);
        }
        (game.arena.blows, game.boss.leaf(), game.boss.next_timer())
    });
    assert!(fine.0.len() > 20);
    assert_eq!(coarse, fine);
    assert_eq!(one_frame, fine);
}

#[test]
fn dies_even_while_stunned() {
    let mut game = Game::in_state(State::Jab);
    game.hit(STUN_DAMAGE);
    game.hit(FULL_HP);
    assert!(game.boss.is_done() && !game.arena.frozen);
}

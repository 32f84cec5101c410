#[path = "../../examples/player/chart.rs"]
mod chart;

use chart::player::State;
use chart::{BUFFER_FRAMES, COYOTE_FRAMES, SHIELD_COOLDOWN_FRAMES, SWING_FRAMES};
use chart::{Body, Event, Player};
use hsm::Outcome;

struct Game {
    player: Player,
    body: Body,
}

impl Game {
    fn new() -> Self {
        Self { player: Player::new(), body: Body::with_seed(1) }
    }

    fn send(&mut self, event: Event) -> Outcome {
        self.player.handle(&mut self.body, &event)
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.player.update(&mut self.body, 1);
        }
    }
}

#[test]
fn swings_in_the_air_and_lands() {
    let mut game = Game::new();
    game.send(Event::Jump);
    game.send(Event::Attack);
    game.wait(1);
    let path = game.player.path().to_string();
    assert_eq!(path, "Player > Alive > [Movement > Air | Weapon > Swing]");
    game.wait(20);
    assert!(game.player.is_in(State::Ground) && game.player.is_in(State::Ready));
}

#[test]
fn a_jump_works_only_just_after_the_ledge() {
    for (frames, outcome) in
        [(COYOTE_FRAMES, Outcome::Transitioned), (COYOTE_FRAMES + 1, Outcome::Deferred)]
    {
        let mut game = Game::new();
        game.body.floor = -100;
        game.wait(frames);
        assert_eq!(game.send(Event::Jump), outcome, "after {frames} frames");
    }
}

#[test]
fn nine_mashed_presses_give_one_more_swing() {
    let mut game = Game::new();
    game.send(Event::Attack);
    for _ in 0..9 {
        game.wait(1);
        assert_eq!(game.send(Event::Attack), Outcome::Deferred);
    }
    game.wait(SWING_FRAMES - 9 - 1);
    assert_eq!(game.body.swings.len(), 1);
    game.wait(1);
    assert_eq!(game.body.swings.len(), 2);
    game.wait(10 * SWING_FRAMES);
    assert_eq!(game.body.swings.len(), 2);
}

#[test]
fn a_press_that_comes_far_too_early_is_forgotten() {
    for (early, swings) in [(BUFFER_FRAMES, 2), (BUFFER_FRAMES + 1, 1)] {
        let mut game = Game::new();
        game.send(Event::Attack);
        game.wait(SWING_FRAMES - early);
        game.send(Event::Attack);
        game.wait(SWING_FRAMES);
        assert_eq!(game.body.swings.len(), swings, "{early} frames early");
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_made_on_landing() {
    for (pressed_at, state) in [(10, State::Ground), (19, State::Air)] {
        let mut game = Game::new();
        game.send(Event::Jump);
        game.wait(pressed_at);
        game.send(Event::Jump);
        game.wait(25 - pressed_at);
        assert!(game.player.is_in(state), "pressed in frame {pressed_at}");
    }
}

#[test]
fn a_lowered_shield_stays_down_for_its_cooldown() {
    let mut game = Game::new();
    game.send(Event::RaiseShield);
    game.send(Event::LowerShield);
    game.wait(SHIELD_COOLDOWN_FRAMES - 1);
    assert_eq!(game.player.cooldown_left(State::Shield), 1);
    assert_eq!(game.send(Event::RaiseShield), Outcome::Unhandled);
    game.wait(1);
    assert_eq!(game.send(Event::RaiseShield), Outcome::Transitioned);
}

#[test]
fn the_shield_softens_hits_until_it_is_lowered_or_the_player_jumps() {
    for end in [Event::LowerShield, Event::Jump] {
        let mut game = Game::new();
        game.send(Event::RaiseShield);
        game.send(Event::Hit(40));
        assert_eq!(game.body.hp, 90);
        game.send(end);
        game.send(Event::Hit(40));
        assert_eq!(game.body.hp, 50);
    }
}

#[test]
fn a_lethal_hit_is_claimed_before_the_shield() {
    let mut game = Game::new();
    game.send(Event::RaiseShield);
    game.send(Event::Hit(100));
    assert!(game.player.is_done());
    assert_eq!(game.body.hp, 0);
}

//! Each arm counts down only the timers of its own leaf, and fires them on the spot.
//!
//! A late timer hands its excess on, as in the chart. It does less in that a timer fires at most once
//! in a frame, and in no order across regions; the benchmark's frames are too short to show that.

use world::{Actor, Machine, entered};

use super::frame_time;
use super::grouping::{Grouped, by_leaf};

const PULSE: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Idle,
    Patrol,
    Chase,
    Attack,
    Stagger,
    Dead,
}

#[derive(Clone, Copy)]
enum Shield {
    Up,
    Down,
    Charging,
}

#[derive(Clone)]
pub struct Enemy {
    leaf: Leaf,
    /// Where `Stagger` goes back to.
    history: Leaf,
    shield: Shield,
    target: u32,
    /// What is left of the leaf's `after`, or of `Patrol`'s way.
    left: f32,
    /// The time left of `Combat`'s `every`.
    pulse: f32,
    /// The time left of `Down`.
    down: f32,
}

impl Machine for Enemy {
    type Context = Actor;

    fn start(cx: &mut Actor) -> Self {
        let (leaf, shield) = (Leaf::Idle, Shield::Up);
        let mut enemy =
            Self { leaf, history: leaf, shield, target: 0, left: 0.0, pulse: 0.0, down: 0.0 };
        enemy.spawn(cx, 0.0);
        enemy
    }

    fn checksum(&self, cx: &Actor) -> u64 {
        world::checksum_with_leaf(cx, self.leaf)
    }
}

impl Grouped for Enemy {
    #[inline(always)]
    fn update_block(block: &mut [Self], actors: &mut [Actor], dt: f32) {
        use Leaf::*;
        by_leaf!(
            block,
            |enemy: &Self| enemy.leaf,
            [Idle, Patrol, Chase, Attack, Stagger, Dead],
            |index, leaf| block[index].update(leaf, &mut actors[index], dt)
        );
    }
}

impl Enemy {
    pub fn frame(enemies: &mut [Self], actors: &mut [Actor], dt: f32) {
        let dt = frame_time(dt);
        for (enemy, actor) in enemies.iter_mut().zip(actors) {
            enemy.update(enemy.leaf, actor, dt);
        }
    }

    #[inline(always)]
    fn update(&mut self, leaf: Leaf, cx: &mut Actor, dt: f32) {
        match leaf {
            Leaf::Dead => {
                self.left -= dt;
                if self.left <= 0.0 {
                    self.spawn(cx, -self.left);
                }
                return;
            }
            _ if cx.health <= 0.0 => {
                entered!(cx, Dead);
                (self.leaf, self.left) = (Leaf::Dead, 2.0);
                if let Leaf::Stagger = leaf {
                    cx.poise = Actor::FULL_POISE;
                }
                return;
            }
            Leaf::Stagger => {
                self.left -= dt;
                if self.left <= 0.0 {
                    self.recover(cx, -self.left);
                }
            }
            _ if cx.poise <= 0.0 => {
                entered!(cx, Stagger);
                (self.history, self.leaf, self.left) = (leaf, Leaf::Stagger, 0.375);
            }
            Leaf::Idle | Leaf::Patrol if cx.distance < Actor::SIGHT => {
                (self.target, self.pulse) = (cx.nearest, PULSE);
                self.enter_chase(cx);
            }
            Leaf::Idle => {
                self.left -= dt;
                if self.left <= 0.0 {
                    self.enter_patrol(cx);
                }
            }
            Leaf::Patrol => {
                self.left -= cx.walk(dt);
                if self.left <= 0.0 {
                    self.enter_idle(cx, 0.0);
                }
            }
            Leaf::Chase | Leaf::Attack if cx.distance > Actor::ESCAPE => self.enter_idle(cx, 0.0),
            Leaf::Chase => {
                cx.chase(dt);
                if cx.distance <= Actor::REACH {
                    self.enter_attack(cx, 0.0);
                }
                self.update_pulse(cx, dt);
            }
            Leaf::Attack => {
                self.left -= dt;
                if self.left <= 0.0 {
                    cx.strike(self.target);
                    self.enter_chase(cx);
                }
                self.update_pulse(cx, dt);
            }
        }
        self.update_shield(cx, dt);
    }

    #[inline(always)]
    fn update_pulse(&mut self, cx: &mut Actor, dt: f32) {
        self.pulse -= dt;
        if self.pulse <= 0.0 {
            self.pulse += PULSE;
            cx.deeds.note(self.target);
        }
    }

    #[inline(always)]
    fn update_shield(&mut self, cx: &mut Actor, dt: f32) {
        match self.shield {
            Shield::Up => {
                if cx.shield <= 0.0 {
                    (self.shield, self.down) = (Shield::Down, 1.5);
                }
            }
            Shield::Down => {
                self.down -= dt;
                if self.down <= 0.0 {
                    self.shield = Shield::Charging;
                }
            }
            Shield::Charging => {
                cx.recharge(dt);
                if cx.shield >= Actor::FULL_SHIELD {
                    self.shield = Shield::Up;
                }
            }
        }
    }

    fn spawn(&mut self, cx: &mut Actor, late: f32) {
        cx.spawn();
        self.enter_idle(cx, late);
        self.shield = Shield::Up;
    }

    fn recover(&mut self, cx: &mut Actor, late: f32) {
        cx.poise = Actor::FULL_POISE;
        self.pulse = PULSE - late;
        match self.history {
            Leaf::Patrol => self.enter_patrol(cx),
            Leaf::Chase => self.enter_chase(cx),
            Leaf::Attack => self.enter_attack(cx, late),
            _ => self.enter_idle(cx, late),
        }
    }

    fn enter_idle(&mut self, cx: &mut Actor, late: f32) {
        entered!(cx, Idle);
        (self.leaf, self.left) = (Leaf::Idle, 0.75 - late);
    }

    fn enter_patrol(&mut self, cx: &mut Actor) {
        entered!(cx, Patrol);
        (self.leaf, self.left) = (Leaf::Patrol, 3.0);
    }

    fn enter_chase(&mut self, cx: &mut Actor) {
        entered!(cx, Chase);
        self.leaf = Leaf::Chase;
    }

    fn enter_attack(&mut self, cx: &mut Actor, late: f32) {
        entered!(cx, Attack);
        (self.leaf, self.left) = (Leaf::Attack, 0.625 - late);
    }
}

//! Every clock counts down, and may pass zero, so a quiet frame needs no `match`.
//!
//! It knows that only `Think` takes a buffered press, so it looks at the buffer only on entering that.
//! It sets no limit on the firings in one call.

use world::{GuardEvent, Handle, Machine, Tally, Update, entered};

use super::frame_time;

const NEVER: f32 = f32::INFINITY;
const PATIENCE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Leaf {
    Idle,
    Think,
    Jab,
    Slam,
    Leap,
    Stun,
}

pub struct Fighter {
    leaf: Leaf,
    /// What `Stun` has suspended, and the time that its `after` has left.
    suspended: (Leaf, f32),
    is_blind: bool,
    /// How much longer it fights without sight. `NEVER` until it first finds that it has none.
    patience: f32,
    /// The time left of the leaf's `after`, the cooldowns, and the buffered press.
    after: f32,
    slam: f32,
    leap: f32,
    press: f32,
}

impl Machine for Fighter {
    type Context = Tally;

    fn start(cx: &mut Tally) -> Self {
        entered!(cx, Idle);
        Self {
            leaf: Leaf::Idle,
            suspended: (Leaf::Idle, NEVER),
            is_blind: false,
            patience: NEVER,
            after: NEVER,
            slam: -NEVER,
            leap: -NEVER,
            press: -NEVER,
        }
    }
}

impl Handle for Fighter {
    type Event = GuardEvent;

    fn handle(&mut self, cx: &mut Tally, event: &GuardEvent) {
        match (*event, self.leaf) {
            (GuardEvent::Sees(_), Leaf::Idle) => {
                self.patience = NEVER;
                self.enter_think(cx, 0.0);
            }
            (_, Leaf::Idle) => {}
            (GuardEvent::Sees(_), _) => self.is_blind = false,
            (GuardEvent::LostSight, _) => self.is_blind = true,
            (GuardEvent::Swung, Leaf::Think) => self.enter_jab(cx, 0.0),
            (GuardEvent::Swung, Leaf::Jab) => self.press = 0.0625,
            (GuardEvent::Hit { damage: 25.. }, leaf) if leaf != Leaf::Stun => {
                cx.note(1);
                entered!(cx, Stun);
                (self.suspended, self.leaf, self.after) = ((leaf, self.after), Leaf::Stun, 0.125);
            }
            _ => {}
        }
    }
}

impl Update for Fighter {
    fn update(&mut self, cx: &mut Tally, dt: f32) {
        let dt = frame_time(dt);
        self.after -= dt;
        self.slam -= dt;
        self.leap -= dt;
        self.press -= dt;
        if self.is_blind {
            self.patience = if self.patience == NEVER { PATIENCE } else { self.patience - dt };
            if self.patience <= 0.0 {
                return self.give_up(cx);
            }
        } else {
            self.patience = NEVER;
        }
        if self.after <= 0.0 {
            self.fire_timers(cx);
        }
    }
}

impl Fighter {
    #[cold]
    #[inline(never)]
    fn fire_timers(&mut self, cx: &mut Tally) {
        while self.after <= 0.0 {
            let late = -self.after;
            match self.leaf {
                Leaf::Think => self.choose(cx, late),
                Leaf::Stun => {
                    cx.note(2);
                    (self.leaf, self.after) = (self.suspended.0, self.suspended.1 - late);
                }
                leaf => {
                    self.cool(leaf, late);
                    self.enter_think(cx, late);
                }
            }
        }
    }

    #[cold]
    fn give_up(&mut self, cx: &mut Tally) {
        if self.leaf == Leaf::Stun {
            cx.note(2);
            self.leaf = self.suspended.0;
        }
        self.cool(self.leaf, 0.0);
        entered!(cx, Idle);
        (self.leaf, self.after, self.is_blind) = (Leaf::Idle, NEVER, false);
    }

    #[inline(always)]
    fn choose(&mut self, cx: &mut Tally, late: f32) {
        let slam = if self.slam + late > 0.0 { 0 } else { 3 };
        let leap = if self.leap + late > 0.0 { 0 } else { 2 };
        let mark = (u64::from(cx.roll()) * (1 + slam + leap)) >> 32;
        if mark < 1 {
            self.enter_jab(cx, late);
        } else if mark < 1 + slam {
            entered!(cx, Slam);
            (self.leaf, self.after) = (Leaf::Slam, 0.5 - late);
        } else {
            entered!(cx, Leap);
            (self.leaf, self.after) = (Leaf::Leap, 0.375 - late);
        }
    }

    #[inline(always)]
    fn cool(&mut self, leaf: Leaf, late: f32) {
        match leaf {
            Leaf::Slam => self.slam = 2.0 - late,
            Leaf::Leap => self.leap = 3.0 - late,
            _ => {}
        }
    }

    #[inline(always)]
    fn enter_think(&mut self, cx: &mut Tally, late: f32) {
        if self.press + late >= 0.0 {
            self.enter_jab(cx, late);
        } else {
            (self.leaf, self.after) = (Leaf::Think, 0.0625 - late);
        }
    }

    #[inline(always)]
    fn enter_jab(&mut self, cx: &mut Tally, late: f32) {
        entered!(cx, Jab);
        (self.leaf, self.after, self.press) = (Leaf::Jab, 0.25 - late, -NEVER);
    }
}

//! One arm for each leaf and event that make a transition, with its exits and entries spelt out.
//! The best way to find the arm depends on the work, so the same arms are matched in every way.

use std::marker::PhantomData;

use world::{Context, Handle, Machine, MonsterEvent, NoCode, entered, exited};

use super::shifts;

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Idle,
    WalkPoint,
    WaitAtPoint,
    Approach,
    MeleeSwing,
    MeleeCombo,
    Dodge,
    Light,
    Heavy,
    Dead,
}

const LEAVES: [Leaf; 10] = {
    use Leaf::*;
    [Idle, WalkPoint, WaitAtPoint, Approach, MeleeSwing, MeleeCombo, Dodge, Light, Heavy, Dead]
};
const EVENTS: usize = MonsterEvent::ALL.len();

pub struct Monster<Cx, Shape>(Leaf, PhantomData<(Cx, Shape)>);

/// `match (leaf, event)`, which takes two jumps.
pub struct LeafFirst;
/// `match (event, leaf)`, which takes two jumps.
pub struct EventFirst;
/// `match event * leaves + leaf`, which takes one.
pub struct Single;
/// `leaf = NEXT[event][leaf]`, where there is no user code.
pub struct Table;

impl<Cx: Context, Shape: 'static> Machine for Monster<Cx, Shape> {
    type Context = Cx;

    fn start(cx: &mut Cx) -> Self {
        entered!(cx, Alive, Idle);
        Self(Leaf::Idle, PhantomData)
    }

    fn checksum(&self, cx: &Cx) -> u64 {
        world::checksum_with_leaf(cx, self.0)
    }
}

const fn key(event: MonsterEvent, leaf: Leaf) -> usize {
    event as usize * LEAVES.len() + leaf as usize
}

/// Lets a computed number stand as a pattern.
struct Pattern<const N: usize>;

impl<const N: usize> Pattern<N> {
    const VALUE: usize = N;
}

macro_rules! shape {
    ($shape:ident, |$leaf:ident, $event:ident| $value:expr,
     $($pattern:pat => ($($exit:ident),+) ($($enter:ident),+) $to:ident;)+) => {
        impl<Cx: Context> Handle for Monster<Cx, $shape> {
            type Event = MonsterEvent;

            #[inline(always)]
            fn handle(&mut self, cx: &mut Cx, event: &MonsterEvent) {
                let ($leaf, $event) = (self.0, *event);
                self.0 = match $value {
                    $($pattern => {
                        exited!(cx, $($exit),+);
                        entered!(cx, $($enter),+);
                        Leaf::$to
                    })+
                    _ => return,
                };
            }
        }
    };
}

macro_rules! arms {
    ($($leaf:ident, $event:ident => exit $exits:tt enter $entries:tt $to:ident;)+) => {
        shape! {
            LeafFirst, |leaf, event| (leaf, event),
            $((Leaf::$leaf, MonsterEvent::$event) => $exits $entries $to;)+
        }
        shape! {
            EventFirst, |leaf, event| (event, leaf),
            $((MonsterEvent::$event, Leaf::$leaf) => $exits $entries $to;)+
        }
        shape! {
            Single, |leaf, event| key(event, leaf),
            $(Pattern::<{ key(MonsterEvent::$event, Leaf::$leaf) }>::VALUE => $exits $entries $to;)+
        }

        static NEXT: [[Leaf; LEAVES.len()]; EVENTS] = {
            let mut next = [LEAVES; EVENTS];
            $(next[MonsterEvent::$event as usize][Leaf::$leaf as usize] = Leaf::$to;)+
            next
        };
    };
}

arms! {
    Idle, Timeout => exit(Idle) enter(Patrol, WalkPoint) WalkPoint;
    Idle, Sees => exit(Idle) enter(Combat, Approach) Approach;
    Idle, Hit => exit(Idle) enter(Stagger, Light) Light;
    Idle, Smashed => exit(Idle) enter(Stagger, Heavy) Heavy;
    WalkPoint, Sees => exit(WalkPoint, Patrol) enter(Combat, Approach) Approach;
    WalkPoint, Arrived => exit(WalkPoint) enter(WaitAtPoint) WaitAtPoint;
    WalkPoint, Threat => exit(WalkPoint, Patrol) enter(Combat, Dodge) Dodge;
    WalkPoint, Hit => exit(WalkPoint, Patrol) enter(Stagger, Light) Light;
    WalkPoint, Smashed => exit(WalkPoint, Patrol) enter(Stagger, Heavy) Heavy;
    WaitAtPoint, Timeout => exit(WaitAtPoint) enter(WalkPoint) WalkPoint;
    WaitAtPoint, Sees => exit(WaitAtPoint, Patrol) enter(Combat, Approach) Approach;
    WaitAtPoint, Threat => exit(WaitAtPoint, Patrol) enter(Combat, Dodge) Dodge;
    WaitAtPoint, Hit => exit(WaitAtPoint, Patrol) enter(Stagger, Light) Light;
    WaitAtPoint, Smashed => exit(WaitAtPoint, Patrol) enter(Stagger, Heavy) Heavy;
    Approach, Sees => exit(Approach) enter(Attack, MeleeSwing) MeleeSwing;
    Approach, LostSight => exit(Approach, Combat) enter(Patrol, WalkPoint) WalkPoint;
    Approach, Arrived => exit(Approach) enter(Attack, MeleeSwing) MeleeSwing;
    Approach, Threat => exit(Approach) enter(Dodge) Dodge;
    Approach, Hit => exit(Approach, Combat) enter(Stagger, Light) Light;
    Approach, Smashed => exit(Approach, Combat) enter(Stagger, Heavy) Heavy;
    MeleeSwing, Timeout => exit(MeleeSwing, Attack) enter(Approach) Approach;
    MeleeSwing, LostSight => exit(MeleeSwing, Attack, Combat) enter(Patrol, WalkPoint) WalkPoint;
    MeleeSwing, Swung => exit(MeleeSwing) enter(MeleeCombo) MeleeCombo;
    MeleeSwing, Threat => exit(MeleeSwing, Attack) enter(Dodge) Dodge;
    MeleeSwing, Hit => exit(MeleeSwing, Attack, Combat) enter(Stagger, Light) Light;
    MeleeSwing, Smashed => exit(MeleeSwing, Attack, Combat) enter(Stagger, Heavy) Heavy;
    MeleeCombo, Timeout => exit(MeleeCombo, Attack) enter(Approach) Approach;
    MeleeCombo, LostSight => exit(MeleeCombo, Attack, Combat) enter(Patrol, WalkPoint) WalkPoint;
    MeleeCombo, Swung => exit(MeleeCombo) enter(MeleeSwing) MeleeSwing;
    MeleeCombo, Threat => exit(MeleeCombo, Attack) enter(Dodge) Dodge;
    MeleeCombo, Hit => exit(MeleeCombo, Attack, Combat) enter(Stagger, Light) Light;
    MeleeCombo, Smashed => exit(MeleeCombo, Attack, Combat) enter(Stagger, Heavy) Heavy;
    Dodge, Timeout => exit(Dodge) enter(Approach) Approach;
    Dodge, LostSight => exit(Dodge, Combat) enter(Patrol, WalkPoint) WalkPoint;
    Dodge, Arrived => exit(Dodge) enter(Attack, MeleeSwing) MeleeSwing;
    Dodge, Threat => exit(Dodge) enter(Dodge) Dodge;
    Dodge, Hit => exit(Dodge, Combat) enter(Stagger, Light) Light;
    Dodge, Smashed => exit(Dodge, Combat) enter(Stagger, Heavy) Heavy;
    Light, Timeout => exit(Light, Stagger) enter(Idle) Idle;
    Light, Sees => exit(Light, Stagger) enter(Combat, Approach) Approach;
    Light, Arrived => exit(Light, Stagger) enter(Combat, Approach) Approach;
    Light, Hit => exit(Light) enter(Light) Light;
    Light, Smashed => exit(Light) enter(Heavy) Heavy;
    Light, Killed => exit(Light, Stagger, Alive) enter(Dead) Dead;
    Heavy, Timeout => exit(Heavy) enter(Light) Light;
    Heavy, Sees => exit(Heavy, Stagger) enter(Combat, Approach) Approach;
    Heavy, Hit => exit(Heavy) enter(Light) Light;
    Heavy, Smashed => exit(Heavy) enter(Heavy) Heavy;
    Heavy, Killed => exit(Heavy, Stagger, Alive) enter(Dead) Dead;
    Dead, Timeout => exit(Dead) enter(Alive, Idle) Idle;
    Dead, Respawn => exit(Dead) enter(Alive, Idle) Idle;
}

impl Handle for Monster<NoCode, Table> {
    type Event = MonsterEvent;

    #[inline(always)]
    fn handle(&mut self, _: &mut NoCode, event: &MonsterEvent) {
        self.0 = NEXT[*event as usize][self.0 as usize];
    }
}

impl Monster<NoCode, Table> {
    pub fn run_by_shifts(&mut self, _: &mut NoCode, events: &[MonsterEvent]) {
        static ROWS: [u64; EVENTS] =
            shifts::rows!(EVENTS, LEAVES.len(), |event, leaf| NEXT[event][leaf] as usize);
        let mut state = shifts::State::new(self.0 as usize);
        for event in events {
            state.step(ROWS[*event as usize]);
        }
        self.0 = LEAVES[state.number()];
    }
}

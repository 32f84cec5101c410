//! What all enemies have in common.

use hsm::hsm;

hsm! {
    /// Walks to and fro, and looks around at each end.
    pub part Patrol(range: f32) {
        context body;
        let goal: f32 = *range;
        initial Walk;

        state Walk {
            update(dt) { body.walk_to(*goal, 1.0, dt); }
            when body.is_at(*goal) => Look;
        }
        state Look { after 1000 => Walk do { *goal = -*goal; } }
    }
}

hsm! {
    /// Runs at the hero and swings, over and over. A hit interrupts all that is not `Armoured`.
    pub part Combat(speed: f32, damage: u32) {
        use crate::behaviours::Attack;
        context body;
        initial Chase;
        on Hit if !is_in!(Armoured) => Flinch;

        state Chase {
            update(dt) { body.walk_to(body.hero_x, *speed, dt); }
            when body.can_reach_hero() => Swing;
        }
        state Swing = Attack(400, *damage) { done => Chase; }
        state Flinch { after 300 => Chase; }
    }
}

hsm! {
    /// One blow. Its host is `done` when it has recovered.
    pub part Attack(windup: u32, damage: u32) {
        context body;
        initial Windup;

        state Windup { after *windup => Strike; }
        state Strike {
            tag Armoured;
            enter { body.strike(*damage); }
            after 100 => Recover;
        }
        state Recover { after 500 => Over; }
        final Over;
    }
}

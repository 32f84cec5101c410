//! Files that a part includes.

use hsm::hsm;

use crate::world::{Body, Event};

hsm! {
    part Guarding {
        context body;
        include "tests/chart_files/samples/guard.json";
        on Hit { damage: 0 } => Stunned do { body.shout(); }
    }
}

hsm! {
    machine Sentry {
        context cx: Body;
        event Event;
        initial Gate;

        state Gate = Guarding { after 10.0 => Tower; }
        state Tower = Guarding { initial TowerRanged; }
    }
}

#[test]
fn one_file_serves_two_states() {
    let (mut sentry, mut body) = (Sentry::new(), Body::with_seed(0));
    sentry.handle(&mut body, &Event::Hit { damage: 0 });
    assert_eq!(sentry.path().to_string(), "Sentry > Gate > GateStunned");
    sentry.update(&mut body, 0.5);
    assert_eq!(sentry.path().to_string(), "Sentry > Gate > GateCombat > GateMelee");

    sentry.update(&mut body, 9.5);
    assert_eq!(sentry.path().to_string(), "Sentry > Tower > TowerCombat > TowerRanged");
    sentry.handle(&mut body, &Event::EnemyClose);
    assert_eq!(sentry.leaf(), Some(sentry::State::TowerMelee));
    assert_eq!(body.log, ["shout", "draw_sword", "draw_sword"]);
}

//! A platformer's player: a region for movement and one for the weapon, coyote time, buffered
//! presses, a shield with a cooldown, and a death that no region can swallow.

mod chart;

use chart::{Body, Event, Player};

const LEDGE_FRAME: u32 = 5;
const INPUT: [(u32, Event); 11] = [
    (8, Event::Jump),
    (10, Event::Attack),
    (18, Event::Attack),
    (20, Event::Attack),
    (40, Event::RaiseShield),
    (42, Event::Hit(40)),
    (44, Event::LowerShield),
    (46, Event::Hit(40)),
    (48, Event::RaiseShield),
    (54, Event::RaiseShield),
    (56, Event::Hit(60)),
];

fn main() {
    let mut body = Body::with_seed(1);
    let mut player = Player::new();
    let show = |frame: u32, what: &str, player: &Player, body: &Body| {
        let (hp, swings) = (body.hp, body.swings.len());
        println!("{frame:2}  {what:26} hp {hp:3}  swings {swings}  {}", player.path());
    };

    player.start(&mut body);
    show(0, "start", &player, &body);
    for frame in 1..=56 {
        if frame == LEDGE_FRAME {
            body.floor = -20;
        }
        if player.update(&mut body, 1) {
            show(frame, "", &player, &body);
        }
        for (_, event) in INPUT.iter().filter(|(due, _)| *due == frame) {
            let outcome = player.handle(&mut body, event);
            show(frame, &format!("{event:?}: {outcome:?}"), &player, &body);
        }
    }
}

//! A machine that holds one of everything that version 2 added. The files in `v2/` are saves of it, so
//! it must not change.

use hsm::hsm;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Press(u8),
    Hit,
    Crush,
    Flee,
    Pause,
    Taunt,
    Killed,
}

hsm! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub machine Boss(pub level: u8) {
        context is_hidden: bool;
        event Event;
        time u32;
        let rage: Option<u8> = Some(1);
        initial Fight;

        on Pause => push Menu([2, 3]);
        on Killed => Dead;

        state Fight {
            initial Acting;
            on Hit => push Stun(300);
            on Flee => Away;
            on Press(_) => buffer 150;
            when *is_hidden for 3000 => Away;
            when *level > 9 for 10 => Away;

            state Acting {
                initial Think;
                state Think {
                    on Press(0) => Jab;
                    on Press(force) => Slam(*force);
                }
                state Jab { cooldown 500; after 20 => Think; }
                state Slam(force: u8) {
                    cooldown 2000;
                    initial Swing;
                    after 900 => Think;

                    parallel Swing {
                        state Arms { initial Raise; state Raise { after 50 => Drop; } state Drop; }
                        state Voice { every 40 => {} }
                    }
                }
            }
            state Stun(length: u32) {
                after *length => pop;
                on Crush => push Down;
                on Taunt => defer;
            }
            state Down { after 1000 => pop; }
        }
        state Away { cooldown 100; on Flee => Fight at deep history; }
        state Menu(cursor: [u8; 2]) { on Pause => pop; }
        final Dead;
    }
}

/// One machine for each file, by the file's name.
pub fn scenes() -> [(&'static str, Boss); 5] {
    let go_on = |boss: &Boss, calls: &[(Event, u32)]| {
        let mut boss = boss.clone();
        for (event, dt) in calls {
            let _ = boss.handle(&mut true, event);
            boss.update(&mut true, *dt);
        }
        boss
    };
    let new = Boss::new(3);
    let stunned = go_on(
        &new,
        &[
            (Event::Press(0), 30),
            (Event::Press(7), 70),
            (Event::Hit, 10),
            (Event::Taunt, 0),
            (Event::Press(1), 5),
        ],
    );
    let paused = go_on(&stunned, &[(Event::Crush, 20), (Event::Pause, 1)]);
    let away = go_on(&stunned, &[(Event::Flee, 600)]);
    let over = go_on(&stunned, &[(Event::Killed, 0)]);
    [("new", new), ("stunned", stunned), ("paused", paused), ("away", away), ("over", over)]
}

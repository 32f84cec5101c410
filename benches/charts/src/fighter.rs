use hsm::hsm;
use world::{GuardEvent, Tally, entered};

hsm! {
    /// A stack, a choice, cooldowns, a condition that must last, and a buffer.
    pub machine Fighter {
        context cx: Tally;
        event GuardEvent;
        initial Idle;

        state Idle {
            enter { entered!(cx, Idle); }
            on Sees => Fight;
        }
        state Fight {
            let sees: bool = true;
            initial Acting;
            on Sees => { *sees = true; }
            on LostSight => { *sees = false; }
            when !*sees for 0.5 => Idle;

            state Acting {
                initial Think;
                suspend { cx.note(1); }
                wake { cx.note(2); }
                on Hit { damage } if *damage >= 25 => push Stun;

                state Think {
                    on Swung => Jab;
                    after 0.0625 => random(cx.roll()) { 1 => Jab, 3 => Slam, 2 => Leap };
                }
                state Jab {
                    enter { entered!(cx, Jab); }
                    on Swung => buffer 0.0625;
                    after 0.25 => Think;
                }
                state Slam {
                    cooldown 2.0;
                    enter { entered!(cx, Slam); }
                    after 0.5 => Think;
                }
                state Leap {
                    cooldown 3.0;
                    enter { entered!(cx, Leap); }
                    after 0.375 => Think;
                }
            }
            state Stun {
                enter { entered!(cx, Stun); }
                after 0.125 => pop;
            }
        }
    }
}

crate::machine!(Fighter, Tally);
crate::handle!(Fighter, GuardEvent);

impl world::Update for Fighter {
    #[inline]
    fn update(&mut self, cx: &mut Tally, dt: f32) {
        Fighter::update(self, cx, dt);
    }
}

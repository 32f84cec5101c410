use hsm::hsm;
use world::MonsterEvent;

hsm! {
    /// The monster without user code.
    pub machine BareMonster {
        event MonsterEvent;
        initial Alive;

        state Alive {
            initial Idle;
            on Hit => Light;
            on Smashed => Heavy;

            state Idle { on Timeout => Patrol; on Sees => Combat; }
            state Patrol {
                initial WalkPoint;
                on Sees => Combat;
                on Threat => Dodge;

                state WalkPoint { on Arrived => WaitAtPoint; }
                state WaitAtPoint { on Timeout => WalkPoint; }
            }
            state Combat {
                initial Approach;
                on LostSight => Patrol;
                on Threat => Dodge;

                state Approach { on Arrived => Attack; on Sees => Attack; }
                state Attack {
                    initial MeleeSwing;
                    on Timeout => Approach;

                    state MeleeSwing { on Swung => MeleeCombo; }
                    state MeleeCombo { on Swung => MeleeSwing; }
                }
                state Dodge { on Timeout => Approach; on Arrived => Attack; }
            }
            state Stagger {
                initial Light;
                on Killed => Dead;
                on Sees => Combat;

                state Light { on Timeout => Idle; on Arrived => Approach; }
                state Heavy { on Timeout => Light; }
            }
        }
        state Dead { on Respawn => Alive; on Timeout => Alive; }
    }
}

crate::bare!(BareMonster, MonsterEvent);

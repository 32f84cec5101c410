//! Faults in `push`, `pop`, `suspend` and `wake`.

use hsm::hsm;

include!("support/game.rs");

fn targets() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                on Go => push End;
                on Sees(0) => push Left;
                on Sees(1) => push Inner;
                on Sees(2) => push M;
            }
            parallel P { state Left; state Right; }
            state B { initial Inner; state Inner; }
            final End;
        }
    }
    drive!(M::new(), m);
}

fn misplaced() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            suspend {}
            state A { on Go => pop; on Sees => { goto!(pop) } }
            state Is { pub let suspended: bool = true; wake {} wake {} }
            on Hit => push Is;
        }
    }
    drive!(M::new(), m);
    let _ = M::new().is_suspended(m::State::A);
}

fn spelling() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial push A;
            state A {
                on Go => push within A;
                on Hit => pop A;
                on Sees => push(A);
                wake(from) {}
                suspend { goto!(A) }
            }
        }
    }
    drive!(M::new(), m);
}

fn a_misspelt_push_leaves_pop_alone() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A { on Go => push Stnu; }
            state Stun { after 1.0 => pop; }
        }
    }
    drive!(M::new(), m);
}

//! Faults in `move` and `timer`.

use hsm::hsm;

include!("support/game.rs");

fn moves() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial Outer(String::new());
            state Outer(name: String) {
                let spare: String = String::new();
                initial Inner(move spare);
                timer bell => A(move bell, String::new());
                on Go => A(move spare, move spare);
                on spare @ Sees => One(move spare);
                on Hit => One(move nothing);
                after 1.0 => Inner(move name);
                after 2.0 => push One(move name);
                after 3.0 => One(move name.clone());
                state Inner(text: String) { after 0.5 => One(move text); }
            }
            state One(text: String) { on Go => Outer(String::new()) at history; }
            state A(left: String, right: String);
        }
    }
    drive!(M::new(), m);
}

fn timers() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                let bell: u32 = 0;
                timer bell => A;
                timer => A;
                timer horn if true => A;
                timer gong => B;
            }
            state B { cooldown 1.0; on Go => End; }
            final End { timer late => A; }
        }
    }
    drive!(M::new(), m);
}

//! What rustc says about errors, moved values and another crate's `Duration`.

use hsm::hsm;

enum Fault { Lost }
enum Line<'a> { Text(&'a str) }

hsm! {
    machine Failing {
        error Fault;
        initial A;
        state A {
            enter { "1".parse::<u8>()?; }
            catch Last => A;
        }
    }
}

hsm! {
    machine Moving {
        initial A(0);
        state A(count: u32) { after 1.0 => B(move count); }
        state B(_text: String);
    }
}

hsm! {
    machine Raising {
        event Line<'_>;
        initial A;
        state A { on Text(text) => { raise!(Line::Text(text)); } }
    }
}

hsm! {
    machine Changing {
        context sum: u32;
        event mut Option<u32>;
        initial A;
        state A { on Some(amount) => A do { *sum += *amount; } }
    }
}

mod ticks {
    struct Duration(u64);

    hsm::hsm! {
        machine Blinking {
            time Duration;
            initial A;
            state A { after Duration(5) => A; }
        }
    }
}

fn main() {}

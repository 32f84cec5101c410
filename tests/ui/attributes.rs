//! Attributes that are unknown, or stand in the wrong place.

use hsm::hsm;

include!("support/game.rs");

fn cfg_on_the_machine() {
    hsm! {
        #[cfg(test)]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn cfg_elsewhere() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            #[cfg(test)] initial A;
            #[cfg(test)] state A;
        }
    }
    drive!(M::new(), m);
}

fn cfg_without_predicate() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A { #[cfg()] enter {} }
        }
    }
    drive!(M::new(), m);
}

fn on_a_setting() {
    hsm! {
        machine M {
            #[allow(unused)] context cx: Body; event Event;
            initial A;
            state A { on Hit { damage } => { cx.hp -= *damage; } }
        }
    }
    drive!(M::new(), m);
}

fn on_a_line() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A { #[inline] enter {} }
        }
    }
    drive!(M::new(), m);
}

fn inner() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A { #![allow(unused)] enter {} }
        }
    }
    drive!(M::new(), m);
}

fn on_nothing() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                enter {}
                #[doc = "Lost."]
            }
        }
    }
    drive!(M::new(), m);
}

fn derive_on_a_state() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            #[derive(Clone)] state A;
        }
    }
    drive!(M::new(), m);
}

fn serde_on_a_state() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            #[serde(skip)] state A;
        }
    }
    drive!(M::new(), m);
}

fn derive_without_list() {
    hsm! {
        #[derive]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn derive_of_no_trait() {
    hsm! {
        #[derive(Clone Debug)]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn derive_twice() {
    hsm! {
        #[derive(Clone, Clone)]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new().clone(), m);
}

fn derive_order() {
    hsm! {
        #[derive(PartialEq, PartialOrd)]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn derive_default() {
    hsm! {
        #[derive(Default)]
        machine M(speed: u8) {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(1), m);
}

fn keys() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                #[hsm] enter {}
                #[hsm(deny(shadowed))] exit {}
                #[hsm(allow)] update {}
                #[hsm(allow(shadowd))] on Go => A;
            }
        }
    }
    drive!(M::new(), m);
}

fn allow_on_data() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A { #[hsm(allow(shadowed))] let count: u8 = 0; }
        }
    }
    drive!(M::new(), m);
}

fn crate_on_a_state() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            #[hsm(crate = ::hsm)] state A;
        }
    }
    drive!(M::new(), m);
}

fn crate_in_quotes() {
    hsm! {
        #[hsm(crate = "hsm")]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn crate_twice() {
    hsm! {
        #[hsm(crate = ::hsm, crate = ::hsm)]
        machine M {
            context cx: Body; event Event;
            initial A;
            state A;
        }
    }
    drive!(M::new(), m);
}

fn refusals() {
    hsm! {
        #[hsm(trace(refusals), trace(refusals), trace(all))]
        machine M {
            context cx: Body; event Event;
            trace(_step) {}
            initial A;
            #[hsm(trace(refusals))]
            state A;
        }
    }
    drive!(M::new(), m);
}

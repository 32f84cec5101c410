//! Faults in `error`, `catch`, `?` and `.await`.

use hsm::hsm;

include!("support/game.rs");

enum Fault { Lost, Late }

fn without_the_settings() {
    hsm! {
        machine M {
            context cx: Body; event Event;
            initial A;
            state A {
                enter { Err(Fault::Lost)?; }
                exit { std::future::ready(()).await; }
                catch _ => A;
            }
        }
    }
    drive!(M::new(), m);
}

hsm! {
    async machine Misplaced {
        event Event; error Fault;
        trace(_step) { Err(Fault::Lost)?; std::future::ready(()).await; }
        initial A if Ok::<bool, Fault>(true)?;
        initial A;
        state A {
            let count: u32 = Ok::<u32, Fault>(1)?;
            after Ok::<f32, Fault>(1.0)? => A;
            catch => A;
            catch Lost => defer;
            catch Late => buffer 1.0;
        }
    }
}

hsm! { machine Borrowing { error &str; initial A; state A; } }
hsm! { machine Twice { error Fault; error Fault; overflow panic; initial A; state A; } }
hsm! { async part Waiting { enter { std::future::ready(()).await; } } }

//! What the transition of a `catch` line means for the regions that are yet to be asked.

use hsm::{Outcome, hsm};

hsm! {
    machine Rig {
        context log: Vec<&'static str>;
        event u8;
        error u8;
        initial Both;
        catch 0 => Spare;
        catch 1 => Shut;
        catch 2 => Both;

        parallel Both {
            parallel Pumps {
                state First {
                    initial Main;
                    state Main { on code @ _ => { return Err(*code); } }
                    state Spare;
                }
                state Second { on _ => { log.push("second"); } }
            }
            state Valve {
                initial Open;
                on _ => { log.push("valve"); }
                state Open;
                state Shut;
            }
        }
    }
}

#[test]
fn later_regions_are_asked_unless_a_catch_line_above_them_exits_their_parallel_state() {
    let asked = |code| {
        let mut log = Vec::new();
        assert_eq!(Rig::new().handle(&mut log, &code), Ok(Outcome::Transitioned));
        log
    };
    assert_eq!(asked(0), ["second", "valve"], "a transition in the region that failed");
    assert_eq!(asked(1), ["second", "valve"], "one in another region");
    assert_eq!(asked(2), [""; 0], "one that exits them all");
}

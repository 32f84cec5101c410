//! Errors and named timers in the recorder, its page and the diagrams.

use hsm::{Recorder, hsm};

use crate::leave_for_browser;

hsm! {
    machine Phone {
        context recorder: Recorder<phone::State, 32, char>;
        event char;
        error bool;
        queue 1;
        overflow drop;
        trace(step, event) { recorder.record_with(step, event); }
        initial Idle;

        state Idle { on 'd' => Dial do { raise!('x'); raise!('x'); Err(false)?; } }
        state Dial {
            enter { patience.start(9.0); Err(false)?; }
            on 'r' => { Err(true)?; }
            timer patience => Idle;
            catch true => Idle;
        }
        catch false => {}
    }
}

#[test]
fn the_recorder_and_its_page_show_failures() {
    let (mut phone, mut recorder) = (Phone::new(), Recorder::new());
    phone.handle(&mut recorder, &'d').unwrap();
    phone.handle(&mut recorder, &'r').unwrap();
    let log = recorder.to_string();
    assert!(log.contains("Dial failed <- 'r'\n[0] Dial: catch true"), "{log}");
    assert!(recorder.never_taken().map(|(_, head)| head).eq(["on 'r'", "timer patience"]));
    leave_for_browser("pages", "failures.html", recorder.html());
}

#[test]
fn diagrams_draw_catch_and_timer_lines() {
    let mermaid = Phone::CHART.mermaid().to_string();
    for drawing in [Phone::CHART.dot().to_string(), Phone::CHART.outline().to_string(), mermaid] {
        assert!(drawing.contains("catch true") && drawing.contains("timer patience"), "{drawing}");
    }
}

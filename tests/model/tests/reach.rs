//! Random walks are worth little unless they get somewhere.

use std::collections::BTreeSet;

use fastrand::Rng;
use hsm_model::{Interpreter, Reply, World, generate, next_call};

#[test]
fn walks_reach_most_states_and_lines_and_every_reply() {
    let (mut states, mut entered, mut lines, mut ran, mut cut_short) = (0, 0, 0, 0, 0);
    let mut replies = BTreeSet::new();
    for seed in 0..60 {
        let chart = generate(seed);
        let mut interpreter = Interpreter::new(&chart, World::new(seed));
        let mut rng = Rng::with_seed(seed);
        for _ in 0..200 {
            match interpreter.call(next_call(&mut rng, &interpreter)) {
                Ok(reply) if !interpreter.lagged => replies.insert(reply),
                _ => {
                    cut_short += 1;
                    break;
                }
            };
        }
        states += chart.states.len();
        entered += interpreter.coverage.entered.len();
        lines += chart.states.iter().map(|state| state.handlers.len()).sum::<usize>();
        ran += interpreter.coverage.handlers.len();
    }
    let report = format!("{entered}/{states} states, {ran}/{lines} lines, {cut_short} cut short");
    println!("{report}");
    assert!(entered * 10 > states * 7 && ran * 10 > lines * 4 && cut_short < 12, "{report}");
    assert!(replies.contains(&Reply::Full) && replies.len() == 12, "{replies:?}");
}

#[test]
fn charts_have_parts_of_every_shape() {
    let mut counts = [0; 6];
    for chart in (0..40).map(generate) {
        for (host, state) in chart.states.iter().enumerate() {
            let Some(part) = state.part else { continue };
            let lets = state.lets.iter().filter(|(field, _)| field.origin == Some(host));
            let shapes = [
                chart.origin(host).is_some(),
                part.first_child != state.children[0],
                part.params > 0,
                lets.count() > part.params,
                state.handlers.iter().any(|handler| handler.origin == Some(host)),
                state.enter.iter().chain(&state.exit).any(|hook| hook.origin == Some(host)),
            ];
            for (count, has_shape) in counts.iter_mut().zip(shapes) {
                *count += usize::from(has_shape);
            }
        }
    }
    assert!(
        !counts.contains(&0),
        "nested, with added children, parameters, lets, handlers, hooks: {counts:?}"
    );
}

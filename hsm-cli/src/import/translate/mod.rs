//! Rewrites a chart in the terms of `hsm!`, so that it does the same. Where it cannot, it warns.

mod differences;
mod done;
mod events;
mod goals;
mod history;
mod listeners;
mod marks;
mod regions;
mod sends;
mod shape;

use super::model::Chart;
use super::note::Note;

pub fn translate(chart: &mut Chart) -> Result<(), Note> {
    shape::mend_targets(chart)?;
    history::spell_out_defaults(chart);
    shape::fit_root(chart)?;
    done::announce(chart);
    sends::schedule(chart)?;
    events::list(chart)?;
    goals::find(chart);
    differences::warn(chart);
    regions::warn(chart);
    Ok(())
}

//! Decides how a valid chart is stored, and lays out its tables.

mod buffers;
mod clocks;
mod data;
mod features;
mod frames;
mod kinds;
mod lanes;
mod numbering;
mod passes;
mod records;
mod slots;

use hsm_chart::ValidChart;
use hsm_chart::model::Chart;

pub use clocks::{Clocks, CooldownSlots, CountSlots, TimerSlots};
pub use data::{Data, Home};
pub use features::{Effects, Features};
pub use frames::Frame;
pub use kinds::{Columns, EventKinds};
pub use lanes::{
    EMPTY_SHELF, Idle, Lanes, Positions, add_positions, parent_in_region, region_ends,
};
pub use numbering::Numbering;
pub use passes::{Member, Passes, Region};
pub use records::Records;

pub struct Plan<'c> {
    pub chart: &'c Chart,
    pub lanes: Lanes,
    pub records: Records,
    pub data: Data,
    pub clocks: Clocks,
    pub features: Features,
    pub effects: Effects,
    pub kinds: EventKinds,
    pub passes: Passes,
    pub frames: Vec<Frame>,
}

impl<'c> Plan<'c> {
    pub fn new(chart: &'c ValidChart) -> Self {
        let lanes = Lanes::new(chart);
        let records = Records::new(chart);
        let data = Data::new(chart, &records);
        let clocks = Clocks::new(chart);
        let features = Features::new(chart);
        let effects = Effects::new(chart, &features, &records, &data, &clocks);
        let kinds = EventKinds::new(chart);
        let passes = Passes::new(chart, &lanes);
        let polls = buffers::polls_buffers(chart, &kinds);
        let frames = frames::frames(chart, &lanes, &clocks, &passes, &polls);
        Self { chart, lanes, records, data, clocks, features, effects, kinds, passes, frames }
    }
}

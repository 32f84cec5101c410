// Imported from washer.json (XState 5).

/// What [`WashingMachine`] reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `UNPLUG`
    Unplug,
    /// `close`
    Close,
    /// `open`
    Open,
    /// `start`
    Start,
    /// `xstate.done.state.Washing machine.drum.preparing`
    PreparingDone,
    /// `warm`
    Warm,
    /// `cooled`
    Cooled,
    /// `finished`
    Finished,
}

/// What [`WashingMachine`] does and asks. Implement it for your data.
pub trait Actions {
    /// `beep`
    fn beep(&mut self);

    /// `hasWater`
    fn has_water(&self) -> bool;

    /// `isOverloaded`
    fn is_overloaded(&self) -> bool;
}

hsm::hsm! {
    pub machine WashingMachine<Cx: Actions> {
        context cx: Cx;
        event Event;
        time u64; // milliseconds
        initial Regions;
        enter { cx.beep(); }
        on Unplug => Regions at (Closed, Off);

        parallel Regions {
            state Door {
                initial Open;

                state Open {
                    on Close => Closed;
                }

                state Closed {
                    on Open if is_in!(Off) => Open;
                }
            }

            state Drum {
                initial Off;

                state Off {
                    on Start if cx.has_water() && !cx.is_overloaded() => Preparing;
                }

                parallel Preparing {
                    let preparing_regions_done: u32 = 0;
                    on PreparingDone => Washing;

                    state Water {
                        initial Filling;

                        state Filling {
                            after 4000 => Full;
                        }

                        final Full {
                            enter {
                                *preparing_regions_done += 1;
                                if *preparing_regions_done == 2 { raise!(Event::PreparingDone); }
                            }
                            exit { *preparing_regions_done -= 1; }
                        }
                    }

                    state Heater {
                        initial Cold;

                        state Cold {
                            on Warm => Hot;
                        }

                        state Hot {
                            enter {
                                *preparing_regions_done += 1;
                                if *preparing_regions_done == 2 { raise!(Event::PreparingDone); }
                            }
                            exit { *preparing_regions_done -= 1; }
                            on Cooled => Cold;
                        }
                    }
                }

                state Washing {
                    on Finished => Off do { cx.beep(); }
                    after 9000 => { raise!(Event::Finished); }
                }
            }
        }
    }
}

// Imported from lift.scxml (SCXML).

/// What [`Lift`] reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `fault`
    Fault,
    /// `recall`
    Recall,
    /// `reset`
    Reset,
    /// `done.state.stopped`
    StoppedDone,
    /// `door.timeout`
    DoorTimeout,
    /// `door.close`
    DoorClose,
    /// `call`
    Call,
    /// `arrive`
    Arrive,
    /// `fault.pit`
    FaultPit,
    /// `fault.alarm`
    FaultAlarm,
    /// `repair`
    Repair,
    /// `give.up`
    GiveUp,
    /// `*`
    ///
    /// Any such event that has no variant of its own.
    Other,
}

/// What [`Lift`] does and asks. Implement it for your data.
///
/// In the file, that data starts as:
///
/// `<data id="floor" expr="0"/>`
pub trait Actions {
    /// `<log label="ready"/>`
    fn log_ready(&mut self);

    /// `lamp = true;`
    fn lamp_true(&mut self);

    /// `(_event.data != floor)`
    fn event_data_is_not_floor(&self) -> bool;

    /// `<assign location="floor" expr="_event.data"/>`
    fn assign_floor(&mut self);

    /// `floor == 0`
    fn floor_is_0(&self) -> bool;

    /// `<send event="announce.lobby" target="#_parent"/>`
    fn send_announce_lobby(&mut self);

    /// `floor < 0`
    fn floor_below_0(&self) -> bool;

    /// ```text
    /// chime();
    /// show(floor);
    /// ```
    fn chime_show_floor(&mut self);

    /// `<log expr="'ignored'"/>`
    fn log_ignored(&mut self);

    /// `<script src="goodbye.js"/>`
    fn script_goodbye_js(&mut self);
}

hsm::hsm! {
    pub machine Lift<Cx: Actions> {
        context cx: Cx;
        event Event;
        time u64; // milliseconds
        let service_was_left: bool = false;
        timer give_up_timer => { raise!(Event::GiveUp); }
        initial Service;

        state Service {
            initial Stopped do { cx.log_ready(); }
            enter { cx.lamp_true(); }
            exit { *service_was_left = true; }
            on Fault | FaultAlarm | FaultPit => OutOfOrder;
            on Recall => Stopped;
            on Reset => Service at Stopped;
            on StoppedDone => Moving;

            parallel Stopped {
                let stopped_regions_done: u32 = 0;

                state Doors {
                    initial Open;

                    state Open {
                        on DoorTimeout | DoorClose => Shut;
                        after 2500 => { raise!(Event::DoorTimeout); }
                    }

                    state Shut {
                        enter {
                            *stopped_regions_done += 1;
                            if *stopped_regions_done == 2 { raise!(Event::StoppedDone); }
                        }
                        exit { *stopped_regions_done -= 1; }
                    }
                }

                state Request {
                    initial Waiting;

                    state Waiting {
                        on Call if !is_in!(Open) && cx.event_data_is_not_floor() => Called do {
                            cx.assign_floor();
                        }
                    }

                    state Called {
                        enter {
                            *stopped_regions_done += 1;
                            if *stopped_regions_done == 2 { raise!(Event::StoppedDone); }
                        }
                        exit { *stopped_regions_done -= 1; }
                    }
                }
            }

            state Moving {
                // Warning, line 42: this `<send>` is left to a method of yours, which cannot reach
                // the machine.
                on Arrive => Stopped do {
                    if cx.floor_is_0() {
                        cx.send_announce_lobby();
                    } else if cx.floor_below_0() {
                        raise!(Event::FaultPit);
                    } else {
                        cx.chime_show_floor();
                    }
                }
            }
        }

        // Warning, line 56: this starts a timer, which counts from the last `update`; if `give.up`
        // is pending already it starts over, where SCXML would deliver both.
        /// `out.of.order`
        state OutOfOrder {
            on FaultAlarm => { give_up_timer.start(60000); }
            on Repair if !*service_was_left => Stopped do { give_up_timer.stop(); }
            on Repair => Service at deep history do { give_up_timer.stop(); }
            on GiveUp => Scrapped;
            on _ => { cx.log_ignored(); }
        }

        final Scrapped {
            enter { cx.script_goodbye_js(); }
        }
    }
}

//! Charts with every feature but `async`, and no code that can panic.

/// Has no `Clone`, so it can only be moved.
pub struct Radio(pub u8);

#[derive(Clone)]
#[allow(dead_code, reason = "the callers that would make them are not in the image")]
pub enum Event {
    Go(u32),
    Pause,
    Finish,
    Packet([u8; 12]),
}

pub enum Fault {
    Busy,
    Broken(u32),
}

/// What the charts read, so that the optimiser knows no condition, score or duration.
pub struct Board<Time> {
    pub number: u32,
    pub score: f32,
    pub wait: Time,
}

impl<Time> Board<Time> {
    pub fn note(&mut self, number: u32) {
        self.number = self.number.rotate_left(3) ^ number;
    }

    pub fn check(&self) -> Result<u32, Fault> {
        match self.number {
            0 => Err(Fault::Busy),
            1..9 => Err(Fault::Broken(self.number)),
            number => Ok(number),
        }
    }
}

/// Declares the machines for one type of time, given a constant of that type.
macro_rules! charts {
    ($time:ty, $constant:expr) => {
        use crate::charts::{Event, Fault, Radio};

        pub type Time = $time;
        pub type Board = crate::charts::Board<Time>;
        const SOON: Time = $constant;

        // It has no `overflow drop`, which only `raise!`, `always` and `done` should need.
        hsm::hsm! {
            pub machine Waiting {
                context board: Board;
                event Event;
                time $time;
                queue 3;
                initial best { board.score => Think };
                initial Think;
                on Pause => push Rest;

                state Think {
                    on Packet => defer;
                    on Go(amount) => { board.note(*amount); retry.start(board.wait); }
                    timer retry => Think;
                    when board.number > 9 for board.wait => random(board.number) {
                        board.score => Think,
                        1.5 => Act(2),
                    };
                }
                state Act(effort: u32) {
                    cooldown board.wait;
                    suspend { board.note(1); }
                    wake { board.note(*effort); }
                    on Go => buffer board.wait;
                    on Packet(bytes) => { board.note(bytes[3].into()); }
                    every SOON => { board.wait = elapsed!(); }
                    after board.wait => Think;
                }
                state Rest { on Finish => pop; }
            }
        }

        hsm::hsm! {
            pub machine Settling {
                context board: Board;
                event Event;
                time $time;
                queue 3;
                overflow drop;
                trace(step, event) {
                    board.note(u32::from(matches!(step, hsm::Step::Full) && event.is_some()));
                }
                initial Idle;

                state Idle {
                    on Finish => defer;
                    on Go(amount) => Shell at Work(*amount) do { raise!(Event::Finish); }
                    always if board.number == 3 => Paused;
                }
                state Paused {
                    tag Resting;
                    after SOON => Shell at deep history;
                }
                state Shell {
                    initial history;
                    initial Work(0);
                    first on Pause => Paused;
                    exit(to) { board.note(to.is_in(settling::State::Paused).into()); }

                    parallel Work(amount: u32) {
                        done => Over;
                        state Count {
                            let last: Option<u32> = None;
                            initial Counting;
                            enter(from) { board.note(from.state().is_some().into()); }
                            every board.wait => { *last = Some(*amount); raise!(Event::Go(*amount)); }
                            state Counting { on Finish if !is_in!(Resting) => Counted; }
                            final Counted;
                        }
                        state Watch {
                            initial Watching;
                            state Watching {
                                update(dt) { board.wait = dt; }
                                when is_in!(Counted) => Watched;
                            }
                            final Watched;
                        }
                    }
                }
                final Over;
            }
        }

        hsm::hsm! {
            pub machine Failing {
                context board: Board;
                event mut Event;
                time $time;
                error Fault;
                initial Ready(Radio(1));
                catch Busy => Ready(Radio(2));
                catch Broken(code) if *code > 4 => Failed do { board.check()?; }

                state Ready(radio: Radio) {
                    on Go(amount) if board.check()? > *amount => Sending(move radio) do { board.note(1); }
                }
                state Sending(radio: Radio) {
                    enter { board.check()?; silence.start(SOON); }
                    exit { board.note(radio.0.into()); }
                    on Packet(bytes) => { bytes[0] = radio.0; }
                    timer silence => Ready(move radio);
                }
                state Failed;
            }
        }
    };
}

pub(crate) use charts;

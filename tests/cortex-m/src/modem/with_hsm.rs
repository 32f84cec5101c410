//! The modem as a chart.

use super::board::{Board, Command, Pin};
use super::{Driver, Event};

hsm::hsm! {
    pub machine Modem {
        context board: Board;
        event Event;
        time u32;
        initial Off;

        state Off { on PowerOn => Powered; }
        state Fault {
            on PowerOff => Off;
            after 5_000 => Powered;
        }
        state Powered {
            initial Booting;
            enter { board.set(Pin::Power, true); }
            exit { board.set(Pin::Power, false); }
            on PowerOff => Off;

            state Booting { after 2_000 => Probing; }
            state Probing {
                let tries: u8 = 0;
                enter { board.send(Command::Attention); }
                on Ok => Registering;
                every 500 => {
                    if *tries == 4 { goto!(Fault) }
                    *tries += 1;
                    board.send(Command::Attention);
                }
            }
            state Registering {
                enter { board.send(Command::Register); }
                on Registered => Online;
                after 60_000 => Fault;
            }
            state Online {
                initial Idle;
                enter { board.set(Pin::Led, true); }
                exit { board.set(Pin::Led, false); }
                on Lost => Registering;

                state Idle {
                    on Dial => Dialing;
                    after 30_000 => Sleeping;
                }
                state Sleeping {
                    enter { board.set(Pin::Sleep, true); }
                    exit { board.set(Pin::Sleep, false); }
                    on Dial => Dialing;
                }
                state Dialing {
                    enter { board.send(Command::Dial); }
                    on Connect => Connected;
                    on Error => Idle;
                    after 10_000 => Idle;
                }
                state Connected {
                    exit { board.send(Command::HangUp); }
                    on Data(byte) => { board.receive(*byte); }
                    on HangUp => Idle;
                }
            }
        }
    }
}

impl Driver for Modem {
    fn new() -> Self {
        Self::new()
    }

    fn handle(&mut self, board: &mut Board, event: &Event) {
        let _ = self.handle(board, event);
    }

    fn update(&mut self, board: &mut Board, dt: u32) {
        self.update(board, dt);
    }

    fn next_timer(&self) -> Option<u32> {
        self.next_timer()
    }
}

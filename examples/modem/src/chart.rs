use core::mem;

use embedded_hal::digital::OutputPin;
use embedded_hal_async::digital::Wait;
use embedded_hal_async::i2c::I2c;
use hsm::hsm;

use crate::board::Board;
use crate::chip::{CHIP_ID, register};
use crate::messages::{Error, Event, Packet, Report};

// Times are in milliseconds.
pub const BOOT: u64 = 50;
pub const SCAN_LIMIT: u64 = 10_000;
pub const ACK_LIMIT: u64 = 300;
pub const PAUSE: u64 = 100;
pub const REST: u64 = 1_000;
pub const MAX_TRIES: u8 = 3;
pub const MAX_RESTARTS: u8 = 2;

hsm! {
    #[hsm(state_derive(defmt::Format))]
    pub async machine Modem<I: I2c, P: OutputPin, W: Wait> {
        context board: Board<'_, I, P, W>;
        event mut Event;
        error Error;
        time u64;
        initial Off;
        #[cfg(target_os = "none")]
        trace(step) { defmt::debug!("{}", step); }

        on Send(packet) => { board.report(Report::Refused(mem::take(packet))).await; }

        state Off { on Connect => Active; }
        state Active {
            let restarts: u8 = 0;
            initial Powered;
            on Disconnect => Off;
            catch error if *restarts < MAX_RESTARTS => Resting do {
                *restarts += 1;
                board.report(Report::Restarting(*error)).await;
            }
            catch error => Off do { board.report(Report::GaveUp(*error)).await; }

            state Resting { after REST => Powered; }
            state Powered {
                initial Booting;
                enter { board.set_power(true)?; }
                exit { board.set_power(false)?; }
                // Late or stray, it must still be cleared.
                on Interrupt => { board.chip.read(register::ACKED).await?; }

                state Booting {
                    // A late `after REST` would shorten an `after` here. A `timer` gets its full time.
                    enter { booted.start(BOOT); }
                    timer booted => {
                        if board.chip.read(register::ID).await? == CHIP_ID { goto!(Scanning) }
                        return Err(Error::WrongChip);
                    }
                }
                state Scanning {
                    enter { board.scanner.start(); }
                    exit { board.scanner.cancel(); }
                    on Scanned(result) => Online((*result)?);
                    after SCAN_LIMIT => { return Err(Error::NoNetwork); }
                }
                state Online(channel: u8) {
                    initial Idle;
                    enter {
                        *restarts = 0;
                        board.report(Report::Online(*channel)).await;
                    }

                    state Idle { on Send(packet) => Sending(mem::take(packet), 1); }
                    state Sending(packet: Packet, tries: u8) {
                        enter {
                            board.chip.write(register::TRANSMIT, packet).await?;
                            no_ack.start(ACK_LIMIT);
                        }
                        on Interrupt => {
                            if board.chip.read(register::ACKED).await? != 0 {
                                board.report(Report::Sent).await;
                                goto!(Idle)
                            }
                        }
                        timer no_ack => {
                            if *tries < MAX_TRIES { goto!(Pausing(move packet, *tries)) }
                            return Err(Error::NoAck);
                        }
                    }
                    state Pausing(packet: Packet, tries: u8) {
                        after PAUSE => Sending(move packet, *tries + 1);
                    }
                }
            }
        }
    }
}

use hsm::hsm;

use super::segment::Flag::{self, Fin, Rst, Syn};
use super::segment::Incoming;
use super::tcb::Tcb;

/// The first and the longest wait for an acknowledgement, in milliseconds.
pub const FIRST_RTO: u32 = 1_000;
pub const MAX_RTO: u32 = 60_000;
pub const MAX_RESENDS: u32 = 8;
/// How long a segment can live in the network.
pub const MSL: u32 = 120_000;

pub enum Event<'a> {
    Listen,
    Connect,
    Send(&'a [u8]),
    Close,
    Abort,
    Arrives(Incoming<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Error {
    /// The call makes no sense in this state.
    WrongState,
    Refused,
    Reset,
    TimedOut,
}

/// Each resend doubles the wait.
fn rto(resends: u32) -> u32 {
    (FIRST_RTO << resends).min(MAX_RTO)
}

hsm! {
    /// The leaves are the eleven states of RFC 9293.
    pub machine Tcp {
        context tcb: Tcb;
        event Event<'_>;
        error Error;
        time u32;
        initial Closed;
        on Listen | Connect | Send | Close | Abort => { return Err(Error::WrongState); }

        state Closed {
            on Listen => Listen;
            on Connect => SynSent;
            on Arrives(segment) => { tcb.refuse(segment); }
        }
        state Listen {
            on Close | Abort => Closed;
            on Arrives(segment) if segment.ack.is_some() => { tcb.refuse(segment); }
            on Arrives(segment) if segment.flag == Syn => SynReceived(true) do {
                tcb.take_syn(segment);
                tcb.send(Syn, &[]);
            }
        }
        state Open {
            let resends: u32 = 0;
            initial SynSent;
            // Either way in sends a SYN.
            enter { resend.start(FIRST_RTO); }
            exit { tcb.forget_peer(); }

            timer resend => {
                if *resends == MAX_RESENDS { return Err(Error::TimedOut); }
                *resends += 1;
                tcb.resend_oldest();
                resend.start(rto(*resends));
            }
            catch TimedOut => Closed do { return Err(Error::TimedOut); }

            state SynSent {
                enter { tcb.send(Syn, &[]); }
                on Close | Abort => Closed;
                on Arrives(segment) if tcb.is_stray(segment) => { tcb.refuse(segment); }
                on Arrives(Incoming { flag: Rst, ack: Some(_), .. }) => Closed do {
                    return Err(Error::Refused);
                }
                on Arrives(segment @ Incoming { flag: Syn, ack: Some(_), .. }) => Established do {
                    tcb.take_syn(segment);
                    tcb.take_ack(segment);
                    tcb.send_ack();
                    *resends = 0;
                    resend.stop();
                }
                // The two SYNs have crossed. Ours goes again, now with an ACK.
                on Arrives(segment) if segment.flag == Syn => SynReceived(false) do {
                    tcb.take_syn(segment);
                    tcb.resend_oldest();
                }
            }
            /// The peer's SYN has come. These lines read each segment, and the children react to the result.
            state Paired {
                initial Established;
                on Abort => Closed do { tcb.send_reset(); }
                on Arrives(segment) if tcb.is_reset_by(segment) => Closed do {
                    return Err(Error::Reset);
                }
                on Arrives(segment) if !tcb.is_in_window(segment) => {
                    if segment.flag != Rst { tcb.send_ack(); }
                }
                // A peer that has really lost the connection answers this ACK with an exact reset.
                on Arrives(segment)
                    if matches!(segment.flag, Syn | Rst) || tcb.is_ahead(segment) =>
                {
                    tcb.send_ack();
                }
                on Arrives(segment) if segment.ack.is_some() => {
                    if tcb.take_ack(segment) {
                        *resends = 0;
                        if tcb.is_all_acked() { resend.stop() } else { resend.start(FIRST_RTO) }
                    }
                    tcb.take_text(segment);
                }

                state SynReceived(was_listening: bool) {
                    on Close => FinWait1;
                    on Arrives(segment) if tcb.is_reset_by(segment) && *was_listening => Listen;
                    on Arrives(segment) if tcb.is_reset_by(segment) => Closed do {
                        return Err(Error::Refused);
                    }
                    on Arrives(segment) if tcb.is_in_window(segment) && tcb.is_stray(segment) => {
                        tcb.refuse(segment);
                    }
                    always if tcb.is_all_acked() => Established;
                }
                state Writable {
                    initial Established;
                    on Send([]) => {}
                    on Send(data) => {
                        if tcb.is_all_acked() { resend.start(FIRST_RTO); }
                        tcb.send(Flag::None, data);
                    }

                    state Established {
                        on Close => FinWait1;
                        always if tcb.has_peer_closed() => CloseWait;
                    }
                    state CloseWait { on Close => LastAck; }
                }
                state FinSent {
                    initial FinWait1;
                    enter {
                        if tcb.is_all_acked() { resend.start(FIRST_RTO); }
                        tcb.send(Fin, &[]);
                    }

                    state FinWait1 {
                        always if tcb.is_all_acked() => FinWait2;
                        always if tcb.has_peer_closed() => Closing;
                    }
                    state FinWait2 { always if tcb.has_peer_closed() => TimeWait; }
                    /// Both ends have closed, so a reset is no longer news to either.
                    state Ending {
                        initial Closing;
                        on Abort => Closed;
                        on Arrives(segment) if tcb.is_reset_by(segment) => Closed;

                        state Closing { always if tcb.is_all_acked() => TimeWait; }
                        state LastAck { always if tcb.is_all_acked() => Closed; }
                        state TimeWait {
                            // Our last ACK was lost. Entering afresh restarts the wait.
                            on Arrives(segment) if tcb.is_repeated_fin(segment) => TimeWait do {
                                tcb.send_ack();
                            }
                            after 2 * MSL => Closed;
                        }
                    }
                }
            }
        }
    }
}

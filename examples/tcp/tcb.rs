use std::collections::VecDeque;

use super::segment::{Flag, Incoming, Outgoing, Segment, is_before};

const WINDOW: u32 = 65_535;

/// The transmission control block: sequence numbers and buffers. The chart decides what to do with them.
#[derive(Default)]
pub struct Tcb {
    /// The caller takes these to the network.
    pub outbox: VecDeque<Outgoing>,
    /// The caller takes these to the application.
    pub received: Vec<u8>,
    unacked: VecDeque<Outgoing>,
    send_next: u32,
    /// Unknown until the peer's SYN.
    receive_next: Option<u32>,
    has_fin: bool,
}

impl Tcb {
    pub fn new(first_seq: u32) -> Self {
        Self { send_next: first_seq, ..Self::default() }
    }

    pub fn is_all_acked(&self) -> bool {
        self.unacked.is_empty()
    }

    pub fn has_peer_closed(&self) -> bool {
        self.has_fin
    }

    pub fn is_in_window(&self, segment: &Incoming) -> bool {
        self.receive_next.is_some_and(|next| segment.seq.wrapping_sub(next) < WINDOW)
    }

    /// Only the exact number counts, so that a reset is hard to forge.
    pub fn is_reset_by(&self, segment: &Incoming) -> bool {
        segment.flag == Flag::Rst && self.receive_next == Some(segment.seq)
    }

    /// Whether the segment is the peer's FIN, sent again.
    pub fn is_repeated_fin(&self, segment: &Incoming) -> bool {
        segment.flag == Flag::Fin && self.receive_next == Some(segment.end())
    }

    /// Whether the segment acknowledges what was never sent.
    pub fn is_ahead(&self, segment: &Incoming) -> bool {
        segment.ack.is_some_and(|ack| is_before(self.send_next, ack))
    }

    /// Whether the segment has an ACK, but not for the SYN that is in flight.
    pub fn is_stray(&self, segment: &Incoming) -> bool {
        segment.ack.is_some_and(|ack| ack != self.send_next)
    }

    /// Sends a segment, and keeps it until it is acknowledged.
    pub fn send(&mut self, flag: Flag, data: &[u8]) {
        let segment = self.next_segment(flag, data);
        self.send_next = segment.end();
        self.unacked.push_back(segment.clone());
        self.outbox.push_back(segment);
    }

    pub fn resend_oldest(&mut self) {
        let oldest = self.unacked.front().cloned();
        self.outbox.extend(oldest.map(|segment| Segment { ack: self.receive_next, ..segment }));
    }

    pub fn send_ack(&mut self) {
        self.outbox.push_back(self.next_segment(Flag::None, &[]));
    }

    pub fn send_reset(&mut self) {
        self.outbox.push_back(self.next_segment(Flag::Rst, &[]));
    }

    /// Answers a segment that belongs to no connection, with a reset that its sender will believe.
    pub fn refuse(&mut self, segment: &Incoming) {
        let (seq, ack) = segment.ack.map_or((0, Some(segment.end())), |ack| (ack, None));
        if segment.flag != Flag::Rst {
            self.outbox.push_back(Segment { flag: Flag::Rst, seq, ack, data: Vec::new() });
        }
    }

    pub fn take_syn(&mut self, segment: &Incoming) {
        self.receive_next = Some(segment.seq.wrapping_add(1));
    }

    /// Returns whether the segment acknowledges anything new.
    pub fn take_ack(&mut self, segment: &Incoming) -> bool {
        let count = self.unacked.len();
        self.unacked.retain(|sent| segment.ack.is_none_or(|ack| is_before(ack, sent.end())));
        self.unacked.len() < count
    }

    /// Takes data and FIN. What comes out of order is dropped, since the peer will send it again.
    pub fn take_text(&mut self, segment: &Incoming) {
        if self.receive_next == Some(segment.seq) && !self.has_fin {
            self.received.extend(segment.data);
            self.receive_next = Some(segment.end());
            self.has_fin = segment.flag == Flag::Fin;
        }
        if segment.end() != segment.seq {
            self.send_ack();
        }
    }

    pub fn forget_peer(&mut self) {
        self.unacked.clear();
        self.receive_next = None;
        self.has_fin = false;
    }

    fn next_segment(&self, flag: Flag, data: &[u8]) -> Outgoing {
        Segment { flag, seq: self.send_next, ack: self.receive_next, data: data.to_vec() }
    }
}

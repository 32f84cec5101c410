/// The flag of a segment, other than ACK.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    None,
    Syn,
    Fin,
    Rst,
}

/// A segment that arrives borrows its data from the caller's buffer. One that leaves owns it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment<Data> {
    pub flag: Flag,
    pub seq: u32,
    pub ack: Option<u32>,
    pub data: Data,
}

pub type Incoming<'a> = Segment<&'a [u8]>;
pub type Outgoing = Segment<Vec<u8>>;

impl<Data: AsRef<[u8]>> Segment<Data> {
    /// The sequence number that follows this segment. SYN and FIN each use up one.
    pub fn end(&self) -> u32 {
        let length = self.data.as_ref().len() as u32;
        self.seq.wrapping_add(length + u32::from(matches!(self.flag, Flag::Syn | Flag::Fin)))
    }

    pub fn borrowed(&self) -> Incoming<'_> {
        Segment { flag: self.flag, seq: self.seq, ack: self.ack, data: self.data.as_ref() }
    }
}

/// Compares sequence numbers, which wrap around.
pub fn is_before(a: u32, b: u32) -> bool {
    (a.wrapping_sub(b) as i32) < 0
}

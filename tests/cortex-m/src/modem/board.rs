//! The hardware. Each action is a call, as it would be into a HAL.

#[derive(Clone, Copy)]
pub enum Pin {
    Power,
    Led,
    Sleep,
}

#[derive(Clone, Copy)]
pub enum Command {
    Attention,
    Register,
    Dial,
    HangUp,
}

/// A checksum of all actions, in their order.
#[derive(Debug, Default, PartialEq)]
pub struct Board(u32);

impl Board {
    #[inline(never)]
    pub fn set(&mut self, pin: Pin, is_high: bool) {
        self.note(0x100 + 2 * pin as u32 + u32::from(is_high));
    }

    #[inline(never)]
    pub fn send(&mut self, command: Command) {
        self.note(0x200 + command as u32);
    }

    #[inline(never)]
    pub fn receive(&mut self, byte: u8) {
        self.note(0x300 + u32::from(byte));
    }

    #[inline(always)]
    fn note(&mut self, action: u32) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(action);
    }
}

//! A machine whose queue of raised events, eight of 256 bytes, dwarfs all else on the stack.

#![no_std]
#![no_main]

use panic_never as _;

struct Packet([u8; 256]);

hsm::hsm! {
    machine Relay {
        context last: Packet;
        event Packet;
        time u32;
        queue 8;
        overflow drop;
        initial Listening;

        state Listening {
            enter { raise!(Packet(last.0)); }
            on Packet(bytes) if bytes[0] == 1 => Sending do { last.0 = *bytes; }
        }
        state Sending {
            exit { raise!(Packet(last.0)); }
            on Packet(bytes) if bytes[0] == 2 => { raise!(Packet(*bytes)); }
            after 10 => Listening;
        }
    }
}

images::keep! {
    fn(&mut Relay, &mut Packet) = Relay::start;
    fn(&mut Relay, &mut Packet, &Packet) -> hsm::Outcome = Relay::handle;
    fn(&mut Relay, &mut Packet, u32) -> bool = Relay::update;
    fn(&mut Relay, &mut Packet, relay::State) -> Result<(), hsm::ForceError> = Relay::force;
    fn(&mut Relay, &mut Packet) = Relay::stop;
}

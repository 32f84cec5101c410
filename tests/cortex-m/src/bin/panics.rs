//! Must fail to link: without `overflow drop`, a full queue panics.

#![no_std]
#![no_main]

use panic_never as _;

hsm::hsm! {
    machine Echo {
        event u8;
        initial Listening;
        state Listening { on 1.. => { raise!(1); raise!(2); } }
    }
}

images::keep! {
    fn(&mut Echo, &u8) -> hsm::Outcome = Echo::handle;
}

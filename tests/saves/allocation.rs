//! Saving to a slice and loading from it allocate nothing. The allocator counts for the whole
//! process, so this is a plain program.

mod boss;
mod guard;

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let region = Region::new(ALLOCATOR);
    for (_, guard) in guard::scenes() {
        let mut buffer = [0; 512];
        let bytes = postcard::to_slice(&guard, &mut buffer).unwrap();
        assert!(postcard::from_bytes::<guard::Guard>(&bytes[..bytes.len() - 1]).is_err());
        assert_eq!(postcard::from_bytes(bytes), Ok(guard));
    }
    for (_, boss) in boss::scenes() {
        let mut buffer = [0; 1024];
        let bytes = postcard::to_slice(&boss, &mut buffer).unwrap();
        assert!(postcard::from_bytes::<boss::Boss>(&bytes[..bytes.len() - 1]).is_err());
        assert_eq!(postcard::from_bytes(bytes), Ok(boss));
    }
    assert_eq!(region.change(), Stats::default());

    std::hint::black_box(Box::new(0));
    assert_eq!(region.change().allocations, 1, "the allocator counts");
}

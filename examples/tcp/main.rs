//! The connection states of TCP, without I/O: segments and time go in, and segments come out. Here two
//! ends talk over a network that loses some.

mod chart;
mod segment;
mod tcb;

use chart::{Error, Event, Tcp};
use tcb::Tcb;

/// Which segments the network loses, counted from 1.
const LOST: [u32; 3] = [1, 2, 6];
const NAMES: [&str; 2] = ["client", "server"];
const CLIENT: usize = 0;
const SERVER: usize = 1;

fn main() -> Result<(), Error> {
    let mut ends = [100, 300].map(|first_seq| (Tcp::new(), Tcb::new(first_seq)));
    let (mut now, mut count) = (0, 0);
    let calls = [
        (SERVER, Event::Listen),
        (CLIENT, Event::Connect),
        (CLIENT, Event::Send(b"hello")),
        (CLIENT, Event::Close),
        (SERVER, Event::Close),
        // A second connection, which ends badly.
        (SERVER, Event::Listen),
        (CLIENT, Event::Connect),
        (CLIENT, Event::Abort),
    ];

    for (caller, call) in calls {
        let (tcp, tcb) = &mut ends[caller];
        tcp.handle(tcb, &call)?;
        // Deliver what is in flight, or else skip to the next timer, until nothing is left to do.
        loop {
            if let Some(from) = ends.iter().position(|(_, tcb)| !tcb.outbox.is_empty()) {
                for segment in std::mem::take(&mut ends[from].1.outbox) {
                    count += 1;
                    let is_lost = LOST.contains(&count);
                    let fate = if is_lost { "loses" } else { "sends" };
                    println!("{now:>6} ms  {} {fate} {segment:?}", NAMES[from]);
                    if !is_lost {
                        let (tcp, tcb) = &mut ends[1 - from];
                        if let Err(error) = tcp.handle(tcb, &Event::Arrives(segment.borrowed())) {
                            println!("{now:>6} ms  {} fails with {error:?}", NAMES[1 - from]);
                        }
                    }
                }
            } else if let Some(wait) = ends.iter().filter_map(|(tcp, _)| tcp.next_timer()).min() {
                now += wait;
                for (tcp, tcb) in &mut ends {
                    tcp.update(tcb, wait)?;
                }
            } else {
                break;
            }
        }
        println!("{now:>6} ms  {}", ends[caller].0.path());
    }
    println!("the server has read {:?}", String::from_utf8_lossy(&ends[SERVER].1.received));
    Ok(())
}

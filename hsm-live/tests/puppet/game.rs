//! A game that `tests/browser/live` plays. It takes a port and prints its address. Then it obeys one
//! command a line, and answers each with a line: `door NAME`, `lamp NAME`, `drop NAME`,
//! `send NAME<tab>TIMES<tab>EVENT`, or `crash NAME`, which kicks a door and panics at once.

use std::collections::HashMap;

use hsm_live::{Server, Watch};

type DoorWatch = Watch<door::State, 256, String>;
type LampWatch = Watch<lamp::State, 256, String>;

hsm::hsm! {
    machine Door {
        context watch: DoorWatch;
        event String;
        trace(step, event) { watch.record_with(step, event); }
        initial Shut;
        state Shut {
            on word @ _ if word == "push" => Open;
            on word @ _ if word == "kick" => Broken;
        }
        state Open { on word @ _ if word == "push" => Shut; }
        state Broken;
    }
}

hsm::hsm! {
    machine Lamp {
        context watch: LampWatch;
        event String;
        trace(step, event) { watch.record_with(step, event); }
        initial Off;
        state Off { on _ => On; }
        state On { on _ => Off; }
    }
}

enum Puppet {
    Door(Door, DoorWatch),
    Lamp(Lamp, LampWatch),
}

impl Puppet {
    fn send(&mut self, frame: u32, event: String) {
        match self {
            Self::Door(door, watch) => {
                watch.mark(frame);
                door.handle(watch, &event);
            }
            Self::Lamp(lamp, watch) => {
                watch.mark(frame);
                lamp.handle(watch, &event);
            }
        }
    }
}

fn main() {
    let server = Server::start(std::env::args().nth(1).unwrap().parse().unwrap()).unwrap();
    println!("{}", server.address());
    let (mut puppets, mut frames) = (HashMap::new(), 1..);
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (command, rest) = line.split_once(' ').unwrap();
        match (command, &rest.split('\t').collect::<Vec<_>>()[..]) {
            ("door", &[name]) => {
                puppets.insert(name.to_owned(), Puppet::Door(Door::new(), server.watch(name)));
            }
            ("lamp", &[name]) => {
                puppets.insert(name.to_owned(), Puppet::Lamp(Lamp::new(), server.watch(name)));
            }
            ("drop", &[name]) => drop(puppets.remove(name)),
            ("send", &[name, times, event]) => {
                for frame in frames.by_ref().take(times.parse().unwrap()) {
                    puppets.get_mut(name).unwrap().send(frame, event.to_owned());
                }
            }
            ("crash", &[name]) => {
                println!("done");
                puppets.get_mut(name).unwrap().send(0, "kick".to_owned());
                // Without a message, whose printing would give the page time.
                std::panic::resume_unwind(Box::new(()));
            }
            _ => panic!("unknown command: {line}"),
        }
        println!("done");
    }
}

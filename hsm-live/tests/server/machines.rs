use std::fmt::{self, Debug};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::{Duration, Instant};

use hsm::{Recorder, Step};
use hsm_live::{Server, Watch};
use serde_json::{Value, json};

use crate::client::{PATIENCE, first_machine, get, json, send};
use lamp::State;

pub struct Room {
    watch: Watch<State, 16, String>,
    recorder: Recorder<State, 16, String>,
}

hsm::hsm! {
    pub machine Lamp {
        context room: Room;
        event String;
        trace(step, event) {
            room.watch.record_with(step, event);
            room.recorder.record_with(step, event);
        }
        initial Off;
        state Off { on _ => On; }
        state On { on _ => Off; }
    }
}

fn watch(server: &Server, name: &str) -> Watch<State, 16> {
    server.watch(name)
}

fn names(server: &Server) -> Vec<Value> {
    json(server, "/machines").as_array().unwrap().iter().map(|one| one["name"].clone()).collect()
}

#[test]
fn it_serves_the_newest_steps_as_a_recorder_writes_them() {
    let server = Server::start(0).unwrap();
    let mut room = Room { watch: server.watch("lamp"), recorder: Recorder::new() };
    let mut lamp = Lamp::new();
    for frame in 0..1000 {
        room.watch.mark(frame);
        room.recorder.mark(frame);
        lamp.handle(&mut room, &"</script>\"".into());
    }
    let path = first_machine(&server);
    assert_eq!(json(&server, &path)["dropped"], 4002 - 16);
    assert!(room.recorder.html().to_string().contains(&get(&server, &path).body));
}

#[test]
fn a_recording_is_sent_again_only_after_a_step() {
    let server = Server::start(0).unwrap();
    let mut watch = watch(&server, "lamp");
    let path = first_machine(&server);
    let head = get(&server, &path).head;
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let (request, condition) = (format!("GET {path} HTTP/1.1"), format!("If-None-Match: {tag}"));
    let status = || send(&server, &[&request, "Host: HERE", &condition]).status;
    assert_eq!(status(), 304);
    watch.record(Step::Unhandled);
    assert_eq!(status(), 200);
}

#[test]
fn any_name_is_listed_even_twice() {
    let server = Server::start(0).unwrap();
    let given = ["orc", "orc", "", "<b>\"\\\n巡"];
    let _watches = given.map(|name| watch(&server, name));
    assert_eq!(names(&server), given);
}

#[test]
fn a_key_of_another_run_names_no_machine() {
    let servers = [0, 0].map(|port| Server::start(port).unwrap());
    let _watches = servers.each_ref().map(|server| watch(server, "lamp"));
    let paths = servers.each_ref().map(first_machine);
    assert_eq!(paths.map(|path| get(&servers[0], &path).status), [200, 404]);
}

#[test]
fn a_dropped_machine_is_freed_with_no_viewer_and_leaves_the_list() {
    let server = Server::start(0).unwrap();
    let _kept = watch(&server, "kept");
    let event = Arc::new(());
    server.watch::<State, 16, _, u32>("dropped").record_with(Step::Unhandled, Some(&event));
    let start = Instant::now();
    while Arc::strong_count(&event) > 1 {
        assert!(start.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(100));
    }
    assert_eq!(names(&server), ["kept"]);
}

#[test]
fn a_watch_outlives_its_server_and_keeps_only_so_many_events() {
    let mut watch: Watch<State, 16, Arc<()>> = Server::start(0).unwrap().watch("lamp");
    let event = Arc::new(());
    (0..1000).for_each(|_| watch.record_with(Step::Unhandled, Some(&event)));
    assert_eq!(Arc::strong_count(&event), 1 + 16);
}

/// An event that holds up whoever prints it, between two meetings at the barrier.
#[derive(Clone)]
struct Snag(Arc<Barrier>);

impl Debug for Snag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.wait();
        self.0.wait();
        f.write_str("snag")
    }
}

#[test]
fn the_game_goes_on_while_the_server_is_stuck_in_its_recording() {
    let server = Server::start(0).unwrap();
    let barrier = Arc::new(Barrier::new(2));
    let mut stuck: Watch<State, 2, Snag> = server.watch("stuck");
    stuck.record_with(Step::Unhandled, Some(&Snag(barrier.clone())));
    let path = first_machine(&server);
    thread::scope(|scope| {
        scope.spawn(|| get(&server, &path));
        barrier.wait();
        (0..1000).for_each(|_| stuck.record(Step::Lagged));
        drop(watch(&server, "comes and goes"));
        barrier.wait();
    });
    let recording = json(&server, &path);
    assert_eq!(recording["dropped"], 999);
    assert_eq!(recording["steps"], json!([["mark", "0"], ["lagged"], ["lagged"]]));
}

#[derive(Clone)]
struct Unprintable;

impl Debug for Unprintable {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic!("this event cannot be printed")
    }
}

#[test]
fn an_event_that_panics_when_printed_stops_neither_game_nor_server() {
    let server = Server::start(0).unwrap();
    let mut watch: Watch<State, 1, Unprintable> = server.watch("lamp");
    watch.record_with(Step::Unhandled, Some(&Unprintable));
    let path = first_machine(&server);
    assert_eq!(get(&server, &path).status, 500);
    watch.record(Step::Lagged);
    assert_eq!(get(&server, &path).status, 200);
}

#[test]
fn the_largest_watch_is_made_on_a_stack_as_small_as_that_of_windows() {
    let server = Server::start(0).unwrap();
    let game = thread::Builder::new().stack_size(1024 * 1024).spawn(move || {
        let _watch: Watch<State, 8000> = server.watch("large");
        names(&server)
    });
    assert_eq!(game.unwrap().join().unwrap(), ["large"]);
}

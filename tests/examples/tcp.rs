#[path = "../../examples/tcp/chart.rs"]
mod chart;
#[path = "../../examples/tcp/segment.rs"]
mod segment;
#[path = "../../examples/tcp/tcb.rs"]
mod tcb;

use chart::tcp::State::{self, *};
use chart::{Error, Event, FIRST_RTO, MSL, Tcp};
use segment::{Flag, Outgoing, Segment};
use tcb::Tcb;

struct End {
    tcp: Tcp,
    tcb: Tcb,
}

impl End {
    fn after(call: Event, first_seq: u32) -> Self {
        let mut end = Self { tcp: Tcp::new(), tcb: Tcb::new(first_seq) };
        end.call(call).unwrap();
        end
    }

    fn state(&self) -> State {
        self.tcp.leaf().unwrap()
    }

    fn call(&mut self, event: Event) -> Result<State, Error> {
        self.tcp.handle(&mut self.tcb, &event).map(|_| self.state())
    }

    fn wait(&mut self, time: u32) -> Result<State, Error> {
        self.tcp.update(&mut self.tcb, time).map(|_| self.state())
    }

    /// Takes the oldest segment off the network.
    fn sent(&mut self) -> Outgoing {
        self.tcb.outbox.pop_front().expect("a segment was sent")
    }

    fn hear(&mut self, peer: &mut End) -> Result<State, Error> {
        self.call(Event::Arrives(peer.sent().borrowed()))
    }

    fn is_quiet(&self) -> bool {
        self.tcb.outbox.is_empty() && self.tcp.next_timer().is_none()
    }
}

fn bare(flag: Flag, seq: u32, ack: Option<u32>) -> Outgoing {
    Segment { flag, seq, ack, data: Vec::new() }
}

fn opening() -> (End, End) {
    (End::after(Event::Connect, 100), End::after(Event::Listen, 300))
}

fn connect((mut client, mut server): (End, End)) -> (End, End) {
    assert_eq!(server.hear(&mut client), Ok(SynReceived));
    assert_eq!(client.hear(&mut server), Ok(Established));
    assert_eq!(server.hear(&mut client), Ok(Established));
    (client, server)
}

/// The client's last ACK is still in flight.
fn in_time_wait() -> (End, End) {
    let (mut client, mut server) = connect(opening());
    assert_eq!(client.call(Event::Close), Ok(FinWait1));
    assert_eq!(server.hear(&mut client), Ok(CloseWait));
    assert_eq!(client.hear(&mut server), Ok(FinWait2));
    assert_eq!(server.call(Event::Close), Ok(LastAck));
    assert_eq!(client.hear(&mut server), Ok(TimeWait));
    (client, server)
}

#[test]
fn an_active_and_a_passive_open_take_three_segments() {
    let (mut client, mut server) = opening();
    assert_eq!(client.tcb.outbox, [bare(Flag::Syn, 100, None)]);
    assert_eq!(server.hear(&mut client), Ok(SynReceived));
    assert_eq!(server.tcb.outbox, [bare(Flag::Syn, 300, Some(101))]);
    assert_eq!(client.hear(&mut server), Ok(Established));
    assert_eq!(client.tcb.outbox, [bare(Flag::None, 101, Some(301))]);
    assert_eq!(server.hear(&mut client), Ok(Established));
    assert!(client.is_quiet() && server.is_quiet());
}

#[test]
fn both_ends_open_at_once() {
    let (mut a, mut b) = (End::after(Event::Connect, 100), End::after(Event::Connect, 300));
    for state in [SynReceived, SynReceived, Established] {
        assert_eq!((a.hear(&mut b), b.hear(&mut a)), (Ok(state), Ok(state)));
    }
    assert!(a.is_quiet() && b.is_quiet());
}

#[test]
fn the_end_that_closes_first_waits_two_lifetimes() {
    let (mut client, mut server) = in_time_wait();
    assert_eq!(server.hear(&mut client), Ok(Closed));
    assert_eq!(client.wait(2 * MSL - 1), Ok(TimeWait));
    assert_eq!(client.wait(1), Ok(Closed));
    assert!(client.is_quiet() && server.is_quiet());
}

#[test]
fn a_repeated_fin_restarts_time_wait() {
    let (mut client, mut server) = in_time_wait();
    client.sent();
    assert_eq!((client.wait(FIRST_RTO), server.wait(FIRST_RTO)), (Ok(TimeWait), Ok(LastAck)));
    assert_eq!(client.hear(&mut server), Ok(TimeWait));
    assert_eq!(client.tcp.next_timer(), Some(2 * MSL));
    assert_eq!(server.hear(&mut client), Ok(Closed));
}

#[test]
fn a_fin_that_acknowledges_ours_leads_straight_to_time_wait() {
    let (mut client, _) = connect(opening());
    client.call(Event::Close).unwrap();
    let fin = bare(Flag::Fin, 301, Some(102));
    assert_eq!(client.call(Event::Arrives(fin.borrowed())), Ok(TimeWait));
}

#[test]
fn both_ends_close_at_once() {
    let (mut a, mut b) = connect(opening());
    assert_eq!((a.call(Event::Close), b.call(Event::Close)), (Ok(FinWait1), Ok(FinWait1)));
    for state in [Closing, TimeWait] {
        assert_eq!((a.hear(&mut b), b.hear(&mut a)), (Ok(state), Ok(state)));
    }
}

#[test]
fn only_the_end_that_has_not_closed_may_send() {
    let (mut client, mut server) = connect(opening());
    client.call(Event::Close).unwrap();
    assert_eq!(client.call(Event::Send(b"late")), Err(Error::WrongState));
    server.hear(&mut client).unwrap();
    assert_eq!(server.call(Event::Send(b"bye")), Ok(CloseWait));
    assert_eq!([client.hear(&mut server), client.hear(&mut server)], [Ok(FinWait2); 2]);
    assert_eq!(client.tcb.received, b"bye");
}

#[test]
fn a_closed_port_refuses() {
    let (mut client, mut server) = opening();
    server.call(Event::Close).unwrap();
    assert_eq!(server.hear(&mut client), Ok(Closed));
    assert_eq!(client.hear(&mut server), Err(Error::Refused));
    assert!(client.state() == Closed && client.is_quiet());
}

#[test]
fn an_abort_resets_the_peer() {
    let (mut client, mut server) = connect(opening());
    assert_eq!(client.call(Event::Abort), Ok(Closed));
    assert_eq!(server.hear(&mut client), Err(Error::Reset));
    assert!(server.state() == Closed && server.is_quiet());
}

#[test]
fn a_reset_during_a_passive_open_goes_back_to_listening() {
    let (mut client, mut server) = opening();
    server.hear(&mut client).unwrap();
    client.call(Event::Close).unwrap();
    client.hear(&mut server).unwrap();
    assert_eq!(server.hear(&mut client), Ok(Listen));
    assert!(server.is_quiet());
}

#[test]
fn an_inexact_reset_is_challenged_or_ignored() {
    let (_, mut server) = connect(opening());
    for seq in [100, 102] {
        let reset = bare(Flag::Rst, seq, None);
        assert_eq!(server.call(Event::Arrives(reset.borrowed())), Ok(Established));
    }
    assert_eq!(server.tcb.outbox, [bare(Flag::None, 301, Some(101))]);
}

#[test]
fn resends_back_off_and_then_give_up() {
    let (mut client, _) = opening();
    let syn = client.sent();
    for seconds in [1, 2, 4, 8, 16, 32, 60, 60] {
        assert_eq!(client.tcp.next_timer(), Some(seconds * 1000));
        assert_eq!(client.wait(seconds * 1000), Ok(SynSent));
        assert_eq!(client.sent(), syn);
    }
    assert_eq!(client.wait(60_000), Err(Error::TimedOut));
    assert!(client.state() == Closed && client.is_quiet());
}

#[test]
fn a_stalled_program_resends_once() {
    let (mut client, _) = opening();
    client.sent();
    client.wait(100 * FIRST_RTO).unwrap();
    assert_eq!((client.tcb.outbox.len(), client.tcp.next_timer()), (1, Some(2 * FIRST_RTO)));
}

#[test]
fn the_oldest_segment_sets_the_deadline_and_an_ack_ends_the_back_off() {
    let (mut client, mut server) = connect(opening());
    client.call(Event::Send(b"one")).unwrap();
    client.wait(400).unwrap();
    client.call(Event::Send(b"two")).unwrap();
    client.tcb.outbox.clear();
    assert_eq!(client.tcp.next_timer(), Some(FIRST_RTO - 400));

    client.wait(FIRST_RTO - 400).unwrap();
    assert_eq!(client.tcp.next_timer(), Some(2 * FIRST_RTO));
    server.hear(&mut client).unwrap();
    client.hear(&mut server).unwrap();
    assert_eq!(client.tcp.next_timer(), Some(FIRST_RTO));
}

#[test]
fn data_arrives_once_and_in_order_as_the_numbers_wrap() {
    let ends = (End::after(Event::Connect, u32::MAX - 2), End::after(Event::Listen, 300));
    let (mut client, mut server) = connect(ends);
    client.call(Event::Send(b"one ")).unwrap();
    client.call(Event::Send(b"two")).unwrap();
    let (one, two) = (client.sent(), client.sent());
    for segment in [&two, &one, &one, &two] {
        server.call(Event::Arrives(segment.borrowed())).unwrap();
        client.hear(&mut server).unwrap();
    }
    assert_eq!(server.tcb.received, b"one two");
    assert!(client.is_quiet());
}

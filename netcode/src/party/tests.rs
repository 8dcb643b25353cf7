//! The links and the relay, with no game above them.

use std::time::Duration;

use super::*;
use crate::wire::kind::PARTY_RELAY;
use crate::{
    CloseReason, Conditions, EndpointConfig, MAX_DATAGRAM_BYTES, Refusal, SimulatedNetwork,
    SimulatedSocket, Status, Transport,
};

struct Star {
    network: SimulatedNetwork,
    socket: SimulatedSocket,
    host: MemberLinks,
    events: Vec<(LinkId, LinkEvent)>,
    members: Vec<(HostLink, SimulatedSocket)>,
    /// How many datagrams each member has been relayed.
    relayed: Vec<usize>,
    now: Duration,
}

impl Star {
    /// The members connect one after another.
    fn new(members: u8, link: Conditions) -> Self {
        let (network, config) = (SimulatedNetwork::new(1, link), EndpointConfig::new("test", 1));
        let mut star = Self {
            socket: network.socket(),
            network,
            host: MemberLinks::new(config.clone(), [0; 16]),
            events: Vec::new(),
            members: Vec::new(),
            relayed: vec![0; members.into()],
            now: Duration::ZERO,
        };
        for number in 1..=members {
            let link = HostLink::new(config.clone(), [number; 16], &[star.socket.address()]);
            star.members.push((link, star.network.socket()));
            star.run(2000);
        }
        star
    }

    fn run(&mut self, milliseconds: u32) {
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        for _ in 0..milliseconds / 5 {
            self.now += Duration::from_millis(5);
            let now = self.now;
            self.network.set_time(now);
            while let Some((length, from)) = self.socket.receive(now, &mut buffer) {
                self.host.handle(now, &mut self.socket, from, &buffer[..length]);
            }
            self.events.extend(std::iter::from_fn(|| self.host.next_event()));
            self.host.send(now, &mut self.socket);
            for ((link, socket), relayed) in self.members.iter_mut().zip(&mut self.relayed) {
                while let Some((length, from)) = socket.receive(now, &mut buffer) {
                    *relayed += usize::from(!link.handle(now, from, &buffer[..length]));
                }
                link.send(now, socket);
            }
        }
    }

    fn send_to_relay(&mut self, member: usize, count: usize) {
        for _ in 0..count {
            self.members[member].1.send(self.now, self.socket.address(), &[PARTY_RELAY, 1, 2, 3]);
        }
        self.run(100);
    }
}

#[test]
fn the_last_messages_arrive_before_a_link_closes_on_a_bad_link() {
    let mut star = Star::new(1, Conditions::new(100.0, 20.0, 20.0));
    (0..50).for_each(|number| star.members[0].0.send_message(&[number; 30]));
    star.members[0].0.leave(star.now);
    star.run(3000);
    let mut expected = vec![LinkEvent::Opened];
    expected.extend((0..50).map(|number| LinkEvent::Message(vec![number; 30])));
    expected.push(LinkEvent::Closed(CloseReason::PeerLeft));
    assert_eq!(star.events.into_iter().map(|(_, event)| event).collect::<Vec<_>>(), expected);
}

#[test]
fn a_thirteenth_link_is_refused() {
    let star = Star::new(13, Conditions::default());
    assert_eq!(star.members[11].0.status(), Status::Connected);
    assert_eq!(star.members[12].0.status(), Status::Closed(CloseReason::Refused(Refusal::Full)));
}

#[test]
fn a_member_who_reads_nothing_is_dropped_and_not_buffered_for() {
    let mut star = Star::new(1, Conditions::default());
    let link = star.events[0].0;
    for _ in 0..200 {
        star.host.send_message(link, &[0; 1000]);
        star.run(20);
    }
    assert_eq!(star.events.last(), Some(&(link, LinkEvent::Closed(CloseReason::FellBehind))));
}

#[test]
fn the_relay_serves_only_the_pair_and_only_at_its_rate() {
    let mut star = Star::new(3, Conditions::default());
    star.host.set_relay(Some([star.events[0].0, star.events[1].0]));
    star.send_to_relay(2, 5);
    star.send_to_relay(1, 5);
    assert_eq!(star.relayed, [5, 0, 0]);
    star.send_to_relay(0, 1000);
    assert!((300..500).contains(&star.relayed[1]), "{:?}", star.relayed);
}

#[test]
fn a_member_keeps_its_link_when_its_address_changes() {
    let mut star = Star::new(1, Conditions::default());
    star.members[0].1.rebind();
    star.run(500);
    assert_eq!(star.host.address(star.events[0].0), Some(star.members[0].1.address()));
}

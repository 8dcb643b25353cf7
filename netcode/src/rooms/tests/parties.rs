//! A party's room: the pair that its host names, its traffic, and its being in use.

use super::*;

/// What a member sends its host, and the host each member: 20 datagrams a second.
const LINK_DATAGRAM: [u8; 80] = [CONTROL; 80];
/// What the two of a pair send each other: here 100 a second.
const MATCH_DATAGRAM: [u8; 40] = [CONTROL; 40];

fn seat(index: usize) -> SocketAddr {
    format!("[100::{index:x}]:1").parse().unwrap()
}

/// Each client's index is its seat, and the host has accepted the first `accepted` guests.
fn party(limits: Limits, guests: usize, accepted: usize) -> Fixture {
    let mut fixture = Fixture::new(limits);
    fixture.ask(open("DOJO"));
    for _ in 0..guests {
        fixture.ask(enter("DOJO"));
    }
    fixture.room(0).set_spectators((1..=accepted).map(seat));
    fixture
}

/// Which guests the relay carries a datagram between, as (sender, receiver).
fn routes_between_guests(fixture: &mut Fixture) -> Vec<(usize, usize)> {
    fixture.run(0.1);
    let guests = 1..fixture.clients.len();
    let mut routes = Vec::new();
    for sender in guests.clone() {
        for receiver in guests.clone() {
            fixture.send(sender, seat(receiver));
            if let Some(from) = fixture.clients[receiver].senders.pop() {
                assert_eq!(from, seat(sender));
                routes.push((sender, receiver));
            }
        }
    }
    routes
}

#[test]
fn the_relay_runs_between_the_pair_for_as_long_as_the_host_names_it() {
    let mut fixture = party(Limits::default(), 3, 3);
    fixture.room(0).set_pair(Some([seat(1), seat(3)]));
    assert_eq!(routes_between_guests(&mut fixture), [(1, 3), (3, 1)]);
    fixture.room(0).set_pair(Some([seat(2), seat(1)]));
    assert_eq!(routes_between_guests(&mut fixture), [(1, 2), (2, 1)]);
    fixture.room(0).set_pair(None);
    assert_eq!(routes_between_guests(&mut fixture), []);
}

#[test]
fn only_the_host_names_a_pair_and_only_of_those_whom_it_has_accepted() {
    let mut fixture = party(Limits::default(), 3, 2);
    fixture.room(1).set_spectators([seat(1), seat(2)].into_iter());
    fixture.room(1).set_pair(Some([seat(1), seat(2)]));
    assert_eq!(routes_between_guests(&mut fixture), []);
    for pair in [[seat(1), seat(3)], [seat(1), seat(1)]] {
        fixture.room(0).set_pair(Some(pair));
        assert_eq!(routes_between_guests(&mut fixture), []);
    }
}

#[test]
fn a_full_party_with_all_its_spectators_stays_within_every_rate() {
    let mut fixture = party(Limits::default(), 15, 15);
    fixture.room(0).set_pair(Some([seat(1), seat(2)]));
    fixture.run(0.1);
    for step in 0..1000 {
        let now = fixture.now;
        for guest in (1..=15).filter(|guest| guest % 5 == step % 5) {
            fixture.clients[guest].mux.send(now, Room::HOST, &LINK_DATAGRAM);
            fixture.clients[0].mux.send(now, seat(guest), &LINK_DATAGRAM);
        }
        fixture.clients[1].mux.send(now, seat(2), &MATCH_DATAGRAM);
        fixture.clients[2].mux.send(now, seat(1), &MATCH_DATAGRAM);
        fixture.run(0.01);
    }
    fixture.run(0.1);
    let received: Vec<_> = fixture.clients.iter().map(|client| client.senders.len()).collect();
    assert_eq!(received, [&[15 * 200, 1200, 1200][..], &[200; 13]].concat());
}

#[test]
fn a_room_is_not_idle_while_its_host_says_that_it_is_in_use() {
    let mut fixture = party(Limits { idle: Duration::from_secs(10), ..Limits::default() }, 1, 1);
    fixture.room(0).set_in_use(true);
    fixture.room(1).set_in_use(true);
    fixture.run(60.0);
    assert_eq!(fixture.close_reasons(), []);
    fixture.room(0).set_in_use(false);
    fixture.run(12.0);
    assert_eq!(fixture.close_reasons(), [RoomCloseReason::Idle]);
}

#[test]
fn a_member_learns_its_public_address_at_once_and_again_when_it_changes() {
    let mut fixture = party(Limits::default(), 1, 1);
    assert_eq!(fixture.room(1).serves_parties(), Some(true));
    let first = fixture.clients[1].socket.address();
    assert_eq!(fixture.room(1).public_address(), Some(first));
    fixture.clients[1].socket.rebind();
    fixture.run(1.2);
    let second = fixture.clients[1].socket.address();
    assert!(second != first && fixture.room(1).public_address() == Some(second));
}

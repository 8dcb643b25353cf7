//! Reliable messages on a connection: their order, their cost, and whose they are.

mod common;

use common::*;
use hindsight_netcode::*;

fn link() -> Conditions {
    Conditions::new(40.0, 0.0, 0.0)
}

fn received(side: &mut Side) -> Vec<Vec<u8>> {
    std::iter::from_fn(|| side.endpoint.receive_message()).collect()
}

#[test]
fn messages_arrive_in_order_beside_a_match_and_the_largest_lobby_state() {
    let mut awful = Conditions::new(150.0, 40.0, 20.0);
    awful.duplicate_percent = 20.0;
    awful.corrupt_percent = 10.0;
    let mut pair = Pair::playing(1, awful, 900);
    let sent: Vec<Vec<u8>> = (0..=16).map(|index| vec![index; usize::from(index) * 256]).collect();
    let lobby = "x".repeat(MAX_LOBBY_BYTES - 3);
    pair.sides[0].endpoint.set_lobby(&lobby).unwrap();
    for message in &sent {
        pair.sides[0].endpoint.send_message(message).unwrap();
    }
    let mut read = Vec::new();
    for _ in 0..100 {
        pair.run(0.1);
        read.extend(received(&mut pair.sides[1]));
    }
    assert!(read == sent);
    assert_eq!(pair.sides[1].endpoint.remote_lobby(), Some(&lobby));
    pair.finish();
}

#[test]
fn messages_cost_nothing_once_they_are_acknowledged() {
    let bytes_in_a_second = |message: Option<&[u8]>| {
        let mut pair = Pair::connected(1, link());
        if let Some(message) = message {
            pair.sides[0].endpoint.send_message(message).unwrap();
        }
        pair.run(1.0);
        let sent = |pair: &Pair| pair.sides.each_ref().map(|side| side.endpoint.stats().sent_bytes);
        let before = sent(&pair);
        pair.run(1.0);
        [0, 1].map(|side| sent(&pair)[side] - before[side])
    };
    assert_eq!(bytes_in_a_second(Some(b"hello")), bytes_in_a_second(None));
}

#[test]
fn a_message_just_before_the_goodbye_is_still_read() {
    let mut pair = Pair::connected(1, link());
    for message in [b"gg", b"cu"] {
        pair.step();
        pair.sides[1].endpoint.send_message(message).unwrap();
    }
    pair.sides[1].endpoint.leave();
    pair.run(1.0);
    assert_eq!(pair.statuses()[0], Status::Closed(CloseReason::PeerLeft));
    assert_eq!(received(&mut pair.sides[0]), [b"gg", b"cu"]);
    assert_eq!(pair.sides[0].endpoint.send_message(b"bye"), Err(StreamError::NotConnected));
}

#[test]
fn the_next_guest_gets_nothing_that_was_meant_for_the_last() {
    let mut pair = Pair::connected(1, link());
    pair.sides[1].endpoint.send_message(b"never read").unwrap();
    pair.run(1.0);
    pair.sides[1].wakes_at = std::time::Duration::MAX;
    pair.sides[0].endpoint.send_message(b"never acknowledged").unwrap();
    pair.run_until(60.0, |pair| pair.statuses()[0] == Status::Closed(CloseReason::TimedOut));

    pair.sides[0].endpoint.listen_again();
    let guest = Endpoint::join(config(), [9; 16], &[pair.sides[0].socket.address()]);
    pair.sides[1] = Side::new(guest, pair.network.socket());
    pair.run_until(5.0, |pair| pair.statuses() == [Status::Connected; 2]);
    for side in &mut pair.sides {
        side.endpoint.send_message(b"new").unwrap();
    }
    pair.run(1.0);
    assert_eq!(pair.sides.each_mut().map(received), [[b"new"]; 2]);
}

//! What the public list holds besides a room's name, and the queue for Quick match.

use super::*;

fn public(code: &str, title: &str) -> RoomRequest {
    let (code, title) = (code.parse().ok(), Some(title.into()));
    RoomRequest::Open(RoomOptions { code, title, referee: true, ..RoomOptions::default() })
}

fn quick(pool: u64) -> RoomRequest {
    // A code and a title are to be ignored.
    let (code, title) = ("MINE".parse().ok(), Some("title".into()));
    RoomRequest::Open(RoomOptions {
        code,
        title,
        quick_match: Some(pool),
        ..RoomOptions::default()
    })
}

fn browse(fixture: &mut Fixture) -> RoomBrowser {
    let mut socket = fixture.network.socket();
    let mut browser = RoomBrowser::new(&config(), [99; 16], &[fixture.socket.address()]);
    while browser.outcome().is_none() {
        browser.update(fixture.now, &mut socket);
        fixture.run(0.01);
    }
    assert_eq!(browser.outcome(), Some(Ok(())));
    browser
}

#[test]
fn rooms_with_the_longest_titles_and_details_are_all_listed() {
    let mut fixture = Fixture::new(Limits::default());
    for index in 0..20 {
        fixture.ask(public(&format!("LONGESTCOD{index:02}"), &"é".repeat(99)));
        fixture.room(index).set_details(&[index as u8; MAX_DETAILS_BYTES]);
    }
    fixture.run(1.1);
    let details: Vec<_> =
        browse(&mut fixture).rooms().iter().map(|room| room.details.clone()).collect();
    assert_eq!(details, (0..20).map(|index| [index; MAX_DETAILS_BYTES]).collect::<Vec<_>>());
}

#[test]
fn the_list_gives_the_round_trips_of_the_host_and_of_whoever_reads_it() {
    let mut fixture = Fixture::new(Limits::default());
    fixture.network.control().set_conditions(Conditions::new(200.0, 0.0, 0.0));
    fixture.ask(public("DOJO", "Ada"));
    fixture.run(3.0);
    // This is longer than a request waits before it is repeated.
    fixture.network.control().set_conditions(Conditions::new(600.0, 0.0, 0.0));
    let browser = browse(&mut fixture);
    assert!(matches!(browser.rooms()[0].host_ping_ms, Some(200..=220)));
    assert!(matches!(browser.ping_ms(), Some(600..=620)));
}

#[test]
fn a_hosts_first_details_are_listed_at_once_and_too_many_count_as_none() {
    let mut fixture = Fixture::new(Limits::default());
    fixture.ask(public("DOJO", "Ada"));
    fixture.room(0).set_details(b"the host's");
    fixture.ask(enter("DOJO"));
    assert_eq!(browse(&mut fixture).rooms()[0].details, b"the host's");
    fixture.room(0).set_details(&[1; MAX_DETAILS_BYTES + 1]);
    fixture.run(1.1);
    assert_eq!(browse(&mut fixture).rooms()[0].details, b"");
}

#[test]
fn the_longest_heartbeat_fits_in_a_datagram() {
    use crate::feed::{CHUNK_BYTES, Chunk};
    use crate::rooms::message::{Heartbeat, SeatSet, Ticket};
    use crate::rooms::referee_data::DataChunk;
    use crate::rooms::trailer::{HeartbeatTrailer, ListingTrailer, Timestamp};

    let heartbeat = |referee_feed| Heartbeat {
        ticket: Ticket { code: "LONGESTCODE1".parse().unwrap(), seat: 15, serial: u64::MAX },
        sequence: u32::MAX,
        cookie: Some([255; 16]),
        is_leaving: true,
        accepted: SeatSet::default().with(15),
        opponent: Some(15),
        wants_introduction: true,
        rulings_received: u32::MAX,
        referee_feed,
    };
    let trailer = HeartbeatTrailer {
        sent_at: Timestamp::new(Duration::from_millis(u32::MAX.into())),
        is_in_use: true,
        has_opponent: true,
        pair: Some([14, 15]),
        listing: ListingTrailer { host_ping_ms: Some(u16::MAX), details: &[1; MAX_DETAILS_BYTES] },
    };
    let mut body = [0; MAX_DATAGRAM_BYTES - 1 - wire::MAC_BYTES];
    let feed = Chunk { offset: u64::MAX, bytes: &[255; CHUNK_BYTES] };
    let chunk = Chunk { offset: MAX_REFEREE_DATA_BYTES as u64, ..feed };
    for (feed, data) in [(feed, None), (Chunk::default(), Some(DataChunk { number: 255, chunk }))] {
        assert!(wire::codec::encode(&(heartbeat(feed), Some(&trailer), data), &mut body).is_some());
    }
}

#[test]
fn a_waiting_room_is_unlisted_and_is_given_one_guest_from_its_own_pool() {
    let mut fixture = Fixture::new(Limits::default());
    let seats = [1, 2, 1, 1].map(|pool| fixture.ask(quick(pool)));
    assert_eq!(seats[2], seats[0]);
    assert!(seats[1] != seats[0] && seats[3] != seats[0] && seats[3] != seats[1]);
    fixture.run(1.1);
    let hosts = [0, 1, 2, 3].map(|index| fixture.room(index).is_host());
    let queued = [0, 1, 2, 3].map(|index| fixture.room(index).is_queued());
    assert_eq!((hosts, queued), ([true, true, false, true], [false, true, false, true]));
    assert!(browse(&mut fixture).rooms().is_empty());
}

#[test]
fn another_version_of_the_game_waits_apart() {
    let mut fixture = Fixture::new(Limits::default());
    fixture.ask(quick(1));
    fixture.ask(enter("NONE"));
    let newer = EndpointConfig::new("race", 2);
    *fixture.room(1) = Room::new(&newer, [50; 16], &[fixture.socket.address()], quick(1), &[]);
    fixture.run(1.1);
    assert!(fixture.room(0).is_queued() && fixture.room(1).is_queued());
}

#[test]
fn a_host_who_was_passed_over_while_silent_is_told_when_it_is_back() {
    let mut fixture = Fixture::new(Limits::default());
    let first = fixture.ask(quick(1));
    fixture.clients[0].is_frozen = true;
    fixture.run(3.0);
    assert_ne!(fixture.ask(quick(1)), first);
    fixture.clients[0].is_frozen = false;
    fixture.run(0.1);
    assert_eq!([0, 1].map(|index| fixture.room(index).is_queued()), [false, true]);
}

#[test]
fn a_waiting_room_counts_against_the_limit_but_its_guest_needs_none() {
    let mut fixture = Fixture::new(Limits { rooms: 1, ..Limits::default() });
    let waiting = fixture.ask(quick(1));
    assert_eq!(fixture.ask(quick(2)), denied(Denial::ServerFull));
    assert_eq!(fixture.ask(quick(1)), waiting);
}

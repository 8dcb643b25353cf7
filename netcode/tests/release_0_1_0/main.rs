//! Release 0.1.0 can use today's server, and today's game can use its server.
//!
//! Each test replays what the real release sent, and checks that today's code sends the bytes which
//! that release then accepted. If those bytes must change, record them again, over loopback:
//!
//! ```sh
//! HINDSIGHT_0_1_0=/path/to/hindsight cargo test -p hindsight-netcode --test release_0_1_0
//! ```

#[path = "../common/mod.rs"]
mod common;
mod recording;

use std::time::Duration;

use common::{Digest, Toy};
use hindsight_netcode::*;
use recording::{OldGame, Recording, ticks};

const GAME: &str = "hindsight";

struct NoReferee;

impl Referee for NoReferee {
    type Game = Toy;

    fn begin(&self, _: [&[u8]; 2]) -> Result<(Toy, Digest), String> {
        Err("rules".into())
    }

    fn winner(&self, _: &Digest) -> Option<Player> {
        None
    }
}

#[test]
fn todays_server_seats_lists_introduces_and_relays_for_old_games() {
    let mut socket = Recording::open("server");
    let mut server = Server::new(GAME, [1; 16], Limits::default(), NoReferee);
    let address = socket.local_address();
    let start = |command: &str| OldGame::start(&format!("{command} --server {address}"));
    let (mut host, mut list, mut spectator, mut guest) = (None, None, None, None);
    for now in ticks(Duration::from_millis(3500)) {
        match now.as_millis() {
            0 => host = start("host --room DOJO --public --name Ada --bind 127.0.0.1 --headless"),
            1000 => list = start("games"),
            1500 => spectator = start("watch --room DOJO --headless"),
            2500 => guest = start("join --room DOJO --name Bo --headless"),
            _ => {}
        }
        server.update(|| now, &mut socket);
    }
    assert_eq!(server.take_event(), Some(ServerEvent::Opened("DOJO".parse().unwrap())));
    let expected = [
        (host, "Spectators: 1."),
        (list, "--room DOJO"),
        (spectator, ""),
        (guest, "Connected to Ada"),
    ];
    for (game, words) in expected {
        if let Some(output) = game.map(OldGame::stop) {
            assert!(output.contains(words), "{output}");
        }
    }
    socket.finish();
}

#[test]
fn an_old_server_serves_two_players_and_is_known_to_lack_the_rest() {
    let mut old_server = OldGame::start("server --bind 127.0.0.1 --port 0");
    let sockets = ["host", "guest", "searcher", "browser"].map(Recording::open);
    let server = match &mut old_server {
        Some(old_server) => [old_server.listening_address()],
        None => [sockets[0].first_peer()],
    };
    let config = EndpointConfig::new(GAME, 7);
    let code = "DOJO".parse().unwrap();
    let mut public = RoomOptions::default();
    public.code = Some(code);
    public.title = Some("Ada".into());
    let mut quick = RoomOptions::default();
    quick.quick_match = Some(1);
    let requests = [RoomRequest::Open(public), RoomRequest::Enter(code), RoomRequest::Open(quick)];
    let mut clients = [0, 1, 2].map(|index| {
        let mut mux = MuxTransport::new(sockets[index].clone());
        let request = requests[index].clone();
        mux.room = Some(Room::new(&config, [index as u8; 16], &server, request, &[]));
        mux
    });
    let mut browser = RoomBrowser::new(&config, [3; 16], &server);
    let mut endpoints = [
        Endpoint::<()>::host(config.clone(), [4; 16]),
        Endpoint::join(config, [5; 16], &[Room::HOST]),
    ];

    let feed = FeedWriter::new();
    for now in ticks(Duration::from_millis(1500)) {
        // The host goes first, so that there is a room to enter and to list.
        let has_room = now >= Duration::from_millis(300);
        for (index, mux) in clients.iter_mut().enumerate().take(if has_room { 3 } else { 1 }) {
            let Some(endpoint) = endpoints.get_mut(index) else {
                mux.receive(now, &mut [0; MAX_DATAGRAM_BYTES]);
                mux.send_due(now, None);
                continue;
            };
            let was_connected = endpoint.status() == Status::Connected;
            endpoint.receive::<Toy>(now, mux, None);
            let room = mux.room.as_mut().unwrap();
            room.set_details(b"rules and members");
            if !was_connected && endpoint.status() == Status::Connected {
                room.set_opponent(endpoint.peer_address(), &feed);
            }
            endpoint.send::<Toy>(now, mux, None);
            mux.send_due(now, None);
        }
        if has_room {
            browser.update(now, &mut sockets[3].clone());
        }
    }

    let [host, guest, searcher] = clients.map(|mux| mux.room.unwrap());
    for player in [host, guest] {
        assert!(player.routes().is_some_and(|routes| routes.relay_ms.is_some()));
        assert_eq!((player.serves_parties(), player.public_address()), (Some(false), None));
    }
    assert_eq!(searcher.status(), RoomStatus::Over(RoomExitReason::NoQuickMatch));
    assert_eq!((browser.outcome(), browser.ping_ms()), (Some(Ok(())), None));
    let [listed] = browser.rooms() else { panic!("{:?}", browser.rooms()) };
    assert_eq!((listed.title.as_str(), listed.details.len()), ("Ada", 0));
    sockets.into_iter().for_each(Recording::finish);
}

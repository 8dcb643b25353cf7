//! A game of release 0.1.0 that tries to join or to watch is told who must update, and so is the host.

use hindsight_netcode::{MAX_DATAGRAM_BYTES, MuxTransport, Room, RoomRequest, Server, Transport};

use super::*;
use crate::referee::GameReferee;
use crate::version::{GAME_NAME, GAME_VERSION};

/// The `Hello`s that the real release sent, as a player and as a spectator: all before the padding,
/// and the MAC.
const HELLOS: [(&[u8], &[u8]); 2] = [
    (
        b"\x40\x00\xfe\xe0\xd8\x92\xa0\x1f\x3e\x05\x56\x61\xd2\x87\x99\x3c\xe8\x9d\x01\xfc\x01\x00\x01",
        b"\xd3\x7d\xde\x0d",
    ),
    (
        b"\x42\x00\x50\x4c\xe5\xa1\x5f\x38\x24\x9e\xd4\xb0\x5d\xae\x8e\x78\xb6\xde\x01\xfc\x01\x00\x01",
        b"\x29\xf4\x15\x8e",
    ),
];
const HELLO_BYTES: usize = 64;
/// As that release reads them: a refusal, for the version, protocol 1, and a game's version of four
/// bytes to follow.
const REFUSED_FOR_VERSION: [u8; 4] = [0, 0, 1, 0xfc];

/// Sends both `Hello`s to the host that `open` makes, directly or through its room, and checks each
/// answer. Gives what the host was told.
fn refuse_old_game<H: Host>(in_room: bool, open: impl Fn(Socket) -> H) -> String {
    let network = SimulatedNetwork::new(1, Conditions::default());
    let [mut server_socket, host_socket] = [(); 2].map(|()| network.socket());
    let server_address = server_socket.address();
    let referee = GameReferee::new(library(), false);
    let mut server = Server::new(GAME_NAME, [1; 16], Limits::default(), referee);
    let mut host = open(Socket::simulated(&network, host_socket.clone(), 1));
    let mut old_game = MuxTransport::new(network.socket());
    let mut now = Duration::ZERO;
    let mut exchange = |host: &mut H, old_game: &mut MuxTransport| {
        let mut answer = Vec::new();
        for _ in 0..20 {
            now += STEP;
            network.set_time(now);
            host.update(now, |_| Input::NEUTRAL);
            server.update(|| now, &mut server_socket);
            while server.take_event().is_some() {}
            let mut buffer = [0; MAX_DATAGRAM_BYTES];
            if let Some((length, _)) = old_game.receive(now, &mut buffer) {
                answer = buffer[..length].to_vec();
            }
            old_game.send_due(now, None);
        }
        (now, answer)
    };

    if in_room {
        let code = "DOJO".parse().unwrap();
        host.open_room(Address::Numeric(server_address), Some(code), false, false);
        exchange(&mut host, &mut old_game);
        let config = person().endpoint_config();
        let request = RoomRequest::Enter(code);
        old_game.room = Some(Room::new(&config, [2; 16], &[server_address], request, &[]));
    }
    let address = if in_room { Room::HOST } else { host_socket.address() };
    for (start, mac) in HELLOS {
        let (now, _) = exchange(&mut host, &mut old_game);
        let padding = vec![0; HELLO_BYTES - start.len() - mac.len()];
        old_game.send(now, address, &[start, &padding, mac].concat());
        let (_, answer) = exchange(&mut host, &mut old_game);
        let expected = [&start[..1], &REFUSED_FOR_VERSION, &GAME_VERSION.to_le_bytes()].concat();
        assert_eq!(answer.get(..expected.len()), Some(&expected[..]));
    }
    notices(&mut host)
}

#[test]
fn a_host_for_two_gives_an_old_game_its_version() {
    for in_room in [false, true] {
        let open = |socket| Peer::open(library(), person(), socket, None).unwrap();
        assert!(refuse_old_game(in_room, open).contains("so they need to update"));
    }
}

#[test]
fn a_party_gives_an_old_game_its_version() {
    for in_room in [false, true] {
        let open =
            |socket| Party::host_on(library(), person(), PartyRules::default(), socket).unwrap();
        assert!(refuse_old_game(in_room, open).contains("so they need to update"));
    }
}

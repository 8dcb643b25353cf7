//! Players who ask a server for a Quick match, leave, die and come back, in any order.

use std::time::Duration;

use super::services::SumReferee;
use super::{config, drain};
use crate::{
    Conditions, Limits, MuxTransport, Room, RoomOptions, RoomRequest, RoomStatus, Server,
    SimulatedNetwork,
};

const PLAYERS: usize = 6;
const POOLS: u8 = 2;
const MAX_ROOMS: usize = 5;
const STEP: Duration = Duration::from_millis(200);
/// Enough for every heartbeat to be answered.
const SETTLING_STEPS: usize = 15;
/// Enough for the server to forget everyone.
const FORGETTING_TIME: Duration = Duration::from_secs(60);

/// Each two bytes are a player and what it does. In the end at most one waits in each pool, and once
/// all are gone the server keeps nothing.
pub fn quick_match(data: &[u8]) {
    let network = SimulatedNetwork::new(0, Conditions::default());
    let mut socket = network.socket();
    let address = [socket.address()];
    let limits = Limits { rooms: MAX_ROOMS, ..Limits::default() };
    let mut server = Server::new(config().game, [1; 16], limits, SumReferee);
    let mut players = [(); PLAYERS].map(|()| MuxTransport::new(network.socket()));
    let mut pools = [0; PLAYERS];
    let mut now = Duration::ZERO;

    let actions = data.as_chunks().0.iter().map(Some).chain([None; SETTLING_STEPS]);
    for (serial, action) in (0u128..).zip(actions) {
        if let Some(&[who, what]) = action {
            let index = usize::from(who) % PLAYERS;
            let others_room = players[usize::from(what) % PLAYERS].room.as_ref().map(Room::status);
            let ask = |request| Room::new(&config(), serial.to_le_bytes(), &address, request, &[]);
            // Some tokens are shared, as by a player who has crashed and has a new address.
            let mut options =
                RoomOptions { rejoin_token: Some([who / 64; 8]), ..RoomOptions::default() };
            let room = &mut players[index].room;
            match (what / 8 % 8, others_room) {
                (1, _) => *room = None,
                (2, _) => room.iter_mut().for_each(Room::leave),
                (3, Some(RoomStatus::Seated(code))) => *room = Some(ask(RoomRequest::Enter(code))),
                (4, Some(RoomStatus::Seated(code))) => {
                    options.code = Some(code);
                    *room = Some(ask(RoomRequest::Open(options)));
                }
                _ => {
                    pools[index] = what % POOLS;
                    options.quick_match = Some(pools[index].into());
                    options.rejoin_token.take_if(|_| who < 64);
                    *room = Some(ask(RoomRequest::Open(options)));
                }
            }
        }
        now += STEP;
        network.set_time(now);
        for player in &mut players {
            drain(player, now);
            player.send_due(now, None);
            server.update(|| now, &mut socket);
            while server.take_event().is_some() {}
        }
        assert!(server.rooms() <= MAX_ROOMS);
    }
    for pool in 0..POOLS {
        let is_waiting = |&index: &usize| {
            pools[index] == pool && players[index].room.as_ref().is_some_and(Room::is_queued)
        };
        assert!((0..PLAYERS).filter(is_waiting).count() <= 1);
    }
    server.update(|| now + FORGETTING_TIME, &mut socket);
    server.update(|| now + 2 * FORGETTING_TIME, &mut socket);
    assert_eq!(server.rooms(), 0);
}

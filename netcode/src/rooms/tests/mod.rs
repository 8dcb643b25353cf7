//! A server and bare members on a simulated network. The game's own tests play matches through it.

mod listings;
mod parties;

use std::net::SocketAddr;
use std::time::Duration;

use crate::wire::kind::{CONTROL, RELAY};
use crate::*;

const STEP: Duration = Duration::from_millis(10);

/// Adds up its inputs, and ends at 100.
struct Race;

impl Game for Race {
    type State = u64;
    type Input = u8;

    fn advance(&mut self, _: Frame, state: &mut u64, inputs: [u8; 2]) {
        *state += u64::from(inputs[0] + inputs[1]);
    }

    fn checksum(&self, state: &u64) -> u64 {
        *state
    }

    fn is_over(&self, state: &u64) -> bool {
        *state >= 100
    }
}

impl Referee for Race {
    type Game = Race;

    fn begin(&self, _: [&[u8]; 2]) -> Result<(Race, u64), String> {
        Ok((Race, 0))
    }

    fn winner(&self, _: &u64) -> Option<Player> {
        Some(Player::Two)
    }
}

struct Client {
    socket: SimulatedSocket,
    mux: MuxTransport,
    feed: FeedWriter,
    /// Who sent each datagram that came for the game.
    senders: Vec<SocketAddr>,
    is_frozen: bool,
}

struct Fixture {
    network: SimulatedNetwork,
    server: Server<Race>,
    socket: SimulatedSocket,
    clients: Vec<Client>,
    events: Vec<ServerEvent>,
    now: Duration,
}

fn config() -> EndpointConfig {
    EndpointConfig::new("race", 1)
}

fn open(code: &str) -> RoomRequest {
    RoomRequest::Open(RoomOptions {
        code: code.parse().ok(),
        referee: true,
        ..RoomOptions::default()
    })
}

fn enter(code: &str) -> RoomRequest {
    RoomRequest::Enter(code.parse().unwrap())
}

fn denied(denial: Denial) -> RoomStatus {
    RoomStatus::Over(RoomExitReason::Denied(denial))
}

impl Fixture {
    fn new(limits: Limits) -> Self {
        let network = SimulatedNetwork::new(1, Conditions::new(20.0, 0.0, 0.0));
        let server = Server::new("race", [1; 16], limits, Race);
        let socket = network.socket();
        Self { network, server, socket, clients: Vec::new(), events: Vec::new(), now: STEP }
    }

    /// Adds a client, and gives the server's answer to it.
    fn ask(&mut self, request: RoomRequest) -> RoomStatus {
        self.ask_from(self.network.socket(), request)
    }

    fn ask_from(&mut self, socket: SimulatedSocket, request: RoomRequest) -> RoomStatus {
        let index = self.clients.len();
        let mut mux = MuxTransport::new(socket.clone());
        mux.room =
            Some(Room::new(&config(), [index as u8; 16], &[self.socket.address()], request, &[]));
        self.clients.push(Client {
            socket,
            mux,
            feed: FeedWriter::new(),
            senders: Vec::new(),
            is_frozen: false,
        });
        self.run(0.1);
        self.room(index).status()
    }

    fn room(&mut self, index: usize) -> &mut Room {
        self.clients[index].mux.room.as_mut().unwrap()
    }

    fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 100.0) as u32 {
            self.now += STEP;
            self.network.set_time(self.now);
            for client in self.clients.iter_mut().filter(|client| !client.is_frozen) {
                let received = || client.mux.receive(self.now, &mut [0; MAX_DATAGRAM_BYTES]);
                client.senders.extend(std::iter::from_fn(received).map(|(_, from)| from));
                client.mux.send_due(self.now, Some(&client.feed));
            }
            self.server.update(|| self.now, &mut self.socket);
            self.events.extend(std::iter::from_fn(|| self.server.take_event()));
        }
    }

    fn send(&mut self, from: usize, to: SocketAddr) {
        self.clients[from].mux.send(self.now, to, &[CONTROL; 20]);
        self.run(0.1);
    }

    /// Makes client 1 the opponent of client 0.
    fn pair(&mut self) {
        self.send(1, Room::HOST);
        let guest = self.clients[0].senders.pop();
        for (client, opponent) in self.clients.iter_mut().zip([guest, Some(Room::HOST)]) {
            client.mux.room.as_mut().unwrap().set_opponent(opponent, &client.feed);
        }
        self.run(1.0);
    }

    fn paired() -> Self {
        let mut fixture = Self::new(Limits::default());
        fixture.ask(open("DOJO"));
        fixture.ask(enter("dojo"));
        fixture.pair();
        fixture
    }

    fn close_reasons(&self) -> Vec<RoomCloseReason> {
        let closing =
            |event: &_| if let ServerEvent::Closed(_, why) = event { Some(*why) } else { None };
        self.events.iter().filter_map(closing).collect()
    }
}

#[test]
fn each_limit_is_a_denial_that_names_it() {
    let mut fixture = Fixture::new(Limits { rooms: 2, rooms_per_address: 1, ..Limits::default() });
    assert!(matches!(fixture.ask(open("DOJO")), RoomStatus::Seated(_)));
    assert_eq!(fixture.ask(open("dojo")), denied(Denial::CodeTaken));
    assert_eq!(fixture.ask(enter("NOPE")), denied(Denial::NoSuchRoom));
    // The network's addresses go round after 254, with another port.
    let same_ip = fixture.clients[0].socket.address().ip();
    let neighbour = std::iter::repeat_with(|| fixture.network.socket())
        .find(|socket| socket.address().ip() == same_ip);
    assert_eq!(fixture.ask_from(neighbour.unwrap(), open("")), denied(Denial::TooManyRooms));
    assert!(matches!(fixture.ask(open("")), RoomStatus::Seated(code) if code.as_str().len() == 6));
    assert_eq!(fixture.ask(open("")), denied(Denial::ServerFull));
    fixture.room(0).leave();
    fixture.run(0.1);
    assert!(matches!(fixture.ask(open("DOJO")), RoomStatus::Seated(_)));
}

#[test]
fn guessing_codes_is_soon_stopped() {
    let mut fixture = Fixture::new(Limits::default());
    let guesser = fixture.network.socket();
    let answers = (0..60).map(|guess| {
        for earlier in &mut fixture.clients {
            earlier.is_frozen = true;
        }
        fixture.ask_from(guesser.clone(), enter(&format!("ROOM{guess}")))
    });
    let answers: Vec<_> = answers.collect();
    assert_eq!(answers[..40], [denied(Denial::NoSuchRoom); 40]);
    assert!(answers[50..].iter().filter(|&&answer| answer == denied(Denial::TooFast)).count() >= 7);
}

#[test]
fn the_relay_runs_only_between_a_host_and_the_members_of_its_room() {
    let mut fixture = Fixture::new(Limits::default());
    for request in [open("AAAA"), enter("AAAA"), enter("AAAA"), open("BBBB"), enter("NONE")] {
        fixture.ask(request);
    }
    let server = fixture.socket.address();
    for (sender, seat) in (0..5).flat_map(|sender| (0..16).map(move |seat| (sender, seat))) {
        fixture.clients[sender].socket.send(fixture.now, server, &[RELAY | seat, CONTROL]);
        fixture.run(0.05);
    }
    let heard = fixture
        .clients
        .iter()
        .map(|client| client.senders.iter().map(|&from| Room::seat_at(from).unwrap()).collect());
    assert_eq!(heard.collect::<Vec<Vec<_>>>(), [vec![1, 2], vec![0], vec![0], vec![], vec![]]);
}

#[test]
fn a_flood_is_relayed_only_up_to_the_members_rate() {
    let mut fixture = Fixture::new(Limits::default());
    fixture.ask(open("DOJO"));
    fixture.ask(enter("DOJO"));
    for _ in 0..500 {
        fixture.clients[1].mux.send(fixture.now, Room::HOST, &[CONTROL; 899]);
        fixture.run(0.01);
    }
    // Five seconds and one saved, at 8,000 bytes each.
    assert!((40..=48).contains(&fixture.clients[0].senders.len()));
}

#[test]
fn addresses_are_given_out_only_when_the_host_has_accepted_an_opponent() {
    let mut fixture = Fixture::new(Limits::default());
    fixture.ask(open("DOJO"));
    fixture.ask(enter("DOJO"));
    fixture.room(1).set_opponent(Some(Room::HOST), &FeedWriter::new());
    fixture.run(5.0);
    assert_eq!(fixture.room(1).next_hop(0), Some(fixture.socket.address()));
    fixture.pair();
    assert_eq!(fixture.room(1).next_hop(0), Some(fixture.clients[0].socket.address()));
}

#[test]
fn unaccepted_members_cannot_crowd_out_an_opponent_and_lose_their_seats_in_time() {
    let mut fixture = Fixture::paired();
    for _ in 0..30 {
        assert!(matches!(fixture.ask(enter("DOJO")), RoomStatus::Seated(_)));
    }
    fixture.run(33.0);
    let is_seated = |index| matches!(fixture.room(index).status(), RoomStatus::Seated(_));
    assert_eq!((0..32).map(is_seated).collect::<Vec<_>>(), [&[true; 2][..], &[false; 30]].concat());
}

#[test]
fn a_silent_room_and_an_idle_one_expire_but_not_one_in_use() {
    let mut fixture = Fixture::new(Limits { idle: Duration::from_secs(60), ..Limits::default() });
    for request in [open("BUSY"), enter("BUSY"), open("MUTE"), open("IDLE")] {
        fixture.ask(request);
    }
    fixture.pair();
    fixture.clients[2].is_frozen = true;
    fixture.run(120.0);
    assert_eq!(fixture.close_reasons(), [RoomCloseReason::HostVanished, RoomCloseReason::Idle]);
    assert_eq!(
        (fixture.server.rooms(), fixture.room(3).status()),
        (1, RoomStatus::Over(RoomExitReason::Closed))
    );
    fixture.room(0).leave();
    fixture.run(5.0);
    assert_eq!(
        (fixture.server.rooms(), fixture.room(1).status()),
        (0, RoomStatus::Over(RoomExitReason::Closed))
    );
}

#[test]
fn a_member_whose_address_changes_keeps_its_seat() {
    let mut fixture = Fixture::new(Limits::default());
    fixture.ask(open("DOJO"));
    fixture.ask(enter("DOJO"));
    fixture.clients[0].socket.rebind();
    fixture.send(1, Room::HOST);
    assert_eq!(fixture.clients[0].senders.len(), 0);
    fixture.run(1.2);
    fixture.send(1, Room::HOST);
    assert_eq!(fixture.clients[0].senders.len(), 1);
}

#[test]
fn the_list_has_every_public_room_and_no_other_over_a_lossy_link() {
    let mut fixture = Fixture::new(Limits::default());
    for index in 0..40 {
        let code = format!("ROOM{index:02}").parse().ok();
        let title = (index % 2 == 0).then(|| "é".repeat(99));
        fixture.ask(RoomRequest::Open(RoomOptions { code, title, ..RoomOptions::default() }));
    }
    fixture.network.control().set_conditions(Conditions::new(100.0, 30.0, 20.0));
    let mut socket = fixture.network.socket();
    let mut browser = RoomBrowser::new(&config(), [99; 16], &[fixture.socket.address()]);
    while browser.outcome().is_none() {
        browser.update(fixture.now, &mut socket);
        fixture.run(0.01);
    }
    let codes: Vec<_> = browser.rooms().iter().map(|room| room.code.to_string()).collect();
    assert_eq!(codes, (0..20).map(|index| format!("ROOM{:02}", 2 * index)).collect::<Vec<_>>());
}

#[test]
fn the_referee_trusts_neither_player_alone() {
    let honest = |frames: u64| {
        (1..=frames).map(|frame| ([1, 1], 2 * frame)).collect::<Vec<([u8; 2], u64)>>()
    };
    let with = |frame: usize, lie| {
        let mut record = honest(50);
        record[frame] = lie;
        record
    };
    let (frames, winner) = (50, Some(Player::Two));
    let cases = [
        ([honest(50), honest(50)], Ruling::Finished { frames, winner, checksum: 100 }),
        (
            [with(9, ([1, 1], 0)), honest(50)],
            Ruling::Diverged { frames: 10, player: Some(Player::One) },
        ),
        (
            [honest(50), with(49, ([1, 1], 0))],
            Ruling::Diverged { frames, player: Some(Player::Two) },
        ),
        (
            [with(9, ([1, 1], 0)), with(9, ([1, 1], 0))],
            Ruling::Diverged { frames: 10, player: None },
        ),
        ([honest(50), with(9, ([0, 2], 20))], Ruling::Disputed { frames: 9 }),
        ([honest(50), honest(49)], Ruling::Unfinished { frames: 49 }),
    ];
    let mut fixture = Fixture::paired();
    for (index, (records, ruling)) in (0..).zip(cases) {
        for (client, record) in fixture.clients.iter_mut().zip(records) {
            client.feed.begin_match(b"race");
            for (inputs, checksum) in record {
                client.feed.push_frame(inputs, checksum);
            }
            client.feed.end_match(true);
        }
        fixture.run(1.0);
        assert!(
            matches!(fixture.events.pop(), Some(ServerEvent::Ruled { ruling: logged, .. }) if logged == ruling)
        );
        assert_eq!(
            [0, 1].map(|player| fixture.room(player).take_ruling()),
            [(); 2].map(|()| Some((index, ruling.clone())))
        );
    }
}

#[test]
fn clients_with_no_seat_cost_the_server_no_memory() {
    let mut fixture = Fixture::new(Limits::default());
    let mut socket = fixture.network.socket();
    let server = [fixture.socket.address()];
    let mut ask = |count: u32| {
        for index in 0..count {
            socket.rebind();
            let mut mux = MuxTransport::new(socket.clone());
            mux.room = Some(Room::new(&config(), [index as u8; 16], &server, open(""), &[]));
            mux.send_due(fixture.now, None);
            fixture.run(0.03);
            assert!(socket.receive(fixture.now, &mut [0; MAX_DATAGRAM_BYTES]).is_some());
        }
    };
    ask(10);
    assert_eq!(allocation_counter::measure(|| ask(2000)).bytes_current, 0);
}

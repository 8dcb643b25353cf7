//! A server and bare members on a simulated network. The game's own tests play matches through it.

use std::net::SocketAddr;
use std::time::Duration;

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

struct Visitor {
    socket: SimulatedSocket,
    board: MuxTransport,
    tape: FeedWriter,
    /// Who sent each datagram that came for the game.
    senders: Vec<SocketAddr>,
    is_frozen: bool,
}

struct Venue {
    network: SimulatedNetwork,
    server: Server<Race>,
    socket: SimulatedSocket,
    visitors: Vec<Visitor>,
    events: Vec<ServerEvent>,
    now: Duration,
}

fn config() -> EndpointConfig {
    EndpointConfig::new("race", 1)
}

fn open(code: &str) -> RoomRequest {
    RoomRequest::Open(RoomOptions { code: code.parse().ok(), title: None, referee: true })
}

fn enter(code: &str) -> RoomRequest {
    RoomRequest::Enter(code.parse().unwrap())
}

fn denied(denial: Denial) -> RoomStatus {
    RoomStatus::Over(RoomExitReason::Denied(denial))
}

impl Venue {
    fn new(limits: Limits) -> Self {
        let network = SimulatedNetwork::new(1, Conditions::new(20.0, 0.0, 0.0));
        let (server, socket) = (Server::new("race", [1; 16], limits, Race), network.socket());
        Self { network, server, socket, visitors: Vec::new(), events: Vec::new(), now: STEP }
    }

    /// Adds a visitor, and gives the server's answer to it.
    fn ask(&mut self, request: RoomRequest) -> RoomStatus {
        self.ask_from(self.network.socket(), request)
    }

    fn ask_from(&mut self, socket: SimulatedSocket, request: RoomRequest) -> RoomStatus {
        let (mut board, index) = (MuxTransport::new(socket.clone()), self.visitors.len());
        board.room =
            Some(Room::new(&config(), [index as u8; 16], &[self.socket.address()], request, &[]));
        self.visitors.push(Visitor {
            socket,
            board,
            tape: FeedWriter::new(),
            senders: Vec::new(),
            is_frozen: false,
        });
        self.run(0.1);
        self.room(index).status()
    }

    fn room(&mut self, index: usize) -> &mut Room {
        self.visitors[index].board.room.as_mut().unwrap()
    }

    fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 100.0) as u32 {
            self.now += STEP;
            self.network.set_time(self.now);
            for visitor in self.visitors.iter_mut().filter(|visitor| !visitor.is_frozen) {
                let received = || visitor.board.receive(self.now, &mut [0; MAX_DATAGRAM_BYTES]);
                visitor.senders.extend(std::iter::from_fn(received).map(|(_, from)| from));
                visitor.board.send_due(self.now, Some(&visitor.tape));
            }
            self.server.update(|| self.now, &mut self.socket);
            self.events.extend(std::iter::from_fn(|| self.server.take_event()));
        }
    }

    fn say(&mut self, from: usize, to: SocketAddr) {
        self.visitors[from].board.send(self.now, to, &[0x41; 20]);
        self.run(0.1);
    }

    /// Makes visitor 1 the opponent of visitor 0.
    fn pair(&mut self) {
        self.say(1, Room::HOST);
        let guest = self.visitors[0].senders.pop();
        for (visitor, opponent) in self.visitors.iter_mut().zip([guest, Some(Room::HOST)]) {
            visitor.board.room.as_mut().unwrap().set_opponent(opponent, &visitor.tape);
        }
        self.run(1.0);
    }

    fn paired() -> Self {
        let mut venue = Self::new(Limits::default());
        venue.ask(open("DOJO"));
        venue.ask(enter("dojo"));
        venue.pair();
        venue
    }

    fn closings(&self) -> Vec<RoomCloseReason> {
        let closing =
            |event: &_| if let ServerEvent::Closed(_, why) = event { Some(*why) } else { None };
        self.events.iter().filter_map(closing).collect()
    }
}

#[test]
fn each_limit_is_a_denial_that_names_it() {
    let mut venue = Venue::new(Limits { rooms: 2, rooms_per_address: 1, ..Limits::default() });
    assert!(matches!(venue.ask(open("DOJO")), RoomStatus::Seated(_)));
    assert_eq!(venue.ask(open("dojo")), denied(Denial::CodeTaken));
    assert_eq!(venue.ask(enter("NOPE")), denied(Denial::NoSuchRoom));
    // The network's addresses go round after 254, with another port.
    let same_ip = venue.visitors[0].socket.address().ip();
    let neighbour =
        std::iter::repeat_with(|| venue.network.socket()).find(|it| it.address().ip() == same_ip);
    assert_eq!(venue.ask_from(neighbour.unwrap(), open("")), denied(Denial::TooManyRooms));
    assert!(matches!(venue.ask(open("")), RoomStatus::Seated(code) if code.as_str().len() == 6));
    assert_eq!(venue.ask(open("")), denied(Denial::ServerFull));
    venue.room(0).leave();
    venue.run(0.1);
    assert!(matches!(venue.ask(open("DOJO")), RoomStatus::Seated(_)));
}

#[test]
fn guessing_codes_is_soon_stopped() {
    let mut venue = Venue::new(Limits::default());
    let guesser = venue.network.socket();
    let answers = (0..60).map(|guess| {
        venue.visitors.iter_mut().for_each(|earlier| earlier.is_frozen = true);
        venue.ask_from(guesser.clone(), enter(&format!("ROOM{guess}")))
    });
    let answers: Vec<_> = answers.collect();
    assert_eq!(answers[..40], [denied(Denial::NoSuchRoom); 40]);
    assert!(answers[50..].iter().filter(|&&answer| answer == denied(Denial::TooFast)).count() >= 7);
}

#[test]
fn the_relay_runs_only_between_a_host_and_the_members_of_its_room() {
    let mut venue = Venue::new(Limits::default());
    for request in [open("AAAA"), enter("AAAA"), enter("AAAA"), open("BBBB"), enter("NONE")] {
        venue.ask(request);
    }
    let server = venue.socket.address();
    for (sender, seat) in (0..5).flat_map(|sender| (0..16).map(move |seat| (sender, seat))) {
        venue.visitors[sender].socket.send(venue.now, server, &[0x60 | seat, 0x41]);
        venue.run(0.05);
    }
    let heard = venue
        .visitors
        .iter()
        .map(|it| it.senders.iter().map(|&from| Room::seat_at(from).unwrap()).collect());
    assert_eq!(heard.collect::<Vec<Vec<_>>>(), [vec![1, 2], vec![0], vec![0], vec![], vec![]]);
}

#[test]
fn a_flood_is_relayed_only_up_to_the_members_rate() {
    let mut venue = Venue::new(Limits::default());
    venue.ask(open("DOJO"));
    venue.ask(enter("DOJO"));
    for _ in 0..500 {
        venue.visitors[1].board.send(venue.now, Room::HOST, &[0x41; 899]);
        venue.run(0.01);
    }
    // Five seconds and one saved, at 8,000 bytes each.
    assert!((40..=48).contains(&venue.visitors[0].senders.len()));
}

#[test]
fn addresses_are_given_out_only_when_the_host_has_accepted_an_opponent() {
    let mut venue = Venue::new(Limits::default());
    venue.ask(open("DOJO"));
    venue.ask(enter("DOJO"));
    venue.room(1).set_opponent(Some(Room::HOST), &FeedWriter::new());
    venue.run(5.0);
    assert_eq!(venue.room(1).next_hop(0), Some(venue.socket.address()));
    venue.pair();
    assert_eq!(venue.room(1).next_hop(0), Some(venue.visitors[0].socket.address()));
}

#[test]
fn strangers_cannot_crowd_out_an_opponent_and_lose_their_seats_in_time() {
    let mut venue = Venue::paired();
    (0..30).for_each(|_| assert!(matches!(venue.ask(enter("DOJO")), RoomStatus::Seated(_))));
    venue.run(33.0);
    let is_seated = |index| matches!(venue.room(index).status(), RoomStatus::Seated(_));
    assert_eq!((0..32).map(is_seated).collect::<Vec<_>>(), [&[true; 2][..], &[false; 30]].concat());
}

#[test]
fn a_silent_room_and_an_idle_one_expire_but_not_one_in_use() {
    let mut venue = Venue::new(Limits { idle: Duration::from_secs(60), ..Limits::default() });
    for request in [open("BUSY"), enter("BUSY"), open("MUTE"), open("IDLE")] {
        venue.ask(request);
    }
    venue.pair();
    venue.visitors[2].is_frozen = true;
    venue.run(120.0);
    assert_eq!(venue.closings(), [RoomCloseReason::HostVanished, RoomCloseReason::Idle]);
    assert_eq!(
        (venue.server.rooms(), venue.room(3).status()),
        (1, RoomStatus::Over(RoomExitReason::Closed))
    );
    venue.room(0).leave();
    venue.run(5.0);
    assert_eq!(
        (venue.server.rooms(), venue.room(1).status()),
        (0, RoomStatus::Over(RoomExitReason::Closed))
    );
}

#[test]
fn a_member_whose_address_changes_keeps_its_seat() {
    let mut venue = Venue::new(Limits::default());
    venue.ask(open("DOJO"));
    venue.ask(enter("DOJO"));
    venue.visitors[0].socket.rebind();
    venue.say(1, Room::HOST);
    assert_eq!(venue.visitors[0].senders.len(), 0);
    venue.run(1.2);
    venue.say(1, Room::HOST);
    assert_eq!(venue.visitors[0].senders.len(), 1);
}

#[test]
fn the_list_has_every_public_room_and_no_other_over_a_lossy_link() {
    let mut venue = Venue::new(Limits::default());
    for index in 0..40 {
        let (code, title) =
            (format!("ROOM{index:02}").parse().ok(), (index % 2 == 0).then(|| "é".repeat(99)));
        venue.ask(RoomRequest::Open(RoomOptions { code, title, referee: false }));
    }
    venue.network.control().set_conditions(Conditions::new(100.0, 30.0, 20.0));
    let (mut socket, mut directory) =
        (venue.network.socket(), RoomBrowser::new(&config(), [99; 16], &[venue.socket.address()]));
    while directory.outcome().is_none() {
        directory.update(venue.now, &mut socket);
        venue.run(0.01);
    }
    let codes: Vec<_> = directory.rooms().iter().map(|room| room.code.to_string()).collect();
    assert_eq!(codes, (0..20).map(|index| format!("ROOM{:02}", 2 * index)).collect::<Vec<_>>());
}

#[test]
fn the_referee_trusts_neither_player_alone() {
    let honest = |frames: u64| {
        (1..=frames).map(|frame| ([1, 1], 2 * frame)).collect::<Vec<([u8; 2], u64)>>()
    };
    let with = |frame: usize, lie| {
        let mut account = honest(50);
        account[frame] = lie;
        account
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
    let mut venue = Venue::paired();
    for (index, (accounts, ruling)) in (0..).zip(cases) {
        for (visitor, account) in venue.visitors.iter_mut().zip(accounts) {
            visitor.tape.begin_match(b"race");
            account
                .into_iter()
                .for_each(|(inputs, checksum)| visitor.tape.push_frame(inputs, checksum));
            visitor.tape.end_match(true);
        }
        venue.run(1.0);
        assert!(
            matches!(venue.events.pop(), Some(ServerEvent::Ruled { ruling: logged, .. }) if logged == ruling)
        );
        assert_eq!(
            [0, 1].map(|player| venue.room(player).take_ruling()),
            [(); 2].map(|()| Some((index, ruling.clone())))
        );
    }
}

#[test]
fn strangers_cost_the_server_no_memory() {
    let mut venue = Venue::new(Limits::default());
    let (mut socket, server) = (venue.network.socket(), [venue.socket.address()]);
    let mut ask = |count: u32| {
        for index in 0..count {
            socket.rebind();
            let mut board = MuxTransport::new(socket.clone());
            board.room = Some(Room::new(&config(), [index as u8; 16], &server, open(""), &[]));
            board.send_due(venue.now, None);
            venue.run(0.03);
            assert!(socket.receive(venue.now, &mut [0; MAX_DATAGRAM_BYTES]).is_some());
        }
    };
    ask(10);
    assert_eq!(allocation_counter::measure(|| ask(2000)).bytes_current, 0);
}

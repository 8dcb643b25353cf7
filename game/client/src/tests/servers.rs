//! Quick match and the list of rooms, on a server that runs beside the games.

use std::sync::mpsc;

use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::{Limits, RoomServer};

use super::no_dead_time::PICK_BOTH;
use super::online::{all_on, run_in_real_time_until};
use super::*;

/// From the server's address, on the screen of rooms.
const TO_LIST: &str = "Down Down Down Down Down";
const TO_QUICK_MATCH: &str = "Down Down Down Down Down Down";
/// From the password, on that screen.
const OPEN_PUBLIC_ROOM: &str = "Up Up Up Up Up Enter Down Down Enter";

/// A server on a thread, which stops when this is dropped.
struct RunningServer {
    address: String,
    _serving: mpsc::Sender<()>,
}

impl RunningServer {
    fn start() -> RunningServer {
        let loopback = Some([127, 0, 0, 1].into());
        let mut server = RoomServer::bind(shipped(), loopback, 0, Limits::default()).unwrap();
        let address = server.local_address().to_string();
        let (serving, stopped) = mpsc::channel();
        std::thread::spawn(move || {
            while stopped.try_recv() == Err(mpsc::TryRecvError::Empty) {
                server.serve().count();
            }
        });
        RunningServer { address, _serving: serving }
    }

    /// A game on the screen of rooms, with this server's address filled in.
    fn game(&self, name: &str) -> Game {
        let settings = format!("name = \"{name}\"\n{SHORT_MATCH}server = \"{}\"\n", self.address);
        let mut game = Game::new(&settings, Start::Title);
        game.press("Enter Down Down Down Enter").assert_on("Rooms");
        game
    }

    fn searching(&self, name: &str) -> Game {
        let mut game = self.game(name);
        game.press(TO_QUICK_MATCH).press("Enter");
        run_in_real_time_until(&mut [&mut game], all_on("Searching"));
        game
    }
}

/// Lets a screen slide in, with no step of the clock that the server could not follow.
fn settled(game: &mut Game) -> &mut Game {
    game.app.context.ui.time += 1.0;
    game
}

fn meet(waiting: &mut Game, server: &RunningServer, name: &str) -> Game {
    let mut newcomer = server.game(name);
    newcomer.press(TO_QUICK_MATCH).press("Enter");
    run_in_real_time_until(&mut [waiting, &mut newcomer], all_on("Lobby"));
    newcomer
}

#[test]
fn strangers_meet_by_quick_match_and_the_one_who_is_left_can_search_again() {
    let server = RunningServer::start();
    let mut ada = server.searching("Ada");
    settled(&mut ada).check_now("searching");
    let mut bo = meet(&mut ada, &server, "Bo");
    assert!(settled(&mut bo).check_now("quick-lobby").shows("99"), "the clock is the standard one");

    ada.press("Escape").assert_on("Leave the game?").press("Down Enter");
    run_in_real_time_until(&mut [&mut ada, &mut bo], |games| {
        games[0].screen() == "Rooms" && games[1].screen() == "Connection closed"
    });
    settled(&mut bo).check_now("quick-left").press("Enter").assert_on("Search again?");
    settled(&mut bo).check_now("search-again").press("Enter").assert_on("Searching");
    meet(&mut bo, &server, "Cy");
}

#[test]
fn a_player_who_trains_while_searching_is_interrupted_by_the_challenger() {
    let server = RunningServer::start();
    let mut ada = server.searching("Ada");
    ada.press("Tab").assert_on("While you wait").press("Enter").press(PICK_BOTH);
    assert!(ada.until("Training room").shows("Searching for an opponent"));
    let mut bo = server.game("Bo");
    bo.press(TO_QUICK_MATCH).press("Enter");
    run_in_real_time_until(&mut [&mut ada, &mut bo], |games| games[0].screen() == "Challenger");
}

#[test]
fn a_search_can_be_stopped_and_needs_a_server() {
    let server = RunningServer::start();
    let mut ada = server.searching("Ada");
    run_in_real_time_until(&mut [ada.press("Escape")], all_on("Rooms"));

    let mut game = Game::title();
    game.press("Enter Down Down Down Enter").press(TO_QUICK_MATCH).check("rooms-quick");
    game.press("Enter").assert_on("Cannot search");
}

#[test]
fn the_list_shows_ping_rules_and_members_and_whether_a_room_can_be_joined() {
    let server = RunningServer::start();
    let widest = "W".repeat(MAX_NAME_CHARS);
    let in_room = |code: &str, name: &str, keys: &str, players: u8| {
        let mut game = server.game(name);
        game.app.context.settings.online.players = players;
        game.press("Down").type_text(code).press("Down").type_text("sesame").press(keys);
        game
    };
    let mut games = Vec::new();
    for (code, players, guests) in [("AAAAWWWWWWWW", 8, 4), ("DOJO", 2, 1)] {
        let mut host = in_room(code, &widest, OPEN_PUBLIC_ROOM, players);
        run_in_real_time_until(&mut [&mut host], all_on("Hosting room"));
        games.push(host);
        games.extend((0..guests).map(|_| in_room(code, &widest, "Down Enter", players)));
    }
    let mut visitor = server.game("Cy");
    visitor.press(TO_LIST).press("Enter");

    // A host tells the server once a second, so the list may have to be read again.
    let deadline = Instant::now() + THREAD_TIMEOUT;
    loop {
        let mut all: Vec<&mut Game> = [&mut visitor].into_iter().chain(&mut games).collect();
        run_in_real_time_until(&mut all, |all| all[0].screen() == "Public rooms: 2");
        if settled(&mut visitor).shows("5/8") && visitor.shows("2/2") && visitor.shows("about") {
            break;
        }
        assert!(Instant::now() < deadline);
        visitor.press("Up Enter");
    }
    visitor.check_now("listed-party");
    for words in [" ms", "JOIN", "1 round, 3 s", "winner stays", "5 of 8", "1 more"] {
        assert!(visitor.shows(words), "{words}");
    }
    assert!(settled(visitor.press("Down")).check_now("listed-full").shows("has an opponent"));
}

#[test]
fn a_room_is_a_party_unless_it_has_a_referee() {
    let server = RunningServer::start();
    let [mut host, mut refereed] = ["Ada", "Di"].map(|name| server.game(name));
    for (game, code) in [(&mut host, "dojo"), (&mut refereed, "ring")] {
        game.app.context.settings.online.players = 8;
        game.press("Down").type_text(code).press("Up Up");
    }
    host.press("Enter");
    refereed.press("Up Enter Down Enter");
    run_in_real_time_until(&mut [&mut host, &mut refereed], all_on("Hosting room"));
    assert!(settled(&mut host).check_now("party-room").shows("Free place"));
    assert!(settled(&mut refereed).check_now("refereed-room").shows("Refereed"));

    let [mut bo, mut cy] = ["Bo", "Cy"].map(|name| server.game(name));
    bo.press("Down").type_text("dojo").press("Down Down Enter");
    run_in_real_time_until(&mut [&mut host, &mut bo], all_on("Lobby"));
    cy.press("Down").type_text("dojo").press("Down Down Enter");
    run_in_real_time_until(&mut [&mut host, &mut bo, &mut cy], |games| {
        games[2].screen() == "Party of 3"
    });
}

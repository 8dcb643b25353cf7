//! Two whole games on one machine, joined over loopback.

use std::net::UdpSocket;
use std::sync::mpsc;
use std::time::Instant;

use hindsight_online::{Limits, RoomServer};

use super::*;

/// A game that is hosting, and the address to join it at.
fn host() -> (Game, String) {
    let mut host = Game::title();
    host.press("Enter Enter").until("Hosting on port");
    let address = host.screen().replace("Hosting on port ", "127.0.0.1:");
    (host, address)
}

fn join(address: &str) -> Game {
    let mut guest = Game::title();
    guest
        .press("Enter Down Enter")
        .is_on("Join")
        .send(RawEvent::Pasted(format!(" {address}\n")))
        .press("Enter");
    guest
}

/// Runs both until their screens have these names.
#[track_caller]
fn both(games: [&mut Game; 2], names: [&str; 2]) {
    let [host, guest] = games;
    for _ in 0..30_000 {
        if host.step().screen().starts_with(names[0]) & guest.step().screen().starts_with(names[1])
        {
            return;
        }
    }
    host.is_on(names[0]);
    guest.is_on(names[1]);
}

fn in_a_match() -> [Game; 2] {
    let (mut host, address) = host();
    let mut guest = join(&address);
    both([&mut host, &mut guest], ["Lobby"; 2]);
    host.press("Enter");
    guest.press("Right Enter");
    both([&mut host, &mut guest], ["Online match 1"; 2]);
    [host, guest]
}

#[test]
fn a_host_can_copy_an_address_to_give_a_friend() {
    let (mut host, address) = host();
    let copied = host.press("Enter").app.context.ui.copied.take().unwrap();
    assert_eq!(copied.rsplit(':').next(), address.rsplit(':').next());
}

#[test]
fn the_menu_does_not_pause_and_closes_for_the_result() {
    let [mut host, mut guest] = in_a_match();
    host.press("F1 Escape").is_on("Match menu").picture();
    both([&mut host, &mut guest], ["Results: 0 - 0"; 2]);
    assert_eq!(host.replay().inputs(), guest.replay().inputs());
    assert_eq!(guest.app.context.settings.online.recent_addresses.len(), 1);
}

#[test]
fn a_host_whose_guest_leaves_is_told_and_can_take_another() {
    let [mut host, mut guest] = in_a_match();
    guest.press("Escape Up Enter").is_on("Leave the match?").press("Down Enter");
    both([&mut host, &mut guest], ["Connection closed", "Join"]);
    host.press("F").is_on("Connection closed").wait(1.0).press("Enter").is_on("Hosting on port");
    both([&mut host, guest.press("Enter")], ["Lobby"; 2]);
}

#[test]
fn a_key_writes_a_log() {
    let [mut host, mut guest] = in_a_match();
    (0..30).for_each(|_| _ = (host.step(), guest.step()));
    host.press("F2");
    assert_eq!(fs::read_dir(&host.app.context.home.logs).unwrap().count(), 1);
}

#[test]
fn a_game_whose_window_stops_drawing_plays_on() {
    let (mut host, address) = host();
    let mut guest = join(&address);
    // The host draws nothing from here on, so only its second thread can answer.
    let deadline = Instant::now() + Duration::from_secs(60);
    while guest.screen() != "Lobby" && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
        guest.app.update(Instant::now());
    }
    guest.is_on("Lobby");
    host.step().is_on("Lobby");
}

#[test]
fn a_bad_address_a_silent_one_and_a_busy_port_each_get_a_message() {
    join("1.2.3.4:99999").is_on("Cannot join").press("Enter").is_on("Join");

    let silent = UdpSocket::bind("0.0.0.0:0").unwrap();
    let port = silent.local_addr().unwrap().port();
    let mut guest = join(&format!("127.0.0.1:{port}"));
    guest.wait(1.0).is_on("Connecting").press("Escape").until("Join");
    guest.press("Enter").until("Cannot join").press("Enter").is_on("Join");
    assert!(guest.app.context.settings.online.recent_addresses.is_empty());

    let mut host = Game::new(&format!("[online]\nport = {port}"), Start::Title);
    host.press("Enter Enter").is_on("Cannot host").press("Enter").is_on("Online");
}

#[test]
fn a_spectator_waits_watches_and_keeps_the_result_when_the_host_leaves() {
    let (mut host, address) = host();
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").is_on("Watch").write(&address).press("Enter");
    both([&mut host, &mut spectator], ["Hosting", "Waiting for a match"]);
    let mut games = [host, join(&address), spectator];
    let all = |games: &mut [Game; 3], names: [&str; 3]| {
        let is_there = |(game, name): (&mut Game, &str)| game.step().screen().starts_with(name);
        (0..30_000)
            .find(|_| games.iter_mut().zip(names).map(is_there).filter(|&is| is).count() == 3)
            .unwrap();
    };
    all(&mut games, ["Lobby", "Lobby", "Waiting"]);
    games[..2].iter_mut().for_each(|player| _ = player.press("Enter"));
    all(&mut games, ["Online match 1", "Online match 1", "Watching match 1"]);
    all(&mut games, ["Results: 0 - 0"; 3]);
    assert_eq!(games[0].replay().inputs(), games[2].replay().inputs());
    games[0].wait(0.6).press("Up Enter");
    all(&mut games, ["Online", "Connection closed", "Results"]);
    games[2].wait(1.0).is_on("Results").press("Escape").is_on("Watch");
}

#[test]
fn a_spectator_can_come_and_go_in_mid_match() {
    let [mut host, guest] = in_a_match();
    let mut spectator = Game::title();
    let address = &guest.app.context.settings.online.recent_addresses[0];
    spectator.press("Enter Down Down Enter").write(address).press("Enter");
    both([&mut host, &mut spectator], ["Online match 1", "Watching match 1"]);
    assert_eq!(spectator.press("Escape").step().screen(), "Watch");
}

#[test]
fn a_host_who_refuses_spectators_is_remembered_to() {
    let (mut host, address) = host();
    host.press("Up Enter");
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").write(&address).press("Enter");
    both([&mut host, &mut spectator], ["Hosting", "Cannot watch"]);
    assert!(!host.app.context.peer_settings("").allows_spectators);
}

#[test]
fn two_hosts_who_enter_each_others_address_meet_in_one_lobby() {
    let [(mut first, first_address), (mut second, second_address)] = [host(), host()];
    first.press("Up Up").write("not an address").press("Enter").is_on("Cannot call");
    first.press("Enter").write(&second_address).press("Enter");
    second.press("Up Up").write(&first_address).press("Enter");
    both([&mut first, &mut second], ["Lobby"; 2]);
}

/// Runs in real time, as a server does, until the last of `games` is on this screen.
#[track_caller]
fn live(games: &mut [&mut Game], name: &str) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !games.last().unwrap().screen().starts_with(name) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(8));
        games.iter_mut().for_each(|game| _ = game.step());
    }
    games.last_mut().unwrap().is_on(name);
}

#[test]
fn a_public_room_is_opened_found_in_the_list_and_joined_with_its_password() {
    let mut server =
        RoomServer::bind(shipped(), Some([127, 0, 0, 1].into()), 0, Limits::default()).unwrap();
    let (address, (serving, stopped)) = (server.local_address().to_string(), mpsc::channel::<()>());
    std::thread::spawn(move || {
        while stopped.try_recv() == Err(mpsc::TryRecvError::Empty) {
            server.serve().count();
        }
    });
    let [mut host, mut guest] = [(); 2].map(|()| Game::title());
    for game in [&mut host, &mut guest] {
        game.press("Enter Down Down Down Enter").is_on("Rooms").write(&address).press("Enter");
    }
    host.write("dojo").press("Enter").write("sesame").press("Up Up Up Up Up Enter Down Down Enter");
    live(&mut [&mut host], "Hosting room DOJO");
    assert_eq!(host.press("Enter").app.context.ui.copied.as_deref(), Some("DOJO"));

    guest.press("Down Down Enter").is_on("Cannot join").press("Enter Down Down Enter");
    live(&mut [&mut host, &mut guest], "Public rooms: 1");
    guest.press("Enter").is_on("This game's password").write("sesame").press("Enter");
    live(&mut [&mut host, &mut guest], "Lobby");
    live(&mut [&mut guest, &mut host], "Lobby");
    drop(serving);
}

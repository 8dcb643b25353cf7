//! Two whole games on one machine, joined over loopback.

use std::net::UdpSocket;
use std::time::Instant;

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
        .send(Raw::Pasted(format!(" {address}\n")))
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
    let copied = host.press("Enter").app.shell.ui.copied.take().unwrap();
    assert_eq!(copied.rsplit(':').next(), address.rsplit(':').next());
}

#[test]
fn the_menu_does_not_pause_and_closes_for_the_result() {
    let [mut host, mut guest] = in_a_match();
    host.press("F1 Escape").is_on("Match menu").picture();
    both([&mut host, &mut guest], ["Results: 0 - 0"; 2]);
    assert_eq!(host.replay().inputs(), guest.replay().inputs());
    assert_eq!(guest.app.shell.settings.online.recent_addresses.len(), 1);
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
    assert_eq!(fs::read_dir(&host.app.shell.home.logs).unwrap().count(), 1);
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
    assert!(guest.app.shell.settings.online.recent_addresses.is_empty());

    let mut host = Game::new(&format!("[online]\nport = {port}"), Start::Title);
    host.press("Enter Enter").is_on("Cannot host").press("Enter").is_on("Online");
}

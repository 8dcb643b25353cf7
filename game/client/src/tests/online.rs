//! Two whole games on one machine, joined over loopback.

use std::net::{SocketAddr, UdpSocket};
use std::sync::mpsc;

use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::{Delay, Limits, RoomServer};
use hindsight_sim::Input;

use super::stamped::{Keyboard, holds, quarter_circle};
use super::*;
use crate::ui::theme::{GREEN, PAPER, SIDES};

/// A game that is hosting, and the address to join it at.
fn host() -> (Game, String) {
    host_with(SHORT_MATCH)
}

pub(super) fn host_with(settings: &str) -> (Game, String) {
    start_hosting(Game::new(settings, Start::Title))
}

/// A host whose connection has its thread, as in a window. Run it by the real clock.
fn real_time_host() -> (Game, String) {
    let mut host = Game::title();
    host.app.context.is_real_time = true;
    host.frame = Duration::ZERO;
    start_hosting(host)
}

pub(super) fn start_hosting(mut host: Game) -> (Game, String) {
    host.press("Enter Enter").until("Hosting on port");
    let address = host.screen().replace("Hosting on port ", "127.0.0.1:");
    (host, address)
}

fn join(address: &str) -> Game {
    join_with(SHORT_MATCH, address)
}

pub(super) fn join_with(settings: &str, address: &str) -> Game {
    let mut guest = Game::new(settings, Start::Title);
    guest
        .press("Enter Down Enter")
        .assert_on("Join")
        .send(RawEvent::Pasted(format!(" {address}\n")))
        .press("Enter");
    guest
}

/// Runs all of `games` until each one's screen has its name in `names`.
#[track_caller]
pub(super) fn run_all_until<const N: usize>(mut games: [&mut Game; N], names: [&str; N]) {
    for _ in 0..MAX_FRAMES {
        let mut have_arrived = true;
        for (game, name) in games.iter_mut().zip(names) {
            have_arrived &= game.step().screen().starts_with(name);
        }
        if have_arrived {
            return;
        }
    }
    for (game, name) in games.into_iter().zip(names) {
        game.assert_on(name);
    }
}

/// Runs `games` by the real clock until `is_done`. The clock of [`Game::step`] would
/// leave behind any other thread, such as a server's.
#[track_caller]
pub(super) fn run_in_real_time_until(
    games: &mut [&mut Game],
    is_done: impl Fn(&[&mut Game]) -> bool,
) {
    let deadline = Instant::now() + THREAD_TIMEOUT;
    while !is_done(games) {
        let screens: Vec<String> = games.iter().map(|game| game.screen()).collect();
        assert!(Instant::now() < deadline, "gave up on {screens:?}");
        std::thread::sleep(Duration::from_millis(4));
        for game in games.iter_mut() {
            game.app.update(Instant::now());
        }
    }
}

pub(super) fn all_on(name: &str) -> impl Fn(&[&mut Game]) -> bool {
    move |games| games.iter().all(|game| game.screen().starts_with(name))
}

pub(super) fn run_frames<const N: usize>(mut games: [&mut Game; N], frames: usize) {
    for _ in 0..frames {
        for game in &mut games {
            game.step();
        }
    }
}

pub(super) fn in_a_match() -> [Game; 2] {
    let (mut host, address) = host();
    let mut guest = join(&address);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    host.press("Enter");
    guest.press("Right Enter");
    run_all_until([&mut host, &mut guest], ["Online match 1"; 2]);
    [host, guest]
}

#[test]
fn a_host_can_copy_an_address_to_give_a_friend() {
    let (mut host, address) = host();
    let copied = host.press("Down Down Down Enter").app.context.ui.copied.take().unwrap();
    let port = |address: &str| address.parse::<SocketAddr>().unwrap().port();
    assert_eq!(port(&copied), port(&address));
}

#[test]
fn the_widest_name_stays_clear_of_the_lobbys_edges() {
    let (mut host, address) =
        host_with(&format!("name = \"{}\"\n{SHORT_MATCH}", "W".repeat(MAX_NAME_CHARS)));
    let mut guest = join(&address);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    run_frames([&mut host, &mut guest], 60);
    let picture = host.picture();
    let has_name_tag_at =
        |x| picture.has_color(Rect::new(x, 650.0, 10.0, 20.0), SIDES[0].mix(PAPER, 0.3));
    assert!(has_name_tag_at(30.0) && !has_name_tag_at(0.0));
}

#[test]
fn the_menu_does_not_pause_and_closes_for_the_result() {
    let [mut host, mut guest] = in_a_match();
    let beside_menu = Rect::new(640.0, 150.0, 600.0, 400.0);
    let before = host.press("Escape").assert_on("Match menu").picture().region(beside_menu);
    run_frames([&mut host, &mut guest], 30);
    assert!(
        host.assert_on("Match menu").picture().region(beside_menu) != before,
        "the match moves"
    );
    run_all_until([&mut host, &mut guest], ["Results: 0 - 0"; 2]);
    assert_eq!(host.replay().inputs(), guest.replay().inputs());
    assert_eq!(guest.app.context.settings.online.recent_addresses.len(), 1);
}

#[test]
fn a_quarter_circle_within_one_frame_keeps_each_of_its_directions() {
    let [mut host, mut guest] = in_a_match();
    let mut keyboard = Keyboard::new(&host, &quarter_circle());
    for _ in 0..MAX_FRAMES {
        keyboard.step(&mut host, guest.frame * 6);
        if guest.wait(0.1).screen().starts_with("Results") && host.screen().starts_with("Results") {
            break;
        }
    }
    let inputs: Vec<Input> = guest.replay().inputs().iter().map(|[host, _]| *host).collect();
    let held = holds(&inputs);
    let (down, right) = (Input::DOWN, Input::RIGHT);
    let motion: Vec<Input> = held.iter().map(|&(input, _)| input).collect();
    assert_eq!(motion, [down, down | right, right, right | Input::LIGHT, right]);
    // Time sync stretches the ticks a little, so a hold may be one longer or shorter.
    assert!(held.iter().all(|&(_, ticks)| ticks <= 3), "{held:?}");
}

#[test]
fn under_the_menu_the_player_presses_nothing() {
    let [mut host, mut guest] = in_a_match();
    run_frames([&mut host, &mut guest], 30);
    host.press("Escape").send(RawEvent::KeyDown(Key::A, Modifiers::default())).press("S T");
    run_all_until([&mut host, &mut guest], ["Results"; 2]);
    assert!(host.replay().inputs().iter().all(|inputs| inputs[0] == Input::NEUTRAL));
}

#[test]
fn the_matchs_menu_changes_the_delay_and_saves_it() {
    let [mut host, _guest] = in_a_match();
    host.press("Escape Up Up Right Right Right").assert_on("Match menu");
    assert_eq!(host.app.context.delay, Delay::Frames(2));
    let saved = fs::read_to_string(&host.app.context.home.settings).unwrap();
    assert!(saved.contains("input_delay = 2"), "{saved}");
}

#[test]
fn a_host_whose_guest_leaves_is_told_and_can_take_another() {
    let [mut host, mut guest] = in_a_match();
    guest.press("Escape Up Enter").assert_on("Leave the match?").press("Down Enter");
    run_all_until([&mut host, &mut guest], ["Connection closed", "Join"]);
    host.press("F")
        .assert_on("Connection closed")
        .wait(1.0)
        .press("Enter")
        .assert_on("Hosting on port");
    run_all_until([&mut host, guest.press("Enter")], ["Lobby"; 2]);
}

#[test]
fn a_key_shows_the_network_graphs() {
    let [mut host, mut guest] = in_a_match();
    run_frames([&mut host, &mut guest], 60);
    let ping_graph = Rect::new(214.0, 614.0, 280.0, 60.0);
    assert!(!host.picture().has_color(ping_graph, GREEN));
    assert!(host.press("F1").picture().has_color(ping_graph, GREEN));
}

#[test]
fn a_key_writes_a_log() {
    let [mut host, mut guest] = in_a_match();
    run_frames([&mut host, &mut guest], 30);
    host.press("F2");
    assert_eq!(fs::read_dir(&host.app.context.home.logs).unwrap().count(), 1);
}

#[test]
fn a_host_whose_window_stops_drawing_can_still_be_joined() {
    let (mut host, address) = real_time_host();
    let mut guest = join(&address);
    // The host draws nothing from here on, so only its background thread can answer.
    run_in_real_time_until(&mut [&mut guest], all_on("Lobby"));
    host.step().assert_on("Lobby");
}

#[test]
fn a_game_whose_window_stops_drawing_plays_on() {
    let (mut host, address) = real_time_host();
    let mut guest = join(&address);
    run_in_real_time_until(&mut [&mut host, &mut guest], all_on("Lobby"));
    host.press("Enter");
    guest.press("Enter");
    run_in_real_time_until(&mut [&mut host, &mut guest], all_on("Online match 1"));

    // The host draws nothing for the whole match, while the guest walks left.
    guest.send(RawEvent::KeyDown(Key::A, Modifiers::default()));
    run_in_real_time_until(&mut [&mut guest], |games| games[0].screen() != "Online match 1");
    guest.assert_on("Results");

    // A replay holds only confirmed frames, and the host's is finished before its window is back.
    let replay = host.replay();
    assert_eq!(replay.inputs(), guest.replay().inputs());
    assert!(replay.inputs().iter().any(|inputs| inputs[1].holds(Input::LEFT)));
    run_in_real_time_until(&mut [&mut host, &mut guest], |games| {
        games[0].screen() != "Online match 1"
    });
    assert_eq!(host.assert_on("Results").screen(), guest.screen());
}

#[test]
fn a_bad_address_a_silent_one_and_a_busy_port_each_get_a_message() {
    join("1.2.3.4:99999").assert_on("Cannot join").press("Enter").assert_on("Join");

    let silent = UdpSocket::bind("0.0.0.0:0").unwrap();
    let port = silent.local_addr().unwrap().port();
    let mut guest = join(&format!("127.0.0.1:{port}"));
    guest.check("connecting").assert_on("Connecting").press("Escape").until("Join");
    guest.press("Enter").until("Cannot join").press("Enter").assert_on("Join");
    assert!(guest.app.context.settings.online.recent_addresses.is_empty());

    let mut host = Game::new(&format!("[online]\nport = {port}"), Start::Title);
    host.press("Enter Enter").assert_on("Cannot host").press("Enter").assert_on("Online");
}

#[test]
fn a_spectator_waits_watches_and_keeps_the_result_when_the_host_leaves() {
    let (mut host, address) = host();
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").assert_on("Watch").type_text(&address).press("Enter");
    run_all_until([&mut host, &mut spectator], ["Hosting", "Waiting for a match"]);
    let mut games = [host, join(&address), spectator];

    run_all_until(games.each_mut(), ["Lobby", "Lobby", "Waiting"]);
    for player in &mut games[..2] {
        player.press("Enter");
    }
    run_all_until(games.each_mut(), ["Online match 1", "Online match 1", "Watching match 1"]);
    run_all_until(games.each_mut(), ["Results: 0 - 0"; 3]);
    assert_eq!(games[0].replay().inputs(), games[2].replay().inputs());
    games[0].wait(0.6).press("Up Enter");
    run_all_until(games.each_mut(), ["Online", "Connection closed", "Results"]);
    games[2].wait(1.0).assert_on("Results").press("Escape").assert_on("Watch");
}

#[test]
fn a_spectator_can_come_and_go_in_mid_match() {
    let [mut host, guest] = in_a_match();
    let mut spectator = Game::title();
    let address = &guest.app.context.settings.online.recent_addresses[0];
    spectator.press("Enter Down Down Enter").type_text(address).press("Enter");
    run_all_until([&mut host, &mut spectator], ["Online match 1", "Watching match 1"]);
    spectator.press("Escape").assert_on("Match menu").check("spectator-menu");
    spectator.press("Escape").assert_on("Watching match 1");
    assert_eq!(spectator.press("Escape Up Enter").step().screen(), "Watch");
}

#[test]
fn a_spectator_is_told_while_the_players_wait_for_each_other() {
    let [mut host, mut guest] = in_a_match();
    let mut spectator = Game::title();
    let address = &guest.app.context.settings.online.recent_addresses[0];
    spectator.press("Enter Down Down Enter").type_text(address).press("Enter");
    let screens = ["Online match 1", "Online match 1", "Watching match 1"];
    run_all_until([&mut host, &mut guest, &mut spectator], screens);
    let is_told = |game: &mut Game| game.text().concat().contains("Waiting for the players");
    run_frames([&mut host, &mut spectator], 150);
    assert!(is_told(spectator.check_now("spectator-waiting")));
    run_frames([&mut host, &mut guest, &mut spectator], 90);
    assert!(!is_told(spectator.assert_on("Watching match 1")));
}

#[test]
fn refusing_spectators_turns_them_away_and_holds_for_the_next_game() {
    let (mut host, address) = host();
    host.press("Up Enter");
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").type_text(&address).press("Enter");
    run_all_until([&mut host, &mut spectator], ["Hosting", "Cannot watch"]);
    assert!(!host.app.context.peer_settings("").allows_spectators);
}

#[test]
fn two_hosts_who_enter_each_others_address_meet_in_one_lobby() {
    let [(mut first, first_address), (mut second, second_address)] = [host(), host()];
    first.press("Up Up").type_text("not an address").press("Enter").assert_on("Cannot call");
    first.press("Enter").type_text(&second_address).press("Enter");
    second.press("Up Up").type_text(&first_address).press("Enter");
    run_all_until([&mut first, &mut second], ["Lobby"; 2]);
}

#[test]
fn a_public_room_is_opened_found_in_the_list_and_joined_with_its_password() {
    let mut server =
        RoomServer::bind(shipped(), Some([127, 0, 0, 1].into()), 0, Limits::default()).unwrap();
    let address = server.local_address().to_string();
    // The server stops when `serving` is dropped.
    let (serving, stopped) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        while stopped.try_recv() == Err(mpsc::TryRecvError::Empty) {
            server.serve().count();
        }
    });
    let [mut host, mut guest] = [(); 2].map(|()| Game::title());
    for game in [&mut host, &mut guest] {
        game.press("Enter Down Down Down Enter")
            .assert_on("Rooms")
            .type_text(&address)
            .press("Enter");
    }
    host.type_text("dojo")
        .press("Enter")
        .type_text("sesame")
        .press("Up Up Up Up Up Enter Down Down Enter");
    run_in_real_time_until(&mut [&mut host], all_on("Hosting room DOJO"));
    host.app.context.ui.time += 1.0;
    host.check_now("hosting-room");
    assert_eq!(host.press("Down Enter").app.context.ui.copied.as_deref(), Some("DOJO"));

    guest.press("Down Down Enter").assert_on("Cannot join").press("Enter Down Down Enter");
    run_in_real_time_until(&mut [&mut host, &mut guest], |games| {
        games[1].screen() == "Public rooms: 1"
    });
    guest.app.context.ui.time += 1.0;
    guest.check_now("public-rooms");
    guest.press("Enter").assert_on("This game's password").type_text("sesame").press("Enter");
    run_in_real_time_until(&mut [&mut host, &mut guest], all_on("Lobby"));
    drop(serving);
}

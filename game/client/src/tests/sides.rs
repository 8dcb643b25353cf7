//! A player's own side of the screen, the blind pick, the stage and the rematch, as two games show them.

use hindsight_data::MAX_NAME_CHARS;

use super::online::{host_with, join_with, run_all_until, run_frames};
use super::*;

/// Settings for short matches. `online` is more lines of that table.
fn player(name: &str, fighter: &str, online: &str) -> String {
    format!("name = \"{name}\"\n{}{online}", SHORT_MATCH.replace("ember", fighter))
}

fn in_the_lobby(host: &str, guest: &str) -> [Game; 2] {
    let (host, address) = host_with(host);
    let mut games = [host, join_with(guest, &address)];
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games
}

/// Lets the packets arrive and the panels slide in.
fn settle(games: &mut [Game; 2]) {
    for _ in 0..2 {
        run_frames(games.each_mut(), 40);
        // A panel's animation starts when it is first drawn.
        _ = games.each_mut().map(Game::text);
    }
}

fn start_match(games: &mut [Game; 2]) {
    for game in games.iter_mut() {
        game.press("Enter");
    }
    run_all_until(games.each_mut(), ["Online match"; 2]);
}

fn at_the_result(mut games: [Game; 2]) -> [Game; 2] {
    start_match(&mut games);
    run_all_until(games.each_mut(), ["Results"; 2]);
    settle(&mut games);
    games
}

impl Game {
    /// Whether the last line that reads `first` is left of the last that reads `second`.
    pub(super) fn has_in_order(&mut self, first: &str, second: &str) -> bool {
        let mut canvas = hindsight_art::Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw(&mut canvas);
        let x = |words| canvas.listed_text().iter().rfind(|(line, _)| line == words).unwrap().1.x;
        x(first) < x(second)
    }

    /// The mean x of Ember's red, which the training stage and Gale do not have.
    fn embers_x(&mut self) -> f32 {
        let area = Rect::new(0.0, 300.0, 1280.0, 250.0);
        let pixels = self.picture().region(area);
        let is_red = |[r, g, b]: [u8; 3]| r > 150 && g < r / 3 && b < r / 3;
        let red = (0..pixels.len()).filter(|&index| is_red(pixels[index]));
        let columns: Vec<usize> = red.map(|index| index % area.w as usize).collect();
        assert!(columns.len() > 300, "Ember is not in sight");
        columns.iter().sum::<usize>() as f32 / columns.len() as f32
    }
}

#[test]
fn holding_right_moves_your_fighter_right_on_your_screen_whichever_sides_are_chosen() {
    for sides in [["left", "left"], ["left", "right"], ["right", "left"], ["right", "right"]] {
        for walker in 0..2 {
            let [host, guest] = [0, 1].map(|index| {
                let fighter = if index == walker { "ember" } else { "gale" };
                player(["Ada", "Bo"][index], fighter, &format!("side = \"{}\"", sides[index]))
            });
            let mut games = in_the_lobby(&host, &guest);
            // The training stage is the last.
            games[0].press("Down Down Down Left");
            start_match(&mut games);
            run_frames(games.each_mut(), 130);
            let before = games[walker].embers_x();
            assert_eq!(before < 640.0, sides[walker] == "left", "{sides:?} {walker}");
            games[walker].send(RawEvent::KeyDown(Key::D, Modifiers::default()));
            run_frames(games.each_mut(), 30);
            assert!(games[walker].embers_x() > before + 30.0, "{sides:?} {walker}");
        }
    }
}

#[test]
fn two_players_on_the_left_each_come_first_on_their_own_screen_and_record_the_same_match() {
    let mut games = in_the_lobby(&player("Ada", "ember", ""), &player("Bo", "basalt", ""));
    assert!(games[1].wait(0.8).has_in_order("Ada", "Bo"));
    games[0].press("Down Down Down Right Right Right Right");
    games[1].press("Down Down Left Down Right");
    let each_comes_first = |games: &mut [Game; 2], view: &str| {
        assert!(games[0].check_now(&format!("left-{view}-host")).has_in_order("Ada", "Bo"));
        assert!(games[1].check_now(&format!("left-{view}-guest")).has_in_order("Bo", "Ada"));
    };
    settle(&mut games);
    each_comes_first(&mut games, "lobby");
    assert!(games[0].shows("(your choice)") && games[1].shows("(their choice)"));

    start_match(&mut games);
    games[1].send(RawEvent::KeyDown(Key::D, Modifiers::default()));
    run_frames(games.each_mut(), 200);
    games[1].press("F");
    run_frames(games.each_mut(), 10);
    each_comes_first(&mut games, "match");

    run_all_until(games.each_mut(), ["Results: 0 - 1", "Results: 1 - 0"]);
    settle(&mut games);
    each_comes_first(&mut games, "result");
    assert!(games[1].shows("BASALT WINS"));
    let [host, guest] = games.each_ref().map(Game::replay);
    assert_eq!((host.inputs(), host.header().setup()), (guest.inputs(), guest.header().setup()));
}

#[test]
fn the_move_list_faces_left_for_a_player_who_chose_the_right() {
    let mut games = in_the_lobby(&player("Ada", "ember", "side = \"right\""), SHORT_MATCH);
    start_match(&mut games);
    let [host, guest] = games.each_mut().map(|game| game.press("Escape Down Enter").wait(0.8));
    assert!(
        host.check_now("moves-facing-left").shows("facing left") && guest.shows("facing right")
    );
}

#[test]
fn the_side_the_colours_and_the_blind_pick_are_kept_for_the_next_run() {
    let mut games = in_the_lobby(SHORT_MATCH, &player("Bo", "gale", ""));
    games[0].press("Down Right Down Right Down Down Down Enter Down Down Down Right");
    settle(&mut games);
    let host = games[0].check_now("lobby-rules");
    host.press("Escape Escape").assert_on("Leave the game?").press("Down Enter").until("Online");
    let saved = fs::read_to_string(&host.app.context.home.settings).unwrap();
    let next = Game::new(&saved, Start::Title).app.context.peer_settings("");
    let side = Some(hindsight_online::ScreenSide::Right);
    assert_eq!((next.palette, next.screen_side, next.blind_pick), (1, side, true));
}

#[test]
fn a_blind_pick_shows_that_the_opponent_is_ready_and_not_with_whom() {
    let name = "W".repeat(MAX_NAME_CHARS);
    let mut games =
        in_the_lobby(&player(&name, "ember", "blind_pick = true"), &player("Bo", "gale", ""));
    games[0].press("Enter");
    settle(&mut games);
    let guest = games[1].check_now("lobby-blind");
    assert!(guest.shows("HIDDEN") && guest.shows("blind pick") && !guest.shows("FOE"));
    assert!(guest.text().contains(&"READY".into()));
    guest.press("Enter");
    run_all_until(games.each_mut(), ["Online match 1"; 2]);
}

#[test]
fn a_result_says_what_the_opponent_is_doing() {
    let mut games = at_the_result(in_the_lobby(SHORT_MATCH, SHORT_MATCH));
    let steps = [
        ("Enter", "WANTS A REMATCH"),
        ("Down Enter", "CHANGING FIGHTER"),
        ("Tab", "IN A MENU"),
        ("Escape Enter", "READY IN THE LOBBY"),
    ];
    assert!(games[0].shows("LOOKING AT THE RESULT"));
    for (keys, remark) in steps {
        games[1].press(keys);
        settle(&mut games);
        assert!(games[0].check_now(&format!("rematch-{}", &remark[..2])).shows(remark), "{remark}");
    }
    assert!(games[1].check_now("lobby-other-at-result").shows("LOOKING AT THE RESULT"));
}

#[test]
fn a_player_who_picked_rematch_is_told_and_asked_again_when_the_other_changes_fighter() {
    let mut games = at_the_result(in_the_lobby(SHORT_MATCH, &player("Bo", "gale", "")));
    games[0].press("Enter");
    settle(&mut games);
    games[1].press("Down Enter Right Enter");
    settle(&mut games);
    assert!(games[0].assert_on("Lobby").has_notice("Bo is changing fighter"));
    games[0].press("Enter");
    run_all_until(games.each_mut(), ["Online match 2"; 2]);
}

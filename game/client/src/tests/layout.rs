//! On every screen, no line of text runs into another, at 16:9 and at 4:3, or under a notice.
//!
//! To look at the screens, set `HINDSIGHT_PICTURES` to a folder: each is then saved there as a PNG.

use std::path::Path;

use hindsight_art::{Canvas, Picture};

use super::online::{host_with, join_with, run_all_until, run_frames};
use super::replays::browser;
use super::*;
use crate::ui::Notices;

const WINDOWS: [[u32; 2]; 2] = [[1280, 720], [960, 720]];

impl Game {
    /// Saves the screen as it is, if pictures were asked for.
    fn save_picture(&mut self, name: &str) -> &mut Game {
        let Some(folder) = std::env::var_os("HINDSIGHT_PICTURES") else { return self };
        for [width, height] in WINDOWS {
            let mut canvas = Canvas::new(width, height);
            self.app.draw(&mut canvas);
            let path = Path::new(&folder).join(format!("{width}-{name}.png"));
            fs::write(path, Picture::of(&canvas).png()).unwrap();
        }
        self
    }

    #[track_caller]
    pub(super) fn check_now(&mut self, name: &str) -> &mut Game {
        self.save_picture(name);
        for [width, height] in WINDOWS {
            let mut canvas = Canvas::new(width, height);
            canvas.list_text();
            self.app.draw_top_screen(&mut canvas);
            assert!(!canvas.listed_text().is_empty(), "{name} has no text");
            assert_eq!(canvas.text_collisions(), [[""; 2]; 0], "on {name}");
        }
        self.check_under_a_notice(name)
    }

    #[track_caller]
    fn check_under_a_notice(&mut self, name: &str) -> &mut Game {
        const WORD: &str = "Notice.";
        let mut notices = Notices::default();
        notices.warn([WORD; 50].join(" "));
        notices.advance(1.0);
        let own_notices = std::mem::replace(&mut self.app.context.ui.notices, notices);
        self.save_picture(&format!("{name}-notice"));
        let mut canvas = Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw_top_screen(&mut canvas);
        let band_bottom = self.app.context.notices_height().floor();
        for (line, area) in canvas.listed_text() {
            let is_clear = area.h <= 0.0 || area.y >= band_bottom;
            assert!(is_clear || line.contains(WORD), "a notice covers {line:?} on {name}");
        }
        self.app.context.ui.notices = own_notices;
        self
    }

    /// Each line of text on the screen, in the order in which they are drawn.
    pub(super) fn text(&mut self) -> Vec<String> {
        let mut canvas = Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw(&mut canvas);
        canvas.listed_text().iter().map(|(line, _)| line.clone()).collect()
    }

    /// Lets the screen's parts slide in, and then checks it.
    #[track_caller]
    pub(super) fn check(&mut self, name: &str) -> &mut Game {
        self.wait(0.8).check_now(name)
    }
}

/// The game's own data, with copies of its first fighter up to `count`.
pub(super) fn with_roster_of(count: usize) -> Arc<Library> {
    let library = shipped();
    let moves = library.files().get("fighters/ember/moves.toml").unwrap().text();
    let paths: Vec<String> = (library.fighters().len()..count)
        .map(|number| format!("fighters/copy{number}/moves.toml"))
        .collect();
    let copies = Files::from_texts(paths.iter().map(|path| (path.as_str(), moves)));
    Arc::new(Library::load(library.files().overlaid(&copies)).unwrap())
}

#[test]
fn no_text_collides_on_the_title_or_in_the_settings() {
    let mut game = Game::title();
    game.wait(2.0).check("title").press("Escape").check("dialog").press("Escape");
    game.open(LEARN)
        .check("learn")
        .press("Up Enter")
        .check("how-to-play")
        .press("Right")
        .check("how-to-play-2")
        .press("Escape Escape");
    game.open(SETTINGS).check("settings").press("Enter").check("name").press("Escape");
    game.press("Down Enter").check("controls").press("Down Enter").check("rebind");
    Game::title().open(SETTINGS).press("Down Down Enter").check("input-rules");
}

#[test]
fn no_text_collides_on_the_way_to_a_local_match() {
    let mut game = Game::title();
    game.open(VERSUS).check("sides").press("Enter").check("select");
    game.press("Tab").check("button-check").press("Escape").assert_on("Character select");
    game.press("F D Left J").check("select-colours").press("F").check("select-ready").press("J");
    game.until("Stage select").check("stages").press("Enter").check("match");
    game.press("Escape").check("pause").press("Down Enter").check("move-list");
    Game::title().open(VERSUS_CPU).press("Left Left Enter Enter Left Left").check("select-cpu");
    Game::title().open(ARCADE).press("Left").check("select-random");
}

#[test]
fn no_text_collides_on_any_fighters_card() {
    let mut game = Game::title();
    game.open(VERSUS_CPU);
    for fighter in shipped().fighters() {
        game.press("Enter Enter").wait(0.7).check(&format!("ready-{}", fighter.id));
        game.press("Escape Escape Right");
    }
}

#[test]
fn no_text_collides_with_the_largest_roster() {
    let mut game = Game::with_library(with_roster_of(64), SHORT_MATCH, Start::Title);
    game.open(TRAINING).press("Enter Enter Left").check("select-64");
}

#[test]
fn no_text_collides_in_any_fighters_training_or_move_list() {
    for fighter in shipped().fighters() {
        let id = &fighter.id;
        let mut game = Game::new("", Start::Training([Some(id.clone()), Some("basalt".into())]));
        game.wait(1.0).press("S D F").wait(0.4).press("T F5").wait(0.3).press("F4");
        game.check(&format!("training-{id}")).press("Escape").wait(0.8).check_now("training-menu");
        game.press("Up Up Up Enter").assert_on("Move list").check(&format!("moves-{id}"));
        for page in 2.. {
            let before = game.text();
            if game.press("Right").text() == before {
                break;
            }
            game.check_now(&format!("moves-{id}-{page}"));
        }
        game.press("Escape PageUp Up Enter").check(&format!("viewer-{id}"));
    }
}

#[test]
fn an_install_is_called_out_by_name_and_its_gauge_counts_down() {
    let mut game = Game::new("", Start::Training([Some("briar".into()), None]));
    assert!(!game.wait(1.0).text().contains(&"BLOOM".into()));
    let text = game.press("S").wait(0.04).press("S H").check("install").text();
    assert_eq!(text.iter().filter(|line| *line == "BLOOM").count(), 2, "{text:?}");
    let seconds_left = |text: Vec<String>| -> u32 {
        text.iter().skip_while(|line| *line != "BLOOM").nth(1).unwrap().parse().unwrap()
    };
    assert_eq!(seconds_left(text) - seconds_left(game.wait(2.0).text()), 2);
}

#[test]
fn no_text_collides_in_the_replay_screens_or_the_lab() {
    let mut game = browser();
    game.check("replays").press("Enter F2 F3").wait(2.0).check("viewer");
    game.press("Tab").wait(0.8).check_now("viewer-menu").press("Enter").check("take-over");
    Game::title().open(LAB).press("Enter Enter").until("Netcode lab").wait(3.0).check("lab");
}

#[test]
fn no_text_collides_on_the_online_screens() {
    let mut game = Game::title();
    game.press("Enter").check("online").press("Down Enter").check("join");
    game.press("Escape Down Down Enter").assert_on("Rooms").check("rooms");

    let (mut host, address) = host_with(&format!("name = \"Wilhelmina Watts\"\n{SHORT_MATCH}"));
    host.check("hosting");
    let mut guest = join_with(SHORT_MATCH, &address);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    guest.press("Left");
    host.press("Enter");
    run_frames([&mut host, &mut guest], 30);
    // A panel's animation starts when it is first drawn.
    _ = [host.picture(), guest.picture()];
    run_frames([&mut host, &mut guest], 60);
    host.check_now("lobby-host");
    guest.check_now("lobby-guest").press("Enter");
    run_all_until([&mut host, &mut guest], ["Online match 1"; 2]);
    run_frames([&mut host, &mut guest], 110);
    host.press("F1").check_now("online-match").wait(2.0).check_now("online-waiting");
}

#[test]
fn the_mouse_follows_a_screen_that_has_shrunk_under_notices() {
    let mut game = Game::title();
    game.app.context.ui.notices.warn("A long warning. ".repeat(40));
    let mut canvas = Canvas::new(1280, 720);
    canvas.list_text();
    game.wait(1.0).app.draw(&mut canvas);
    let (_, row) = canvas.listed_text().iter().find(|(line, _)| line == "ONLINE").unwrap();
    game.click(row.center().x, row.center().y).assert_on("Online");
}

//! The training room's screen.

use super::*;
use crate::ui::theme::GOLD;

impl Game {
    fn training(fighters: [&str; 2]) -> Game {
        Game::new("", Start::Training(fighters.map(|id| Some(id.into()))))
    }

    /// Closes the game, and starts it again with the same home folder.
    fn relaunched(mut self, start: Start) -> Game {
        self.app.close();
        let assets = Assets::new(shipped(), None).unwrap();
        let home = self.app.context.home.clone();
        let mut context = Context::new(home, assets, Mixer::silent(), StampedInput::default());
        context.is_real_time = false;
        let screens = first_screens(start, None, &mut context).unwrap();
        Game { app: App::new(context, screens), ..self }
    }

    fn training_file(&self) -> std::path::PathBuf {
        self.home.path().join("training.toml")
    }

    /// Where the last line of text that is exactly `words` is.
    #[track_caller]
    fn place_of(&mut self, words: &str) -> Rect {
        let mut canvas = hindsight_art::Canvas::new(1280, 720);
        canvas.list_text();
        self.wait(1.0).app.draw(&mut canvas);
        let found = canvas.listed_text().iter().rfind(|(line, _)| line.trim() == words);
        found.unwrap_or_else(|| panic!("{words:?} is not on the screen")).1
    }

    #[track_caller]
    fn click_label(&mut self, words: &str) -> &mut Game {
        let at = self.place_of(words).center();
        self.click(at.x, at.y)
    }

    /// The text that follows `label`, which in a menu's row is its value.
    #[track_caller]
    fn value_of(&mut self, label: &str) -> String {
        let mut lines = self.wait(1.0).text().into_iter();
        lines.by_ref().find(|line| line.trim() == label).expect(label);
        lines.next().unwrap()
    }
}

fn frozen_frame(game: &Game) -> u32 {
    game.screen().strip_prefix("Training room, frozen on frame ").unwrap().parse().unwrap()
}

#[test]
fn time_can_be_frozen_stepped_rewound_saved_and_loaded() {
    let mut game = Game::title();
    game.open(TRAINING)
        .press("Enter Enter Enter Enter")
        .until("Training room")
        .wait(2.0)
        .press("F4 F5");
    let saved = frozen_frame(&game);
    assert_eq!(frozen_frame(game.wait(1.0).press("F8 F8 F8")), saved + 3);
    assert!(frozen_frame(game.press("F7")) < saved + 3);
    assert_eq!(frozen_frame(game.press("F8 F8 F6")), saved);
}

#[test]
fn naming_a_fighter_skips_character_select_and_the_menu_opens_and_closes() {
    let mut game = Game::new("", Start::Training([None, Some("gale".into())]));
    let menu_corner = Rect::new(24.0, 144.0, 120.0, 5.0);
    game.assert_on("Training room").wait(1.0);
    assert!(game.press("Escape").assert_on("Training menu").picture().has_color(menu_corner, GOLD));
    assert!(
        !game.press("Escape").assert_on("Training room").picture().has_color(menu_corner, GOLD)
    );
}

#[test]
fn each_pair_keeps_its_settings_recordings_and_position_even_after_a_restart() {
    let mut game = Game::training(["ember", "gale"]);
    game.press("F9 F").wait(1.0).press("F9 F5 F1");
    game.press("Escape Down Down Right")
        .click_label("Change fighters")
        .assert_on("Character select");
    game.press("Enter Enter Left Enter Enter").until("Training room").press("Escape");
    assert_eq!(game.value_of("Blocks"), "Never", "another pair has settings of its own");

    let mut game = game.relaunched(Start::Training([Some("ember".into()), Some("gale".into())]));
    assert!(!game.press("F6").has_notice("No position"));
    assert_eq!(game.press("Escape").value_of("Blocks"), "Everything");
    assert_eq!(game.value_of("The dummy"), "Plays the recording");
    assert_eq!(game.click_label("Recordings").value_of("Slot 1"), "1.0 s");
    assert_eq!(game.click_label("Display and more").value_of("Boxes"), "On");
}

#[test]
fn the_last_opponent_is_offered_again() {
    let game = Game::training(["ember", "volt"]);
    let mut game = game.relaunched(Start::Training([Some("gale".into()), None]));
    assert!(game.wait(1.0).shows("VOLT"));
    let mut game = game.relaunched(Start::Training([None, None]));
    assert!(game.press("Enter Enter Enter Enter").until("Training room").wait(1.0).shows("VOLT"));
}

#[test]
fn a_damaged_or_newer_file_is_named_once_and_never_overwritten() {
    for (text, cause) in [
        ("format = 2", "from a newer Hindsight"),
        ("[pairs.ember", "training.toml:1"),
        ("pairs.ember.ember.settings.slot = 7", "from 0 to 3"),
    ] {
        let game = Game::new("", Start::Training([None, None]));
        fs::write(game.training_file(), text).unwrap();
        let mut game = game.relaunched(Start::Training([Some("ember".into()), None]));
        assert!(game.has_notice(cause), "{text}");
        game.app.context.ui.notices = Default::default();
        game.press("Escape Down Right Escape").assert_on("Training room").app.close();
        assert!(!game.has_notice(cause));
        assert_eq!(fs::read_to_string(game.training_file()).unwrap(), text);
    }
}

#[test]
fn a_file_of_format_1_opens_and_a_save_keeps_what_the_game_does_not_know() {
    let game = Game::new("", Start::Training([None, None]));
    let as_notepad_saves = include_str!("training-1.toml").replace('\n', "\r\n");
    fs::write(game.training_file(), format!("\u{feff}{as_notepad_saves}")).unwrap();
    let mut game = game.relaunched(Start::Training([Some("ember".into()), None]));
    assert_eq!(game.press("Escape").value_of("Gets up"), "Back Roll");
    assert_eq!(game.value_of("Breaks throws"), "50% of the time");
    assert_eq!(game.press("Down Right Tab").value_of("Dash back"), "4 frames late, 75%");
    assert_eq!(game.value_of("patched_out"), "no such move");
    game.check("training-reversals").app.close();
    let saved = fs::read_to_string(game.training_file()).unwrap();
    for kept in ["dummy = \"jump\"", "of-a-mod", "patched_out", "2 3 6L 5*20"] {
        assert!(saved.contains(kept), "{kept} is not in {saved}");
    }
}

#[test]
fn a_reversal_is_added_weighted_delayed_and_removed_with_a_pad() {
    use PadButton::{Down, East, Right, RightBumper, South, Start, Up};
    let mut game = Game::training(["ember", "gale"]);
    game.plug(0).press_pad(0, &[Start, RightBumper, Down, Down, South]).check("training-picker");
    game.press_pad(0, &[Down, South, Up, South, South]);
    assert_eq!([game.value_of("Dash back"), game.value_of("No reversal")], ["50%", "50%"]);
    game.press_pad(0, &[Up, South, Down, Right, Right, Down, Right]).check("training-reversal");
    assert_eq!(game.press_pad(0, &[East]).value_of("Dash back"), "1 frame late, 75%");
    game.press_pad(0, &[South, Up, Up, South]);
    assert_eq!(game.value_of("No reversal"), "100%");
    game.press_pad(0, &[East]).assert_on("Training room").check("training-pad");
    let saved = fs::read_to_string(game.training_file()).unwrap();
    assert!(saved.contains("reversals.block]]") && !saved.contains("dash_back"), "{saved}");
}

#[test]
fn the_mouse_reaches_every_page_and_drags_a_slider() {
    let mut game = Game::training(["briar", "volt"]);
    game.click_label("Menu").check("training-page-dummy");
    for page in ["Reversals", "Recordings", "Place and time", "Display and more"] {
        game.click_label(page).check(&format!("training-page-{page}"));
    }
    let y = game.click_label("Health and meter").place_of("Dummy's health").center().y;
    game.send(RawEvent::PointerDown(vec2(400.0, y))).send(RawEvent::PointerMoved(vec2(0.0, y)));
    assert_eq!(game.send(RawEvent::PointerUp).value_of("Dummy's health"), "1%");
    assert_eq!(game.press("Right Right").value_of("Dummy's health"), "10%");
    game.check("training-page-levels");
    let y = game.click_label("Online").place_of("Ping").center().y;
    assert_eq!(game.click(340.0, y).value_of("Ping"), "120 ms");
    assert!(game.check("training-page-online").shows("4 frames"));
    game.click_label("Dummy").click_label("Stands").press("Right Escape");
    assert!(game.check("training-online").shows("PING 120 ms, ROLLBACKS 1"));
}

#[test]
fn the_direction_that_is_held_aims_a_reset() {
    let mut game = Game::training(["ember", "gale"]);
    game.plug(0).press("Escape").click_label("Place and time").press("Escape");
    for (held, expected) in [
        (&[PadButton::Up, PadButton::Left][..], ["Left corner", "On the right"]),
        (&[], ["Left corner", "On the right"]),
        (&[PadButton::Right], ["Right corner", "On the left"]),
        (&[PadButton::Down], ["Centre", "On the left"]),
    ] {
        for &button in held {
            game.send(RawEvent::PadButton(0, button, true));
        }
        game.step().press_pad(0, &[PadButton::Select]);
        assert_eq!(game.value_of("DISTANCE"), "220", "the direction moves nobody");
        for &button in held {
            game.send(RawEvent::PadButton(0, button, false));
        }
        game.press("Escape");
        assert_eq!([game.value_of("Reset to"), game.value_of("You start")], expected);
        game.press("Escape");
    }
    game.send(RawEvent::PadButton(0, PadButton::Left, true));
    assert_ne!(game.value_of("DISTANCE"), "220", "pressed again, it does");
}

#[test]
fn controls_open_from_the_menu_and_the_defaults_come_back_only_on_a_yes() {
    let mut game = Game::training(["ember", "gale"]);
    game.press("Escape Down Right").click_label("Controls").assert_on("Controls").press("Escape");
    for (answer, expected) in [("Escape", "Crouches"), ("Down Enter", "Stands")] {
        game.click_label("Display and more")
            .click_label("Default settings")
            .check("training-defaults");
        assert_eq!(game.press(answer).click_label("Dummy").value_of("The dummy"), expected);
    }
}

#[test]
fn a_held_key_freezes_time_once_but_goes_on_stepping() {
    let mut game = Game::training(["ember", "gale"]);
    for key in [Key::F4, Key::F4, Key::F8, Key::F8, Key::F8] {
        game.send(RawEvent::KeyDown(key, Modifiers::default())).step();
    }
    assert_eq!(frozen_frame(&game), 3);
}

#[test]
fn a_recording_that_runs_out_of_time_is_stored_at_once() {
    let mut game = Game::training(["ember", "gale"]);
    game.press("F9 F").wait(11.0);
    assert!(fs::read_to_string(game.training_file()).unwrap().contains("5L"));
}

#[test]
fn the_list_says_why_a_reversal_is_skipped() {
    let game = Game::new("", Start::Training([None, None]));
    let text = r#"
        [pairs.ember.briar.settings]
        levels = [{}, { meter = 0 }]
        reversals.hit = [
          { action = { move = "encore" }, weight = 1, delay = 0 },
          { action = { move = "bloom_lunge_l" }, weight = 1, delay = 0 },
          { action = "dash_back", weight = 1, delay = 0 },
        ]
    "#;
    fs::write(game.training_file(), text).unwrap();
    let mut game = game.relaunched(Start::Training(["ember", "briar"].map(|id| Some(id.into()))));
    assert_eq!(game.press("Escape Tab").value_of("Dash back"), "100%");
    assert!(game.shows("needs meter") && game.shows("not possible now"));
}

#[test]
fn under_rules_with_no_stocks_the_meter_is_one_bar() {
    let rules = include_str!("../../../../tests/releases/0.1.0/data/rules.toml");
    let files = shipped().files().overlaid(&Files::from_texts([(Library::RULES_PATH, rules)]));
    let start = Start::Training([Some("ember".into()), None]);
    let mut game = Game::with_library(Arc::new(Library::load(files).unwrap()), "", start);
    game.step().press("Escape").click_label("Health and meter");
    assert_eq!(game.value_of("Your meter"), "1.0");
    assert_eq!(game.click_label("Your meter").press("Left").value_of("Your meter"), "0.5");
}

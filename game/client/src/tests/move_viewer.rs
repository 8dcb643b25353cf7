//! A designer edits moves with the mouse.

use hindsight_art::{Canvas, Vec2};

use super::*;

const EMBER: &str = "fighters/ember/moves.toml";
const EMBER_LOOK: &str = "fighters/ember/look.toml";
const CTRL: Modifiers = Modifiers { shift: false, command: true, alt: false };

fn viewer_of(mut game: Game) -> Game {
    game.step().press("Escape PageUp Up Enter").assert_on("Move viewer").wait(1.0);
    game
}

fn training() -> Game {
    Game::new(SHORT_MATCH, Start::Training([Some("ember".into()), None]))
}

/// On Ember's jab, with a data folder that is empty.
fn viewer() -> Game {
    viewer_of(training().with_data_folder())
}

impl Game {
    /// The middle of the last line of text that is exactly `words`.
    #[track_caller]
    fn middle_of(&mut self, words: &str) -> Vec2 {
        let mut canvas = Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw(&mut canvas);
        let found = canvas.listed_text().iter().rfind(|(line, _)| line == words);
        found.unwrap_or_else(|| panic!("{words:?} is not on the screen")).1.center()
    }

    #[track_caller]
    fn click_word(&mut self, words: &str) -> &mut Game {
        let at = self.middle_of(words);
        self.click(at.x, at.y)
    }

    fn hover(&mut self, at: Vec2) -> &mut Game {
        self.send(RawEvent::PointerMoved(at)).step()
    }

    /// The first place along a line at which the pointer's help has these words.
    #[track_caller]
    fn find(&mut self, words: &str, from: Vec2, step: Vec2) -> Vec2 {
        let mut places = (0..200).map(|index| from + step * index as f32);
        let found = places.find(|&at| self.send(RawEvent::PointerMoved(at)).shows(words));
        found.unwrap_or_else(|| panic!("nothing says {words:?}"))
    }

    /// All within one drawn frame, as a slow window sees it.
    fn drag(&mut self, from: Vec2, by: Vec2) -> &mut Game {
        self.send(RawEvent::PointerDown(from)).send(RawEvent::PointerMoved(from + by / 2.0));
        self.send(RawEvent::PointerMoved(from + by)).send(RawEvent::PointerUp).step()
    }

    fn ctrl(&mut self, key: Key) -> &mut Game {
        self.send(RawEvent::KeyDown(key, CTRL)).send(RawEvent::KeyUp(key)).step()
    }

    fn type_number(&mut self, label: &str, text: &str) -> &mut Game {
        self.click_word(label).type_text(text).press("Enter")
    }

    /// The lines of a file in `folder` of the home that the built-in one does not have in that place.
    fn changed_lines(&self, folder: &str, path: &str) -> Vec<String> {
        let saved = fs::read_to_string(self.home.path().join(folder).join(path)).unwrap();
        let library = shipped();
        let built_in = library.files().get(path).unwrap().text();
        assert_eq!(saved.lines().count(), built_in.lines().count());
        let changed = saved.lines().zip(built_in.lines()).filter(|(new, old)| new != old);
        changed.map(|(new, _)| new.into()).collect()
    }

    fn saved_lines(&mut self, path: &str) -> Vec<String> {
        self.ctrl(Key::S).changed_lines("data", path)
    }
}

/// Inside the jab's hit box, which is drawn 1.6 times its size.
const JAB_BOX: Vec2 = vec2(640.0, 218.0);

#[test]
fn a_box_is_moved_and_resized_and_each_drag_is_one_step_to_undo() {
    let mut game = viewer();
    game.drag(JAB_BOX, vec2(16.0, 8.0)).check_now("move-viewer");
    assert_eq!(game.screen(), "Move viewer, unsaved");
    let edge = game.find("Drag to resize it", JAB_BOX, vec2(4.0, 0.0));
    game.send(RawEvent::PointerDown(edge));
    for step in 1..=4 {
        game.hover(edge + vec2(8.0 * step as f32, 5.0));
    }
    assert!(game.check_now("move-viewer-drag").text().contains(&"[40, 126, 103, 145]".into()));
    game.send(RawEvent::PointerUp);
    assert_eq!(game.saved_lines(EMBER), ["hitbox = [40, 126, 103, 145]"]);
    assert_eq!(game.ctrl(Key::Z).saved_lines(EMBER), ["hitbox = [40, 106, 103, 145]"]);
    assert_eq!(game.ctrl(Key::Z).saved_lines(EMBER), [""; 0]);
    assert_eq!(
        game.ctrl(Key::Y).ctrl(Key::Up).saved_lines(EMBER),
        ["hitbox = [40, 106, 104, 146]"]
    );
}

#[test]
fn escape_puts_back_what_is_being_dragged() {
    let mut game = viewer();
    game.send(RawEvent::PointerDown(JAB_BOX))
        .hover(JAB_BOX + 40.0)
        .assert_on("Move viewer, unsaved");
    game.press("Escape").hover(JAB_BOX + 50.0).send(RawEvent::PointerUp).step();
    assert_eq!(game.screen(), "Move viewer");
}

#[test]
fn the_measured_advantage_follows_a_typed_number_the_wheel_and_a_dragged_phase() {
    let mut game = viewer();
    game.type_number("hitstun", "20");
    assert!(game.text().contains(&"+10".into()) && game.shows("was +4"));
    let blockstun = game.middle_of("blockstun");
    game.hover(blockstun).send(RawEvent::Wheel(-1.0)).send(RawEvent::Wheel(-1.0)).step();
    assert!(game.text().contains(&"-3".into()));
    let recovery = game.middle_of("recovery 7");
    let end = game.find("Drag to change recovery", recovery, vec2(4.0, 0.0));
    game.drag(end, vec2(66.0, 0.0));
    assert!(game.text().contains(&"+8".into()) && game.text().contains(&"-5".into()));
    assert_eq!(game.saved_lines(EMBER), ["recovery = 9", "hitstun = 20", "blockstun = 7"]);
    assert_eq!(game.ctrl(Key::Z).ctrl(Key::Z).saved_lines(EMBER), ["hitstun = 20"]);
}

#[test]
fn a_refused_number_shows_its_cause_and_changes_nothing() {
    let mut game = viewer();
    assert!(game.type_number("hitstop", "999").shows("999 is out of range"));
    assert!(game.type_number("hitstop", "1-2").shows("1-2 is not a number"));
    assert_eq!(game.screen(), "Move viewer");
}

#[test]
fn a_number_that_does_nothing_gets_the_loaders_warning() {
    let mut game = viewer();
    assert!(!game.click_word("Sweep").type_number("damage", "950").shows("But"));
    assert!(game.type_number("hitstun", "30").shows("hitstun = 30   But `hitstun`"));
}

#[test]
fn a_window_is_dragged_and_boxes_are_added_and_removed() {
    let mut game = viewer();
    game.click_word("Straight");
    let row = game.middle_of("hurtbox").y;
    let bar = game.find("hurtbox. Drag it", vec2(400.0, row), vec2(20.0, 0.0));
    game.drag(bar + vec2(40.0, 0.0), vec2(-44.0, 0.0))
        .click_word("+ Hurtbox")
        .check_now("move-viewer-added");
    let moved = r#"{ during = "active-2..active+2", box = [-28, 50, 0, 176] }"#;
    let added = r#"{ during = "active", box = [-36, 36, 0, 180] }"#;
    assert_eq!(game.saved_lines(EMBER), [format!("hurtbox = [{moved}, {added}]")]);
    assert_eq!(game.press("Delete").saved_lines(EMBER), [format!("hurtbox = [{moved}]")]);
}

#[test]
fn a_follow_up_leads_to_its_window_in_the_move_before() {
    let mut game = viewer();
    game.press(&["Up"; 13].join(" "))
        .click_word("When it can start")
        .check_now("move-viewer-follow-up");
    assert!(game.shows("Hammer Fist") && game.shows("after_during: flare_knee"));
    game.type_number("last frame", "28");
    assert_eq!(game.saved_lines(EMBER), [r#"after_during = "active..active+6""#]);
}

#[test]
fn a_hand_is_dragged_to_pose_a_key() {
    let mut game = viewer();
    game.press("F4");
    let hand = game.find("Drag to set lead_hand", vec2(620.0, 226.0), vec2(4.0, 0.0));
    game.drag(hand, vec2(-16.0, -32.0)).check_now("move-viewer-pose");
    let lines = game.saved_lines(EMBER_LOOK);
    assert!(
        matches!(&lines[..], [key] if key.contains("at = 1,") && key.contains("lead_hand = [62, 18]")),
        "{lines:?}"
    );
    assert!(
        game.press("Right Right Right Right Right").click_word("+ Key").shows("key 4, at = 2.286")
    );
}

#[test]
fn one_key_plays_the_unsaved_move_on_hit_and_then_on_block() {
    let mut game = viewer();
    game.type_number("damage", "777").press("F3").check("move-viewer-dummy");
    assert!(game.shows("The dummy stands: it hits for 777"));
    assert!(game.wait(0.8).shows("The dummy blocks: it is blocked"));
    assert!(!game.press("Escape").assert_on("Move viewer").shows("The dummy"));
}

#[test]
fn from_the_built_in_data_saving_makes_a_folder_that_the_game_goes_on_with() {
    let mut game = viewer_of(training());
    game.type_number("startup", "5").ctrl(Key::S).assert_on("Make a folder?").check("make-folder");
    game.press("Enter").assert_on("Saved").check("folder-made");
    assert!(game.shows("hindsight training --data"));
    assert_eq!(game.press("Enter").screen(), "Move viewer");
    assert_eq!(game.changed_lines("my-data", EMBER), ["startup = 5"]);
    let deadline = Instant::now() + THREAD_TIMEOUT;
    while game.step().app.context.assets.roster()[0].moves[0].startup != 5 {
        assert!(Instant::now() < deadline, "the folder was never loaded");
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(game.shows("startup 4 → 5") && !game.has_notice("startup"));
}

#[test]
fn a_text_editors_change_shows_at_once_and_a_clash_is_told() {
    let mut game = viewer();
    game.type_number("startup", "5").type_number("recovery", "9");
    let library = shipped();
    let theirs = library.files().get(EMBER).unwrap().text().replacen(
        "startup = 4\nactive = 3",
        "startup = 6\nactive = 4",
        1,
    );
    game.save(EMBER, &theirs, |game| game.screen() == "Changed on disk").check("changed-on-disk");
    assert!(game.shows("is 6 in the file, and was 5 here"));
    assert_eq!(
        game.press("Enter").saved_lines(EMBER),
        ["startup = 6", "active = 4", "recovery = 9"]
    );
    assert_eq!(game.ctrl(Key::Z).saved_lines(EMBER), ["startup = 5", "active = 4", "recovery = 9"]);
}

#[test]
fn unsaved_changes_are_asked_about_on_the_way_out() {
    let mut game = viewer();
    game.type_number("startup", "5")
        .press("Escape")
        .assert_on("Save your changes?")
        .check("unsaved");
    game.press("Escape").assert_on("Move viewer, unsaved").app.request_quit();
    game.assert_on("Save your changes?").press("Down Enter");
    assert!(!game.app.is_running());
    assert_eq!(game.changed_lines("data", EMBER), ["startup = 5"]);

    let mut game = viewer();
    game.type_number("startup", "5").press("Escape Up Enter").assert_on("Training menu");
    assert!(!game.home.path().join("unsaved-edits").exists());
}

#[test]
fn unsaved_changes_are_kept_aside_if_nobody_can_be_asked() {
    let mut game = viewer();
    game.type_number("startup", "5").app.close();
    assert_eq!(game.changed_lines("unsaved-edits", EMBER), ["startup = 5"]);
}

#[test]
fn no_text_collides_on_any_move() {
    let start = Start::Training([Some("sampler".into()), None]);
    let mut game = viewer_of(Game::with_library(with_sampler(), "", start));
    for fighter in ["sampler", "ember"] {
        for listed in &with_sampler().fighter(fighter).unwrap().moves {
            let mut canvas = Canvas::new(640, 360);
            canvas.list_text();
            game.app.draw(&mut canvas);
            assert_eq!(canvas.text_collisions(), [[""; 2]; 0], "on {}", listed.id);
            game.press("Down");
        }
        game.press("Tab");
    }
}

#[test]
fn mashing_breaks_nothing_and_all_of_it_can_be_undone() {
    const KEYS: [&str; 11] =
        ["Down", "Down", "Up", "Right", "Enter", "Tab", "F3", "F4", "F5", "Delete", "Home"];
    let mut game = viewer();
    let mut random = fastrand::Rng::with_seed(1);
    let mut canvas = Canvas::default();
    let mut has_edited = false;
    for _ in 0..400 {
        // Below the row of Save, and above that of Back.
        let at = vec2(200.0 + random.f32() * 1070.0, 48.0 + random.f32() * 570.0);
        match random.u8(..8) {
            0 => game.press(random.choice(KEYS).unwrap()),
            1 => game.hover(at).send(RawEvent::Wheel(if random.bool() { 1.0 } else { -1.0 })),
            2 => game.click(at.x, at.y).type_text(&random.i32(-5..300).to_string()),
            3 => game.click(at.x, 64.0),
            _ => game.drag(at, vec2(random.f32() - 0.5, random.f32() - 0.5) * 400.0),
        };
        has_edited |= game.screen().ends_with("unsaved");
        canvas.begin(320, 180);
        game.assert_on("Move viewer").app.draw(&mut canvas);
    }
    while !game.ctrl(Key::Z).shows("nothing to undo") {
        assert!(!game.shows("Cannot undo"));
    }
    assert!(has_edited && game.screen() == "Move viewer");
}

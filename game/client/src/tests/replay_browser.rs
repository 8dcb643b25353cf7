//! Searching, starring, renaming and deleting replays, by keyboard, pad and mouse.

use std::path::PathBuf;

use hindsight_art::Canvas;
use hindsight_play::replay::{Header, Mode};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::Input;

use super::*;

/// Noon in UTC on the 15th of March 2026, so the month is the same in any time zone.
const MID_MARCH_MS: i64 = 1_773_576_000_000;
const MONTH_MS: i64 = 30 * 24 * 60 * 60 * 1000;

/// Newest first: the players, and their fighters.
const MATCHES: [([&str; 2], [&str; 2]); 3] = [
    (["Ada", "Bo"], ["ember", "gale"]),
    (["Zoë", "Ada"], ["basalt", "gale"]),
    (["Cy", "Bo"], ["basalt", "ember"]),
];

/// On the title, with the first moments of each of [`MATCHES`] recorded, a month apart.
fn with_replays() -> Game {
    let game = Game::title();
    let library = shipped();
    for (age, (names, fighters)) in MATCHES.into_iter().enumerate() {
        let data = library.match_data(fighters, library.rules().options).unwrap();
        let mut header = Header::of(Mode::Local, names, "temple", 1, &data);
        header.started_ms = MID_MARCH_MS - age as i64 * MONTH_MS;
        let folder = &game.app.context.home.replays;
        let recorded = Match::recording(data, &header, library.files(), folder);
        let mut local = LocalMatch::new(recorded, [None, None]);
        for _ in 0..10 {
            local.tick(|_| Input::NEUTRAL);
        }
    }
    game
}

fn browsing() -> Game {
    let mut game = with_replays();
    game.open_browser();
    game
}

impl Game {
    fn open_browser(&mut self) -> &mut Game {
        self.open(REPLAYS).until_thread("Replays").wait(0.8)
    }

    /// The label of each row that is in sight.
    fn listed(&mut self) -> Vec<String> {
        let text = self.text();
        let is_remark = |line: &str| line.contains("     2026-");
        text.windows(2)
            .filter(|pair| is_remark(&pair[1]))
            .map(|pair| pair[0].replace("  ", " "))
            .collect()
    }

    /// The replays on the disk, newest first.
    fn files(&self) -> Vec<PathBuf> {
        let entries = replay::list(&self.app.context.home.replays).unwrap();
        entries.into_iter().map(|entry| entry.path).collect()
    }

    fn click_on_line(&mut self, words: &str) -> &mut Game {
        let mut canvas = Canvas::new(1280, 720);
        canvas.list_text();
        self.wait(0.8).app.draw_top_screen(&mut canvas);
        let (_, area) = canvas.listed_text().iter().find(|(line, _)| line == words).expect(words);
        self.send(RawEvent::PointerMoved(area.center())).click(area.center().x, area.center().y)
    }
}

#[test]
fn a_search_finds_what_has_all_its_words_among_players_fighters_dates_and_titles() {
    let mut game = browsing();
    game.press("Down Down F2").type_text("Grand final").press("Enter");
    for (query, found) in [
        ("ada", &["Ada vs Bo", "Zoë vs Ada"][..]),
        ("ZOË", &["Zoë vs Ada"]),
        (" gale  emb ", &["Ada vs Bo"]),
        ("2026-02", &["Zoë vs Ada"]),
        ("final", &["Grand final"]),
        ("cy", &["Grand final"]),
        ("cy gale", &[]),
    ] {
        assert_eq!(game.press("F3").type_text(query).listed(), found, "{query}");
        assert_eq!(game.press("Enter Escape").assert_on("Replays").listed().len(), 3);
    }
    game.press("F3").type_text("nobody").check("replays-none-found").press("Escape F3");
    game.type_text("ada").check("replays-search").press("Enter Down Enter").wait(1.0);
    assert!(game.shows("ZOË") || game.shows("Zoë"));
}

#[test]
fn a_star_is_kept_through_a_rename_and_for_the_next_visit() {
    let mut game = browsing();
    game.press("Down Space F2").type_text("Comeback").press("Enter").check("replays-starred");
    assert_eq!(game.press("Escape").open_browser().press("F4").listed(), ["Comeback"]);
    assert!(game.press("Space").shows("NO STARS YET"));
    assert!(game.press("Escape Escape").open_browser().press("F4").listed().is_empty());
}

#[test]
fn a_held_key_stars_a_replay_once() {
    let mut game = browsing();
    for _ in 0..4 {
        game.send(RawEvent::KeyDown(Key::Space, Modifiers::default()));
    }
    assert_eq!(game.press("F4").listed(), ["Ada vs Bo"]);
}

#[test]
fn a_file_of_stars_that_cannot_be_read_is_reported_and_left_alone() {
    let mut game = with_replays();
    let stars = game.home.path().join("stars.toml");
    fs::write(&stars, "format = 2").unwrap();
    assert!(game.open_browser().has_notice("from a newer Hindsight"));
    game.press("Space").assert_on("Cannot keep the star");
    assert_eq!(fs::read_to_string(stars).unwrap(), "format = 2");
}

#[test]
fn a_rename_stays_in_the_folder_and_replaces_no_other_replay() {
    let mut game = browsing();
    game.press("F2").type_text("../Best: 3/3").check("replays-rename").press("Enter");
    assert!(game.has_notice("It is called \"Best 3 3\""));
    let files = game.files();
    assert_eq!(files[0], game.app.context.home.replays.join("Best 3 3.hsreplay"));
    for (title, cause) in [("Best 3 3", "already called"), ("???", "at least one letter")] {
        game.press("End F2").type_text(title).press("Enter").assert_on("Cannot rename");
        assert!(game.wait(0.5).shows(cause));
        assert_eq!(game.press("Enter").files(), files);
    }
    game.press("Home Enter").assert_on("Replay").press("Escape").assert_on("Replays");
}

#[test]
fn only_the_chosen_replay_is_deleted_and_only_on_a_yes() {
    let mut game = browsing();
    let files = game.files();
    game.press("F3").type_text("cy").press("Enter Space Delete").check("replays-delete");
    assert!(game.shows("You have starred it"));
    assert_eq!(game.press("Enter Delete Escape").assert_on("Replays").files(), files);
    assert_eq!(game.press("Delete Down Enter").files(), files[..2]);
    game.press("Escape End Delete Down Enter Delete Down Enter Delete Enter").assert_on("Replays");
    assert!(game.files().is_empty() && game.shows("NOTHING HERE YET"));
}

#[test]
fn a_file_that_has_changed_since_it_was_listed_is_neither_deleted_nor_renamed() {
    for (keys, refusal) in [("Delete Down Enter", "Cannot delete"), ("F2 Enter", "Cannot rename")] {
        let mut game = with_replays();
        let [newest, _, oldest] = game.files().try_into().unwrap();
        let [title, moved] =
            ["Final", "Moved"].map(|name| newest.with_file_name(format!("{name}.hsreplay")));
        fs::rename(&newest, &title).unwrap();
        game.open_browser();
        // Another window gives the title to another match.
        fs::rename(&title, &moved).unwrap();
        fs::rename(&oldest, &title).unwrap();
        let files = game.files();
        game.press(keys).assert_on(refusal).press("Enter").until_thread("Replays").wait(0.8);
        assert_eq!(game.listed(), ["Moved", "Zoë vs Ada", "Final"]);
        assert_eq!(game.files(), files);
    }
}

#[test]
fn the_cursor_keeps_its_place_when_the_list_is_read_again() {
    let mut game = browsing();
    let [newest, middle, oldest] = game.files().try_into().unwrap();
    fs::rename(&middle, middle.with_file_name("Moved.hsreplay")).unwrap();
    game.press("Down Delete Down Enter").assert_on("Cannot delete");
    game.press("Enter").until_thread("Replays").wait(0.8).press("Delete Down Enter");
    assert_eq!(game.files(), [newest, oldest]);
}

#[test]
fn a_replay_that_is_still_being_written_is_not_deleted() {
    let mut game = browsing();
    let files = game.files();
    let mut recording = fs::File::options().append(true).open(&files[0]).unwrap();
    std::io::Write::write_all(&mut recording, b"S").unwrap();
    assert_eq!(game.press("Delete Down Enter").assert_on("Cannot delete").files(), files);
}

#[test]
fn a_rename_keeps_another_windows_star_and_takes_none_from_a_replay_that_has_gone() {
    let mut game = browsing();
    let stars = game.home.path().join("stars.toml");
    let second = game.files()[1].file_name().unwrap().display().to_string();
    fs::write(&stars, format!("format = 1\nreplays = ['Gone.hsreplay', '{second}']")).unwrap();
    game.press("F2").type_text("Gone").press("Enter Down F2").type_text("Kept").press("Enter");
    assert_eq!(game.press("Escape").open_browser().press("F4").listed(), ["Kept"]);
}

#[test]
fn a_fighter_who_is_not_installed_is_still_named() {
    let mut game = Game::title();
    let library = shipped();
    let data = library.match_data(["ember"; 2], library.rules().options).unwrap();
    let mut header = Header::of(Mode::Local, ["Ada", "Bo"], "temple", 1, &data);
    header.players[0].fighter = "frost".into();
    header.players[0].fighter_name = "Frost".into();
    let recorded = Match::recording(data, &header, library.files(), &game.app.context.home.replays);
    LocalMatch::new(recorded, [None, None]).tick(|_| Input::NEUTRAL);
    assert!(game.open_browser().shows("FROST") && !game.shows("RANDOM"));
}

#[test]
fn a_pad_can_search_star_rename_and_delete() {
    use PadButton::*;
    let mut game = browsing();
    // The keys on screen: "c" is on the fourth row, and "Done" is the last of all.
    game.plug(0).press_pad(0, &[RightBumper, Up, Up, Right, South, Down, Left, Left, South]);
    assert_eq!(game.assert_on("Replays").listed(), ["Cy vs Bo"]);
    game.press_pad(0, &[LeftBumper, North, Down, Right]).check("replays-pad");
    game.press_pad(0, &[South, South, Up, Left, South, East, LeftTrigger]);
    assert_eq!(game.listed(), ["1"]);
    game.press_pad(0, &[North, Down, Down, Right, South, Down, South]);
    assert_eq!(game.press_pad(0, &[East]).listed(), ["Ada vs Bo", "Zoë vs Ada"]);
}

#[test]
fn the_mouse_can_search_star_rename_and_delete() {
    let mut game = browsing();
    game.click(300.0, 124.0).type_text("ada").send(RawEvent::PointerMoved(vec2(300.0, 236.0)));
    game.press("Enter").send(RawEvent::PointerMoved(vec2(310.0, 236.0))).click_on_line("Star");
    game.click_on_line("Rename").click_on_line("q").click_on_line("Done");
    assert_eq!(game.click_on_line("Starred only: off").listed(), ["q"]);
    game.click_on_line("Delete").click_on_line("Delete it").click_on_line("Show all");
    assert_eq!(game.listed(), ["Ada vs Bo", "Cy vs Bo"]);
}

#[test]
fn one_key_or_button_opens_the_review_from_the_browser_and_the_viewer() {
    let mut game = browsing();
    game.plug(0);
    for screen in ["Replays", "Replay"] {
        game.press("R").studied().assert_on("Review").press("Escape").assert_on(screen);
        game.press_pad(0, &[PadButton::West]).studied().assert_on("Review").press("Escape");
        game.assert_on(screen).press("Enter");
    }
}

#[test]
fn the_last_of_thousands_of_replays_can_be_reached_and_found() {
    let mut game = with_replays();
    let oldest = game.files().pop().unwrap();
    for number in 0..3000 {
        let copy = oldest.with_file_name(format!("copy {number:04}.hsreplay"));
        // A file system may allow only about a thousand links to one file.
        fs::hard_link(&oldest, &copy).or_else(|_| fs::copy(&oldest, &copy).map(drop)).unwrap();
    }
    assert!(game.open_browser().press("End").check("replays-thousands").shows("3003 of 3003"));
    assert_eq!(game.press("F3").type_text("copy 2999").listed(), ["copy 2999"]);
}

//! The replay browser and the viewer.

use super::*;
use crate::ui::theme::{GOLD, PAPER, SIDES};

/// In the browser, with one short match to watch.
pub(super) fn browser() -> Game {
    let mut game = Game::versus();
    game.until("Results").wait(1.0).press("Up Enter").open(REPLAYS).until("Replays");
    game
}

#[test]
fn a_match_just_played_can_be_watched_stepped_and_sought() {
    let mut game = browser();
    let last = game.replay().frames();
    game.press("Enter F1 F2 F3").assert_on("Replay").wait(1.0).press("Enter Home Right Right Left");
    assert_eq!(game.screen(), "Replay, paused on frame 2");
    assert_eq!(game.click(600.0, 650.0).screen(), format!("Replay, paused on frame {}", last / 2));
    let picture = game.picture();
    let seek_bar_is_filled_at = |x| picture.has_color(Rect::new(x, 652.0, 20.0, 4.0), GOLD);
    assert!(seek_bar_is_filled_at(560.0) && !seek_bar_is_filled_at(620.0));
    game.press("Escape").assert_on("Replays");
}

#[test]
fn each_overlay_is_shown_and_hidden_by_its_key() {
    let mut game = browser();
    let plain = game.press("Enter").wait(3.0).press("Enter").wait(1.0).picture();
    for key in ["F1", "F2", "F3"] {
        assert!(game.press(key).picture() != plain, "{key} shows nothing");
        assert!(game.press(key).picture() == plain, "{key} leaves something behind");
    }
}

#[test]
fn either_side_can_be_taken_over_and_tried_again() {
    let mut game = browser();
    game.press("Enter").wait(3.0).press("Tab");
    let watching = game.screen();
    let you_are_label = Rect::new(580.0, 10.0, 120.0, 24.0);
    for (choice, side_color) in ["Enter", "Tab Down Enter"].into_iter().zip(SIDES) {
        let picture = game.press(choice).assert_on("Taking over").wait(0.5).picture();
        assert!(picture.has_color(you_are_label, side_color.mix(PAPER, 0.3)), "{choice}");
        game.until("Take over").wait(1.0).press("Enter").assert_on("Taking over");
        assert_eq!(game.press("Escape Down Enter").screen(), watching);
    }
}

#[test]
fn a_damaged_replay_is_listed_and_gets_a_message() {
    let mut game = Game::title();
    fs::create_dir(&game.app.context.home.replays).unwrap();
    fs::write(game.app.context.home.replays.join("junk").with_extension(replay::EXTENSION), "junk")
        .unwrap();
    game.open(REPLAYS)
        .until("Replays")
        .press("Enter")
        .assert_on("Cannot play")
        .press("Enter")
        .assert_on("Replays");
}

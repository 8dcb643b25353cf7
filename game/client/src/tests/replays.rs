//! The replay browser and the viewer.

use super::*;

/// In the browser, with one short match to watch.
fn browser() -> Game {
    let mut game = Game::versus();
    game.until("Results").wait(1.0).press("Up Enter").open(5).until("Replays");
    game
}

#[test]
fn a_match_just_played_can_be_watched_stepped_and_sought() {
    let mut game = browser();
    let last = game.replay().frames();
    game.press("Enter F1 F2 F3").is_on("Replay").wait(1.0).press("Enter Home Right Right Left");
    assert_eq!(game.screen(), "Replay, paused on frame 2");
    assert_eq!(game.click(600.0, 650.0).screen(), format!("Replay, paused on frame {}", last / 2));
    game.picture();
    game.press("Escape").is_on("Replays");
}

#[test]
fn either_side_can_be_taken_over_and_tried_again() {
    let mut game = browser();
    game.press("Enter").wait(3.0).press("Tab");
    let watching = game.screen();
    for choice in ["Enter", "Tab Down Enter"] {
        game.press(choice)
            .is_on("Taking over")
            .until("Take over")
            .wait(1.0)
            .press("Enter")
            .is_on("Taking over");
        assert_eq!(game.press("Escape Down Enter").screen(), watching);
    }
}

#[test]
fn a_damaged_replay_is_listed_and_gets_a_message() {
    let mut game = Game::title();
    fs::create_dir(&game.app.context.home.replays).unwrap();
    fs::write(game.app.context.home.replays.join("junk").with_extension(replay::EXTENSION), "junk")
        .unwrap();
    game.open(5)
        .until("Replays")
        .press("Enter")
        .is_on("Cannot play")
        .press("Enter")
        .is_on("Replays");
}

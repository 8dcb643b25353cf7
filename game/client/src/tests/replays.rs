//! The replay viewer: watching, taking over, the frame meter and clips.

use hindsight_sim::{Action, Input, RoundPhase, Side};

use super::*;
use crate::screens::FrameMeter;
use crate::ui::theme::{GOLD, GREEN, PAPER, SIDES};

impl Game {
    /// As [`Game::until`], for a screen that comes when another thread has done its work.
    #[track_caller]
    pub(super) fn until_thread(&mut self, name: &str) -> &mut Game {
        let deadline = Instant::now() + THREAD_TIMEOUT;
        while !self.step().screen().starts_with(name) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.assert_on(name)
    }
}

/// In the viewer, paused on the first frame of the match that release 0.1.0 recorded.
pub(super) fn viewer() -> Game {
    let mut game = Game::new("", Start::Replay(RECORDED.into()));
    game.press("Enter Home");
    game
}

const RECORDED: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/releases/0.1.0/match.hsreplay");

fn seek(game: &mut Game, frame: u32) -> &mut Game {
    let last = Replay::open(RECORDED.as_ref()).unwrap().frames();
    game.click(190.0 + 820.0 * (frame as f32 + 0.5) / last as f32, 650.0);
    assert_eq!(game.screen(), format!("Replay, paused on frame {frame}"));
    game
}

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

#[test]
fn the_overlays_stay_when_a_replay_is_taken_over_and_follow_the_player() {
    let mut game = viewer();
    seek(&mut game, 400).press("F1 F2 F3").wait(0.5);
    let numbers = |game: &mut Game| -> Vec<String> {
        let text = game.text().into_iter().skip_while(|line| line != "P1 INPUTS");
        text.skip(1).take(8).collect()
    };
    let watched = numbers(&mut game);
    assert_eq!(watched.len(), 8);
    game.press("Tab Enter").assert_on("Taking over").check("take-over-overlays");
    assert!(game.shows("startup") && numbers(&mut game) == watched);
    let with_boxes = game.picture();
    game.frame = Duration::ZERO;
    assert!(game.press("F1").picture() != with_boxes && game.press("F1").picture() == with_boxes);

    // However few frames are drawn, the history counts each one that is played.
    game.frame = Duration::from_secs(1) / 20;
    game.wait(0.8).press("T").wait(0.5);
    let held: u32 = numbers(&mut game)[0].parse().unwrap();
    assert!((30..=33).contains(&held), "{held}");
    assert_eq!(numbers(game.press("Backspace")), watched);
    game.assert_uncovered();
}

#[test]
fn a_beaten_fighter_cannot_be_taken_over_nor_anyone_once_the_match_is_decided() {
    let replay = Replay::open(RECORDED.as_ref()).unwrap();
    let data = replay.exact_match_data().unwrap();
    let is_ko = |scene: &hindsight_sim::FullScene| scene.fighters.iter().any(|f| f.health == 0);
    let ko = replay.full_scenes(&data).find(is_ko).unwrap();
    assert!(!ko.round.is_decided(data.options.rounds));
    let keys = |side: Side| ["Tab Enter", "Tab Down Enter"][side];
    let loser = if ko.fighters[0].health == 0 { Side::P1 } else { Side::P2 };

    let mut game = viewer();
    seek(&mut game, ko.frame).press(keys(loser)).assert_on("Cannot take over");
    assert!(game.check("take-over-refused").shows("has already lost this round"));
    game.press("Enter Escape").press(keys(loser.other())).assert_on("Taking over");
    game.press("Escape Down Enter Left").press(keys(loser)).assert_on("Taking over");
    game.press("Escape Down Enter");
    for side in Side::BOTH {
        seek(&mut game, replay.frames()).press(keys(side)).assert_on("Cannot take over");
        game.press("Enter Escape");
    }
}

#[test]
fn the_frame_meter_counts_no_frame_of_a_knock_outs_freeze_or_slow_motion() {
    let library = shipped();
    let data = library.match_data(["ember"; 2], library.rules().options).unwrap();
    let mut state = data.start_without_intro(0);
    for _ in 0..150 {
        data.step(&mut state, [Input::RIGHT, Input::NEUTRAL]);
    }
    let mut knocked_out = false;
    // The same heavy attack, again and again until one of them ends the round.
    let mut readings = Vec::new();
    let mut meter = FrameMeter::default();
    while !knocked_out {
        meter = FrameMeter::default();
        let walk = [Input::RIGHT; 40].into_iter().chain([Input::NEUTRAL; 20]);
        for input in walk.chain([Input::HEAVY]).chain([Input::NEUTRAL; 200]) {
            let events = data.step(&mut state, [input, Input::NEUTRAL]);
            meter.push(&data.scene(&state, events));
            knocked_out |= state.round().phase != RoundPhase::Fight;
            if meter.active_frames(0) > 0 && state.fighter(Side::P1).action == Action::Stand {
                break;
            }
        }
        readings.push(meter.active_frames(0));
    }
    assert_eq!(state.fighter(Side::P2).health, 0);
    assert!(
        readings[0] > 1 && readings.iter().all(|&frames| frames == readings[0]),
        "{readings:?}"
    );

    // Nor is the one who lies beaten at an advantage.
    while state.round().phase != RoundPhase::Intro {
        let events = data.step(&mut state, [Input::NEUTRAL; 2]);
        meter.push(&data.scene(&state, events));
        assert_eq!(meter.advantage(), None);
    }
}

#[test]
fn a_marked_stretch_is_saved_beside_the_replays_and_replaces_no_other_clip() {
    let mut game = viewer();
    let seek_bar = Rect::new(190.0, 640.0, 820.0, 30.0);
    assert!(!game.wait(0.5).picture().has_color(seek_bar, GREEN));
    seek(&mut game, 400).press("Z").check("viewer-marked");
    assert!(game.picture().has_color(seek_bar, GREEN));
    game.plug(0).press("Right Right Right").press_pad(0, &[PadButton::RightBumper]);
    game.check("viewer-clip-menu");
    for name in ["match_400-403.gif", "match_400-403_2.gif"] {
        game.press("Enter").until_thread("Clip saved").check("clip-saved").press("Down Enter");
        let path = game.home.path().join("clips").join(name);
        assert!(fs::read(&path).unwrap().starts_with(b"GIF89a"));
        assert_eq!(game.assert_on("Replay").app.context.ui.copied.as_deref(), path.to_str());
    }
}

#[test]
fn a_clips_marks_can_be_cleared() {
    let mut game = viewer();
    let seek_bar = Rect::new(190.0, 640.0, 820.0, 30.0);
    seek(&mut game, 400).press("Z Right Right X Down Down").check("viewer-clear-clip");
    assert!(!game.press("Enter").picture().has_color(seek_bar, GREEN));
    assert!(!game.press("Tab").wait(0.5).shows("Clear the clip"));
}

#[test]
fn a_key_that_the_player_has_bound_is_not_offered_as_a_shortcut() {
    let settings = "format = 1\n[controls.left_keys]\nmedium = [\"X\"]";
    let mut game = Game::new(settings, Start::Replay(RECORDED.into()));
    assert!(game.wait(0.5).shows("Start clip") && !game.shows("End clip"));
    assert!(viewer().wait(0.5).shows("End clip"));
}

#[test]
fn a_clip_that_is_cancelled_or_too_long_leaves_no_file() {
    let mut game = viewer();
    seek(game.press("Z"), 1700).press("X Enter").check("clip-saving").assert_on("Saving a clip");
    assert!(game.press("Escape").until_thread("Replay").has_notice("cancelled"));
    seek(game.wait(9.0), 1900).press("X Enter").until_thread("Cannot save the clip");
    assert!(game.check("clip-refused").text().join(" ").contains("the longest GIF is 0:30"));
    assert_eq!(fs::read_dir(game.home.path().join("clips")).unwrap().count(), 0);
}

//! Watching a turning point, and trying it with the keyboard.

use hindsight_review::Attempt;
use hindsight_sim::Facing;

use super::*;

impl Game {
    fn hold_keys(&mut self, input: Input) -> &mut Game {
        for (part, key) in LEFT_KEYS {
            let down = RawEvent::KeyDown(key, Modifiers::default());
            self.send(if input.holds(part) { down } else { RawEvent::KeyUp(key) });
        }
        self
    }

    #[track_caller]
    pub(super) fn until_shown(&mut self, words: &str) -> &mut Game {
        const LONGEST_TRY: usize = 1200;
        assert!((0..LONGEST_TRY).any(|_| self.step().shows(words)), "never saw {words:?}");
        self
    }

    /// From the cue on, holds each of `inputs` for `slowdown` frames.
    pub(super) fn perform(&mut self, inputs: &[Input], slowdown: usize) -> &mut Game {
        self.until_shown("YOUR TURN");
        for &input in inputs {
            self.hold_keys(input);
            for _ in 0..slowdown {
                self.step();
            }
        }
        self.hold_keys(Input::NEUTRAL)
    }

    fn ticks(&mut self) -> usize {
        let picture = self.wait(0.8).picture();
        let row = |index: usize| Rect::new(60.0, 378.0 + 45.0 * index as f32, 50.0, 38.0);
        (0..5).filter(|&index| picture.has_color(row(index), crate::ui::theme::GREEN)).count()
    }
}

/// What to hold from the first frame of control, in the match's own left and right.
pub(super) fn solution(record: &MatchRecord, finding: &Finding) -> Vec<Input> {
    let attempt = Attempt::new(record, finding);
    let first = attempt.state().frame() + attempt.frames_until_control() + 1;
    let better = finding.what_would_work(record);
    let frames = first..finding.frame + finding.inputs.len() as u32;
    frames.map(|frame| better.inputs_on(frame)[finding.by]).collect()
}

#[test]
fn each_turning_point_is_passed_with_the_keys_that_it_shows_and_keeps_its_tick() {
    let played = Played::new(["ember", "basalt"], 1);
    let (record, points) = (played.record(), played.turning_points(Side::P1));
    let mut game = played.review([true, false], false);
    assert_eq!(game.ticks(), 0);
    game.press("Enter Enter");
    for (index, finding) in points.iter().enumerate() {
        game.assert_on(&format!("Turning point {}: What happened", index + 1));
        game.wait(0.8).check(&format!("happened-{index}"));
        game.press("Enter").wait(1.0).check(&format!("would-work-{index}"));
        game.press("Enter").check(&format!("try-{index}"));
        game.perform(&solution(&record, finding), 1).check_now(&format!("tried-{index}"));
        game.until("Turning point: menu").press("F").assert_on("Turning point: menu");
        assert!(game.check(&format!("passed-{index}")).shows("That's it"));
        game.press("Enter");
    }
    assert_eq!(game.assert_on("Review").ticks(), points.len());
    assert_eq!(game.press("Escape Tab").studied().ticks(), points.len());
    assert_eq!(game.press("Tab").ticks(), 0, "the other side has tried nothing");
}

#[test]
fn a_try_that_fails_says_why_and_begins_again_by_itself() {
    let mut game = Played::new(["ember", "basalt"], 1).review([true, false], false);
    game.press("Enter Left Enter").assert_on("Turning point 1: Try it");
    for _ in 0..3 {
        game.until_shown("GET READY").until_shown("YOUR TURN").press("W").until_shown("NOT YET");
    }
    assert!(game.check_now("try-failed").words().contains("slower speed"));
    game.press("Escape").assert_on("Turning point: menu").check("try-menu");
    assert_eq!(game.press("Escape").assert_on("Review").ticks(), 0);
}

#[test]
fn a_mirrored_player_passes_with_their_own_left_and_right_at_half_speed() {
    let played = Played::new(["ember", "basalt"], 1);
    let record = played.record();
    let has_sideways = |finding: &Finding| {
        solution(&record, finding).iter().any(|held| *held != held.facing(Facing::Left))
    };
    let points = played.turning_points(Side::P2);
    let index = points.iter().position(has_sideways).unwrap();
    let as_seen: Vec<Input> =
        solution(&record, &points[index]).iter().map(|held| held.facing(Facing::Left)).collect();

    let mut game = played.review([false, true], true);
    game.press(&["Down"; 5][..=index].join(" ")).press("Left Enter Tab");
    assert!(game.check("try-mirrored").shows("Half speed"));
    game.perform(&as_seen, 2).until("Turning point: menu");
    assert!(game.check("passed-slowly").shows("NOW TRY IT FASTER"));
    assert!(!game.press("Enter").assert_on("Turning point").shows("Half speed"));
}

#[test]
fn the_mouse_alone_reaches_each_way_into_a_turning_point_and_nothing_covers_the_match() {
    let mut game = Played::new(["ember", "basalt"], 1).review([true, false], false);
    game.wait(0.8).click_on("2").click_on("WHAT WOULD HAVE WORKED");
    game.assert_on("Turning point 2: What would have worked").assert_uncovered();
    game.click_on("WHAT HAPPENED").assert_on("Turning point 2: What happened").assert_uncovered();
    game.click_on("TRY IT").assert_on("Turning point 2: Try it").assert_uncovered();
    assert!(game.click_on("Slower").shows("Half speed"));
    game.click_on("Menu").wait(0.5).click_on("BACK TO THE REVIEW").assert_on("Review");
}

#[test]
fn a_pad_alone_watches_slows_a_try_and_leaves() {
    use PadButton::{East, Select, South, Start};
    let mut game = Played::new(["ember", "basalt"], 1).review([true, false], false);
    game.plug(0).press_pad(0, &[South; 4]).assert_on("Turning point 1: Try it");
    assert!(game.press_pad(0, &[Select, Select]).check("try-pad").shows("Quarter speed"));
    game.press_pad(0, &[Start, East]).assert_on("Review");
}

#[test]
fn a_try_that_is_only_watched_leaves_the_words_to_be_read() {
    let mut game = Played::new(["ember", "basalt"], 1).review([true, false], false);
    let let_it_go_by = |game: &mut Game| {
        game.until_shown("GET READY").until_shown("NOT YET").until_shown("GET READY").words()
    };
    assert!(let_it_go_by(game.press("Enter Left Enter")).contains("You are Ember"));
    let told = game.until_shown("YOUR TURN").press("W").until_shown("GET READY").words();
    assert!(told.contains("Last try"), "{told}");
    for _ in 0..3 {
        assert_eq!(let_it_go_by(&mut game), told);
    }
}

#[test]
fn the_keys_shown_are_those_that_the_player_attacked_with_whatever_the_arrows_did_since() {
    for (attack, is_on_left_half) in [("F", true), ("J", false)] {
        let (fighters, cpu) = ([Some("ember".into()), None], Some(Level::Normal));
        let start = Start::Versus { fighters, cpu, rounds: None, round_seconds: Some(10) };
        let mut game = Game::new(SHORT_MATCH, start);
        game.wait(2.0).press(attack).press("D Down").until("Results").wait(1.0);
        let text = game.press("Tab").studied().press("Down Right Enter").text();
        assert!(text.contains(&"Block".into()), "{text:?}");
        assert_eq!(text.contains(&"A".into()), is_on_left_half, "{text:?}");
    }
}

#[test]
fn holding_the_key_for_the_speed_changes_it_once() {
    let mut game = Played::new(["ember", "basalt"], 1).review([true, false], false);
    game.press("Enter Left Enter");
    for _ in 0..3 {
        game.send(RawEvent::KeyDown(Key::Tab, Modifiers::default())).step();
    }
    assert!(game.shows("Half speed"));
}

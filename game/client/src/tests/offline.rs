//! Matches on one machine. What the fighters were told is read back from the match's replay.

use hindsight_sim::Input;

use super::*;
use crate::input::PadButton::{Left, Right, South, West};
use crate::screens::FrameMeter;

/// Long enough for "Round 1" and "Fight".
const INTRO_SECONDS: f32 = 2.5;

/// On how many frames of the last match `side` held `input`.
fn frames_held(game: &Game, side: usize, input: Input) -> usize {
    game.replay().inputs().iter().filter(|inputs| inputs[side].holds(input)).count()
}

#[test]
fn two_players_go_from_the_title_to_a_result_and_a_rematch() {
    let mut game = Game::title();
    game.open(VERSUS)
        .press("Enter")
        .assert_on("Character select")
        .press("F F Right J J")
        .until("Stage select");
    game.press("Enter")
        .assert_on("Match")
        .wait(INTRO_SECONDS)
        .press("T")
        .until("Results: Player 1 wins");
    let fighters = game.replay().header().players.each_ref().map(|player| player.fighter.clone());
    assert_eq!(fighters, [0, 2].map(|place| shipped().fighters()[place].id.clone()));
    game.press("F").assert_on("Results").wait(1.0).press("F").assert_on("Match");
    game.until("Results: Draw").wait(1.0).press("Down Enter").assert_on("Character select");
}

#[test]
fn a_match_takes_the_same_time_on_any_display() {
    let seconds = [20, 30, 60, 144, 240].map(|rate| {
        let mut game = Game::versus();
        game.frame = Duration::from_secs(1) / rate;
        game.until("Results").app.context.ui.time
    });
    assert!(seconds.iter().all(|time| (time - seconds[2]).abs() < 0.06), "{seconds:?}");
}

#[test]
fn a_tap_shorter_than_a_frame_is_the_input_of_the_very_next_tick() {
    let mut game = Game::new(SHORT_MATCH, Start::Title);
    game.open(VERSUS)
        .press("Enter F F J J")
        .until("Stage select")
        .press("Enter")
        .wait(INTRO_SECONDS);
    let mut ticks = 0;
    game.press("S");
    while game.screen() == "Match" {
        game.step();
        ticks += 1;
    }
    let replay = game.replay();
    let at = replay.inputs().iter().position(|inputs| inputs[0] == Input::DOWN).unwrap();
    assert_eq!(at + 1, replay.inputs().len() - ticks);
}

#[test]
fn a_pad_and_a_keyboard_can_each_be_either_player() {
    for (pad_side, pushes, keys) in [(0, &[Left, Left][..], "Right Right"), (1, &[Right], "A")] {
        let mut game = Game::title();
        game.plug(0)
            .open(VERSUS)
            .press_pad(0, pushes)
            .press(keys)
            .press("Enter")
            .assert_on("Character select");
        game.press_pad(0, &[South, South])
            .press("Enter Enter")
            .until("Stage select")
            .press("Enter")
            .wait(INTRO_SECONDS);
        game.press_pad(0, &[West]).press("H L").until("Results");
        assert_eq!(
            [
                frames_held(&game, pad_side, Input::LIGHT),
                frames_held(&game, pad_side, Input::HEAVY)
            ],
            [1, 0]
        );
        assert_eq!(
            [
                frames_held(&game, 1 - pad_side, Input::LIGHT),
                frames_held(&game, 1 - pad_side, Input::HEAVY)
            ],
            [0, 1]
        );
    }
}

fn keyboard_against_pad() -> Game {
    let mut game = Game::title();
    game.plug(0)
        .open(VERSUS)
        .press("Enter F F")
        .press_pad(0, &[South, South])
        .until("Stage select")
        .press("Enter")
        .wait(INTRO_SECONDS);
    game
}

#[test]
fn unplugging_a_pad_pauses_and_another_takes_its_place_with_nothing_stuck() {
    let mut game = keyboard_against_pad();
    game.send(RawEvent::PadButton(0, Left, true))
        .step()
        .send(RawEvent::PadDisconnected(0))
        .assert_on("Paused");
    game.wait(10.0)
        .plug(7)
        .press_pad(7, &[South])
        .assert_on("Match")
        .press_pad(7, &[West])
        .until("Results");
    assert_eq!(
        [Input::LEFT, Input::LIGHT, Input::SPECIAL].map(|input| frames_held(&game, 1, input)),
        [1, 1, 0]
    );
}

#[test]
fn a_hit_rumbles_the_victims_pad_unless_that_is_off() {
    for is_on in [true, false] {
        let mut game = keyboard_against_pad();
        game.app.context.settings.controls.rumble = is_on;
        game.press("T").until("Results");
        assert_eq!(
            game.app.context.rumbles.iter().filter(|rumble| rumble.pad == 0).count(),
            usize::from(is_on)
        );
    }
}

#[test]
fn pausing_stops_the_match_and_leaving_must_be_confirmed() {
    let mut game = Game::versus();
    game.press("Escape").assert_on("Paused").wait(20.0).press("Down Enter").assert_on("Move list");
    game.press("Escape Up Up Enter")
        .assert_on("Leave the match?")
        .press("Enter Escape")
        .wait(1.0)
        .assert_on("Match");
    game.press("Escape Up Enter Down Enter").assert_on("Title");
}

#[test]
fn the_frame_meter_measures_the_advantage_that_the_data_gives() {
    let library = shipped();
    let data = library.match_data(["ember"; 2], library.rules().options).unwrap();
    let jab = &data.fighters[0][data.fighters[0].find_move("jab").unwrap()];
    let (mut state, mut meter) = (data.start_without_intro(0), FrameMeter::default());
    let walk = std::iter::repeat_n(Input::RIGHT, 150);
    for input in walk.chain([Input::NEUTRAL, Input::LIGHT]).chain([Input::NEUTRAL; 90]) {
        let events = data.step(&mut state, [input, Input::NEUTRAL]);
        meter.push(&data.scene(&state, events));
    }
    assert_eq!(
        meter.advantage(),
        Some(i32::from(jab.hits[0].attack.hitstun) - i32::from(jab.active + jab.recovery))
    );
}

#[test]
fn going_back_from_stage_select_undoes_only_the_last_step() {
    let mut game = Game::title();
    game.open(VERSUS).press("Enter J J F F").until("Stage select");
    game.press("Escape").wait(2.0).assert_on("Character select").check("back-from-stages");
    game.press("F").wait(1.0).assert_on("Stage select");
}

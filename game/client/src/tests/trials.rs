//! The trials, from the Learn screen to a pass that is kept.

use hindsight_data::parse_inputs;
use hindsight_lessons::trial::trials;
use hindsight_settings::{PlayerFile, Progress};
use hindsight_sim::{Facing, Input};

use super::*;

const KEYS: [(Input, Key); 8] = [
    (Input::UP, Key::W),
    (Input::DOWN, Key::S),
    (Input::LEFT, Key::A),
    (Input::RIGHT, Key::D),
    (Input::LIGHT, Key::F),
    (Input::MEDIUM, Key::G),
    (Input::HEAVY, Key::H),
    (Input::SPECIAL, Key::T),
];

/// Ember's first trial: Low Kick into Wildfire Kick, by its easy input.
const FIRST_COMBO: &str = "2M 2*9 4S";

fn trial_list(library: Arc<Library>, fighter: &str) -> Game {
    let mut game =
        Game::with_library(library, &format!("[play]\nfighter = '{fighter}'"), Start::Title);
    game.open(LEARN).press("Down Enter").assert_on("Trials").press("Enter").assert_on("Trial list");
    game
}

fn in_trial(fighter: &str, id: &str) -> Game {
    let mut game = trial_list(shipped(), fighter);
    for _ in trials(&shipped(), fighter).iter().take_while(|listed| listed.id != id) {
        game.press("Down");
    }
    game.press("Enter").assert_on("Trial:").wait(0.2);
    game
}

/// Holds each of `inputs` on the keyboard for `frames` drawn frames, and then lets go.
fn play<'a>(game: &'a mut Game, inputs: &str, facing: Facing, frames: usize) -> &'a mut Game {
    for held in parse_inputs(inputs).unwrap().into_iter().chain([Input::NEUTRAL]) {
        for (input, key) in KEYS {
            let down = RawEvent::KeyDown(key, Modifiers::default());
            game.send(if held.facing(facing).holds(input) { down } else { RawEvent::KeyUp(key) });
        }
        for _ in 0..frames {
            game.step();
        }
    }
    game
}

fn is_saved(game: &Game, id: &str) -> bool {
    let path = Progress::path(&game.app.context.home);
    Progress::read(&path).unwrap().has_passed_trial("ember", id)
}

#[test]
fn a_pass_is_saved_and_leads_to_the_next_trial() {
    let mut game = in_trial("ember", "01-easy");
    game.check("trial");
    assert!(!is_saved(&game, "01-easy"));
    play(&mut game, FIRST_COMBO, Facing::Right, 1).wait(0.5).check_now("trial-landed");
    assert!(game.shows("Passed!") && is_saved(&game, "01-easy"));
    game.until("Trial passed").check("trial-passed").press("Enter").assert_on("Trial: Low Kick, c");
    game.wait(1.0).assert_uncovered();
    game.press("Escape Up Enter").assert_on("Trial list").check("trial-list");
    assert!(game.shows("1 of 12 trials passed"));
    game.press("Escape").check("trial-fighters");
    assert!(game.shows("1 of 12 passed"));
}

#[test]
fn a_mistake_is_named_until_the_next_attempt_which_begins_by_itself() {
    let mut game = in_trial("ember", "04-super");
    play(&mut game, "5M 5*36 2M", Facing::Right, 1).wait(3.0).check_now("trial-too-late");
    assert!(game.shows("Too late by 6 frames: do Low Kick sooner."));
    play(&mut game, "5M 5*28 2M 2*10", Facing::Right, 1);
    assert!(!game.shows("Too late"));
    game.press("Backspace");
    play(&mut game, "5M 5*28 2M 2*10 3 6 2 3 6H", Facing::Right, 1).until("Trial passed");
}

#[test]
fn a_countdown_that_is_let_go_by_does_not_replace_the_last_mistake() {
    let mut game = in_trial("briar", "04-counter");
    play(game.press("Backspace"), "5*60 4SH", Facing::Right, 1).wait(12.0);
    assert!(game.shows("frames: do Open Invitation later."));
}

#[test]
fn a_player_who_only_waits_is_told_what_to_do_before_each_countdown() {
    let mut game = in_trial("briar", "04-counter");
    let mut told = Vec::new();
    for _ in 0..16 {
        told.push(game.wait(0.4).shows("Do the steps above."));
    }
    told.dedup();
    assert!(told.starts_with(&[true, false, true]), "{told:?}");
}

#[test]
fn the_demonstration_ticks_every_step_but_passes_nothing() {
    let mut game = in_trial("ember", "01-easy");
    game.press("Tab").assert_on("Trial demonstration").wait(1.7).check_now("trial-demonstration");
    assert!(game.picture().has_color(Rect::new(350.0, 54.0, 280.0, 90.0), crate::ui::theme::GREEN));
    game.until("Trial:");
    assert!(!is_saved(&game, "01-easy"));
}

#[test]
fn a_trial_is_passed_from_the_right_and_at_half_speed() {
    let mut game = in_trial("ember", "04-super");
    game.press("Escape Down Down Left Left Down Right").check("trial-menu").press("Escape");
    game.check("trial-right");
    assert!(game.shows("50% SPEED"));
    let combo = "5M 5*28 2M 2*10 3 6 2 3 6H";
    play(&mut game, combo, Facing::Right, 2).wait(5.0);
    assert!(!is_saved(&game, "04-super"));
    play(game.press("Backspace"), combo, Facing::Left, 2).until("Trial passed");
}

#[test]
fn a_pad_and_the_mouse_can_watch_and_reset() {
    let mut game = in_trial("ember", "01-easy");
    game.plug(0).press_pad(0, &[PadButton::West]).wait(0.2);
    assert!(game.shows("Wrong move: Jab came out, not Low Kick."));
    assert!(!game.press_pad(0, &[PadButton::Select]).shows("Wrong move"));
    game.press_pad(0, &[PadButton::RightThumb]).assert_on("Trial demonstration").check("trial-pad");
    game.press_pad(0, &[PadButton::Start]).assert_on("Trial menu").wait(5.0);
    game.click(300.0, 170.0).assert_on("Trial:");
}

#[test]
fn long_trials_and_countdowns_fit_the_band() {
    for (fighter, id) in [
        ("volt", "09-rewind"),
        ("volt", "03-run"),
        ("briar", "04-counter"),
        ("briar", "10-bloom"),
        ("gale", "10-crosswind"),
        ("gale", "12-everything"),
    ] {
        in_trial(fighter, id).check(&format!("trial-{fighter}-{id}"));
    }
}

#[test]
fn a_mods_combos_are_listed_and_a_broken_one_says_why_and_does_not_open() {
    let combo = |name: &str, inputs: &str| {
        format!(
            "name = '{name}'\ndistance = 'touching'\ncorner = 'p2'\n\
             p1 = {{ fighter = 'sampler', inputs = '{inputs}' }}\np2.fighter = 'ember'"
        )
    };
    let (broken, long) = (combo("Stale", "5*9"), combo("Jabs", &"6*8 5L 5*30 ".repeat(14)));
    let files = Files::from_texts([
        ("fighters/sampler/combos/a.toml", &*broken),
        ("fighters/sampler/combos/b.toml", &*long),
    ]);
    let library = Library::load(with_sampler().files().overlaid(&files)).unwrap();
    let mut game = trial_list(Arc::new(library), "sampler");
    game.check("trial-list-long").press("Enter").assert_on("Trial: Jabs");
    game.press("Tab").wait(5.0).check_now("trial-long").until("Trial:");
    game.press("Escape Up Enter Down").check("trial-list-broken");
    assert!(game.shows("With the moves as they are now"));
    game.press("Enter").assert_on("Trial list");
}

#[test]
fn a_fighter_with_no_combos_has_no_list_to_open() {
    let mut game = Game::with_library(with_sampler(), "[play]\nfighter = 'sampler'", Start::Title);
    game.open(LEARN).press("Down Enter Enter").assert_on("Trials").wait(1.0);
    assert!(game.shows("no trials"));
}

#[test]
fn an_edit_restarts_the_open_trial_and_one_that_breaks_it_says_so() {
    const PATH: &str = "fighters/ember/combos/01-easy.toml";
    let text = shipped().files().get(PATH).unwrap().text().replace("Low Kick into", "Edited");
    let mut game = in_trial("ember", "01-easy").with_data_folder();
    game.save(PATH, &text, |game| game.screen().starts_with("Trial: Edited"));
    game.save(PATH, &text.replace("hits = 4", "hits = 5"), |game| {
        game.has_notice("This trial no longer works.")
    });
    play(&mut game, FIRST_COMBO, Facing::Right, 1).until("Trial passed");
}

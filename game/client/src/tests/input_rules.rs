//! Each player's own negative edge and rule for opposite directions, and the CPU's first level.

use hindsight_play::replay::Playback;
use hindsight_play::{Level, Skill};
use hindsight_settings::{OppositeDirections, Store};
use hindsight_sim::{Input, Side};

use super::online::{host_with, join_with, run_all_until};
use super::*;

const PLAYER_1: &str =
    "[controls.player1]\nnegative_edge = true\nopposite_directions = \"last_wins\"\n";
const PLAYER_2: &str = "[controls.player2]\nopposite_directions = \"up_wins\"\n";

fn versus(cpu: Option<Level>, fighter: Option<&str>) -> Game {
    let fighters = [fighter.map(String::from), None];
    let start = Start::Versus { fighters, cpu, rounds: None, round_seconds: None };
    Game::new(&format!("{SHORT_MATCH}{PLAYER_1}{PLAYER_2}"), start)
}

fn hold(game: &mut Game, keys: &[Key]) {
    for &key in keys {
        game.send(RawEvent::KeyDown(key, Modifiers::default()));
    }
}

/// What each side held in the middle of the match that has ended, and whether it had negative edge.
fn recorded(game: &Game) -> ([Input; 2], [bool; 2]) {
    let replay = game.replay();
    let held = replay.inputs()[replay.inputs().len() / 2];
    let playback = Playback::new(replay, shipped().files()).unwrap();
    (held, playback.match_data().input_styles.map(|style| style.negative_edge))
}

#[test]
fn each_players_rules_are_set_in_the_options_and_saved() {
    let mut game = Game::title();
    game.open(SETTINGS).press("Down Down Enter").assert_on("Input rules");
    game.press("Right Up Left Escape");
    let saved = Store::peek(&game.app.context.home.settings).controls;
    let [first, second] = Side::BOTH.map(|player| saved.player(player));
    assert_eq!([first.negative_edge, second.negative_edge], [true, false]);
    assert_eq!(
        [first.opposite_directions, second.opposite_directions],
        [OppositeDirections::Neutral, OppositeDirections::LastWins]
    );
}

#[test]
fn two_players_at_one_machine_each_have_their_own_rules() {
    let mut game = versus(None, Some("ember"));
    hold(game.step(), &[Key::W, Key::S, Key::Up, Key::Down]);
    assert_eq!(recorded(game.until("Results")), ([Input::DOWN, Input::UP], [true, false]));
}

#[test]
fn a_player_alone_has_player_1s_rules_on_either_side_and_the_cpu_has_none() {
    let mut game = versus(Some(Level::Easy), None);
    game.press("Enter Enter Enter Enter")
        .until("Stage select")
        .press("Down Down Right Enter")
        .until("Match");
    hold(&mut game, &[Key::W, Key::S]);
    let (held, has_negative_edge) = recorded(game.until("Results"));
    assert_eq!((held[Side::P2], has_negative_edge), (Input::DOWN, [false, true]));
}

#[test]
fn two_sides_with_unequal_rules_play_the_same_match_online() {
    let (mut host, address) = host_with(SHORT_MATCH);
    let mut guest = join_with(&format!("{SHORT_MATCH}{PLAYER_1}"), &address);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    host.press("Enter");
    guest.press("Enter");
    run_all_until([&mut host, &mut guest], ["Online match 1"; 2]);
    for game in [&mut host, &mut guest] {
        hold(game.step(), &[Key::W, Key::S]);
    }
    run_all_until([&mut host, &mut guest], ["Results"; 2]);
    let expected = ([Input::NEUTRAL, Input::DOWN], [false, true]);
    assert_eq!([recorded(&host), recorded(&guest)], [expected; 2]);
    assert_eq!(host.replay().inputs(), guest.replay().inputs());
}

#[test]
fn a_first_match_is_against_a_beginner_and_a_chosen_level_is_kept() {
    let mut game = Game::title();
    game.open(VERSUS_CPU).press("Enter Enter Enter Enter").until("Stage select").press("Enter");
    assert_eq!(game.until("Results").replay().header().players[1].name, "CPU (Beginner)");

    let mut game = Game::title();
    game.open(VERSUS_CPU)
        .press("Enter Enter Enter Enter")
        .until("Stage select")
        .press("Down Right Enter");
    let saved = fs::read_to_string(&game.app.context.home.settings).unwrap();
    assert_eq!(Game::new(&saved, Start::Title).app.context.cpu_level, Skill::Easy);
}

#[test]
fn in_training_letting_go_of_a_button_fires_only_with_negative_edge() {
    let damage_readout = Rect::new(204.0, 574.0, 56.0, 26.0);
    let [without, with] = ["", PLAYER_1].map(|settings| {
        let mut game = Game::new(settings, Start::Training([Some("ember".into()), None]));
        let before = game.wait(1.0).picture().brightness(damage_readout);
        for key in [Key::F, Key::S, Key::D] {
            hold(game.wait(if key == Key::S { 0.5 } else { 0.05 }), &[key]);
        }
        for key in [Key::S, Key::F, Key::D] {
            game.wait(0.05).send(RawEvent::KeyUp(key));
        }
        // "600" lights more of the readout than "0" does.
        game.wait(1.5).picture().brightness(damage_readout) > before + 3.0
    });
    assert_eq!([without, with], [false, true]);
}

//! Choosing fighters and their colours. What was chosen is read back from the match's replay.

use super::online::{host_with, join_with, run_all_until, run_frames};
use super::*;

/// The fighters and the palettes of the match that has just ended.
fn recorded(game: &Game) -> ([String; 2], [u8; 2]) {
    let setup = game.replay().header().setup();
    (setup.fighters, setup.palettes)
}

/// Plays a versus match in which `keys` are pressed on character select.
fn versus(keys: &str) -> Game {
    let mut game = Game::title();
    game.open(VERSUS)
        .press("Enter")
        .press(keys)
        .until("Stage select")
        .press("Enter")
        .until("Results");
    game
}

#[test]
fn each_player_picks_colours_after_a_fighter() {
    assert_eq!(recorded(&versus("F D D F J Left J")).1, [2, 3]);
}

#[test]
fn the_second_player_on_a_fighter_cannot_have_the_first_ones_colours() {
    // Player 2 moves to player 1's fighter, and then steps past the palette that is taken.
    let (fighters, palettes) = recorded(&versus("F D F Left J Right J"));
    assert_eq!((&fighters[0], palettes), (&fighters[1], [1, 2]));
    assert_eq!(recorded(&versus("Left J Left F F J")).1, [1, 0]);
}

#[test]
fn going_back_undoes_one_step_at_a_time() {
    let mut game = Game::title();
    game.open(VERSUS_CPU).press("Enter Enter Escape Escape").assert_on("Character select");
    game.press("Escape").assert_on("Title");
}

#[test]
fn the_mouse_picks_a_fighter_and_its_colours() {
    let mut game = Game::title();
    game.open(VERSUS_CPU).click(500.0, 310.0).click(310.0, 600.0).press("Enter Enter");
    game.until("Stage select").press("Enter").until("Results");
    assert_eq!(recorded(&game).1, [3, 0]);
}

#[test]
fn the_random_choice_can_give_every_fighter() {
    let roster = shipped().fighters().len();
    let mut seen = Vec::new();
    let mut game = Game::title();
    for _ in 0..roster * 8 {
        game.app.context.settings.play.fighter = Some(shipped().fighters()[0].id.clone());
        game.open(ARCADE).press("Left Enter Enter").until("Arcade").press("Escape Escape Escape");
        seen.extend(game.app.context.settings.play.fighter.clone());
    }
    assert!(shipped().fighters().iter().all(|fighter| seen.contains(&fighter.id)), "{seen:?}");
}

#[test]
fn colours_from_the_lobby_reach_both_players_and_a_spectator() {
    let (host, address) = host_with(SHORT_MATCH);
    let mut spectator = Game::title();
    spectator.press("Enter Down Down Enter").type_text(&address).press("Enter");
    let mut games = [host, join_with(SHORT_MATCH, &address), spectator];
    run_all_until(games.each_mut(), ["Lobby", "Lobby", "Waiting"]);
    let [host, guest, _] = &mut games;
    // The guest began in the second palette, since both have one fighter. The host steps past that.
    host.press("Down Right Enter");
    run_frames([host, guest], 30);
    guest.press("Down Left Enter");
    run_all_until(games.each_mut(), ["Online match 1", "Online match 1", "Watching match 1"]);
    run_all_until(games.each_mut(), ["Results"; 3]);
    assert_eq!(games.each_ref().map(|game| recorded(game).1), [[2, 3]; 3]);
}

#[test]
fn the_lobbys_random_choice_is_made_on_readying_up() {
    let roster = shipped().fighters().len();
    let (mut host, address) = host_with(SHORT_MATCH);
    let mut guest = join_with(SHORT_MATCH, &address);
    run_all_until([&mut host, &mut guest], ["Lobby"; 2]);
    let mut seen = Vec::new();
    for _ in 0..roster * 8 {
        let place = host.app.context.assets.roster_index(host.app.context.favourite()).unwrap();
        // The random choice is to the left of the first fighter.
        host.press(&vec!["Left"; place + 1].join(" ")).press("Enter Escape");
        seen.push(host.app.context.favourite().to_owned());
    }
    assert!(shipped().fighters().iter().all(|fighter| seen.contains(&fighter.id)), "{seen:?}");
}

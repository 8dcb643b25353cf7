//! The screens that show a fighter's moves, for a fighter who has every kind.

use super::online::{in_a_match, run_all_until, run_frames};
use super::*;
use crate::ui::theme::BLUE;

fn training_menu() -> Game {
    let start = Start::Training([Some("sampler".into()), None]);
    let mut game = Game::with_library(with_sampler(), "", start);
    game.press("Escape");
    game
}

#[test]
fn the_move_list_scrolls_to_the_shared_moves_and_stops() {
    let mut game = training_menu();
    game.press("Up Up Up Enter").assert_on("Move list").wait(1.0);
    let last_rows_edge = Rect::new(60.0, 560.0, 20.0, 96.0);
    assert!(!game.picture().has_color(last_rows_edge, BLUE));
    assert!(game.press(&["Right"; 20].join(" ")).picture().has_color(last_rows_edge, BLUE));
}

#[test]
fn the_move_viewer_shows_numbers_for_every_move() {
    let mut game = training_menu();
    game.press("PageUp Up Enter").assert_on("Move viewer").wait(1.0);
    let title = Rect::new(968.0, 50.0, 300.0, 80.0);
    let mut seen = Vec::new();
    for _ in &with_sampler().fighter("sampler").unwrap().moves {
        let shown = game.press("Down").picture().region(title);
        assert!(!seen.contains(&shown));
        seen.push(shown);
    }
}

/// The move list of a paused match, which has `fighter` on the left.
fn paused_move_list(fighter: &str) -> Game {
    let fighters = [Some(fighter.into()), Some("gale".into())];
    let start = Start::Versus { fighters, cpu: None, rounds: None, round_seconds: None };
    let mut game = Game::with_library(with_sampler(), "", start);
    game.step().press("Escape Down Enter").assert_on("Move list");
    game
}

#[test]
fn the_cursor_follows_keys_and_mouse_and_its_move_is_previewed_in_a_loop() {
    const PREVIEW: Rect = Rect::new(850.0, 124.0, 370.0, 228.0);
    let mut game = paused_move_list("ember");
    let mut pictures = Vec::new();
    // Long after the move has ended, something is still happening.
    for seconds in [0.6, 8.0, 0.3] {
        let picture = game.wait(seconds).picture().region(PREVIEW);
        assert!(!pictures.contains(&picture));
        pictures.push(picture);
    }
    game.check_now("move-list");
    assert!(game.shows("Cancels into supers.") && game.shows("0 to +3"));
    assert!(game.press("Down Down Down").check("move-list-follow-up").shows("On hit."));
    assert!(game.press("Right Right Left").check("move-list-page").shows("NORMALS"));
    let chosen = game.text();
    game.send(RawEvent::PointerMoved(vec2(200.0, 230.0))).step();
    assert_ne!(game.text(), chosen);
    assert!(game.press("Tab").check("move-list-gale").shows("GALE"));
}

#[test]
fn every_move_of_every_fighter_can_be_previewed() {
    for fighter in with_sampler().fighters() {
        let mut game = paused_move_list(&fighter.id);
        game.check(&format!("move-list-{}", fighter.id));
        for _ in &fighter.moves {
            game.press("Down").step();
        }
        assert!(game.check(&format!("move-list-{}-end", fighter.id)).shows("as you land"));
    }
}

#[test]
fn an_online_match_goes_on_behind_the_move_list() {
    let [mut host, mut guest] = in_a_match();
    host.press("Escape Down Enter").assert_on("Move list");
    run_frames([&mut host, &mut guest], 40);
    assert!(host.shows("ON BLOCK") && host.shows("0 to +3"));
    guest.assert_on("Online match");
    run_all_until([&mut host, &mut guest], ["Results"; 2]);
}

//! The screens that show a fighter's moves, for a fighter who has every kind.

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
    game.press("Tab Tab Up Enter").assert_on("Move viewer").press("Enter").wait(1.0);
    let title = Rect::new(920.0, 130.0, 300.0, 110.0);
    let mut seen = Vec::new();
    for _ in &with_sampler().fighter("sampler").unwrap().moves {
        let shown = game.press("Down").picture().region(title);
        assert!(!seen.contains(&shown));
        seen.push(shown);
    }
}

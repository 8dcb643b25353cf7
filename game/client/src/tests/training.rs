//! The training room's screen.

use super::*;
use crate::ui::theme::GOLD;

fn frozen_frame(game: &Game) -> u32 {
    game.screen().strip_prefix("Training room, frozen on frame ").unwrap().parse().unwrap()
}

#[test]
fn time_can_be_frozen_stepped_rewound_saved_and_loaded() {
    let mut game = Game::title();
    game.open(TRAINING)
        .press("Enter Enter Enter Enter")
        .until("Training room")
        .wait(2.0)
        .press("F4 F5");
    let saved = frozen_frame(&game);
    assert_eq!(frozen_frame(game.wait(1.0).press("F8 F8 F8")), saved + 3);
    assert!(frozen_frame(game.press("F7")) < saved + 3);
    assert_eq!(frozen_frame(game.press("F8 F8 F6")), saved);
}

#[test]
fn naming_a_fighter_skips_character_select_and_the_menu_opens_and_closes() {
    let mut game = Game::new("", Start::Training([None, Some("gale".into())]));
    let menu_corner = Rect::new(24.0, 118.0, 120.0, 5.0);
    game.assert_on("Training room").wait(1.0);
    assert!(game.press("Escape").assert_on("Training menu").picture().has_color(menu_corner, GOLD));
    assert!(
        !game.press("Escape").assert_on("Training room").picture().has_color(menu_corner, GOLD)
    );
}

//! The training room's screen.

use super::*;

fn frozen_frame(game: &Game) -> u32 {
    game.screen().strip_prefix("Training room, frozen on frame ").unwrap().parse().unwrap()
}

#[test]
fn time_can_be_frozen_stepped_rewound_saved_and_loaded() {
    let mut game = Game::title();
    game.open(4).press("Enter Enter").until("Training room").wait(2.0).press("F4 F5");
    let saved = frozen_frame(&game);
    assert_eq!(frozen_frame(game.wait(1.0).press("F8 F8 F8")), saved + 3);
    assert!(frozen_frame(game.press("F7")) < saved + 3);
    assert_eq!(frozen_frame(game.press("F8 F8 F6")), saved);
}

#[test]
fn naming_a_fighter_skips_character_select_and_the_menu_opens_and_closes() {
    let mut game = Game::new("", Start::Training([None, Some("gale".into())]));
    game.is_on("Training room").press("Escape").is_on("Training menu").picture();
    game.press("Escape").is_on("Training room");
}

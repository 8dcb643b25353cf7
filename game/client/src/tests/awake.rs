//! When the window is told to keep the screen awake.

use super::*;

impl Game {
    fn keeps_awake(&mut self) -> bool {
        self.wait(0.5);
        (0..10).any(|_| self.step().app.context.has_match_advanced)
    }
}

#[test]
fn a_match_keeps_the_screen_awake_but_not_its_pause_or_a_menu() {
    assert!(!Game::title().keeps_awake());
    let mut game = Game::versus();
    assert!(game.keeps_awake());
    assert!(!game.press("Escape").keeps_awake());
}

#[test]
fn a_replay_keeps_the_screen_awake_until_it_is_paused() {
    let mut game = replays::viewer();
    assert!(game.press("Enter").assert_on("Replay").keeps_awake());
    assert!(!game.press("Enter").keeps_awake());
}

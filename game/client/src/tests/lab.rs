//! The lab's screen.

use hindsight_online::lab::{Lab, SavedRun};

use super::*;

fn lab() -> Game {
    let mut game = Game::title();
    game.open(LAB).press("Enter Enter").until("Netcode lab").wait(2.0);
    game
}

/// Saves the run, and repeats it with no screen.
fn repeat(game: &mut Game) -> Lab {
    assert!(game.press("F10").has_notice("Saved"));
    let logs =
        fs::read_dir(&game.app.context.home.logs).unwrap().map(|entry| entry.unwrap().path());
    let saved = logs.filter(|path| path.to_string_lossy().contains("-lab")).max().unwrap();
    let mut lab = Lab::repeat(shipped(), SavedRun::read(&saved).unwrap()).unwrap();
    while lab.repeated_exactly().is_none() {
        lab.update(Duration::from_millis(200), |_| unreachable!("the inputs are in the file"));
    }
    lab
}

#[test]
fn controls_changed_by_keyboard_and_mouse_change_the_run_and_it_repeats_exactly() {
    let mut game = lab();
    game.press("D F Tab Right Enter Right Right Enter Tab F7 F1").click(540.0, 580.0).wait(1.0);
    let lab = repeat(&mut game);
    let settings = lab.settings();
    assert_eq!(
        (settings.trouble.link.rtt_ms, settings.trouble.link.loss_percent, settings.smoothing),
        (120.0, 3.0, false)
    );
    assert_eq!(lab.repeated_exactly(), Some(true));
}

#[test]
fn a_paused_lab_moves_only_by_steps() {
    let mut game = lab();
    let paused = game.press("F5").assert_on("Netcode lab, paused").picture();
    assert!(game.wait(1.0).picture() == paused);
    assert!(game.press("F6").picture() != paused);
}

#[test]
fn after_a_desync_the_lab_can_be_restarted() {
    let mut game = lab();
    let playing = game.picture().brightness(LAB_VIEW);
    let desynced = game.press("F4").wait(3.0).picture().brightness(LAB_VIEW);
    assert!(
        desynced < playing / 2.0,
        "the match is dimmed under a message: {playing} to {desynced}"
    );
    assert_eq!(
        fs::read_dir(&game.app.context.home.logs).unwrap().count(),
        2,
        "each side writes a log"
    );
    // This is the Restart button.
    let restarted = game.click(1200.0, 580.0).wait(2.0).picture().brightness(LAB_VIEW);
    assert!(restarted > desynced * 2.0, "the match is on show again: {desynced} to {restarted}");
    assert!(!repeat(&mut game).is_over());
}

#[test]
fn each_side_has_its_own_rollback_limit_and_frame_rate() {
    let mut game = lab();
    // The left half of "P2 rollback limit", and twice the right half of "P1 frame rate".
    game.click(740.0, 618.0).click(960.0, 618.0).click(960.0, 618.0).wait(1.0);
    let lab = repeat(&mut game);
    let limits = hindsight_sim::Side::BOTH.map(|side| lab.peer(side).net_report().rollback_limit);
    assert_eq!((limits, lab.settings().frame_rates), ([8, 7], [Some(10), None]));
    assert_eq!(lab.repeated_exactly(), Some(true));
}

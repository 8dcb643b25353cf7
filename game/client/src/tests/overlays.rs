//! Nothing is drawn over a match. A framed rectangle stands in for it, and must stay whole.

use hindsight_art::{Canvas, Color};

use super::online::{in_a_match, run_all_until, run_frames};
use super::replays::browser;
use super::*;
use crate::ui::PAGE;

const INSIDE: Color = Color::hex(0xfe01fd);
/// Without a frame, a strip along a whole edge would only seem to have made the match smaller.
const FRAME: Color = Color::hex(0x01fe02);
/// However many tools are open, the match keeps this share of its part of the window.
const MIN_SHARE: f32 = 0.45;
/// All but the left edge of the page, where a menu is.
const BESIDE_A_MENU: Rect = Rect::new(400.0, 0.0, 880.0, 720.0);

fn draw_stand_in(canvas: &mut Canvas) {
    canvas.tile(canvas.bounds(), FRAME);
    canvas.tile(canvas.bounds().inset(5.0), INSIDE);
}

impl Game {
    /// Asserts that the one match within `area` is whole.
    #[track_caller]
    fn assert_uncovered_in(&mut self, area: Rect) -> &mut Game {
        self.app.context.match_stand_in = Some(draw_stand_in);
        let picture = self.picture();
        let (inside, inside_pixels) = picture.extent_of(INSIDE, area);
        let (extent, frame_pixels) = picture.extent_of(FRAME, area);
        let is_framed =
            extent.min().cmplt(inside.min()).all() && extent.max().cmpgt(inside.max()).all();
        assert!(is_framed, "something covers an edge of {extent:?}");
        let pixels = inside_pixels + frame_pixels;
        assert!(pixels as f32 > area.w * area.h * MIN_SHARE, "the match has only {pixels} pixels");
        assert_eq!(pixels, (extent.w * extent.h) as usize, "something covers part of {extent:?}");
        self
    }

    #[track_caller]
    pub(super) fn assert_uncovered(&mut self) -> &mut Game {
        self.assert_uncovered_in(PAGE)
    }

    fn with_notices(&mut self) -> &mut Game {
        self.app.context.ui.notices.info("A short notice.");
        self.app.context.ui.notices.warn("A long warning. ".repeat(14));
        self.wait(0.5)
    }
}

#[test]
fn hints_and_notices_stay_off_a_local_match_which_then_fills_the_window() {
    let fighters = [Some("ember".into()), None];
    let start = Start::Versus { fighters, cpu: None, rounds: None, round_seconds: None };
    let mut game = Game::new("", start);
    game.wait(0.5).assert_uncovered().with_notices().assert_uncovered();
    game.wait(2.8).assert_uncovered().wait(14.0);
    assert_eq!(game.picture().extent_of(FRAME, PAGE).0, PAGE);
}

#[test]
fn no_tool_of_training_covers_the_match() {
    let mut game = Game::new("", Start::Training([Some("ember".into()), None]));
    game.wait(0.5).press(&["S D F G H"; 6].join(" ")).assert_uncovered();
    for key in ["F2", "F3", "F4", "F2", "F9", "F3"] {
        game.press(key).assert_uncovered();
    }
    game.with_notices().assert_uncovered();
    game.press("Escape Escape").assert_on("Training menu").assert_uncovered_in(BESIDE_A_MENU);
}

#[test]
fn no_control_of_a_replay_or_a_take_over_covers_the_match() {
    let mut game = browser();
    game.press("Enter").wait(3.0).assert_uncovered().press("F2 F3").assert_uncovered();
    game.press("Tab").assert_uncovered_in(BESIDE_A_MENU);
    game.press("Enter").assert_on("Taking over").wait(0.5).assert_uncovered();
}

#[test]
fn no_figure_or_countdown_of_the_network_covers_the_match() {
    let [mut host, mut guest] = in_a_match();
    run_frames([&mut host, &mut guest], 30);
    host.assert_uncovered().press("F1").assert_uncovered();

    let mut spectator = Game::title();
    let address = &guest.app.context.settings.online.recent_addresses[0];
    spectator.press("Enter Down Down Enter").type_text(address).press("Enter");
    run_all_until([&mut host, &mut spectator], ["Online match 1", "Watching match 1"]);
    // Each in turn runs alone, and so counts down for the others.
    spectator.wait(2.0).assert_uncovered();
    host.wait(2.0).assert_on("Online match").assert_uncovered();
}

#[test]
fn nothing_covers_either_match_of_the_lab() {
    let mut game = Game::title();
    game.open(LAB).press("Enter Enter").until("Netcode lab").wait(2.0).with_notices();
    for x in [0.0, 640.0] {
        game.assert_uncovered_in(Rect::new(x, 0.0, 640.0, 440.0));
    }
}

#[test]
fn an_online_match_goes_on_beside_its_menu() {
    let [mut host, mut guest] = in_a_match();
    host.press("F1 Escape").assert_on("Match menu");
    run_frames([&mut host, &mut guest], 60);
    host.check_now("online-menu").assert_uncovered_in(BESIDE_A_MENU);
}

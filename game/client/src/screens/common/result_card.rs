//! The card that shows who won a match, and the score. Offline, online and spectator screens share
//! it.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};
use hindsight_sim::{Outcome, Side};

use crate::ui::shapes::{slanted_rect, tag};
use crate::ui::theme::*;
use crate::ui::{self, Menu, PAGE, Ui};

const CARD_WIDTH: f32 = 450.0;
/// The distance from the page's edge to the middle of the card.
const CARD_INSET: f32 = 270.0;

/// Each side's wins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    /// Says whether they are rounds or matches.
    pub(crate) caption: &'static str,
    pub(crate) wins: [u32; 2],
}

/// How a match ended.
#[derive(Clone, Debug)]
pub(crate) struct ResultCard {
    pub(crate) outcome: Outcome,
    pub(crate) fighters: [String; 2],
    pub(crate) players: [String; 2],
    pub(crate) score: Score,
    /// The card goes in the other half of the screen, so that it does not hide the winner.
    pub(crate) is_winner_on_left: bool,
}

impl ResultCard {
    /// The x of the card's middle, half-way down the page.
    pub(crate) fn middle(&self) -> f32 {
        if self.is_winner_on_left { PAGE.w - CARD_INSET } else { CARD_INSET }
    }

    /// A menu that fits the lower part of the card.
    pub(crate) fn menu(&self) -> Menu {
        Menu::new(Rect::new(self.middle() - 185.0, 440.0, 340.0, 220.0), 54.0).leaning()
    }

    pub(crate) fn headline(&self) -> String {
        match self.outcome {
            Outcome::Win(side) => format!("{} wins", self.players[side.index()]),
            Outcome::Draw => "Draw".into(),
        }
    }

    /// `remarks` go under each player's name.
    pub(crate) fn draw(&self, canvas: &mut Canvas, ui: &Ui, remarks: [&str; 2]) {
        let middle = self.middle();
        let (name, word, color) = match self.outcome {
            Outcome::Win(side) => {
                (self.fighters[side.index()].to_uppercase(), "WINS", SIDES[side.index()])
            }
            Outcome::Draw => ("DRAW".into(), "NOBODY WINS", VIOLET),
        };
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), (middle - PAGE.w / 2.0) * 0.8, |canvas| {
                let band = Rect::new(middle - CARD_WIDTH / 2.0, -2.0, CARD_WIDTH, PAGE.h + 4.0);
                slanted_rect(canvas, band, Paint::vertical(0.0, INK.mix(color, 0.35), 420.0, INK));
                for x in [band.x - 8.0, band.right()] {
                    slanted_rect(canvas, Rect { x, w: 8.0, ..band }, color);
                }
                // The card leans, so its middle is further left lower down.
                let at = |y: f32| vec2(middle + (PAGE.h / 2.0 - y) * LEAN, y);
                let swell = 60.0 * (1.0 - ui.entrance(4));
                canvas.text(
                    &name,
                    at(130.0),
                    DISPLAY.size(78.0 + swell).align(Align::Center).fit(390.0),
                );
                canvas.text(word, at(196.0), HEADING.align(Align::Center).spacing(0.2));
                canvas.text(self.score.caption, at(264.0), CAPTION.align(Align::Center));
                slanted_rect(
                    canvas,
                    Rect::between(at(318.0) - vec2(12.0, 3.0), at(318.0) + vec2(12.0, 3.0)),
                    FAINT,
                );
                for index in Side::BOTH.map(Side::index) {
                    let aside = vec2([-100.0, 100.0][index], 0.0);
                    let score_style = HEADING
                        .size(72.0)
                        .color(SIDES[index].mix(PAPER, 0.25))
                        .align(Align::Center);
                    canvas.text(
                        &self.score.wins[index].to_string(),
                        at(318.0) + aside,
                        score_style,
                    );
                    canvas.text(
                        &self.players[index],
                        at(372.0) + aside,
                        CENTERED.size(20.0).fit(180.0),
                    );
                    if !remarks[index].is_empty() {
                        tag(canvas, remarks[index], at(404.0) + aside, 14.0, GREEN);
                    }
                }
            });
        });
    }
}

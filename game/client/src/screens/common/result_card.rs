//! How a match ended: the winner in their pose with a quote, and a card of figures beside them.
//! Offline, online and spectator screens share it.
//!
//! The winner is drawn afresh, and not where the match left them, so the card never covers them.

use hindsight_art::{Align, Canvas, Color, MenuAnimation, Paint, Rect, Vec2, vec2};
use hindsight_play::{Match, MatchSetup, MatchStats};
use hindsight_sim::{Outcome, Side};

use super::posed_scene::{self, Posed, Shot};
use super::result_figures::{self, Figures};
use crate::context::Context;
use crate::input::InputSource;
use crate::screens::ReviewSource;
use crate::ui::shapes::{fitted_tag, paragraph, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Menu, PAGE, Ui};

/// The middle of what is on the card, and the card's edge, half-way down the page.
const CARD_X: f32 = 1000.0;
const CARD_LEFT: f32 = 760.0;
/// What is on the card is no wider than this.
pub(super) const CONTENT_WIDTH: f32 = 400.0;
/// The menu begins here, below the figures.
const MENU_TOP: f32 = 490.0;
const MENU_ROWS: f32 = 4.0;
const MENU_PITCH: f32 = 46.0;

const MAX_TITLE_NAME_CHARS: usize = 12;

const WINNER_X: f32 = 350.0;
/// After a draw both fighters stand, this far to each side of the winner's place.
const DRAW_SPREAD: f32 = 165.0;
pub(super) const QUOTE_WIDTH: f32 = 600.0;

/// A finished match.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FinishedMatch {
    pub(crate) setup: MatchSetup,
    pub(crate) outcome: Outcome,
    pub(crate) stats: MatchStats,
    pub(crate) review: ReviewSource,
}

impl FinishedMatch {
    /// `sources` has the devices of each side that was played at this machine.
    pub(crate) fn new(
        game: &Match,
        setup: &MatchSetup,
        outcome: Outcome,
        sources: [Option<InputSource>; 2],
    ) -> FinishedMatch {
        let review = ReviewSource::of_match(game, setup).played_on(sources);
        FinishedMatch { setup: setup.clone(), outcome, stats: game.stats().clone(), review }
    }

    /// As a player who watched it mirrored remembers it, with player 2 on the left.
    pub(crate) fn mirror(&mut self) {
        self.setup.palettes = self.setup.worn_palettes();
        self.setup.palettes.reverse();
        self.setup.names.reverse();
        self.setup.fighters.reverse();
        self.stats.sides.reverse();
        self.review = self.review.clone().mirrored(true);
        if let Outcome::Win(side) = &mut self.outcome {
            *side = side.other();
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ResultCard {
    setup: MatchSetup,
    outcome: Outcome,
    /// In large letters at the top of the card.
    pub(crate) title: String,
    /// What the winner says.
    pub(crate) quote: Option<String>,
    pub(crate) figures: Figures,
    pub(crate) review: ReviewSource,
}

/// The middle of the card at the height `y`. The card leans, so that is further left lower down.
pub(super) fn card_point(y: f32) -> Vec2 {
    vec2(CARD_X + (PAGE.h / 2.0 - y) * LEAN, y)
}

impl ResultCard {
    /// A card that compares the players. It shows the score of the `set`, if the match is in one.
    pub(crate) fn new(
        finished: &FinishedMatch,
        set: Option<[u32; 2]>,
        context: &Context,
    ) -> ResultCard {
        let FinishedMatch { setup, outcome, .. } = finished;
        let (title, quote) = match *outcome {
            Outcome::Win(side) => {
                let (winner, loser) = (&setup.fighters[side], &setup.fighters[side.other()]);
                let quote = context.assets.stories().win_quote(winner, loser, setup.seed);
                let name = &context.assets.fighter_in_match(winner).name;
                // A long name would push the last word off the card. It is on the tag as well.
                let is_short = name.chars().count() <= MAX_TITLE_NAME_CHARS;
                let title = if is_short { format!("{name} wins") } else { "Winner".into() };
                (title, quote.map(str::to_owned))
            }
            Outcome::Draw => ("Draw".into(), None),
        };
        let figures = Figures::comparison(finished, set);
        let review = finished.review.clone();
        ResultCard { setup: setup.clone(), outcome: *outcome, title, quote, figures, review }
    }

    /// Puts the winning player in the title, in place of their fighter, if their name fits.
    pub(crate) fn naming_the_player(mut self) -> ResultCard {
        if let Outcome::Win(side) = self.outcome
            && self.setup.names[side].chars().count() <= MAX_TITLE_NAME_CHARS
        {
            self.title = self.headline();
        }
        self
    }

    /// A menu that fits the lower part of the card.
    pub(crate) fn menu(&self) -> Menu {
        let left = card_point(MENU_TOP + MENU_PITCH / 2.0).x - CONTENT_WIDTH / 2.0;
        let area = Rect::new(left, MENU_TOP, CONTENT_WIDTH, MENU_ROWS * MENU_PITCH);
        Menu::new(area, MENU_PITCH).leaning()
    }

    /// The middle of the menu's place, for a screen that shows a message there instead.
    pub(crate) fn message_point() -> Vec2 {
        card_point(MENU_TOP + 1.5 * MENU_PITCH)
    }

    /// Draws a few words on the page, in place of the menu's last row.
    pub(crate) fn draw_footnote(canvas: &mut Canvas, words: &str) {
        let top = card_point(MENU_TOP + 3.0 * MENU_PITCH) - vec2(CONTENT_WIDTH / 2.0, 0.0);
        let area = Rect::new(top.x, top.y, CONTENT_WIDTH, MENU_PITCH);
        paragraph(canvas, words, area, BODY.size(16.0), 21.0);
    }

    /// Draws a few words under the score of the player in this `place`. They slide in with the card.
    pub(crate) fn draw_remark(
        canvas: &mut Canvas,
        ui: &Ui,
        place: Side,
        words: &str,
        color: Color,
    ) {
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), 300.0, |canvas| {
                result_figures::draw_remark(canvas, place, words, color)
            });
        });
    }

    pub(crate) fn headline(&self) -> String {
        match self.outcome {
            Outcome::Win(side) => format!("{} wins", self.setup.names[side]),
            Outcome::Draw => "Draw".into(),
        }
    }

    /// Covers the whole canvas.
    pub(crate) fn draw(&self, canvas: &mut Canvas, ui: &Ui, context: &Context) {
        self.draw_scene(canvas, ui, context);
        self.draw_card(canvas, ui);
    }

    /// The stage, the fighter and their words.
    pub(crate) fn draw_scene(&self, canvas: &mut Canvas, ui: &Ui, context: &Context) {
        let posed = |side: Side, facing_as, animation| Posed {
            id: &self.setup.fighters[side],
            palette: self.setup.worn_palettes()[side],
            facing_as,
            animation,
            seconds: ui.age,
        };
        let x_after_draw = |side| WINNER_X + [-DRAW_SPREAD, DRAW_SPREAD][side];
        posed_scene::draw(canvas, &self.setup.stage, Shot::WIDE, context, |canvas| {
            if let Outcome::Win(winner) = self.outcome {
                return posed(winner, Side::P1, MenuAnimation::Win).draw(canvas, WINNER_X, context);
            }
            for side in Side::BOTH {
                posed(side, side, MenuAnimation::Lose).draw(canvas, x_after_draw(side), context);
            }
        });
        ui::page(canvas, |canvas| {
            let Outcome::Win(winner) = self.outcome else {
                for side in Side::BOTH {
                    let name = &context.assets.fighter_in_match(&self.setup.fighters[side]).name;
                    posed_scene::draw_name(canvas, name, x_after_draw(side), tag_color(side));
                }
                let words = "Nothing is settled.";
                return posed_scene::draw_words(
                    canvas,
                    words,
                    usize::MAX,
                    WINNER_X,
                    QUOTE_WIDTH,
                    BODY,
                );
            };
            let fighter = context.assets.fighter_in_match(&self.setup.fighters[winner]);
            posed_scene::draw_name(canvas, &fighter.name, WINNER_X, GOLD);
            // A fighter who has nothing to say is described instead, or stays silent.
            let (words, style) = match &self.quote {
                Some(quote) => (format!("“{quote}”"), LABEL),
                None if fighter.about.is_empty() => ("“…”".into(), LABEL),
                None => (fighter.about.clone(), BODY),
            };
            ui::slide(canvas, ui.entrance(8), -30.0, |canvas| {
                posed_scene::draw_words(canvas, &words, usize::MAX, WINNER_X, QUOTE_WIDTH, style);
            });
        });
    }

    /// The card alone.
    pub(crate) fn draw_card(&self, canvas: &mut Canvas, ui: &Ui) {
        let (color, player, player_color) = match self.outcome {
            Outcome::Win(side) => (SIDES[side], self.setup.names[side].as_str(), tag_color(side)),
            Outcome::Draw => (VIOLET, "Nobody wins", VIOLET),
        };
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), 300.0, |canvas| {
                // It runs on past the window's edge.
                let band = Rect::new(CARD_LEFT, -2.0, canvas.width(), PAGE.h + 4.0);
                slanted_rect(canvas, band, Paint::vertical(0.0, INK.mix(color, 0.35), 300.0, INK));
                slanted_rect(canvas, Rect { x: CARD_LEFT - 8.0, w: 8.0, ..band }, color);
                let size = 72.0 + 50.0 * (1.0 - ui.entrance(4));
                let title = DISPLAY.size(size).align(Align::Center).fit(CONTENT_WIDTH - 20.0);
                canvas.text(&self.title.to_uppercase(), card_point(60.0), title);
                let room = CONTENT_WIDTH - 40.0;
                fitted_tag(canvas, player, card_point(120.0), 22.0, player_color, room);
                self.figures.draw(canvas, ui.age);
            });
        });
    }
}

/// A side's colour, light enough for dark text.
pub(crate) fn tag_color(side: Side) -> Color {
    SIDES[side].mix(PAPER, 0.3)
}

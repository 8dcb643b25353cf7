//! The review's first page: the graph, the list of turning points, and beside the list the numbers
//! or the turning point that is chosen.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_sim::{Outcome, Side};

use super::analysis::{Summary, TurningPoint};
use super::health_graph::HealthGraph;
use super::moment::Mode;
use super::{finding_card, numbers};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::ui::shapes::{panel, paragraph, spinner};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, MenuSound, Row, backdrop, cycle};

const LIST: Rect = Rect::new(52.0, 288.0, 444.0, 7.0 * PITCH);
const PITCH: f32 = 44.0;
/// Under the list, for what the review cannot tell.
const CAVEAT: Rect = Rect::new(48.0, 602.0, 452.0, 66.0);
const CARD: Rect = Rect::new(520.0, 288.0, 712.0, 376.0);
const CARD_PADDING: f32 = 22.0;
/// The rows above the first turning point.
const FIXED_ROWS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Side,
    Numbers,
    Point(usize),
}

/// What the page asks of its screen.
pub(super) enum Request {
    /// Go into the turning point with this index.
    Open(usize, Mode),
    Close,
}

pub(super) struct Overview {
    pub(super) summary: Summary,
    /// Each side's, once they have been found.
    pub(super) turning_points: Option<[Vec<TurningPoint>; 2]>,
    /// Whose turning points are listed.
    side: Side,
    mode: Mode,
    menu: Menu,
}

impl Overview {
    /// It begins with the player's own side, or else with the loser's, who has most to learn.
    pub(super) fn new(summary: Summary) -> Overview {
        let side = match (summary.source.own_side, summary.outcome) {
            (Some(own), _) => own,
            (None, Some(Outcome::Win(winner))) => winner.other(),
            (None, _) => Side::P1,
        };
        let mut menu = Menu::new(LIST, PITCH);
        menu.select(FIXED_ROWS - 1);
        Overview { summary, turning_points: None, side, mode: Mode::Happened, menu }
    }

    /// The turning points that are listed.
    pub(super) fn points(&self) -> &[TurningPoint] {
        self.turning_points.as_ref().map_or(&[], |points| &points[self.side])
    }

    pub(super) fn select(&mut self, point: usize) {
        self.menu.select(FIXED_ROWS + point);
    }

    fn chosen_point(&self) -> Option<usize> {
        self.menu.cursor().checked_sub(FIXED_ROWS).filter(|&index| index < self.points().len())
    }

    fn graph(&self) -> HealthGraph<'_> {
        HealthGraph { summary: &self.summary, points: self.points() }
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let source = &self.summary.source;
        let mut rows = vec![
            Row::choice(Id::Side, "Advice for", source.subject(self.side)),
            Row::button(Id::Numbers, "The match in numbers"),
        ];
        for (index, TurningPoint { finding, .. }) in self.points().iter().enumerate() {
            let label = format!("{}  {}", index + 1, finding.kind.title());
            let row = Row::remark(Id::Point(index), label, format!("worth {}", finding.stake));
            rows.push(row.ticked(source.is_passed(finding)));
        }
        rows
    }

    fn swap_sides(&mut self) {
        self.side = self.side.other();
        self.menu.select(self.menu.cursor().min(self.rows().len() - 1));
    }

    pub(super) fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Option<Request> {
        let chosen = self.chosen_point();
        match *event {
            UiEvent::Nav(Nav::Extra, _) => {
                self.swap_sides();
                context.ui.play(MenuSound::Move);
            }
            UiEvent::Nav(nav @ (Nav::Left | Nav::Right), _) if chosen.is_some() => {
                self.mode = cycle(&Mode::ALL, &self.mode, if nav == Nav::Left { -1 } else { 1 });
                context.ui.play(MenuSound::Move);
            }
            UiEvent::Hover(at) | UiEvent::Click(at) => {
                let buttons = finding_card::button_row(CARD.inset(CARD_PADDING));
                if let Some((index, mode)) = chosen.zip(finding_card::button_at(buttons, at)) {
                    self.mode = mode;
                    let is_click = matches!(event, UiEvent::Click(_));
                    return is_click.then_some(Request::Open(index, mode));
                }
                if let Some(index) = self.graph().marker_at(at) {
                    self.select(index);
                }
            }
            _ => {}
        }
        match self.menu.handle(event, &self.rows(), &mut context.ui)? {
            MenuAction::Back => return Some(Request::Close),
            MenuAction::Press(Id::Point(index)) => return Some(Request::Open(index, self.mode)),
            MenuAction::Press(_) if !self.points().is_empty() => self.select(0),
            MenuAction::Step(..) => self.swap_sides(),
            MenuAction::Press(_) | MenuAction::Slide(..) => {}
        }
        None
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = vec![context.move_hint()];
        if self.chosen_point().is_some() {
            hints.push(context.pair_hint([Nav::Left, Nav::Right], "Watch or try"));
            hints.push(context.hint(Nav::Confirm, self.mode.label()));
        } else if self.menu.cursor() > 0 && !self.points().is_empty() {
            hints.push(context.hint(Nav::Confirm, "First turning point"));
        }
        hints.push(context.hint(Nav::Extra, "The other side"));
        hints.push(context.hint(Nav::Back, "Back"));
        hints
    }

    /// Who won, and by how many rounds.
    fn result(&self) -> String {
        let Summary { source, outcome, wins, .. } = &self.summary;
        match *outcome {
            Some(Outcome::Win(side)) if source.own_side == Some(side.other()) => {
                let winner = source.subject(side);
                format!("You lost to {winner}, {} - {}", wins[side.other()], wins[side])
            }
            Some(Outcome::Win(side)) => {
                let (winner, loser) = (source.subject(side), source.subject(side.other()));
                format!("{winner} beat {loser}, {} - {}", wins[side], wins[side.other()])
            }
            Some(Outcome::Draw) => "A draw".into(),
            None => source.left_to_right().map(|side| source.subject(side)).join(" against "),
        }
    }

    /// Why the list is empty.
    fn reason_for_no_points(&self) -> &'static str {
        let figures = &self.summary.figures;
        if figures.rounds.is_empty() {
            "This match ended before the fighting began, so there is nothing to review."
        } else if Side::BOTH.iter().all(|&side| figures.side(side).damage == 0) {
            "No turning points. Nobody landed a hit, and no clear chance was missed."
        } else {
            "No turning points for this side. The review found no missed chance and no costly \
             habit."
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, "Review", &self.result());
        ui::page(canvas, |canvas| {
            let chosen = self.chosen_point();
            self.graph().draw(canvas, chosen);
            self.menu.draw(canvas, &self.rows(), ui);
            self.draw_under_list(canvas, context);
            panel(canvas, CARD, GOLD);
            let area = CARD.inset(CARD_PADDING);
            match chosen.map(|index| &self.points()[index].finding) {
                Some(finding) => {
                    let source = &self.summary.source;
                    finding_card::draw(canvas, finding, source, self.mode, area, context);
                }
                None => numbers::draw(canvas, &self.summary, area),
            }
        });
    }

    fn draw_under_list(&self, canvas: &mut Canvas, context: &Context) {
        let empty = Rect { y: LIST.y + (FIXED_ROWS as f32 + 0.3) * PITCH, h: 130.0, ..LIST };
        if self.turning_points.is_none() {
            let at = vec2(empty.center().x, empty.y + 30.0);
            canvas.text("Looking for turning points", at, CENTERED.size(20.0));
            spinner(canvas, at + vec2(0.0, 40.0), context.ui.time);
        } else if self.points().is_empty() {
            paragraph(canvas, self.reason_for_no_points(), empty, BODY.color(PAPER), 26.0);
        }
        let (words, color) = match &self.summary.caveat {
            Some(caveat) => (caveat.clone(), SUN),
            None if self.points().is_empty() => return,
            None => {
                let fighter = self.summary.source.fighter_name(self.side);
                let full = self.summary.figures.side(self.side).full_health;
                let words = format!(
                    "Each is worth the health that was at stake. {fighter} starts a round with {full}."
                );
                (words, PAPER)
            }
        };
        paragraph(canvas, &words, CAVEAT, BODY.size(16.0).color(color), 22.0);
    }
}

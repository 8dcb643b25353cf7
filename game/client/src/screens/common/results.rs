//! The end of a match: who won, the score of the set, and what to do next.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};
use hindsight_sim::{Outcome, Side};

use crate::input::Event;
use crate::screen::{Answer, Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{slab, tag};
use crate::ui::theme::*;
use crate::ui::{self, Did, Menu, PAGE, Row, Ui};

/// Players are still pressing buttons when a match ends. For this long, that chooses nothing.
const DEAF_SECONDS: f32 = 0.5;

/// How a match ended.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub(crate) outcome: Outcome,
    pub(crate) fighters: [String; 2],
    pub(crate) players: [String; 2],
    /// What the score counts, and the score.
    pub(crate) score: (&'static str, [u32; 2]),
    /// The side that the winner's pose fills: the card goes on the other.
    pub(crate) is_winner_on_left: bool,
}

impl Verdict {
    pub(crate) fn middle(&self) -> f32 {
        if self.is_winner_on_left { PAGE.w - 270.0 } else { 270.0 }
    }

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
                let band = Rect::new(middle - 225.0, -2.0, 450.0, PAGE.h + 4.0);
                slab(canvas, band, Paint::vertical(0.0, INK.mix(color, 0.35), 420.0, INK));
                for x in [band.x - 8.0, band.right()] {
                    slab(canvas, Rect { x, w: 8.0, ..band }, color);
                }
                let at = |y: f32| vec2(middle + (PAGE.h / 2.0 - y) * LEAN, y);
                let swell = 60.0 * (1.0 - ui.entrance(4));
                canvas.text(
                    &name,
                    at(130.0),
                    DISPLAY.size(78.0 + swell).align(Align::Center).fit(390.0),
                );
                canvas.text(word, at(196.0), HEADING.align(Align::Center).spacing(0.2));
                canvas.text(self.score.0, at(264.0), CAPTION.align(Align::Center));
                slab(
                    canvas,
                    Rect::between(at(318.0) - vec2(12.0, 3.0), at(318.0) + vec2(12.0, 3.0)),
                    FAINT,
                );
                for index in Side::BOTH.map(Side::index) {
                    let aside = vec2([-100.0, 100.0][index], 0.0);
                    let figure = HEADING
                        .size(72.0)
                        .color(SIDES[index].mix(PAPER, 0.25))
                        .align(Align::Center);
                    canvas.text(&self.score.1[index].to_string(), at(318.0) + aside, figure);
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

/// The results of an offline match. It closes with the answer of the row that is chosen. Going back
/// points at the last row, the way out.
pub(crate) struct Results {
    verdict: Verdict,
    choices: Vec<(&'static str, Answer)>,
    menu: Menu,
    age: f32,
}

impl Results {
    pub(crate) fn new(verdict: Verdict, choices: Vec<(&'static str, Answer)>) -> Results {
        Results { menu: verdict.menu(), verdict, choices, age: 0.0 }
    }

    /// Whether results that appeared `age` seconds ago take input yet.
    pub(crate) fn listens(age: f32) -> bool {
        age >= DEAF_SECONDS
    }

    fn rows(&self) -> Vec<Row<usize>> {
        self.choices
            .iter()
            .enumerate()
            .map(|(index, (label, _))| Row::button(index, *label))
            .collect()
    }
}

impl Screen for Results {
    fn name(&self) -> String {
        format!("Results: {}", self.verdict.headline())
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if !Results::listens(self.age) {
            return Go::Stay;
        }
        match self.menu.handle(event, &self.rows(), &mut shell.ui) {
            Some(Did::Press(index)) => Go::Back(self.choices[index].1.clone()),
            Some(_) => {
                self.menu.select(self.choices.len() - 1);
                Go::Stay
            }
            None => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.age += shell.seconds();
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        self.verdict.draw(canvas, &shell.ui, ["", ""]);
        ui::page(canvas, |canvas| self.menu.draw(canvas, &self.rows(), &shell.ui));
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

//! A message, or a question with two answers, over another screen.

use hindsight_art::{Canvas, Rect, vec2};

use super::Results;
use crate::input::Event;
use crate::screen::{Answer, Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Did, Menu, PAGE, Row, backdrop};

const WIDTH: f32 = 680.0;
const PADDING: f32 = 40.0;
const LEADING: f32 = 28.0;
const PITCH: f32 = 50.0;
const MOST_LINES: usize = 12;

pub(crate) struct Dialog {
    title: String,
    text: String,
    rows: Vec<Row<bool>>,
    area: Rect,
    menu: Menu,
    /// Seconds since it cut into a match, if it did.
    since_play: Option<f32>,
}

impl Dialog {
    pub(crate) fn message(title: &str, text: impl ToString) -> Dialog {
        Dialog::new(title, text.to_string(), vec![Row::button(false, "OK")])
    }

    /// Closes with [`Answer::Yes`] if `yes` is chosen. The cursor starts on the safe answer.
    pub(crate) fn question(title: &str, text: impl ToString, no: &str, yes: &str) -> Dialog {
        Dialog::new(title, text.to_string(), vec![Row::button(false, no), Row::button(true, yes)])
    }

    fn new(title: &str, text: String, rows: Vec<Row<bool>>) -> Dialog {
        let lines = BODY.wrap(&text, WIDTH - 2.0 * PADDING).len().min(MOST_LINES);
        let buttons = rows.len() as f32 * PITCH;
        let height = 92.0 + lines as f32 * LEADING + 24.0 + buttons + 20.0;
        let area = Rect::new((PAGE.w - WIDTH) / 2.0, (680.0 - height) / 2.0, WIDTH, height);
        let menu =
            Rect::new(area.center().x - 170.0, area.bottom() - 20.0 - buttons, 340.0, buttons);
        Dialog {
            title: title.into(),
            text,
            rows,
            area,
            menu: Menu::new(menu, PITCH),
            since_play: None,
        }
    }

    /// For one that cuts into a match, which the buttons still being pressed must not dismiss.
    pub(crate) fn interrupting(self, is_playing: bool) -> Dialog {
        Dialog { since_play: is_playing.then_some(0.0), ..self }
    }
}

impl Screen for Dialog {
    fn name(&self) -> String {
        self.title.clone()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if self.since_play.is_some_and(|age| !Results::listens(age)) {
            return Go::Stay;
        }
        match self.menu.handle(event, &self.rows, &mut shell.ui) {
            Some(Did::Press(true)) => Go::Back(Answer::Yes),
            Some(_) => Go::BACK,
            None => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        self.since_play.iter_mut().for_each(|age| *age += shell.seconds());
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::dim(canvas, &shell.ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, shell.ui.entrance(0), 60.0, |canvas| {
                let (area, width) = (self.area, WIDTH - 2.0 * PADDING);
                panel(canvas, area, RED);
                let title = DISPLAY.size(34.0).outline(3.0, INK).fit(width);
                canvas.text(&self.title.to_uppercase(), area.min() + vec2(PADDING, 52.0), title);
                let text =
                    Rect::new(area.x + PADDING, area.y + 92.0, width, MOST_LINES as f32 * LEADING);
                paragraph(canvas, &self.text, text, BODY.color(PAPER), LEADING);
            });
            self.menu.draw(canvas, &self.rows, &shell.ui);
        });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

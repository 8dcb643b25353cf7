//! A message, or a question with a few answers, over another screen.

use hindsight_art::{Canvas, Rect, vec2};

use super::accepts_input_after_match;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Answer, Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, PAGE, Row, backdrop};

const WIDTH: f32 = 680.0;
const PADDING: f32 = 40.0;
const LEADING: f32 = 28.0;
const PITCH: f32 = 50.0;
const MAX_LINES: usize = 12;
/// The height of the title, above the text.
const TITLE_HEIGHT: f32 = 92.0;
const BUTTON_WIDTH: f32 = 340.0;
const SPACE_ABOVE_BUTTONS: f32 = 24.0;
const SPACE_BELOW_BUTTONS: f32 = 20.0;
/// The dialog is centred in this much of the page, which leaves out the footer.
const USABLE_HEIGHT: f32 = 680.0;

pub(crate) struct Dialog {
    title: String,
    text: String,
    /// The buttons. Each one's id is the index of its answer.
    rows: Vec<Row<usize>>,
    answers: Vec<Answer>,
    area: Rect,
    menu: Menu,
    /// Seconds since it interrupted a match, if it did.
    since_play: Option<f32>,
}

impl Dialog {
    pub(crate) fn message(title: &str, text: impl ToString) -> Dialog {
        Dialog::choice(title, text, [(Answer::None, "OK")])
    }

    /// Closes with [`Answer::Yes`] if `yes` is chosen. The cursor starts on the safe answer.
    pub(crate) fn question(title: &str, text: impl ToString, no: &str, yes: &str) -> Dialog {
        Dialog::choice(title, text, [(Answer::None, no), (Answer::Yes, yes)])
    }

    /// Closes with the answer of the button that is chosen. The cursor starts on the first.
    pub(crate) fn choice<'a>(
        title: &str,
        text: impl ToString,
        buttons: impl IntoIterator<Item = (Answer, &'a str)>,
    ) -> Dialog {
        let text = text.to_string();
        let (answers, labels): (Vec<Answer>, Vec<&str>) = buttons.into_iter().unzip();
        let rows: Vec<_> = labels
            .into_iter()
            .enumerate()
            .map(|(index, label)| Row::button(index, label))
            .collect();
        let lines = BODY.wrap(&text, WIDTH - 2.0 * PADDING).len().min(MAX_LINES);
        let buttons = rows.len() as f32 * PITCH;
        let height = TITLE_HEIGHT
            + lines as f32 * LEADING
            + SPACE_ABOVE_BUTTONS
            + buttons
            + SPACE_BELOW_BUTTONS;
        let area = Rect::new((PAGE.w - WIDTH) / 2.0, (USABLE_HEIGHT - height) / 2.0, WIDTH, height);
        let buttons_top = area.bottom() - SPACE_BELOW_BUTTONS - buttons;
        let menu =
            Rect::new(area.center().x - BUTTON_WIDTH / 2.0, buttons_top, BUTTON_WIDTH, buttons);
        Dialog {
            title: title.into(),
            text,
            rows,
            answers,
            area,
            menu: Menu::new(menu, PITCH),
            since_play: None,
        }
    }

    /// If `is_playing`, ignores input at first, so that buttons meant for the match do not dismiss
    /// it.
    pub(crate) fn interrupting(self, is_playing: bool) -> Dialog {
        Dialog { since_play: is_playing.then_some(0.0), ..self }
    }
}

impl Screen for Dialog {
    fn name(&self) -> String {
        self.title.clone()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.since_play.is_some_and(|age| !accepts_input_after_match(age)) {
            return Transition::Stay;
        }
        match self.menu.handle(event, &self.rows, &mut context.ui) {
            Some(MenuAction::Press(index)) => Transition::Pop(self.answers[index].clone()),
            Some(_) => Transition::POP,
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if let Some(age) = &mut self.since_play {
            *age += context.seconds();
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::dim(canvas, &context.ui);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, context.ui.entrance(0), 60.0, |canvas| {
                let area = self.area;
                let width = WIDTH - 2.0 * PADDING;
                panel(canvas, area, RED);
                let title = DIALOG_TITLE.fit(width);
                canvas.text(&self.title.to_uppercase(), area.min() + vec2(PADDING, 52.0), title);
                let text = Rect::new(
                    area.x + PADDING,
                    area.y + TITLE_HEIGHT,
                    width,
                    MAX_LINES as f32 * LEADING,
                );
                paragraph(canvas, &self.text, text, BODY.color(PAPER), LEADING);
            });
            self.menu.draw(canvas, &self.rows, &context.ui);
        });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

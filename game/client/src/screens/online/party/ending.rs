//! The screen that says why a party is over, with its final standings.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::{MemberId, PartyState};

use super::members::Table;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::accepts_input_after_match;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, Row, backdrop};

const MESSAGE: Rect = Rect::new(60.0, 150.0, 480.0, 0.0);
const TABLE: Rect = Rect::new(580.0, 150.0, 640.0, 0.0);
const PADDING: f32 = 28.0;
const LEADING: f32 = 30.0;
const MAX_LINES: usize = 11;
const BUTTON_PITCH: f32 = 54.0;

pub(super) struct PartyOverScreen {
    title: &'static str,
    sentence: String,
    state: PartyState,
    me: Option<MemberId>,
    message: Rect,
    menu: Menu,
    age: f32,
}

impl PartyOverScreen {
    pub(super) fn new(
        title: &'static str,
        sentence: String,
        state: PartyState,
        me: Option<MemberId>,
    ) -> PartyOverScreen {
        let lines =
            STRONG.size(21.0).wrap(&sentence, MESSAGE.w - 2.0 * PADDING).len().min(MAX_LINES);
        let message = Rect { h: lines as f32 * LEADING + 2.0 * PADDING, ..MESSAGE };
        let button = Rect { y: message.bottom() + PADDING, h: BUTTON_PITCH, ..message };
        let menu = Menu::new(button, BUTTON_PITCH);
        PartyOverScreen { title, sentence, state, me, message, menu, age: 0.0 }
    }
}

fn rows() -> [Row<()>; 1] {
    [Row::button((), "OK")]
}

impl Screen for PartyOverScreen {
    fn name(&self) -> String {
        self.title.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let is_closed = accepts_input_after_match(self.age)
            && self.menu.handle(event, &rows(), &mut context.ui).is_some();
        if is_closed { Transition::POP } else { Transition::Stay }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.age += context.seconds();
        context.play_menu_music();
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, self.title, "");
        ui::page(canvas, |canvas| {
            panel(canvas, self.message, RED);
            let corner = self.message.min() + vec2(PADDING, PADDING);
            let text = Rect::between(corner, self.message.max() - vec2(PADDING, PADDING - 1.0));
            paragraph(canvas, &self.sentence, text, STRONG.size(21.0), LEADING);
            self.menu.draw(canvas, &rows(), ui);
            let area = Rect { h: Table::height(self.state.members.len()), ..TABLE };
            Table { state: &self.state, me: self.me, is_final: true }.draw(canvas, area, ui);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![context.hint(Nav::Confirm, "OK")]
    }
}

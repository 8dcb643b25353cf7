//! The chat as a band over the footer, for a screen that has no room for it. The band slides in once
//! there is something to show, and the screen shrinks to fit above it.

use hindsight_art::{Canvas, Rect, Vec2, vec2};

use super::ChatBox;
use crate::context::Context;
use crate::input::UiEvent;
use crate::ui::theme::INK;
use crate::ui::{PAGE, ease_out, footer};

const CHAT_HEIGHT: f32 = 84.0;
/// Above the chat and below it.
const GAP: f32 = 4.0;
const HEIGHT: f32 = CHAT_HEIGHT + 2.0 * GAP;
/// The chat lines up with the footer's hints.
const SIDE: f32 = 40.0;
const SLIDE_SECONDS: f32 = 0.2;

#[derive(Default)]
pub(crate) struct ChatBand {
    /// From 0 to 1 as it slides in.
    progress: f32,
}

impl ChatBand {
    /// Called once a frame, after [`ChatBox::update`].
    pub(crate) fn update(&mut self, chat: &mut ChatBox, context: &Context) {
        let step = context.seconds() / SLIDE_SECONDS;
        self.progress = match (chat.is_shown, chat.is_blank()) {
            (false, _) => 0.0,
            (true, true) => (self.progress - step).max(0.0),
            (true, false) => (self.progress + step).min(1.0),
        };
        chat.area = Rect::new(SIDE, self.top() + GAP, PAGE.w - 2.0 * SIDE, CHAT_HEIGHT);
        if self.progress == 0.0 {
            chat.area.h = 0.0;
        }
    }

    fn top(&self) -> f32 {
        footer::TOP - HEIGHT * ease_out(self.progress)
    }

    /// How much the screen shrinks. Its own footer's room goes behind the band.
    fn scale(&self) -> f32 {
        self.top() / footer::TOP
    }

    /// An event for the screen, with the pointer where it is on the shrunken page.
    pub(crate) fn event_above(&self, event: &UiEvent) -> UiEvent {
        let middle = vec2(PAGE.center().x, 0.0);
        let unshrink = |at: Vec2| (at - middle) / self.scale() + middle;
        match *event {
            UiEvent::Hover(at) => UiEvent::Hover(unshrink(at)),
            UiEvent::Click(at) => UiEvent::Click(unshrink(at)),
            UiEvent::Drag(at) => UiEvent::Drag(unshrink(at)),
            _ => event.clone(),
        }
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        chat: &mut ChatBox,
        context: &Context,
        draw_screen: impl FnOnce(&mut Canvas),
    ) {
        if self.progress == 0.0 {
            return draw_screen(canvas);
        }
        canvas.viewport(Rect { h: PAGE.h * self.scale(), ..canvas.bounds() }, draw_screen);
        canvas.tile(Rect::new(0.0, self.top(), canvas.width(), HEIGHT), INK);
        chat.draw(canvas, chat.area, context);
    }
}

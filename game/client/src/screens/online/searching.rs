//! Quick match: the search for an opponent, and the offer of another once that one has gone.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_online::Peer;

use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::Transition;
use crate::ui::shapes::{captioned_value, panel, paragraph, spinner};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop};

const CARD: Rect = Rect::new(110.0, 190.0, 640.0, 324.0);
const MENU_AREA: Rect = Rect::new(250.0, 296.0, 360.0, 112.0);
const CARD_PADDING: f32 = 36.0;
const SEARCHING: &str = "You will play the next person who asks this server for a Quick match. Whoever was here first sets the rounds and the clock.";
const STOPPED: &str =
    "Your opponent has gone. Nobody else can be matched with you until you search again.";

#[derive(Clone, Copy, PartialEq)]
enum Id {
    Again,
    Back,
}

fn rows() -> [Row<Id>; 2] {
    [Row::button(Id::Again, "SEARCH AGAIN"), Row::button(Id::Back, "BACK")]
}

pub(super) struct SearchingView {
    server: String,
    /// When the search began, by the menus' clock. With `None`, the last opponent has gone.
    began: Option<f32>,
    /// It shows only once the search has stopped.
    menu: Menu,
}

impl SearchingView {
    pub(super) fn new(peer: &Peer, context: &Context) -> SearchingView {
        SearchingView { began: Some(context.ui.time), ..SearchingView::stopped(peer) }
    }

    /// A new search waits to be asked for, so that nobody is matched with a player who is away.
    pub(super) fn stopped(peer: &Peer) -> SearchingView {
        let server = peer.server().map(ToString::to_string).unwrap_or_default();
        SearchingView { server, began: None, menu: Menu::new(MENU_AREA, 54.0) }
    }

    fn is_searching(&self) -> bool {
        self.began.is_some()
    }

    pub(super) fn name(&self) -> String {
        if self.is_searching() { "Searching" } else { "Search again?" }.into()
    }

    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        peer: &mut Peer,
        context: &mut Context,
    ) -> Transition {
        if self.is_searching() {
            if matches!(event, UiEvent::Nav(Nav::Back, _)) {
                peer.leave();
            }
            return Transition::Stay;
        }
        match self.menu.handle(event, &rows(), &mut context.ui) {
            Some(MenuAction::Press(Id::Again)) => peer.listen_again(),
            Some(_) => return Transition::POP,
            None => {}
        }
        Transition::Stay
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Quick match", &format!("On {}", self.server));
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1010.0, 650.0), 440.0);
            panel(canvas, CARD, GOLD);
            let inside = CARD.inset(CARD_PADDING);
            let middle = inside.center().x;
            let (title, advice) = match self.began {
                Some(_) => ("SEARCHING", SEARCHING),
                None => ("ANOTHER OPPONENT?", STOPPED),
            };
            let style = DISPLAY.size(46.0).align(Align::Center).fit(inside.w);
            canvas.text(title, vec2(middle, inside.y + 30.0), style);
            if let Some(began) = self.began {
                spinner(canvas, vec2(middle, inside.y + 90.0), context.ui.time);
                let waited = (context.ui.time - began) as u32;
                let clock = format!("{}:{:02}", waited / 60, waited % 60);
                captioned_value(canvas, "WAITED", &clock, vec2(middle, inside.y + 132.0), GOLD);
            } else {
                self.menu.draw(canvas, &rows(), &context.ui);
            }
            let text_area = Rect { y: inside.y + 198.0, h: 56.0, ..inside };
            paragraph(canvas, advice, text_area, BODY.color(PAPER), 27.0);
        });
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.is_searching() {
            return vec![context.hint(Nav::Back, "Stop searching")];
        }
        context.menu_hints()
    }
}

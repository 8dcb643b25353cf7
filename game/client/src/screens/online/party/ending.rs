//! The end of a party for one member: why it is over, and the final standings.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::{DisconnectReason, EndKind, Member, MemberId, Party, PartyState};

use super::members::Table;
use super::views::PartyViews;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{Dialog, ReviewOffer, accepts_input_after_match};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, Row, backdrop};

const MESSAGE: Rect = Rect::new(60.0, 150.0, 480.0, 0.0);
const TABLE: Rect = Rect::new(580.0, 150.0, 640.0, 0.0);
const PADDING: f32 = 28.0;
const LEADING: f32 = 30.0;
const MAX_LINES: usize = 11;
const BUTTON_PITCH: f32 = 54.0;
/// The final standings have room for this many.
const MAX_RANKED: usize = 10;

impl PartyViews {
    /// Tells the member why the party is over for them.
    pub(super) fn end(&mut self, reason: &DisconnectReason, party: &Party) -> Transition {
        let state = self.state.take().map(|mut state| {
            let room = MAX_RANKED.saturating_sub(state.members.len());
            state.members.extend(state.departed.drain(..).take(room));
            state
        });
        let has_results = state.iter().flat_map(|state| &state.members).any(Member::has_played);
        let sentence = reason.sentence.as_str();
        let (title, sentence) = match reason.kind {
            EndKind::Finished => return Transition::Quit,
            EndKind::Left if !party.is_host() || !has_results => return Transition::POP,
            EndKind::Left => ("The party is over", "You ended the party."),
            EndKind::PeerLeft => ("The party is over", sentence),
            EndKind::Refused => ("You are out of the party", sentence),
            _ => ("Connection lost", sentence),
        };
        match state.filter(|state| state.members.len() > 1) {
            Some(state) => {
                let over = PartyOverScreen::new(title, sentence.into(), state, self.me);
                let review = self.last_matches.own.take().or(self.last_matches.watched.take());
                Transition::replace(ReviewOffer::new(over, review))
            }
            None if party.is_host() => {
                Transition::replace(Dialog::message("Cannot host", sentence))
            }
            None => Transition::replace(Dialog::message("Cannot join", sentence)),
        }
    }
}

struct PartyOverScreen {
    title: &'static str,
    sentence: String,
    state: PartyState,
    me: MemberId,
    message: Rect,
    menu: Menu,
    /// Seconds since it appeared, or since a press that was still meant for a match.
    age: f32,
}

impl PartyOverScreen {
    fn new(
        title: &'static str,
        sentence: String,
        state: PartyState,
        me: MemberId,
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
        if accepts_input_after_match(self.age) {
            let action = self.menu.handle(event, &rows(), &mut context.ui);
            return action.map_or(Transition::Stay, |_| Transition::POP);
        }
        if matches!(event, UiEvent::Nav(..)) {
            self.age = 0.0;
        }
        Transition::Stay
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

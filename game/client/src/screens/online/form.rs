//! What the online screens share: text boxes in a menu, a card of advice, and connecting to a game.

use hindsight_art::{Canvas, Color, Rect, vec2};
use hindsight_online::{Destination, OnlineError, Peer, SpectatorClient};

use super::{OnlinePlayScreen, SpectatorScreen};
use crate::context::Context;
use crate::input::{Device, Glyph, InputMode, Key, Modifiers, Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::screens::{Dialog, TextEntryScreen};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{Hint, Menu, TextBox};

/// The longest host name, and a port.
const MAX_ADDRESS: usize = 260;
const MAX_PASSWORD: usize = 64;
pub(super) const CARD: Rect = Rect::new(836.0, 150.0, 404.0, 0.0);
pub(super) const CARD_LEADING: f32 = 27.0;

pub(super) const CARD_PADDING: f32 = 24.0;
const CARD_MAX_LINES: usize = 16;

/// Whether a game is joined as a player or as a spectator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum JoinRole {
    Play,
    Watch,
}

impl JoinRole {
    /// Starts to connect, and opens the connection's screen with `open`, which pushes or replaces.
    /// If it cannot start, a dialog says why.
    pub(super) fn connect(
        self,
        destination: Result<Destination, OnlineError>,
        password: &str,
        context: &Context,
        open: fn(Box<dyn Screen>) -> Transition,
    ) -> Transition {
        match destination.and_then(|destination| self.screen(destination, password, context)) {
            Ok(screen) => open(screen),
            Err(error) => Transition::push(Dialog::message(self.failure_title(), error)),
        }
    }

    pub(super) fn failure_title(self) -> &'static str {
        if self == JoinRole::Play { "Cannot join" } else { "Cannot watch" }
    }

    fn screen(
        self,
        destination: Destination,
        password: &str,
        context: &Context,
    ) -> Result<Box<dyn Screen>, OnlineError> {
        let library = context.assets.library().clone();
        let settings = context.peer_settings(password);
        Ok(match self {
            JoinRole::Play => {
                let peer = Peer::join(library, settings, destination)?;
                Box::new(OnlinePlayScreen::new(peer, context))
            }
            JoinRole::Watch => {
                let spectator = SpectatorClient::watch(library, settings, destination)?;
                Box::new(SpectatorScreen::new(spectator, context))
            }
        })
    }
}

pub(super) fn password_box(text: &str) -> TextBox {
    TextBox::new(text, MAX_PASSWORD, "none").secret()
}

pub(super) fn address_box(text: &str, placeholder: &'static str) -> TextBox {
    TextBox::new(text, MAX_ADDRESS, placeholder)
}

/// Gives an event to a text box drawn in `area`. If a pad confirms, returns the on-screen keyboard
/// to open.
pub(super) fn edit(
    (title, text): (&'static str, &mut TextBox),
    area: Rect,
    event: &UiEvent,
    context: &mut Context,
) -> Option<TextEntryScreen> {
    text.handle(event, area, &mut context.ui);
    matches!(event, UiEvent::Nav(Nav::Confirm, Device::Pad(_)))
        .then(|| TextEntryScreen::new(title, text.clone()))
}

/// Turns Tab into Down, so that it goes to the next row as it does in any form.
pub(super) fn tab_as_down(event: &UiEvent) -> UiEvent {
    match *event {
        UiEvent::Nav(Nav::Extra, device) => UiEvent::Nav(Nav::Down, device),
        _ => event.clone(),
    }
}

/// The keyboard's shortcut for pasting. A pad has none.
pub(super) fn paste_hint(context: &Context) -> Option<Hint> {
    let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
    let event = Some(UiEvent::Key(Key::V, Modifiers { command: true, ..Modifiers::default() }));
    let glyphs = [command, "V"].map(|name| Glyph::Cap(name.into())).into();
    (!context.is_on_pad()).then(|| Hint { glyphs, label: "Paste".into(), event })
}

/// A menu's hints, and one for pasting while a text box has the cursor.
pub(super) fn hints(mode: InputMode, context: &Context) -> Vec<Hint> {
    let mut hints = context.menu_hints();
    if mode == InputMode::Typing {
        hints.extend(paste_hint(context));
    }
    hints
}

/// A menu that leaves room for the card.
pub(super) fn menu_beside_card(top: f32) -> Menu {
    Menu::new(Rect::new(140.0, top, 664.0, 668.0 - top), 52.0).leaning()
}

/// A card of advice on the right of the page, as tall as its text.
pub(super) fn draw_card(canvas: &mut Canvas, caption: &str, text: &str, accent: Color) {
    let style = BODY.color(PAPER);
    let width = CARD.w - 2.0 * CARD_PADDING;
    let height = style.wrap(text, width).len().min(CARD_MAX_LINES) as f32 * CARD_LEADING;
    panel(canvas, Rect { h: height + 76.0, ..CARD }, accent);
    canvas.text(caption, CARD.min() + vec2(CARD_PADDING, 30.0), CAPTION.color(accent).fit(width));
    paragraph(
        canvas,
        text,
        Rect::new(CARD.x + CARD_PADDING, CARD.y + 52.0, width, height + 1.0),
        style,
        CARD_LEADING,
    );
}

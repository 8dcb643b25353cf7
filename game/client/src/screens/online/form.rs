//! What the online screens share: text boxes in a menu, a card of advice, and setting out for a game.

use hindsight_art::{Canvas, Color, Rect, vec2};
use hindsight_online::{Destination, OnlineError, Peer, SpectatorClient};

use super::{Session, Watching};
use crate::input::{Device, Event, Glyph, Key, Mods, Nav};
use crate::screen::{Go, Screen};
use crate::screens::{Dialog, Entry};
use crate::shell::Shell;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{Hint, Menu, TextBox};

/// The longest host name, and a port.
const MAX_ADDRESS: usize = 260;
const MAX_PASSWORD: usize = 64;
const CARD: Rect = Rect::new(836.0, 150.0, 404.0, 0.0);
const CARD_LEADING: f32 = 27.0;

/// What a player is going to a game for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Play,
    Watch,
}

impl Purpose {
    /// Goes by `go` to the screen that connects, or shows why it cannot.
    pub(super) fn set_out(
        self,
        destination: Result<Destination, OnlineError>,
        password: &str,
        shell: &Shell,
        go: fn(Box<dyn Screen>) -> Go,
    ) -> Go {
        let (library, settings) = (shell.assets.library().clone(), shell.peer_settings(password));
        let screen = destination.and_then(|to| {
            Ok::<Box<dyn Screen>, _>(match self {
                Purpose::Play => Box::new(Session::new(Peer::join(library, settings, to)?)),
                Purpose::Watch => {
                    Box::new(Watching::new(SpectatorClient::watch(library, settings, to)?))
                }
            })
        });
        let title = if self == Purpose::Play { "Cannot join" } else { "Cannot watch" };
        screen.map_or_else(|error| Go::push(Dialog::message(title, error)), go)
    }
}

pub(super) fn password_box(text: &str) -> TextBox {
    TextBox::new(text, MAX_PASSWORD, "none").secret()
}

pub(super) fn address_box(text: &str, placeholder: &'static str) -> TextBox {
    TextBox::new(text, MAX_ADDRESS, placeholder)
}

/// Gives an event to the text box under `menu`'s cursor. For a pad, gives the keys to type with.
pub(super) fn edit(
    (title, text): (&'static str, &mut TextBox),
    area: Rect,
    event: &Event,
    shell: &mut Shell,
) -> Option<Entry> {
    text.handle(event, area, &mut shell.ui);
    matches!(event, Event::Nav(Nav::Confirm, Device::Pad(_)))
        .then(|| Entry::new(title, text.clone()))
}

/// Tab goes to the next row, as it does in any form.
pub(super) fn tabbed(event: &Event) -> Event {
    match *event {
        Event::Nav(Nav::Extra, device) => Event::Nav(Nav::Down, device),
        _ => event.clone(),
    }
}

pub(super) fn paste_hint(shell: &Shell) -> Option<Hint> {
    let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
    let event = Some(Event::Key(Key::V, Mods { command: true, ..Mods::default() }));
    let glyphs = [command, "V"].map(|name| Glyph::Cap(name.into())).into();
    (!shell.is_on_pad()).then(|| Hint { glyphs, label: "Paste".into(), event })
}

/// A menu that leaves room for the card.
pub(super) fn menu_beside_card(top: f32) -> Menu {
    Menu::new(Rect::new(140.0, top, 664.0, 668.0 - top), 52.0).leaning()
}

/// A card of advice on the right of the page, as tall as its text.
pub(super) fn draw_card(canvas: &mut Canvas, caption: &str, text: &str, accent: Color) {
    let (style, width) = (BODY.color(PAPER), CARD.w - 48.0);
    let height = style.wrap(text, width).len().min(16) as f32 * CARD_LEADING;
    panel(canvas, Rect { h: height + 76.0, ..CARD }, accent);
    canvas.text(caption, CARD.min() + vec2(24.0, 30.0), CAPTION.color(accent).fit(width));
    paragraph(
        canvas,
        text,
        Rect::new(CARD.x + 24.0, CARD.y + 52.0, width, height + 1.0),
        style,
        CARD_LEADING,
    );
}

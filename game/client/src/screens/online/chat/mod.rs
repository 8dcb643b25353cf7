//! The chat of a lobby or a party: the log, a box to type in, and a menu for a pad.
//!
//! All of it is drawn in one area that its screen chooses, a column or a strip, so it covers nothing.
//! The screen calls [`ChatBox::update`] once a frame, gives [`ChatBox::handle`] each event first, and
//! asks it for the hints and the input mode.

mod band;
mod log;
mod menu;

use hindsight_art::{Canvas, Rect, Vec2, vec2};
use hindsight_data::sound::EffectId;
use hindsight_online::{MAX_CHAT_CHARS, Talk};
use hindsight_sim::data::Weight;

pub(crate) use self::band::ChatBand;
use self::log::ChatLog;
use self::menu::{ChatMenu, Choice};
use crate::context::Context;
use crate::input::{Control, Device, Half, InputMode, Key, Modifiers, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{TextEntryScreen, accepts_input_after_match};
use crate::ui::theme::*;
use crate::ui::{self, Hint, MenuSound, TextBox};

/// It opens the box, unless the player has bound it to a fighter.
const USUAL_KEY: Key = Key::C;
/// It always opens the box, because it cannot be bound.
const RESERVED_KEY: Key = Key::F3;

const PADDING: Vec2 = vec2(10.0, 4.0);
const BOX_HEIGHT: f32 = 30.0;
/// In an area this wide the box goes beside the log, which then keeps all of its rows.
const WIDE: f32 = 900.0;
/// The share of the width that the box takes there.
const BOX_SHARE: f32 = 0.42;
const WARNING_SECONDS: f32 = 3.0;
/// When a match starts under someone who is typing, the keys stay the box's until they pause for
/// this long...
const TYPING_PAUSE_SECONDS: f32 = 0.5;
/// ...and at most this long, which ends before the first round's announcement does.
const MAX_HIDDEN_TYPING_SECONDS: f32 = 1.2;

/// What has the player's controls.
enum Focus {
    /// The screen around the chat.
    Screen,
    Typing,
    Menu(ChatMenu),
    /// Up and down scroll the log.
    Reading,
    /// A pad's keys on screen. It is not on the stack of screens, where a match that starts would
    /// close it and lose its text.
    Keyboard(TextEntryScreen),
}

pub(crate) struct ChatBox {
    log: ChatLog,
    /// The line being typed. It is kept until it is sent.
    draft: TextBox,
    focus: Focus,
    /// Where it was last drawn, on the page.
    area: Rect,
    is_hovered: bool,
    is_shown: bool,
    /// The [`ui::Ui::time`] at which it was last shown or hidden.
    changed_at: f32,
    typed_at: f32,
    /// The letter of the key that opened the box in this frame, which some systems send after the key.
    opening_letter: Option<char>,
    /// Why the last line was not sent, and until when that is shown.
    warning: Option<(String, f32)>,
}

fn empty_draft() -> TextBox {
    TextBox::new("", MAX_CHAT_CHARS, "Say something")
}

fn opening_key(context: &Context) -> Key {
    let controls = &context.settings.controls;
    let is_bound = |half| controls.keys(half).action(Control::Key(USUAL_KEY)).is_some();
    if Half::BOTH.into_iter().any(is_bound) { RESERVED_KEY } else { USUAL_KEY }
}

impl ChatBox {
    pub(crate) fn new() -> ChatBox {
        ChatBox {
            log: ChatLog::default(),
            draft: empty_draft(),
            focus: Focus::Screen,
            area: Rect::default(),
            is_hovered: false,
            is_shown: false,
            changed_at: 0.0,
            typed_at: 0.0,
            opening_letter: None,
            warning: None,
        }
    }

    /// Called once a frame. While it is not `is_shown`, as in the player's own match, it makes no
    /// sound and cannot be opened.
    pub(crate) fn update(&mut self, talk: &impl Talk, is_shown: bool, context: &mut Context) {
        let now = context.ui.time;
        if is_shown != self.is_shown {
            self.is_shown = is_shown;
            self.changed_at = now;
        }
        self.opening_letter = None;
        self.warning.take_if(|(_, until)| now >= *until);
        if self.log.update(talk.chat(), context.settings.online.chat) && is_shown {
            context.mixer.effect(EffectId::Chat, Weight::Medium);
        }
        if !is_shown && self.is_open() && !self.is_in_mid_word(now) {
            self.close();
            // What was typed is still waiting for a tick to read it.
            context.devices.flush();
        }
    }

    fn is_in_mid_word(&self, now: f32) -> bool {
        matches!(self.focus, Focus::Typing)
            && self.has_draft()
            && now - self.typed_at < TYPING_PAUSE_SECONDS
            && now - self.changed_at < MAX_HIDDEN_TYPING_SECONDS
    }

    fn has_draft(&self) -> bool {
        !self.draft.text().trim().is_empty()
    }

    /// The newest line with its speaker, for a band over another screen. It is empty if there is none.
    pub(crate) fn newest_line(&self) -> String {
        let Some(line) = self.log.newest() else { return String::new() };
        match &line.speaker {
            Some(speaker) => format!("{}: {}", speaker.name, line.text),
            None => line.text.clone(),
        }
    }

    /// Whether it has the player's controls.
    pub(crate) fn is_open(&self) -> bool {
        !matches!(self.focus, Focus::Screen)
    }

    fn close(&mut self) {
        if let Focus::Keyboard(keyboard) = std::mem::replace(&mut self.focus, Focus::Screen) {
            self.draft = keyboard.into_text();
        }
        self.log.scroll_to_end();
    }

    /// The input mode for the screen to give, whose own is `mode`.
    pub(crate) fn input_mode(&self, mode: InputMode) -> InputMode {
        match self.focus {
            Focus::Screen => mode,
            Focus::Typing | Focus::Keyboard(_) => InputMode::Typing,
            Focus::Menu(_) | Focus::Reading => InputMode::Menu,
        }
    }

    /// Returns whether it used the event. While it is open it uses them all, so none can work a menu.
    pub(crate) fn handle(
        &mut self,
        event: &UiEvent,
        talk: &mut impl Talk,
        context: &mut Context,
    ) -> bool {
        if self.is_shown && self.scroll(event) {
            return true;
        }
        if !self.is_open() {
            return self.is_shown && self.open(event, talk, context);
        }
        match (&mut self.focus, event) {
            (Focus::Keyboard(keyboard), _) => match keyboard.handle(event, context) {
                Transition::Stay => {}
                done => {
                    self.close();
                    if matches!(done, Transition::Pop(Answer::Text(_))) {
                        self.send_draft(talk, context);
                    }
                }
            },
            (_, &UiEvent::Click(at)) if !self.area.contains(at) => self.close(),
            (Focus::Typing, _) => self.handle_typing(event, talk, context),
            (Focus::Menu(menu), _) => {
                if let Some(choice) = menu.handle(event, self.area, &mut context.ui) {
                    self.choose(choice, talk, context);
                }
            }
            (_, UiEvent::Nav(Nav::Back | Nav::Confirm, _) | UiEvent::Chat(_)) => self.close(),
            _ => {}
        }
        true
    }

    /// Returns whether the event was one that scrolls the log.
    fn scroll(&mut self, event: &UiEvent) -> bool {
        let has_arrows = matches!(self.focus, Focus::Typing | Focus::Reading);
        let rows_back = match *event {
            UiEvent::Hover(at) => {
                self.is_hovered = self.area.contains(at);
                return false;
            }
            UiEvent::Wheel(turn) if turn != 0.0 && (self.is_hovered || has_arrows) => {
                turn.signum() as isize
            }
            UiEvent::Nav(Nav::Up, _) if has_arrows => 1,
            UiEvent::Nav(Nav::Down, _) if has_arrows => -1,
            UiEvent::Key(Key::PageUp, _) => self.log.page_rows(),
            UiEvent::Key(Key::PageDown, _) => -self.log.page_rows(),
            _ => return false,
        };
        self.log.scroll(rows_back);
        true
    }

    /// Returns whether the event was one that opens it.
    fn open(&mut self, event: &UiEvent, talk: &impl Talk, context: &mut Context) -> bool {
        let wants_to_type = match *event {
            UiEvent::Key(key @ (USUAL_KEY | RESERVED_KEY), Modifiers { command: false, .. })
                if key == RESERVED_KEY || key == opening_key(context) =>
            {
                self.opening_letter = context.devices.layout().character(key);
                true
            }
            UiEvent::Click(at) if self.area.contains(at) => true,
            // On a stick with no mapping, this is an attack button.
            UiEvent::Chat(_) if accepts_input_after_match(context.ui.time - self.changed_at) => {
                false
            }
            _ => return false,
        };
        context.ui.play(MenuSound::Move);
        if wants_to_type && context.settings.online.chat {
            self.focus = Focus::Typing;
        } else {
            self.open_menu(talk, context);
        }
        true
    }

    fn open_menu(&mut self, talk: &impl Talk, context: &Context) {
        self.focus = Focus::Menu(ChatMenu::new(talk.chat(), context.settings.online.chat));
        // A strip has no room for both.
        self.warning = None;
    }

    fn handle_typing(&mut self, event: &UiEvent, talk: &mut impl Talk, context: &mut Context) {
        if let UiEvent::Typed(letter) = *event
            && let Some(opening) = self.opening_letter.take()
            && letter.to_lowercase().eq(opening.to_lowercase())
        {
            return;
        }
        if self.draft.handle(event, self.box_area(), &mut context.ui) {
            self.typed_at = context.ui.time;
            return;
        }
        match *event {
            // The box stays open, or the next line's letters would work the screen's menu.
            UiEvent::Nav(Nav::Confirm, _) if self.has_draft() => self.send_draft(talk, context),
            UiEvent::Nav(Nav::Confirm | Nav::Back, _) => self.close(),
            UiEvent::Nav(Nav::Extra, _) | UiEvent::Chat(_) => self.open_menu(talk, context),
            _ => {}
        }
    }

    fn choose(&mut self, choice: Choice, talk: &mut impl Talk, context: &mut Context) {
        match choice {
            Choice::Say(line) => {
                self.say(line, talk, context);
                self.close();
            }
            Choice::Type if context.is_on_pad() => {
                self.focus = Focus::Keyboard(TextEntryScreen::new("Chat", self.draft.clone()));
            }
            Choice::Type => self.focus = Focus::Typing,
            Choice::Read => self.focus = Focus::Reading,
            Choice::Mute { speaker, name, is_muted } => {
                talk.chat_mut().set_muted(speaker, &name, is_muted);
                self.close();
            }
            Choice::ToggleChat => {
                context.settings.online.chat ^= true;
                self.close();
            }
            Choice::Close => self.close(),
        }
    }

    fn send_draft(&mut self, talk: &mut impl Talk, context: &mut Context) {
        if self.has_draft() && self.say(&self.draft.text(), talk, context) {
            self.draft = empty_draft();
        }
    }

    /// Returns whether the line was sent. If not, the player is told why.
    fn say(&mut self, line: &str, talk: &mut impl Talk, context: &mut Context) -> bool {
        let said = talk.say(line);
        self.warning = said.err().map(|why| (why.to_string(), context.ui.time + WARNING_SECONDS));
        context.ui.play(if said.is_ok() { MenuSound::Move } else { MenuSound::Error });
        self.log.scroll_to_end();
        said.is_ok()
    }

    /// The hints for the screen to give, whose own are `hints`.
    pub(crate) fn hints(&self, mut hints: Vec<Hint>, context: &Context) -> Vec<Hint> {
        let scroll = context.pair_hint([Nav::Up, Nav::Down], "Scroll");
        let close = context.hint(Nav::Back, "Close");
        match &self.focus {
            _ if !self.is_shown => {}
            Focus::Screen => hints.push(match context.devices.last_used() {
                Device::Keys(_) => context.key_hint(opening_key(context), "Chat"),
                pad => Hint {
                    glyphs: vec![context.devices.chat_glyph(pad, &context.settings.controls)],
                    label: "Chat".into(),
                    event: Some(UiEvent::Chat(pad)),
                },
            }),
            Focus::Typing => {
                let menu = context.hint(Nav::Extra, "Quick lines and mute");
                hints = vec![context.hint(Nav::Confirm, "Send"), scroll, menu, close];
            }
            Focus::Menu(_) => {
                let mut moves = context.move_hint();
                moves.glyphs.extend(context.pair_hint([Nav::Left, Nav::Right], "").glyphs);
                hints = vec![moves, context.hint(Nav::Confirm, "Choose"), close];
            }
            Focus::Reading => hints = vec![scroll, close],
            Focus::Keyboard(keyboard) => hints = keyboard.hints(context),
        }
        hints
    }

    /// Whether there is nothing to draw but an empty log.
    fn is_blank(&self) -> bool {
        self.log.is_empty() && !self.is_open() && !self.has_draft() && self.warning.is_none()
    }

    fn box_area(&self) -> Rect {
        let share = if self.area.w >= WIDE { BOX_SHARE } else { 1.0 };
        let size = vec2((self.area.w - 2.0 * PADDING.x) * share, BOX_HEIGHT);
        let corner = self.area.max() - PADDING;
        Rect::between(corner - size, corner)
    }

    /// Draws it in `area` of the page, which is at least 250 by 84. `canvas` is the whole window's, and
    /// this is the screen's last call, because a pad's keyboard goes over the rest.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.area = area;
        ui::page(canvas, |canvas| {
            canvas.rect(area, PANEL);
            canvas.stroke_closed(&area.corners(), 1.5, if self.is_open() { GOLD } else { EDGE });
            self.draw_parts(canvas, context);
        });
        if let Focus::Keyboard(keyboard) = &mut self.focus {
            keyboard.draw(canvas, context);
        }
    }

    /// The menu, or the box and a warning, and then the log in what is left.
    fn draw_parts(&mut self, canvas: &mut Canvas, context: &Context) {
        let mut rest = Rect::between(self.area.min() + PADDING, self.area.max() - PADDING);
        let is_typing = matches!(self.focus, Focus::Typing);
        let box_area = self.box_area();
        let mut top = rest.bottom();
        let is_menu = matches!(self.focus, Focus::Menu(_));
        if let Focus::Menu(menu) = &self.focus {
            top = menu.draw(canvas, self.area);
        } else if is_typing || self.has_draft() {
            self.draft.draw(canvas, box_area, is_typing, &context.ui);
            top = box_area.y - PADDING.y;
        }
        if let Some((warning, _)) = &self.warning {
            top -= log::ROW_HEIGHT;
            let at = vec2(box_area.x, top + log::ROW_HEIGHT / 2.0);
            canvas.text(warning, at, STRONG.size(16.0).color(RED).fit(box_area.w));
        }
        if self.area.w >= WIDE && !is_menu && top < rest.bottom() {
            rest.w -= box_area.w + PADDING.x;
        } else {
            rest.h = top - rest.y;
        }
        let is_on = context.settings.online.chat;
        let placeholder = if is_on { "Nothing said yet" } else { "Chat is off" };
        self.log.draw(canvas, rest, placeholder);
    }
}

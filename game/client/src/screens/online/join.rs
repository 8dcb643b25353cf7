//! Where a player or a spectator pastes an invite, types a friend's address, or picks one used
//! before.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::{Destination, Invite, InviteError};

use super::form::{self, JoinRole};
use super::game_list::GameListScreen;
use super::invite_search::InviteSearchScreen;
use crate::context::Context;
use crate::input::{Device, InputMode, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::TextEntryScreen;
use crate::ui::{self, Hint, Menu, MenuAction, Row, TextBox, backdrop};

/// The rows with a text box come first.
const TEXT_ROWS: usize = 2;
/// The longest invite, which is longer than any address.
const MAX_INVITE_CHARS: usize = 700;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Address,
    Password,
    Connect,
    Search,
    Recent(usize),
}

pub(crate) struct JoinScreen {
    role: JoinRole,
    address: TextBox,
    password: TextBox,
    menu: Menu,
    /// The command line gave the invite, so the first update connects.
    connects_at_once: bool,
    /// The screen above is asking for the password of an invite.
    is_asking_password: bool,
}

impl JoinScreen {
    pub(super) fn new(role: JoinRole, password: &str, context: &Context) -> JoinScreen {
        let last = context.settings.online.recent_addresses.first().map_or("", String::as_str);
        JoinScreen::with_text(role, last, password)
    }

    /// Goes straight on to the game of `invite`.
    pub(crate) fn invited(invite: &Invite) -> JoinScreen {
        let screen = JoinScreen::with_text(JoinRole::Play, &invite.to_string(), "");
        JoinScreen { connects_at_once: true, ..screen }
    }

    fn with_text(role: JoinRole, text: &str, password: &str) -> JoinScreen {
        let address = TextBox::new(text, MAX_INVITE_CHARS, "paste it, or type an address");
        JoinScreen {
            role,
            address: address.reading_pastes(invite_in),
            password: form::password_box(password),
            menu: Menu::new(Rect::new(160.0, 146.0, 660.0, 480.0), 60.0).leaning(),
            connects_at_once: false,
            is_asking_password: false,
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let recent = context.settings.online.recent_addresses.iter().enumerate();
        let recent = recent.map(|(index, address)| {
            Row::remark(Id::Recent(index), address, "RECENT").help("Use this address again.")
        });
        let fixed = [
            Row::text(Id::Address, "Invite", &self.address).help(self.describe_text()),
            Row::text(Id::Password, "Password", &self.password)
                .help("Only if the host has set one."),
            Row::button(Id::Connect, "CONNECT").help(self.describe_text()),
            Row::button(Id::Search, "SEARCH THIS NETWORK")
                .help("Find a host in the same home or office, with no address to type."),
        ];
        fixed.into_iter().chain(recent).collect()
    }

    /// What the first box holds, so that a bad paste shows at once.
    fn describe_text(&self) -> String {
        match Invite::find_in(&self.address.text()) {
            Ok(Some(invite)) if invite.needs_password() => {
                format!("An invite to {}, with a password.", invite.describe_ways())
            }
            Ok(Some(invite)) => format!("An invite to {}.", invite.describe_ways()),
            Ok(None) => {
                "The host's invite, or an address such as 192.168.1.20, or a computer's name."
                    .into()
            }
            Err(error) => error.to_string(),
        }
    }

    /// The text box under the cursor, if there is one, and its title.
    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        let boxes: [_; TEXT_ROWS] =
            [("Invite or address", &mut self.address), ("Password", &mut self.password)];
        boxes.into_iter().nth(self.menu.cursor())
    }

    fn connect(&mut self, context: &Context) -> Transition {
        let text = self.address.text();
        let destination = match Invite::find_in(&text) {
            Ok(Some(invite)) => return self.follow(invite, context),
            Ok(None) => Destination::host(&text),
            Err(error) => Err(error.into()),
        };
        self.role.connect(destination, &self.password.text(), context, Transition::Push)
    }

    fn follow(&mut self, invite: Invite, context: &Context) -> Transition {
        // A password that is left over from another game would only get the player refused.
        let password = if invite.needs_password() { self.password.text() } else { String::new() };
        if invite.needs_password() && password.trim().is_empty() {
            self.is_asking_password = true;
            return Transition::push(TextEntryScreen::new(
                "This game's password",
                form::password_box(""),
            ));
        }
        InviteSearchScreen::open(invite, self.role, &password, context)
    }
}

/// The invite in a pasted message, without the words around it. A damaged one is kept, on one line, so
/// that it can be put right.
fn invite_in(pasted: &str) -> Option<String> {
    match Invite::find_in(pasted) {
        Ok(Some(invite)) => Some(invite.to_string()),
        Ok(None) | Err(InviteError::TooLong) => None,
        Err(_) => Some(pasted.split_whitespace().collect::<Vec<_>>().join(" ")),
    }
}

impl Screen for JoinScreen {
    fn name(&self) -> String {
        if self.role == JoinRole::Play { "Join" } else { "Watch" }.into()
    }

    fn is_idle(&self) -> bool {
        true
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if matches!(event, UiEvent::Nav(Nav::Extra, Device::Pad(_))) {
            // A paste goes to the box under the cursor.
            if self.menu.cursor() >= TEXT_ROWS {
                self.menu.select(0);
            }
            context.ui.wants_paste = true;
            return Transition::Stay;
        }
        if let UiEvent::Pasted(text) = event
            && context.is_on_pad()
            && let Ok(Some(invite)) = Invite::find_in(text)
        {
            // On a pad, confirming the box would open the keyboard.
            self.address.set(&invite.to_string());
            self.menu.select(TEXT_ROWS);
            return Transition::Stay;
        }
        let event = &form::tab_as_down(event);
        let action = self.menu.handle(event, &self.rows(context), &mut context.ui);
        let area = self.menu.text_area();
        if let Some(keys) = self.focused().and_then(|text| form::edit(text, area, event, context)) {
            return Transition::push(keys);
        }
        match action {
            None => Transition::Stay,
            Some(MenuAction::Back) => Transition::POP,
            Some(MenuAction::Press(Id::Search)) => {
                GameListScreen::nearby(self.role, &self.password.text(), context)
            }
            Some(MenuAction::Press(Id::Recent(index))) => {
                self.address.set(&context.settings.online.recent_addresses[index]);
                self.connect(context)
            }
            Some(_) => self.connect(context),
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        if std::mem::take(&mut self.connects_at_once) {
            self.connect(context)
        } else {
            Transition::Stay
        }
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        let was_asking_password = std::mem::take(&mut self.is_asking_password);
        let Answer::Text(typed) = answer else { return Transition::Stay };
        if was_asking_password {
            self.password.set(&typed);
            return self.connect(context);
        }
        if let Some((_, text)) = self.focused() {
            text.set(&typed);
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = self.rows(context);
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(
            canvas,
            &context.ui,
            &self.name(),
            "Paste the invite that the host sent you",
        );
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1040.0, 650.0), 440.0);
            self.menu.draw(canvas, &rows, &context.ui);
            self.menu.draw_help(canvas, &rows, vec2(60.0, 646.0), 800.0);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let mut hints = form::hints(self.input_mode(), context);
        if context.is_on_pad() {
            hints.push(context.hint(Nav::Extra, "Paste"));
        }
        hints
    }

    fn input_mode(&self) -> InputMode {
        if self.menu.cursor() < TEXT_ROWS { InputMode::Typing } else { InputMode::Menu }
    }
}

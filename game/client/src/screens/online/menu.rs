//! The first online screen: host, join, watch or meet on a server, and under what name and
//! password.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::{DEFAULT_PORT, Peer};

use super::OnlinePlayScreen;
use super::form::{self, JoinRole, password_box};
use super::join::JoinScreen;
use super::rooms::RoomsScreen;
use crate::context::Context;
use crate::input::{InputMode, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::ui::{self, Menu, MenuAction, Row, TextBox, backdrop};

/// Enough for 65535.
const MAX_PORT_DIGITS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Host,
    Join(JoinRole),
    Rooms,
    Name,
    Password,
    Port,
}

pub(crate) struct OnlineMenu {
    name: TextBox,
    password: TextBox,
    port: TextBox,
    menu: Menu,
}

impl OnlineMenu {
    pub(crate) fn new(context: &Context) -> OnlineMenu {
        let port = context.settings.online.port.unwrap_or(DEFAULT_PORT);
        OnlineMenu {
            name: TextBox::new(&context.settings.name, MAX_NAME_CHARS, "Player 1 or Player 2"),
            password: password_box(""),
            port: TextBox::new(&port.to_string(), MAX_PORT_DIGITS, "7474"),
            menu: Menu::new(Rect::new(160.0, 146.0, 560.0, 448.0), 64.0).leaning(),
        }
    }

    fn rows(&self) -> [Row<Id>; 7] {
        [
            Row::button(Id::Host, "HOST A GAME")
                .help("Wait for a friend. You will be shown the address to give them."),
            Row::button(Id::Join(JoinRole::Play), "JOIN A GAME")
                .help("Type the address that your friend gave you, or search this network."),
            Row::button(Id::Join(JoinRole::Watch), "WATCH A GAME")
                .help("See two other players' matches as they happen."),
            Row::button(Id::Rooms, "MEET ON A SERVER").help(
                "Rooms with short codes. This works when your routers let nothing else through.",
            ),
            Row::text(Id::Name, "Name", &self.name).help("What your opponent sees."),
            Row::text(Id::Password, "Password", &self.password)
                .help("Keeps strangers out. Everyone types the same as the host."),
            Row::text(Id::Port, "Port", &self.port).help(
                "The number at the end of your address. There is seldom a need to change it.",
            ),
        ]
    }

    /// The text box under the cursor, if there is one, and its title.
    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        match self.menu.chosen(&self.rows())? {
            Id::Name => Some(("Your name", &mut self.name)),
            Id::Password => Some(("Password", &mut self.password)),
            Id::Port => Some(("Port", &mut self.port)),
            Id::Host | Id::Join(_) | Id::Rooms => None,
        }
    }

    fn save_name(&self, context: &mut Context) {
        context.settings.name = self.name.text().trim().into();
    }

    fn host(&self, context: &mut Context) -> Transition {
        let text = self.port.text();
        let parsed = match text.trim() {
            "" => Ok(DEFAULT_PORT),
            digits => digits.parse(),
        };
        let Ok(port) = parsed else {
            return Transition::push(Dialog::message(
                "Cannot host",
                "The port must be a number from 0 to 65535.",
            ));
        };
        let settings = context.peer_settings(&self.password.text());
        match Peer::host(context.assets.library().clone(), settings, None, port) {
            Ok(peer) => {
                context.settings.online.port = Some(port);
                Transition::push(OnlinePlayScreen::new(peer, context))
            }
            Err(error) => Transition::push(Dialog::message("Cannot host", error)),
        }
    }
}

impl Screen for OnlineMenu {
    fn name(&self) -> String {
        "Online".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let action = self.menu.handle(event, &self.rows(), &mut context.ui);
        let area = self.menu.text_area();
        if let Some(keys) = self.focused().and_then(|text| form::edit(text, area, event, context)) {
            return Transition::push(keys);
        }
        self.save_name(context);
        match action {
            Some(MenuAction::Back) => Transition::POP,
            Some(MenuAction::Press(Id::Host)) => self.host(context),
            Some(MenuAction::Press(Id::Join(role))) => {
                Transition::push(JoinScreen::new(role, &self.password.text(), context))
            }
            Some(MenuAction::Press(Id::Rooms)) => {
                Transition::push(RoomsScreen::new(&self.password.text(), context))
            }
            // Confirming a text box goes back to the first button.
            Some(_) => {
                self.menu.select(0);
                Transition::Stay
            }
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        if let (Answer::Text(typed), Some((_, text))) = (answer, self.focused()) {
            text.set(&typed);
        }
        self.save_name(context);
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        context.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "Online", "One of you hosts, and the other joins");
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1010.0, 650.0), 440.0);
            self.menu.draw(canvas, &self.rows(), &context.ui);
            self.menu.draw_help(canvas, &self.rows(), vec2(60.0, 630.0), 800.0);
        });
    }

    fn input_mode(&self) -> InputMode {
        if matches!(self.menu.chosen(&self.rows()), Some(Id::Host | Id::Join(_) | Id::Rooms)) {
            InputMode::Menu
        } else {
            InputMode::Typing
        }
    }
}

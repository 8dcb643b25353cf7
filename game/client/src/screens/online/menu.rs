//! The first online screen: host, join, watch or meet on a server, and under what name and
//! password.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_data::MAX_NAME_CHARS;
use hindsight_online::{DEFAULT_PORT, PartyRules};

use super::form::{self, JoinRole, password_box};
use super::join::JoinScreen;
use super::new_host::{self, cannot_host};
use super::party_rules::{self, PartyRulesScreen};
use super::rooms::RoomsScreen;
use crate::context::Context;
use crate::input::{InputMode, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::{self, Menu, MenuAction, Row, TextBox, backdrop};

/// Enough for 65535.
const MAX_PORT_DIGITS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Host,
    Join(JoinRole),
    Rooms,
    SwapAddresses,
    PartyRules,
    Name,
    Password,
    Port,
}

pub(crate) struct OnlineMenu {
    name: TextBox,
    password: TextBox,
    port: TextBox,
    /// As the settings last had them.
    rules: PartyRules,
    menu: Menu,
}

impl OnlineMenu {
    pub(crate) fn new(context: &Context) -> OnlineMenu {
        let port = context.settings.online.port.unwrap_or(DEFAULT_PORT);
        OnlineMenu {
            name: TextBox::new(&context.settings.name, MAX_NAME_CHARS, "Player 1 or Player 2"),
            password: password_box(""),
            port: TextBox::new(&port.to_string(), MAX_PORT_DIGITS, "7474"),
            rules: context.settings.online.party_rules(),
            menu: Menu::new(Rect::new(170.0, 128.0, 560.0, 477.0), 53.0).leaning(),
        }
    }

    fn rows(&self) -> [Row<Id>; 9] {
        [
            Row::button(Id::Host, "HOST A GAME").help("You get an invite to send to your friends."),
            Row::button(Id::Join(JoinRole::Play), "JOIN A GAME")
                .help("Paste the invite that your friend sent, or search this network."),
            Row::button(Id::Join(JoinRole::Watch), "WATCH A GAME")
                .help("See two other players' matches as they happen."),
            Row::button(Id::Rooms, "MEET ON A SERVER").help(
                "Rooms and Quick match. This works when your routers let nothing else through.",
            ),
            Row::button(Id::SwapAddresses, "SWAP ADDRESSES").help(
                "For two who are far apart, when neither can open a port. You both choose this.",
            ),
            party_rules::button(Id::PartyRules, self.rules),
            Row::text(Id::Name, "Name", &self.name).help("What the others see."),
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
            _ => None,
        }
    }

    fn save_name(&self, context: &mut Context) {
        context.settings.name = self.name.text().trim().into();
    }

    /// `id` is the row that was chosen.
    fn host(&self, id: Id, context: &mut Context) -> Transition {
        let text = self.port.text();
        let parsed = match text.trim() {
            "" => Ok(DEFAULT_PORT),
            digits => digits.parse(),
        };
        let Ok(port) = parsed else {
            return cannot_host("The port must be a number from 0 to 65535.");
        };
        let password = self.password.text();
        let opened = match id {
            Id::SwapAddresses => new_host::host_to_swap(port, &password, context),
            _ => new_host::host(port, &password, None, context),
        };
        if opened.is_ok() {
            context.settings.online.port = Some(port);
        }
        opened.unwrap_or_else(cannot_host)
    }
}

impl Screen for OnlineMenu {
    fn name(&self) -> String {
        "Online".into()
    }

    fn is_idle(&self) -> bool {
        true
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
            Some(MenuAction::Press(id @ (Id::Host | Id::SwapAddresses))) => self.host(id, context),
            Some(MenuAction::Press(Id::PartyRules)) => Transition::push(PartyRulesScreen::new()),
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
        self.rules = context.settings.online.party_rules();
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
        backdrop::heading(canvas, &context.ui, "Online", "One of you hosts, and the others join");
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1010.0, 650.0), 440.0);
            self.menu.draw(canvas, &self.rows(), &context.ui);
            self.menu.draw_help(canvas, &self.rows(), vec2(60.0, 630.0), 800.0);
        });
    }

    fn input_mode(&self) -> InputMode {
        if matches!(self.menu.chosen(&self.rows()), Some(Id::Name | Id::Password | Id::Port)) {
            InputMode::Typing
        } else {
            InputMode::Menu
        }
    }
}

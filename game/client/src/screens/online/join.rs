//! Where a player or a spectator types a friend's address, or picks one used before.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::Destination;

use super::form::{self, JoinRole};
use super::game_list::GameListScreen;
use crate::context::Context;
use crate::input::{InputMode, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::{self, Hint, Menu, MenuAction, Row, TextBox, backdrop};

/// The rows with a text box come first.
const TEXT_ROWS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Address,
    Password,
    Connect,
    Search,
    Recent(usize),
}

pub(super) struct JoinScreen {
    role: JoinRole,
    address: TextBox,
    password: TextBox,
    menu: Menu,
}

impl JoinScreen {
    pub(super) fn new(role: JoinRole, password: &str, context: &Context) -> JoinScreen {
        let last = context.settings.online.recent_addresses.first().map_or("", String::as_str);
        JoinScreen {
            role,
            address: form::address_box(last, "such as 192.168.1.20:7474"),
            password: form::password_box(password),
            menu: Menu::new(Rect::new(160.0, 146.0, 660.0, 480.0), 60.0).leaning(),
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let recent = context.settings.online.recent_addresses.iter().enumerate();
        let recent = recent.map(|(index, address)| {
            Row::remark(Id::Recent(index), address, "RECENT").help("Use this address again.")
        });
        let fixed = [
            Row::text(Id::Address, "Address", &self.address)
                .help("What the host's screen shows. A computer's name works too."),
            Row::text(Id::Password, "Password", &self.password)
                .help("Only if the host has set one."),
            Row::button(Id::Connect, "CONNECT"),
            Row::button(Id::Search, "SEARCH THIS NETWORK")
                .help("Find a host in the same home or office, with no address to type."),
        ];
        fixed.into_iter().chain(recent).collect()
    }

    /// The text box under the cursor, if there is one, and its title.
    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        let boxes: [_; TEXT_ROWS] =
            [("Address", &mut self.address), ("Password", &mut self.password)];
        boxes.into_iter().nth(self.menu.cursor())
    }

    fn connect(&self, context: &Context) -> Transition {
        let destination = Destination::host(&self.address.text());
        self.role.connect(destination, &self.password.text(), context, Transition::Push)
    }
}

impl Screen for JoinScreen {
    fn name(&self) -> String {
        if self.role == JoinRole::Play { "Join" } else { "Watch" }.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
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
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        if let (Answer::Text(typed), Some((_, text))) = (answer, self.focused()) {
            text.set(&typed);
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = self.rows(context);
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, &self.name(), "The host's screen shows the address");
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1040.0, 650.0), 440.0);
            self.menu.draw(canvas, &rows, &context.ui);
            self.menu.draw_help(canvas, &rows, vec2(60.0, 646.0), 800.0);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        form::hints(self.input_mode(), context)
    }

    fn input_mode(&self) -> InputMode {
        if self.menu.cursor() < TEXT_ROWS { InputMode::Typing } else { InputMode::Menu }
    }
}

//! The first online screen: host, join, watch or meet on a server, and under what name and password.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::{DEFAULT_PORT, Peer};

use super::Session;
use super::form::{self, Purpose, password_box};
use super::join::Join;
use super::rooms::Rooms;
use crate::input::{Event, Mode};
use crate::screen::{Answer, Go, Screen};
use crate::screens::Dialog;
use crate::shell::Shell;
use crate::ui::{self, Did, Menu, Row, TextBox, backdrop};
use hindsight_data::MAX_NAME_CHARS;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Host,
    Join(Purpose),
    Rooms,
    Name,
    Password,
    Port,
}

pub(crate) struct Door {
    name: TextBox,
    password: TextBox,
    port: TextBox,
    menu: Menu,
}

impl Door {
    pub(crate) fn new(shell: &Shell) -> Door {
        let port = shell.settings.online.port.unwrap_or(DEFAULT_PORT);
        Door {
            name: TextBox::new(&shell.settings.name, MAX_NAME_CHARS, "Player 1 or Player 2"),
            password: password_box(""),
            port: TextBox::new(&port.to_string(), 5, "7474"),
            menu: Menu::new(Rect::new(160.0, 146.0, 560.0, 448.0), 64.0).leaning(),
        }
    }

    fn rows(&self) -> [Row<Id>; 7] {
        [
            Row::button(Id::Host, "HOST A GAME")
                .help("Wait for a friend. You will be shown the address to give them."),
            Row::button(Id::Join(Purpose::Play), "JOIN A GAME")
                .help("Type the address that your friend gave you, or search this network."),
            Row::button(Id::Join(Purpose::Watch), "WATCH A GAME")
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

    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        match self.menu.chosen(&self.rows())? {
            Id::Name => Some(("Your name", &mut self.name)),
            Id::Password => Some(("Password", &mut self.password)),
            Id::Port => Some(("Port", &mut self.port)),
            Id::Host | Id::Join(_) | Id::Rooms => None,
        }
    }

    fn keep_name(&self, shell: &mut Shell) {
        shell.settings.name = self.name.text().trim().into();
    }

    fn host(&self, shell: &mut Shell) -> Go {
        let text = self.port.text();
        let Ok(port) =
            (if text.trim().is_empty() { Ok(DEFAULT_PORT) } else { text.trim().parse() })
        else {
            return Go::push(Dialog::message(
                "Cannot host",
                "The port must be a number from 0 to 65535.",
            ));
        };
        match Peer::host(
            shell.assets.library().clone(),
            shell.peer_settings(&self.password.text()),
            None,
            port,
        ) {
            Ok(peer) => {
                shell.settings.online.port = Some(port);
                Go::push(Session::new(peer))
            }
            Err(error) => Go::push(Dialog::message("Cannot host", error)),
        }
    }
}

impl Screen for Door {
    fn name(&self) -> String {
        "Online".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let did = self.menu.handle(event, &self.rows(), &mut shell.ui);
        let area = self.menu.text_area();
        if let Some(keys) = self.focused().and_then(|text| form::edit(text, area, event, shell)) {
            return Go::push(keys);
        }
        self.keep_name(shell);
        match did {
            Some(Did::Back) => Go::BACK,
            Some(Did::Press(Id::Host)) => self.host(shell),
            Some(Did::Press(Id::Join(purpose))) => {
                Go::push(Join::new(purpose, &self.password.text(), shell))
            }
            Some(Did::Press(Id::Rooms)) => Go::push(Rooms::new(&self.password.text(), shell)),
            Some(_) => {
                self.menu.select(0);
                Go::Stay
            }
            None => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, shell: &mut Shell) -> Go {
        if let (Answer::Text(typed), Some((_, text))) = (answer, self.focused()) {
            text.set(&typed);
        }
        self.keep_name(shell);
        Go::Stay
    }

    fn close(&mut self, shell: &mut Shell) {
        shell.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, "Online", "One of you hosts, and the other joins");
        ui::page(canvas, |canvas| {
            shell.draw_mascot(canvas, vec2(1010.0, 650.0), 440.0);
            self.menu.draw(canvas, &self.rows(), &shell.ui);
            self.menu.draw_help(canvas, &self.rows(), vec2(60.0, 630.0), 800.0);
        });
    }

    fn mode(&self) -> Mode {
        if matches!(self.menu.chosen(&self.rows()), Some(Id::Host | Id::Join(_) | Id::Rooms)) {
            Mode::Menu
        } else {
            Mode::Typing
        }
    }
}

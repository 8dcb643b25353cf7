//! Where a player or a spectator types a friend's address, or picks one used before.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_online::Destination;

use super::form::{self, Purpose};
use super::games::Games;
use crate::input::{Event, Mode};
use crate::screen::{Answer, Go, Screen};
use crate::shell::Shell;
use crate::ui::{self, Did, Hint, Menu, Row, TextBox, backdrop};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Address,
    Password,
    Connect,
    Search,
    Recent(usize),
}

pub(super) struct Join {
    purpose: Purpose,
    address: TextBox,
    password: TextBox,
    menu: Menu,
}

impl Join {
    pub(super) fn new(purpose: Purpose, password: &str, shell: &Shell) -> Join {
        let last = shell.settings.online.recent_addresses.first().map_or("", String::as_str);
        Join {
            purpose,
            address: form::address_box(last, "such as 192.168.1.20:7474"),
            password: form::password_box(password),
            menu: Menu::new(Rect::new(160.0, 146.0, 660.0, 480.0), 60.0).leaning(),
        }
    }

    fn rows(&self, shell: &Shell) -> Vec<Row<Id>> {
        let recent = shell.settings.online.recent_addresses.iter().enumerate();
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

    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        [("Address", &mut self.address), ("Password", &mut self.password)]
            .into_iter()
            .nth(self.menu.cursor())
    }

    fn connect(&self, shell: &Shell) -> Go {
        let destination = Destination::host(&self.address.text());
        self.purpose.set_out(destination, &self.password.text(), shell, Go::Push)
    }
}

impl Screen for Join {
    fn name(&self) -> String {
        if self.purpose == Purpose::Play { "Join" } else { "Watch" }.into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let event = &form::tabbed(event);
        let did = self.menu.handle(event, &self.rows(shell), &mut shell.ui);
        let area = self.menu.text_area();
        if let Some(keys) = self.focused().and_then(|text| form::edit(text, area, event, shell)) {
            return Go::push(keys);
        }
        match did {
            None => Go::Stay,
            Some(Did::Back) => Go::BACK,
            Some(Did::Press(Id::Search)) => Games::nearby(self.purpose, &self.password.text()),
            Some(Did::Press(Id::Recent(index))) => {
                self.address.set(&shell.settings.online.recent_addresses[index]);
                self.connect(shell)
            }
            Some(_) => self.connect(shell),
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, _shell: &mut Shell) -> Go {
        if let (Answer::Text(typed), Some((_, text))) = (answer, self.focused()) {
            text.set(&typed);
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let rows = self.rows(shell);
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, &self.name(), "The host's screen shows the address");
        ui::page(canvas, |canvas| {
            shell.draw_mascot(canvas, vec2(1040.0, 650.0), 440.0);
            self.menu.draw(canvas, &rows, &shell.ui);
            self.menu.draw_help(canvas, &rows, vec2(60.0, 646.0), 800.0);
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let paste = form::paste_hint(shell).filter(|_| self.mode() == Mode::Typing);
        shell.menu_hints().into_iter().chain(paste).collect()
    }

    fn mode(&self) -> Mode {
        if self.menu.cursor() < 2 { Mode::Typing } else { Mode::Menu }
    }
}

//! Where a player types a friend's address, or picks one used before.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_versus::online::Peer;

use super::Session;
use super::door::password_box;
use crate::input::{Device, Event, Glyph, Key, Mode, Mods, Nav};
use crate::screen::{Answer, Go, Screen};
use crate::screens::{Dialog, Entry};
use crate::shell::Shell;
use crate::ui::{self, Did, Hint, Menu, Row, TextBox, backdrop};

/// The longest host name, and a port.
const MAX_ADDRESS: usize = 260;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Address,
    Password,
    Connect,
    Recent(usize),
}

pub(super) struct Join {
    address: TextBox,
    password: TextBox,
    menu: Menu,
}

impl Join {
    pub(super) fn new(password: &str, shell: &Shell) -> Join {
        let last = shell.settings.online.recent_addresses.first().map_or("", String::as_str);
        Join {
            address: TextBox::new(last, MAX_ADDRESS, "such as 192.168.1.20:7474"),
            password: password_box(password),
            menu: Menu::new(Rect::new(160.0, 146.0, 660.0, 480.0), 60.0).leaning(),
        }
    }

    fn rows(&self, shell: &Shell) -> Vec<Row<Id>> {
        let recent = shell.settings.online.recent_addresses.iter().enumerate();
        let recent = recent.map(|(index, address)| {
            Row::remark(Id::Recent(index), address, "RECENT").help("Join this address again.")
        });
        let fixed = [
            Row::text(Id::Address, "Address", &self.address)
                .help("An IPv4 or IPv6 address or a name, with or without a port."),
            Row::text(Id::Password, "Password", &self.password)
                .help("Only if the host has set one."),
            Row::button(Id::Connect, "CONNECT"),
        ];
        fixed.into_iter().chain(recent).collect()
    }

    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        [("Address", &mut self.address), ("Password", &mut self.password)]
            .into_iter()
            .nth(self.menu.cursor())
    }

    fn connect(&self, shell: &mut Shell) -> Go {
        let address = self.address.text();
        match Peer::join(
            shell.assets.library().clone(),
            shell.peer_settings(&self.password.text()),
            &address,
        ) {
            Ok(peer) => Go::push(Session::new(peer)),
            Err(error) => Go::push(Dialog::message("Cannot join", error)),
        }
    }
}

impl Screen for Join {
    fn name(&self) -> String {
        "Join".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if let Event::Nav(Nav::Extra, device) = *event {
            return self.handle(&Event::Nav(Nav::Down, device), shell);
        }
        let did = self.menu.handle(event, &self.rows(shell), &mut shell.ui);
        let area = self.menu.text_area();
        if let Some((title, text)) = self.focused() {
            text.handle(event, area, &mut shell.ui);
            if let Event::Nav(Nav::Confirm, Device::Pad(_)) = event {
                return Go::push(Entry::new(title, text.clone()));
            }
        }
        match did {
            None => Go::Stay,
            Some(Did::Back) => Go::BACK,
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
        backdrop::heading(canvas, &shell.ui, "Join", "Your friend's screen shows the address");
        ui::page(canvas, |canvas| {
            shell.draw_mascot(canvas, vec2(1040.0, 650.0), 440.0);
            self.menu.draw(canvas, &rows, &shell.ui);
            self.menu.draw_help(canvas, &rows, vec2(60.0, 646.0), 800.0);
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let mut hints = shell.menu_hints();
        if self.mode() == Mode::Typing && !shell.is_on_pad() {
            let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
            let event = Some(Event::Key(Key::V, Mods { command: true, ..Mods::default() }));
            let glyphs = [command, "V"].map(|name| Glyph::Cap(name.into())).into();
            hints.push(Hint { glyphs, label: "Paste".into(), event });
        }
        hints
    }

    fn mode(&self) -> Mode {
        if self.menu.cursor() < 2 { Mode::Typing } else { Mode::Menu }
    }
}

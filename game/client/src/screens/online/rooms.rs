//! Meeting on a server: open a room, or enter one by its code or from the public list.

use hindsight_art::Canvas;
use hindsight_online::{Destination, OnlineError, Peer, room_code, server_address};

use super::Session;
use super::form::{self, Purpose};
use super::games::Games;
use crate::input::{Event, Mode};
use crate::screen::{Answer, Go, Screen};
use crate::screens::Dialog;
use crate::shell::Shell;
use crate::ui::theme::GOLD;
use crate::ui::{self, Did, Hint, Menu, Row, TextBox, backdrop};

const MAX_CODE: usize = 12;
/// The rows with a text box come first.
const TEXT_ROWS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Text,
    Enter(Purpose),
    List,
    Open,
    Public,
    Referee,
}

pub(super) struct Rooms {
    server: TextBox,
    code: TextBox,
    password: TextBox,
    is_public: bool,
    has_referee: bool,
    menu: Menu,
}

impl Rooms {
    pub(super) fn new(password: &str, shell: &Shell) -> Rooms {
        Rooms {
            server: form::address_box(&shell.settings.online.server, "its name or address"),
            code: TextBox::new("", MAX_CODE, "the host's code, or none"),
            password: form::password_box(password),
            is_public: false,
            has_referee: false,
            menu: form::menu_beside_card(150.0),
        }
    }

    fn rows(&self) -> [Row<Id>; 9] {
        [
            Row::text(Id::Text, "Server", &self.server).help(
                "A server brings players together, whatever their routers do. Ask your community for the address of theirs.\n\nAnyone can run one, with the command \"hindsight server\".",
            ),
            Row::text(Id::Text, "Room code", &self.code).help(
                "To join or watch, type the code that the host gave you, in small or capital letters.\n\nTo open a room, leave it empty and the server makes one up, or choose 4 to 12 letters or digits.",
            ),
            Row::text(Id::Text, "Password", &self.password)
                .help("Keeps strangers out of a room. Everyone types the same as the host. It is not sent to the server."),
            Row::button(Id::Enter(Purpose::Play), "JOIN THE ROOM").help("Play against the host of the room with this code."),
            Row::button(Id::Enter(Purpose::Watch), "WATCH THE ROOM").help("Watch the matches in the room with this code."),
            Row::button(Id::List, "SEE PUBLIC ROOMS").help("Find someone on this server to play or to watch."),
            Row::switch(Id::Public, "List my room", self.is_public)
                .help("Shows your room and your name to everyone on this server. Otherwise only people with the code can find it."),
            Row::switch(Id::Referee, "Ask for a referee", self.has_referee).help(
                "The server plays along, checks both games, and logs the true result. It must have the same fighters as you.",
            ),
            Row::button(Id::Open, "OPEN A ROOM")
                .help("Be the host. You will be shown a code to give your friend, with the server's address."),
        ]
    }

    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        let boxes: [_; TEXT_ROWS] = [
            ("Server", &mut self.server),
            ("Room code", &mut self.code),
            ("Password", &mut self.password),
        ];
        boxes.into_iter().nth(self.menu.cursor())
    }

    fn open(&self, shell: &Shell) -> Result<Peer, OnlineError> {
        let (server, code) = (server_address(&self.server.text())?, self.code.text());
        let code = (!code.trim().is_empty()).then(|| room_code(&code)).transpose()?;
        let settings = shell.peer_settings(&self.password.text());
        let mut peer = Peer::host(shell.assets.library().clone(), settings, None, 0)?;
        peer.open_room(server, code, self.is_public, self.has_referee);
        Ok(peer)
    }

    fn press(&mut self, id: Id, shell: &Shell) -> Go {
        let (server, password) = (self.server.text(), self.password.text());
        match id {
            Id::Text => self.menu.select(self.menu.cursor() + 1),
            Id::Public => self.is_public ^= true,
            Id::Referee => self.has_referee ^= true,
            Id::List => return Games::on_server(&server, &password),
            Id::Enter(purpose) => {
                let room = Destination::room(&server, &self.code.text());
                return purpose.set_out(room, &password, shell, Go::Push);
            }
            Id::Open => {
                return match self.open(shell) {
                    Ok(peer) => Go::push(Session::new(peer)),
                    Err(error) => Go::push(Dialog::message("Cannot host", error)),
                };
            }
        }
        Go::Stay
    }
}

impl Screen for Rooms {
    fn name(&self) -> String {
        "Rooms".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let event = &form::tabbed(event);
        let did = self.menu.handle(event, &self.rows(), &mut shell.ui);
        let area = self.menu.text_area();
        if let Some(keys) = self.focused().and_then(|text| form::edit(text, area, event, shell)) {
            return Go::push(keys);
        }
        match did {
            Some(Did::Back) => Go::BACK,
            Some(Did::Press(id) | Did::Step(id, _)) => self.press(id, shell),
            _ => Go::Stay,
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

    fn close(&mut self, shell: &mut Shell) {
        shell.settings.online.server = self.server.text().trim().into();
        shell.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let rows = self.rows();
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(
            canvas,
            &shell.ui,
            "Rooms",
            "One of you opens a room, and the other joins it",
        );
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, &shell.ui);
            let row = &rows[self.menu.cursor()];
            form::draw_card(canvas, &row.label().to_uppercase(), row.sentence(), GOLD);
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let paste = form::paste_hint(shell).filter(|_| self.mode() == Mode::Typing);
        shell.menu_hints().into_iter().chain(paste).collect()
    }

    fn mode(&self) -> Mode {
        if self.menu.cursor() < TEXT_ROWS { Mode::Typing } else { Mode::Menu }
    }
}

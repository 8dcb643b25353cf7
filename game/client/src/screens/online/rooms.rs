//! Meeting on a server: open a room, or enter one by its code, from the public list or by Quick match.

use hindsight_art::{Canvas, Rect};
use hindsight_online::{Destination, OnlineError, Peer, room_code, server_address};

use super::OnlinePlayScreen;
use super::form::{self, JoinRole};
use super::game_list::GameListScreen;
use super::new_host::{self, NewRoom, cannot_host};
use super::party_rules::{self, PartyRulesScreen};
use crate::context::Context;
use crate::input::{InputMode, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::Dialog;
use crate::ui::theme::GOLD;
use crate::ui::{self, Hint, Menu, MenuAction, Row, TextBox, backdrop};

const MAX_CODE: usize = 12;
/// The rows are close enough together that all of them show at once.
const MENU_AREA: Rect = Rect::new(140.0, 146.0, 664.0, 522.0);
const ROW_PITCH: f32 = 47.0;
/// Guests find a room through its server, so the system may choose the host's port.
const ANY_PORT: u16 = 0;
/// The rows with a text box come first.
const TEXT_ROWS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Text,
    Enter(JoinRole),
    List,
    QuickMatch,
    Open,
    PartyRules,
    Public,
    Referee,
}

pub(super) struct RoomsScreen {
    server: TextBox,
    code: TextBox,
    password: TextBox,
    is_public: bool,
    has_referee: bool,
    menu: Menu,
}

impl RoomsScreen {
    pub(super) fn new(password: &str, context: &Context) -> RoomsScreen {
        RoomsScreen {
            server: form::address_box(&context.settings.online.server, "its name or address"),
            code: TextBox::new("", MAX_CODE, "the host's code, or none"),
            password: form::password_box(password),
            is_public: false,
            has_referee: false,
            menu: Menu::new(MENU_AREA, ROW_PITCH).leaning(),
        }
    }

    fn rows(&self, context: &Context) -> [Row<Id>; 11] {
        [
            Row::text(Id::Text, "Server", &self.server).help(
                "A server brings players together, whatever their routers do. Ask your community for the address of theirs.\n\nAnyone can run one, with the command \"hindsight server\".",
            ),
            Row::text(Id::Text, "Room code", &self.code).help(
                "To join or watch, type the code that the host gave you, in small or capital letters.\n\nTo open a room, leave it empty and the server makes one up, or choose 4 to 12 letters or digits.",
            ),
            Row::text(Id::Text, "Password", &self.password)
                .help("Keeps strangers out of a room. Everyone types the same as the host. It is not sent to the server."),
            Row::button(Id::Enter(JoinRole::Play), "JOIN THE ROOM").help("Play against the host of the room with this code."),
            Row::button(Id::Enter(JoinRole::Watch), "WATCH THE ROOM").help("Watch the matches in the room with this code."),
            Row::button(Id::List, "SEE PUBLIC ROOMS").help("Find someone on this server to play or to watch."),
            Row::button(Id::QuickMatch, "QUICK MATCH").help(
                "Play whoever else is waiting on this server, with the standard rounds and clock. It needs no code or password.\n\nYou can train or fight the CPU while you wait.",
            ),
            party_rules::button(Id::PartyRules, context.settings.online.party_rules()),
            Row::switch(Id::Public, "List my room", self.is_public)
                .help("Shows your room and your name to everyone on this server. Otherwise only people with the code can find it."),
            Row::switch(Id::Referee, "Ask for a referee", self.has_referee).help(
                "The server plays along, checks both games, and logs the true result. It must have the same fighters as you.\n\nThe room is then for two, whatever the party rules. In a party, the host's game is the referee.",
            ),
            Row::button(Id::Open, "OPEN A ROOM")
                .help("Be the host. You get an invite to send to your friends, and the room's code."),
        ]
    }

    /// The text box under the cursor, if there is one, and its title.
    fn focused(&mut self) -> Option<(&'static str, &mut TextBox)> {
        let boxes: [_; TEXT_ROWS] = [
            ("Server", &mut self.server),
            ("Room code", &mut self.code),
            ("Password", &mut self.password),
        ];
        boxes.into_iter().nth(self.menu.cursor())
    }

    fn open(&self, context: &mut Context) -> Result<Transition, OnlineError> {
        let server = server_address(&self.server.text())?;
        let typed = self.code.text();
        // With no code, the server makes one up.
        let code = if typed.trim().is_empty() { None } else { Some(room_code(&typed)?) };
        let room =
            NewRoom { server, code, is_public: self.is_public, has_referee: self.has_referee };
        new_host::host(ANY_PORT, &self.password.text(), Some(room), context)
    }

    fn quick_match(&self, context: &Context) -> Result<Peer, OnlineError> {
        let server = server_address(&self.server.text())?;
        let mut settings = context.peer_settings("");
        // A stranger expects the standard options, and not those of this player's last match.
        settings.options = None;
        settings.blind_pick = false;
        Peer::quick_match(context.assets.library().clone(), settings, server)
    }

    fn press(&mut self, id: Id, context: &mut Context) -> Transition {
        let server = self.server.text();
        let password = self.password.text();
        match id {
            Id::Text => self.menu.select(self.menu.cursor() + 1),
            Id::Public => self.is_public ^= true,
            Id::Referee => self.has_referee ^= true,
            Id::List => return GameListScreen::on_server(&server, &password, context),
            Id::Enter(role) => {
                let room = Destination::room(&server, &self.code.text());
                return role.connect(room, &password, context, Transition::Push);
            }
            Id::QuickMatch => {
                return match self.quick_match(context) {
                    Ok(peer) => Transition::push(OnlinePlayScreen::new(peer, context)),
                    Err(error) => Transition::push(Dialog::message("Cannot search", error)),
                };
            }
            Id::PartyRules => return Transition::push(PartyRulesScreen::new()),
            Id::Open => return self.open(context).unwrap_or_else(cannot_host),
        }
        Transition::Stay
    }
}

impl Screen for RoomsScreen {
    fn name(&self) -> String {
        "Rooms".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let event = &form::tab_as_down(event);
        let action = self.menu.handle(event, &self.rows(context), &mut context.ui);
        let area = self.menu.text_area();
        if let Some(keys) = self.focused().and_then(|text| form::edit(text, area, event, context)) {
            return Transition::push(keys);
        }
        match action {
            Some(MenuAction::Back) => Transition::POP,
            Some(MenuAction::Press(id) | MenuAction::Step(id, _)) => self.press(id, context),
            _ => Transition::Stay,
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

    fn close(&mut self, context: &mut Context) {
        context.settings.online.server = self.server.text().trim().into();
        context.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = self.rows(context);
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(
            canvas,
            &context.ui,
            "Rooms",
            "Meet a friend in a room, or play whoever is waiting",
        );
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, &context.ui);
            let row = &rows[self.menu.cursor()];
            form::draw_card(canvas, &row.label().to_uppercase(), row.help_text(), GOLD);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        form::hints(self.input_mode(), context)
    }

    fn input_mode(&self) -> InputMode {
        if self.menu.cursor() < TEXT_ROWS { InputMode::Typing } else { InputMode::Menu }
    }
}

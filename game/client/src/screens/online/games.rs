//! A list of games to pick from: those on this network, or a server's public rooms.

use std::time::Duration;

use hindsight_art::{Canvas, vec2};
use hindsight_online::{Address, Destination, ListedGame, OnlineError, Search, server_address};

use super::form::{self, Purpose};
use crate::input::{Event, Nav};
use crate::screen::{Answer, Go, Screen};
use crate::screens::{Dialog, Entry};
use crate::shell::Shell;
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, Did, Hint, Menu, Row, backdrop};

const NONE_NEARBY: &str = "A game shows here once its host switches on \"List on this network\".\n\nIf it still does not, your network may keep its computers apart. Go back and type the address on the host's screen.";
const NO_ROOMS: &str = "Nobody has a public room here just now. Go back and open one, with \"List my room\" on.\n\nA private room is not listed: join it by its code.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Game(usize),
    Again,
}

pub(super) struct Games {
    /// With none, it is the local network that is searched.
    server: Option<Address>,
    search: Search,
    games: Vec<ListedGame>,
    purpose: Purpose,
    password: String,
    /// The game whose password is being asked for.
    picked: Option<(Destination, Purpose)>,
    menu: Menu,
}

impl Games {
    pub(super) fn nearby(purpose: Purpose, password: &str) -> Go {
        Games::new(None, purpose, password).map_or_else(failure, Go::push)
    }

    pub(super) fn on_server(server: &str, password: &str) -> Go {
        let games =
            server_address(server).and_then(|it| Games::new(Some(it), Purpose::Play, password));
        games.map_or_else(failure, Go::push)
    }

    fn new(
        server: Option<Address>,
        purpose: Purpose,
        password: &str,
    ) -> Result<Games, OnlineError> {
        let search = server.clone().map_or_else(Search::lan, Search::rooms)?;
        let (password, menu) = (password.into(), form::menu_beside_card(150.0));
        Ok(Games { server, search, games: Vec::new(), purpose, password, picked: None, menu })
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let games = self.games.iter().enumerate();
        let games =
            games.map(|(index, game)| Row::remark(Id::Game(index), &game.name, game.summary()));
        games.chain(self.search.outcome().map(|_| Row::button(Id::Again, "LOOK AGAIN"))).collect()
    }

    fn chosen(&self) -> Option<&ListedGame> {
        self.games.get(self.menu.cursor())
    }

    /// A game with two players can only be watched.
    fn purpose_for(&self, game: &ListedGame) -> Purpose {
        if game.is_taken { Purpose::Watch } else { self.purpose }
    }

    fn pick(&mut self, purpose: Option<Purpose>, shell: &Shell) -> Go {
        let Some(game) = self.chosen() else { return Go::Stay };
        let needs_password = game.is_locked && self.password.trim().is_empty();
        self.picked = Some((game.destination.clone(), purpose.unwrap_or(self.purpose_for(game))));
        if needs_password {
            return Go::push(Entry::new("This game's password", form::password_box("")));
        }
        self.set_out(&self.password.clone(), shell)
    }

    /// The list goes, so that no search runs on behind a match.
    fn set_out(&mut self, password: &str, shell: &Shell) -> Go {
        let Some((destination, purpose)) = self.picked.take() else { return Go::Stay };
        purpose.set_out(Ok(destination), password, shell, Go::Replace)
    }

    fn draw_advice(&self, canvas: &mut Canvas) {
        let nothing = if self.server.is_some() { NO_ROOMS } else { NONE_NEARBY };
        match (self.chosen(), self.search.outcome()) {
            (Some(game), _) => {
                let state = match (game.is_compatible, game.is_taken) {
                    (false, _) => {
                        "This host has another version of the game. Choose it to be told who must update."
                    }
                    (_, true) => "This host has an opponent. You can watch them, if they allow it.",
                    (_, false) => "This host is waiting for an opponent.",
                };
                let text = format!("{state}\n\nWhere: {}", game.destination);
                form::draw_card(canvas, &game.name.to_uppercase(), &text, GOLD);
            }
            (None, Some(Err(sentence))) => {
                form::draw_card(canvas, "THAT DID NOT WORK", sentence, RED)
            }
            (None, Some(Ok(()))) if self.games.is_empty() => {
                form::draw_card(canvas, "NO GAMES YET", nothing, GOLD)
            }
            (None, _) => {}
        }
    }
}

fn failure(error: OnlineError) -> Go {
    Go::push(Dialog::message("Cannot search", error))
}

impl Screen for Games {
    fn name(&self) -> String {
        let title = if self.server.is_some() { "Public rooms" } else { "Games nearby" };
        format!("{title}: {}", self.games.len())
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        if let Event::Nav(Nav::Extra, _) = event {
            return self.pick(Some(Purpose::Watch), shell);
        }
        match self.menu.handle(event, &self.rows(), &mut shell.ui) {
            Some(Did::Back) => Go::BACK,
            Some(Did::Press(Id::Game(_))) => self.pick(None, shell),
            Some(_) => Games::new(self.server.clone(), self.purpose, &self.password)
                .map_or_else(failure, Go::replace),
            None => Go::Stay,
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        self.search.update(Duration::from_secs_f32(shell.ui.time));
        // The cursor stays on its game while others come and go.
        let chosen = self.chosen().map(|game| game.destination.clone());
        self.games = self.search.games();
        let place = self.games.iter().position(|game| Some(&game.destination) == chosen.as_ref());
        place.into_iter().for_each(|place| self.menu.select(place));
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, shell: &mut Shell) -> Go {
        if let Answer::Text(password) = answer { self.set_out(&password, shell) } else { Go::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (title, subtitle) = match &self.server {
            Some(server) => ("Public rooms", format!("On {server}")),
            None => ("Games nearby", "On this network".into()),
        };
        backdrop::sky(canvas, &shell.ui);
        backdrop::heading(canvas, &shell.ui, title, &subtitle);
        ui::page(canvas, |canvas| {
            if self.games.is_empty() && self.search.outcome().is_none() {
                let width = canvas.text("LOOKING", vec2(140.0, 176.0), DISPLAY.size(42.0));
                spinner(canvas, vec2(140.0 + width + 54.0, 178.0), shell.ui.time);
            }
            self.menu.draw(canvas, &self.rows(), &shell.ui);
            self.draw_advice(canvas);
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let mut hints = shell.menu_hints();
        match self.chosen().map(|game| self.purpose_for(game)) {
            Some(Purpose::Play) => {
                hints.splice(
                    1..2,
                    [shell.hint(Nav::Confirm, "Join"), shell.hint(Nav::Extra, "Watch")],
                );
            }
            Some(Purpose::Watch) => hints[1] = shell.hint(Nav::Confirm, "Watch"),
            None => {}
        }
        hints
    }
}

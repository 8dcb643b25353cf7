//! A list of games to pick from: those on this network, or a server's public rooms.

use std::time::Duration;

use hindsight_art::{Canvas, vec2};
use hindsight_online::{Address, Destination, ListedGame, OnlineError, Search, server_address};

use super::form::{self, JoinRole};
use super::game_card::draw_game_card;
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{Dialog, TextEntryScreen};
use crate::ui::shapes::spinner;
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop};

const NONE_NEARBY: &str = "A game shows here once its host switches on \"List on this network\".\n\nIf it still does not, your network may keep its computers apart. Go back and type the address on the host's screen.";
const NO_ROOMS: &str = "Nobody has a public room here just now. Go back and open one, with \"List my room\" on.\n\nA private room is not listed: join it by its code.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Game(usize),
    Again,
}

pub(super) struct GameListScreen {
    /// The server whose rooms are listed. With `None`, the local network is searched.
    server: Option<Address>,
    search: Search,
    games: Vec<ListedGame>,
    role: JoinRole,
    /// The player has just crashed, so a game that is taken may be keeping their seat.
    may_have_seat: bool,
    password: String,
    /// The game whose password is being asked for.
    picked: Option<(Destination, JoinRole)>,
    menu: Menu,
}

impl GameListScreen {
    pub(super) fn nearby(role: JoinRole, password: &str, context: &Context) -> Transition {
        GameListScreen::new(None, role, password, context).map_or_else(failure, Transition::push)
    }

    pub(super) fn on_server(server: &str, password: &str, context: &Context) -> Transition {
        let games = server_address(server).and_then(|address| {
            GameListScreen::new(Some(address), JoinRole::Play, password, context)
        });
        games.map_or_else(failure, Transition::push)
    }

    fn new(
        server: Option<Address>,
        role: JoinRole,
        password: &str,
        context: &Context,
    ) -> Result<GameListScreen, OnlineError> {
        let search = server.clone().map_or_else(Search::lan, Search::rooms)?;
        Ok(GameListScreen {
            server,
            search,
            games: Vec::new(),
            role,
            may_have_seat: role == JoinRole::Play
                && context.peer_settings(password).may_have_seat(),
            password: password.into(),
            picked: None,
            menu: form::menu_beside_card(150.0),
        })
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let mut rows = Vec::new();
        for (index, game) in self.games.iter().enumerate() {
            rows.push(Row::remark(Id::Game(index), &game.name, remark_on(game)));
        }
        if self.search.outcome().is_some() {
            rows.push(Row::button(Id::Again, "LOOK AGAIN"));
        }
        rows
    }

    fn chosen(&self) -> Option<&ListedGame> {
        self.games.get(self.menu.cursor())
    }

    /// A full game can only be watched, unless this player had a place in it.
    fn role_for(&self, game: &ListedGame) -> JoinRole {
        if game.is_taken && !self.may_have_seat { JoinRole::Watch } else { self.role }
    }

    fn pick(&mut self, role: Option<JoinRole>, context: &Context) -> Transition {
        let Some(game) = self.chosen() else { return Transition::Stay };
        let needs_password = game.is_locked && self.password.trim().is_empty();
        self.picked = Some((game.destination.clone(), role.unwrap_or(self.role_for(game))));
        if needs_password {
            return Transition::push(TextEntryScreen::new(
                "This game's password",
                form::password_box(""),
            ));
        }
        self.connect(&self.password.clone(), context)
    }

    /// The connection's screen replaces this one, so that no search runs on behind a match.
    fn connect(&mut self, password: &str, context: &Context) -> Transition {
        let Some((destination, role)) = self.picked.take() else { return Transition::Stay };
        role.connect(Ok(destination), password, context, Transition::Replace)
    }

    fn advice_on(&self, game: &ListedGame) -> String {
        if !game.is_compatible {
            return "This host has another version of the game. Choose it to be told who must update."
                .into();
        }
        let is_playing = game.details.as_ref().is_some_and(|details| details.is_playing);
        let state = match (game.is_party(), game.is_taken) {
            (true, true) => "This party is full.",
            (true, false) if is_playing => "A match is under way. Join, and watch until your turn.",
            (true, false) => "This party has room for you.",
            (false, true) => "This host has an opponent.",
            (false, false) => "This host is waiting for an opponent.",
        };
        let otherwise = if !game.is_taken {
            ""
        } else if self.may_have_seat {
            " If you were playing here, choose it to have your seat again."
        } else if game.can_watch() {
            " You can watch."
        } else {
            " It takes no spectators."
        };
        format!("{state}{otherwise}")
    }

    fn draw_advice(&self, canvas: &mut Canvas) {
        let nothing = if self.server.is_some() { NO_ROOMS } else { NONE_NEARBY };
        match (self.chosen(), self.search.outcome()) {
            (Some(game), _) => draw_game_card(canvas, game, &self.advice_on(game)),
            (None, Some(Err(message))) => {
                form::draw_card(canvas, "THAT DID NOT WORK", message, RED)
            }
            (None, Some(Ok(()))) if self.games.is_empty() => {
                form::draw_card(canvas, "NO GAMES YET", nothing, GOLD)
            }
            (None, _) => {}
        }
    }
}

/// The end of a game's row: what it takes to choose between games at a glance.
fn remark_on(game: &ListedGame) -> String {
    let access = if !game.is_compatible {
        "another version"
    } else if game.can_join() {
        "JOIN"
    } else if game.can_watch() {
        "full, WATCH"
    } else {
        "full"
    };
    let parts = [
        game.is_locked.then(|| "password".to_owned()),
        game.details.as_ref().map(|details| format!("{}/{}", details.members, details.size())),
        game.ping_ms.map(|ms| format!("{ms} ms")),
        Some(access.to_owned()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

fn failure(error: OnlineError) -> Transition {
    Transition::push(Dialog::message("Cannot search", error))
}

impl Screen for GameListScreen {
    fn name(&self) -> String {
        let title = if self.server.is_some() { "Public rooms" } else { "Games nearby" };
        format!("{title}: {}", self.games.len())
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if let UiEvent::Nav(Nav::Extra, _) = event {
            return self.pick(Some(JoinRole::Watch), context);
        }
        match self.menu.handle(event, &self.rows(), &mut context.ui) {
            Some(MenuAction::Back) => Transition::POP,
            Some(MenuAction::Press(Id::Game(_))) => self.pick(None, context),
            Some(_) => GameListScreen::new(self.server.clone(), self.role, &self.password, context)
                .map_or_else(failure, Transition::replace),
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        self.search.update(Duration::from_secs_f32(context.ui.time));
        // The cursor stays on its game while others come and go.
        let chosen = self.chosen().map(|game| game.destination.clone());
        self.games = self.search.games();
        let is_chosen = |game: &ListedGame| Some(&game.destination) == chosen.as_ref();
        if let Some(index) = self.games.iter().position(is_chosen) {
            self.menu.select(index);
        }
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        if let Answer::Text(password) = answer {
            self.connect(&password, context)
        } else {
            Transition::Stay
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (title, subtitle) = match &self.server {
            Some(server) => ("Public rooms", format!("On {server}")),
            None => ("Games nearby", "On this network".into()),
        };
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, title, &subtitle);
        ui::page(canvas, |canvas| {
            if self.games.is_empty() && self.search.outcome().is_none() {
                let width = canvas.text("LOOKING", vec2(140.0, 176.0), DISPLAY.size(42.0));
                spinner(canvas, vec2(140.0 + width + 54.0, 178.0), context.ui.time);
            }
            self.menu.draw(canvas, &self.rows(), &context.ui);
            self.draw_advice(canvas);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some(game) = self.chosen() else { return context.menu_hints() };
        let mut hints = vec![context.move_hint()];
        match self.role_for(game) {
            JoinRole::Play => {
                hints.push(context.hint(Nav::Confirm, "Join"));
                hints.push(context.hint(Nav::Extra, "Watch"));
            }
            JoinRole::Watch => hints.push(context.hint(Nav::Confirm, "Watch")),
        }
        hints.push(context.hint(Nav::Back, "Back"));
        hints
    }
}

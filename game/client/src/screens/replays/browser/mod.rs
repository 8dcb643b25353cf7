//! Every recorded match, newest first: to search, watch, review, star, rename or delete.

mod commands;
mod details;
mod draw;

use std::io;
use std::thread::{self, JoinHandle};

use commands::{Command, SEARCH_BOX};
use hindsight_art::{Canvas, Rect, Vec2};

use super::ReplayViewerScreen;
use super::catalog::{Catalog, ChangeError, Listing};
use super::file_name::MAX_TITLE_CHARS;
use crate::context::Context;
use crate::input::{InputMode, Key, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{Dialog, ReviewScreen, TextEntryScreen};
use crate::ui::{Hint, Menu, MenuAction, MenuSound, Row, TextBox};

const PAGE_ROWS: usize = 10;
const ROW_PITCH: f32 = 49.0;
const LIST: Rect = Rect::new(54.0, 168.0, 750.0, ROW_PITCH * PAGE_ROWS as f32);
const MAX_QUERY_CHARS: usize = 60;
const SEARCH_PLACEHOLDER: &str = "Search by player, fighter, title or date, such as 2026-03";

/// What the keys and the pad work.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Focus {
    List,
    Button(Command),
    Typing,
}

pub(crate) struct ReplayBrowserScreen {
    /// A folder of thousands takes a moment to read, so that is done on a thread.
    reading: Option<JoinHandle<io::Result<Catalog>>>,
    catalog: Catalog,
    query: TextBox,
    is_starred_only: bool,
    /// The replays that the search has found. Each row's id is an index into the catalog.
    rows: Vec<Row<usize>>,
    menu: Menu,
    focus: Focus,
    /// The command that the screen above is asking about.
    asking: Option<Command>,
}

impl ReplayBrowserScreen {
    pub(crate) fn new(context: &Context) -> ReplayBrowserScreen {
        ReplayBrowserScreen {
            reading: Some(read_folder(context)),
            catalog: Catalog::default(),
            query: TextBox::new("", MAX_QUERY_CHARS, SEARCH_PLACEHOLDER),
            is_starred_only: false,
            rows: Vec::new(),
            menu: Menu::new(LIST, ROW_PITCH),
            focus: Focus::List,
            asking: None,
        }
    }

    fn chosen(&self) -> Option<&Listing> {
        Some(&self.catalog.listings()[self.menu.chosen(&self.rows)?])
    }

    fn offered(&self) -> &'static [Command] {
        Command::offered(!self.rows.is_empty())
    }

    fn is_filtered(&self) -> bool {
        self.is_starred_only || !self.query.text().is_empty()
    }

    /// Makes the rows again, after a change to the catalog. The cursor stays where it is.
    fn refresh(&mut self) {
        let row = |index: usize| {
            let listing = &self.catalog.listings()[index];
            Row::remark(index, &listing.label, &listing.remark)
        };
        let found = self.catalog.search(&self.query.text(), self.is_starred_only);
        self.rows = found.into_iter().map(row).collect();
        // The list is empty while the folder is read again.
        if self.reading.is_none() {
            self.menu.select(self.menu.cursor().min(self.rows.len().saturating_sub(1)));
        }
    }

    /// Lists what the search now finds, from the newest.
    fn search(&mut self) {
        self.menu.select(0);
        self.refresh();
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Transition {
        context.ui.play(MenuSound::Accept);
        self.focus = Focus::List;
        self.asking = Some(command);
        match command {
            Command::Search if context.is_on_pad() => {
                return Transition::push(TextEntryScreen::new("Search", self.query.clone()));
            }
            Command::Search => self.focus = Focus::Typing,
            Command::StarredOnly => {
                self.is_starred_only ^= true;
                self.search();
            }
            _ => return self.run_on_chosen(command, context),
        }
        Transition::Stay
    }

    fn run_on_chosen(&mut self, command: Command, context: &mut Context) -> Transition {
        let Some(index) = self.menu.chosen(&self.rows) else { return Transition::Stay };
        let listing = &self.catalog.listings()[index];
        match command {
            Command::Watch => match ReplayViewerScreen::open(listing.path(), context) {
                Ok(viewer) => Transition::push(viewer),
                Err(error) => Transition::push(Dialog::message("Cannot play this replay", error)),
            },
            Command::Review => Transition::push(ReviewScreen::of_replay(listing.path(), context)),
            Command::Rename => {
                let title = listing.title.as_deref().unwrap_or("");
                let text = TextBox::new(title, MAX_TITLE_CHARS, "A name for this replay");
                Transition::push(TextEntryScreen::new("Rename", text))
            }
            Command::Delete => Transition::push(ask_to_delete(listing)),
            Command::Star => {
                let result = self.catalog.toggle_star(index);
                self.show_change(result, "Cannot keep the star", context)
            }
            Command::CopyPath => {
                context.ui.copy(listing.path().display().to_string());
                Transition::Stay
            }
            Command::Search | Command::StarredOnly => Transition::Stay,
        }
    }

    fn show_change(
        &mut self,
        result: Result<(), ChangeError>,
        failure: &str,
        context: &Context,
    ) -> Transition {
        if let Err(ChangeError::Outdated) = result {
            self.catalog = Catalog::default();
            self.reading = Some(read_folder(context));
        }
        self.refresh();
        match result {
            Ok(()) => Transition::Stay,
            Err(error) => Transition::push(Dialog::message(failure, error)),
        }
    }

    /// The command whose shortcut `event` is.
    fn shortcut(&self, event: &UiEvent) -> Option<Command> {
        if matches!(event, UiEvent::Key(Key::F, modifiers) if modifiers.command) {
            return Some(Command::Search);
        }
        let is_pressed = |command: &Command| {
            command.shortcut().is_some_and(|shortcut| shortcut.is_pressed(event))
        };
        self.offered().iter().copied().find(is_pressed)
    }

    fn button_at(&self, point: Vec2) -> Option<Command> {
        self.offered().iter().copied().find(|command| command.area().contains(point))
    }

    /// Returns whether the search box has used `event`.
    fn handle_typing(&mut self, event: &UiEvent, context: &mut Context) -> bool {
        let before = self.query.text();
        match event {
            UiEvent::Nav(Nav::Back, _) => {
                self.query.set("");
                self.focus = Focus::List;
            }
            UiEvent::Nav(..) => self.focus = Focus::List,
            // A passing mouse must not take the keyboard away.
            UiEvent::Hover(_) => {}
            _ if self.query.handle(event, SEARCH_BOX, &mut context.ui) => {}
            _ => return false,
        }
        if self.query.text() != before {
            self.search();
        }
        true
    }

    fn handle_button(&mut self, command: Command, nav: Nav, context: &mut Context) -> Transition {
        self.focus = match nav {
            Nav::Confirm => return self.run(command, context),
            Nav::Back | Nav::Extra => Focus::List,
            _ => Focus::Button(command.neighbour(nav, self.offered())),
        };
        context.ui.play(MenuSound::Move);
        Transition::Stay
    }

    fn handle_list(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let cursor = self.menu.cursor();
        let last = self.rows.len().saturating_sub(1);
        match event {
            UiEvent::Nav(Nav::Left, _) | UiEvent::Key(Key::PageUp, _) => {
                self.menu.select(cursor.saturating_sub(PAGE_ROWS))
            }
            UiEvent::Nav(Nav::Right, _) | UiEvent::Key(Key::PageDown, _) => {
                self.menu.select((cursor + PAGE_ROWS).min(last))
            }
            UiEvent::Key(Key::Home, _) => self.menu.select(0),
            UiEvent::Key(Key::End, _) => self.menu.select(last),
            UiEvent::Nav(Nav::Extra, _) => {
                let first = if self.rows.is_empty() { Command::Search } else { Command::Watch };
                self.focus = Focus::Button(first);
                context.ui.play(MenuSound::Move);
            }
            _ => {}
        }
        match self.menu.handle(event, &self.rows, &mut context.ui) {
            Some(MenuAction::Press(_)) => self.run_on_chosen(Command::Watch, context),
            Some(_) if self.is_filtered() => {
                self.query.set("");
                self.is_starred_only = false;
                self.search();
                Transition::Stay
            }
            Some(_) => Transition::POP,
            None => Transition::Stay,
        }
    }
}

fn read_folder(context: &Context) -> JoinHandle<io::Result<Catalog>> {
    let home = context.home.clone();
    thread::spawn(move || Catalog::read(&home))
}

fn ask_to_delete(listing: &Listing) -> Dialog {
    let star = if listing.is_starred { "You have starred it. " } else { "" };
    let text = format!("{}\n{}\n\n{star}It cannot be brought back.", listing.label, listing.remark);
    Dialog::question("Delete this replay?", text, "Keep it", "Delete it")
}

impl Screen for ReplayBrowserScreen {
    fn name(&self) -> String {
        if self.reading.is_some() { "Reading replays" } else { "Replays" }.into()
    }

    fn is_idle(&self) -> bool {
        true
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.catalog.listings().is_empty() {
            let is_back = self.menu.handle(event, &self.rows, &mut context.ui).is_some();
            return if is_back { Transition::POP } else { Transition::Stay };
        }
        if self.focus == Focus::Typing && self.handle_typing(event, context) {
            return Transition::Stay;
        }
        if let Some(command) = self.shortcut(event) {
            return self.run(command, context);
        }
        match (event, self.focus) {
            (&UiEvent::Nav(nav, _), Focus::Button(command)) => {
                return self.handle_button(command, nav, context);
            }
            (&UiEvent::Hover(at), _) => {
                self.focus = self.button_at(at).map_or(Focus::List, Focus::Button)
            }
            (&UiEvent::Click(at), _) => match self.button_at(at) {
                Some(command) => return self.run(command, context),
                None => self.focus = Focus::List,
            },
            _ => {}
        }
        self.handle_list(event, context)
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        match (self.asking.take(), answer, self.menu.chosen(&self.rows)) {
            (Some(Command::Search), Answer::Text(query), _) => {
                self.query.set(&query);
                self.search();
                Transition::Stay
            }
            (Some(Command::Rename), Answer::Text(typed), Some(index)) => {
                let result = self.catalog.rename(index, &typed);
                let title = &self.catalog.listings()[index].label;
                if result.is_ok() && title != typed.trim() {
                    let notice = format!("It is called \"{title}\", to suit a file's name.");
                    context.ui.notices.info(notice);
                }
                self.show_change(result, "Cannot rename it", context)
            }
            (Some(Command::Delete), Answer::Yes, Some(index)) => {
                let result = self.catalog.delete(index);
                self.show_change(result, "Cannot delete it", context)
            }
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        let finished = self.reading.take_if(|thread| thread.is_finished());
        match finished.and_then(|thread| thread.join().ok()) {
            Some(Ok(catalog)) => {
                self.catalog = catalog;
                self.refresh();
                if let Some(error) = &self.catalog.stars_error {
                    context.ui.notices.warn(error.to_string());
                }
            }
            Some(Err(error)) => {
                let message = format!("Cannot read {}: {error}.", context.home.replays.display());
                return Transition::replace(Dialog::message("No replays", message));
            }
            None => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        self.draw_page(canvas, context);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.catalog.listings().is_empty() {
            return vec![context.hint(Nav::Back, "Back")];
        }
        match self.focus {
            Focus::Typing => {
                vec![context.hint(Nav::Confirm, "Done"), context.hint(Nav::Back, "Clear")]
            }
            Focus::Button(_) => context.menu_hints(),
            Focus::List => vec![
                context.move_hint(),
                context.pair_hint([Nav::Left, Nav::Right], "Page"),
                context.hint(Nav::Confirm, "Watch"),
                context.hint(Nav::Extra, "Go to the buttons"),
                context.hint(Nav::Back, if self.is_filtered() { "Show all" } else { "Back" }),
            ],
        }
    }

    fn input_mode(&self) -> InputMode {
        if self.focus == Focus::Typing { InputMode::Typing } else { InputMode::Menu }
    }
}

//! The menu over a match. Online, the match goes on beside it.

use hindsight_art::{Canvas, Paint, Rect, vec2};
use hindsight_sim::Facing;
use hindsight_sim::data::MatchData;

use super::{Dialog, MoveListScreen};
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{ControlsScreen, SettingsScreen, delay_row, step_delay};
use crate::ui::shapes::{paragraph, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, PAGE, Row};

/// Where the dark panel behind the menu ends, half-way down the page.
const SIDEBAR_RIGHT: f32 = 450.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Resume,
    Moves,
    Controls,
    Settings,
    Delay,
    Restart,
    ChangeFighters,
    Leave,
    /// Leaves with no question asked, since nothing is lost by it.
    StepOut,
}

/// Whose menu it is.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Offline,
    Online,
    InParty,
    Spectator,
}

/// Closes with [`Answer::PlayAgain`], [`Answer::ChangeFighters`], [`Answer::Leave`], or none to
/// play on.
pub(crate) struct PauseScreen {
    data: MatchData,
    /// The index of the side that opened it.
    side: usize,
    /// The way of facing for which the move list is drawn.
    facing: Facing,
    role: Role,
    /// Whether the match can be started again, or with other fighters.
    is_free_play: bool,
    reason: String,
    menu: Menu,
}

impl PauseScreen {
    pub(crate) fn new(data: MatchData, side: usize, is_free_play: bool) -> PauseScreen {
        let menu = Menu::new(Rect::new(112.0, 250.0, 320.0, 380.0), 52.0).leaning();
        PauseScreen {
            data,
            side,
            facing: Facing::Right,
            role: Role::Offline,
            is_free_play,
            reason: String::new(),
            menu,
        }
    }

    pub(crate) fn online(data: MatchData, side: usize) -> PauseScreen {
        PauseScreen { role: Role::Online, ..PauseScreen::new(data, side, false) }
            .with_reason("The match goes on while this is open.")
    }

    /// Its last row then leads to the party's own menu.
    pub(crate) fn in_party(self) -> PauseScreen {
        PauseScreen { role: Role::InParty, ..self }
    }

    pub(crate) fn spectating(data: MatchData) -> PauseScreen {
        PauseScreen { role: Role::Spectator, ..PauseScreen::online(data, 0) }
    }

    pub(crate) fn with_moves_facing(self, facing: Facing) -> PauseScreen {
        PauseScreen { facing, ..self }
    }

    fn is_online(&self) -> bool {
        self.role != Role::Offline
    }

    /// Adds a sentence under the heading that says why the menu opened.
    pub(crate) fn with_reason(self, reason: &str) -> PauseScreen {
        PauseScreen { reason: reason.into(), ..self }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        if self.role == Role::Spectator {
            return vec![
                Row::button(Id::Resume, "KEEP WATCHING"),
                Row::button(Id::Moves, "MOVE LIST"),
                Row::button(Id::Settings, "SETTINGS"),
                Row::button(Id::StepOut, "STOP WATCHING"),
            ];
        }
        let resume = if self.is_online() { "BACK TO THE FIGHT" } else { "RESUME" };
        let mut rows = vec![
            Row::button(Id::Resume, resume),
            Row::button(Id::Moves, "MOVE LIST"),
            Row::button(Id::Controls, "CONTROLS"),
            Row::button(Id::Settings, "SETTINGS"),
        ];
        if self.is_online() {
            rows.push(delay_row(Id::Delay, context.delay).help("Applies from the next round."));
        }
        if self.is_free_play {
            rows.push(Row::button(Id::Restart, "RESTART"));
            rows.push(Row::button(Id::ChangeFighters, "CHANGE FIGHTERS"));
        }
        rows.push(match self.role {
            Role::InParty => {
                Row::button(Id::StepOut, "PARTY MENU").help("Standings, sitting out and leaving.")
            }
            _ => Row::button(Id::Leave, "LEAVE"),
        });
        rows
    }
}

impl Screen for PauseScreen {
    fn name(&self) -> String {
        if self.is_online() { "Match menu" } else { "Paused" }.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let id = match self.menu.handle(event, &self.rows(context), &mut context.ui) {
            Some(MenuAction::Press(id)) => id,
            Some(MenuAction::Step(_, step)) => {
                context.choose_delay(step_delay(context.delay, step));
                context.save_settings();
                Id::Delay
            }
            Some(_) => Id::Resume,
            None => return Transition::Stay,
        };
        match id {
            Id::Resume => Transition::POP,
            Id::Moves => {
                Transition::push(MoveListScreen::new(&self.data, self.side).facing(self.facing))
            }
            Id::Controls => Transition::push(ControlsScreen::new(context.devices.last_played())),
            Id::Settings => Transition::push(SettingsScreen::new()),
            Id::Delay => Transition::Stay,
            Id::Restart => Transition::Pop(Answer::PlayAgain),
            Id::ChangeFighters => Transition::Pop(Answer::ChangeFighters),
            Id::StepOut => Transition::Pop(Answer::Leave),
            Id::Leave => {
                let cost = if self.is_online() {
                    "Your opponent will be told that you left."
                } else {
                    "It will end unfinished."
                };
                Transition::push(Dialog::question("Leave the match?", cost, "Stay", "Leave"))
            }
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.mixer.set_muffled(!self.is_online());
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        context.mixer.set_muffled(false);
        if answer == Answer::Yes { Transition::Pop(Answer::Leave) } else { Transition::Stay }
    }

    fn close(&mut self, context: &mut Context) {
        context.mixer.set_muffled(false);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        let bleed = ui::margin(canvas) + 100.0;
        if !self.is_online() {
            canvas.tile(canvas.bounds(), INK.fade(0.45 * ui.entrance(0)));
        }
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), -300.0, |canvas| {
                let sidebar = Rect::new(-bleed, -2.0, bleed + SIDEBAR_RIGHT, PAGE.h + 4.0);
                slanted_rect(canvas, sidebar, Paint::vertical(0.0, INK, PAGE.h, NIGHT));
                slanted_rect(
                    canvas,
                    Rect { x: SIDEBAR_RIGHT, w: 10.0, ..sidebar },
                    SIDES[self.side],
                );
                canvas.text(
                    if self.is_online() { "MENU" } else { "PAUSED" },
                    vec2(130.0, 150.0),
                    DISPLAY.size(72.0),
                );
                paragraph(
                    canvas,
                    &self.reason,
                    Rect::new(124.0, 192.0, 340.0, 48.0),
                    BODY.size(17.0),
                    23.0,
                );
            });
            let rows = self.rows(context);
            self.menu.draw(canvas, &rows, ui);
            self.menu.draw_help(canvas, &rows, vec2(56.0, 590.0), 340.0);
        });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

//! The menu over a match. Online, the match goes on behind it.

use std::sync::Arc;

use hindsight_art::{Canvas, Paint, Rect, vec2};
use hindsight_sim::data::FighterData;

use super::{Dialog, MoveList};
use crate::input::Event;
use crate::screen::{Answer, Go, Screen};
use crate::screens::{ControlsScreen, SettingsScreen};
use crate::shell::Shell;
use crate::ui::shapes::{paragraph, slab};
use crate::ui::theme::*;
use crate::ui::{self, Did, Menu, PAGE, Row};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Resume,
    Moves,
    Controls,
    Settings,
    Restart,
    ChangeFighters,
    Leave,
}

/// Closes with [`Answer::Again`], [`Answer::ChangeFighters`], [`Answer::Leave`], or none to play on.
pub(crate) struct Pause {
    fighters: [Arc<FighterData>; 2],
    /// The index of the side that opened it.
    side: usize,
    is_online: bool,
    /// Whether the match can be started again, or with other fighters.
    is_free_play: bool,
    reason: String,
    menu: Menu,
}

impl Pause {
    pub(crate) fn new(fighters: [Arc<FighterData>; 2], side: usize, is_free_play: bool) -> Pause {
        let menu = Menu::new(Rect::new(112.0, 250.0, 320.0, 380.0), 52.0).leaning();
        Pause { fighters, side, is_online: false, is_free_play, reason: String::new(), menu }
    }

    pub(crate) fn online(fighters: [Arc<FighterData>; 2], side: usize) -> Pause {
        Pause { is_online: true, ..Pause::new(fighters, side, false) }
            .because("The match goes on while this is open.")
    }

    /// With a sentence under the heading.
    pub(crate) fn because(self, reason: &str) -> Pause {
        Pause { reason: reason.into(), ..self }
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let rows = [
            (Id::Resume, if self.is_online { "BACK TO THE FIGHT" } else { "RESUME" }, true),
            (Id::Moves, "MOVE LIST", true),
            (Id::Controls, "CONTROLS", true),
            (Id::Settings, "SETTINGS", true),
            (Id::Restart, "RESTART", self.is_free_play),
            (Id::ChangeFighters, "CHANGE FIGHTERS", self.is_free_play),
            (Id::Leave, "LEAVE", true),
        ];
        rows.into_iter().filter(|row| row.2).map(|(id, label, _)| Row::button(id, label)).collect()
    }
}

impl Screen for Pause {
    fn name(&self) -> String {
        if self.is_online { "Match menu" } else { "Paused" }.into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let id = match self.menu.handle(event, &self.rows(), &mut shell.ui) {
            Some(Did::Press(id)) => id,
            Some(_) => Id::Resume,
            None => return Go::Stay,
        };
        match id {
            Id::Resume => Go::BACK,
            Id::Moves => Go::push(MoveList::new(self.fighters.clone(), self.side)),
            Id::Controls => Go::push(ControlsScreen::new(shell.devices.last_used())),
            Id::Settings => Go::push(SettingsScreen::new()),
            Id::Restart => Go::Back(Answer::Again),
            Id::ChangeFighters => Go::Back(Answer::ChangeFighters),
            Id::Leave => {
                let cost = if self.is_online {
                    "Your opponent will be told that you left."
                } else {
                    "It will end unfinished."
                };
                Go::push(Dialog::question("Leave the match?", cost, "Stay", "Leave"))
            }
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.mixer.set_muffled(!self.is_online);
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, shell: &mut Shell) -> Go {
        shell.mixer.set_muffled(false);
        if answer == Answer::Yes { Go::Back(Answer::Leave) } else { Go::Stay }
    }

    fn close(&mut self, shell: &mut Shell) {
        shell.mixer.set_muffled(false);
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (ui, bleed) = (&shell.ui, ui::margin(canvas) + 100.0);
        if !self.is_online {
            canvas.tile(canvas.bounds(), INK.fade(0.45 * ui.entrance(0)));
        }
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), -300.0, |canvas| {
                let curtain = Rect::new(-bleed, -2.0, bleed + 450.0, PAGE.h + 4.0);
                slab(
                    canvas,
                    curtain,
                    Paint::vertical(0.0, INK.fade(0.95), PAGE.h, NIGHT.fade(0.9)),
                );
                slab(canvas, Rect { x: 450.0, w: 10.0, ..curtain }, SIDES[self.side]);
                canvas.text(
                    if self.is_online { "MENU" } else { "PAUSED" },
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
            self.menu.draw(canvas, &self.rows(), ui);
        });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

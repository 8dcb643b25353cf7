//! The netcode lab: two peers side by side, their timelines and graphs, and a grid of controls.

mod controls;
mod grid;
mod state;
mod timeline;

use std::path::PathBuf;

use hindsight_art::{Align, Canvas, Paint, vec2};
use hindsight_online::EndKind;
use hindsight_online::lab::{Lab, LabSettings};
use hindsight_play::Level;
use hindsight_sim::Side;

use self::grid::ControlGrid;
use self::state::LabState;
use super::{CharacterSelectScreen, Dialog, SelectMode};
use crate::context::Context;
use crate::input::{InputMode, Key, Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::theme::*;
use crate::ui::{self, Hint, PAGE};

const LOG_KEY: Key = Key::F12;

pub(crate) struct LabScreen {
    state: LabState,
    grid: ControlGrid,
    /// Whether a player's buttons operate the grid for now, and not their fighter.
    is_grid_focused: bool,
    save: Option<PathBuf>,
    report: Option<PathBuf>,
}

/// Character select for the lab. It leads to a run of a player against the CPU.
pub(crate) fn lab(context: &Context) -> CharacterSelectScreen {
    CharacterSelectScreen::new(
        "Netcode lab",
        SelectMode::BothSides(["P1", "P2"]),
        context,
        |picks, context| {
            let mut settings = LabSettings::default();
            settings.seed = fastrand::u32(..).into();
            settings.fighters = picks.fighters.map(Some);
            settings.bots = [None, Some(Level::Normal)];
            settings.input_styles = Side::BOTH.map(|side| context.input_style(side));
            settings.logs = Some(context.home.logs.clone());
            match Lab::new(context.assets.library().clone(), settings) {
                Ok(lab) => Transition::push(LabScreen::new(lab, context)),
                Err(error) => Transition::push(Dialog::message("Cannot start the lab", error)),
            }
        },
    )
    .without_colors()
}

impl LabScreen {
    pub(crate) fn new(lab: Lab, context: &Context) -> LabScreen {
        let state = LabState::new(lab, context);
        LabScreen {
            state,
            grid: ControlGrid::default(),
            is_grid_focused: false,
            save: None,
            report: None,
        }
    }

    /// Sets the files to write when the screen closes: the run, and its report.
    pub(crate) fn saving_to(self, save: Option<PathBuf>, report: Option<PathBuf>) -> LabScreen {
        LabScreen { save, report, ..self }
    }
}

impl Screen for LabScreen {
    fn name(&self) -> String {
        if self.state.lab.is_paused() { "Netcode lab, paused" } else { "Netcode lab" }.into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match event {
            UiEvent::Nav(Nav::Back, _) if !self.grid.is_adjusting => {
                return Transition::push(Dialog::question(
                    "Leave the lab?",
                    "A run that has not been saved is lost.",
                    "Stay",
                    "Leave",
                ));
            }
            UiEvent::Pause(_) | UiEvent::Key(Key::Tab, _) => self.is_grid_focused = true,
            UiEvent::Nav(Nav::Extra, _) => {
                self.is_grid_focused = false;
                self.grid.is_adjusting = false;
            }
            UiEvent::Key(LOG_KEY, _) => _ = self.state.lab.save_logs(),
            _ => {
                // The grid keeps the focus once it has been used. Otherwise, stepping from a CPU to
                // a human would hand the arrows to that human's fighter in the middle of the
                // choice.
                self.is_grid_focused |= matches!(event, UiEvent::Nav(..));
                if let Some((control, step)) = self.grid.handle(event, &mut context.ui) {
                    control.operate(step, &mut self.state, context);
                }
            }
        }
        Transition::Stay
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        self.state.update(!self.is_grid_focused, context);
        let is_done = |side| {
            let reason = self.state.lab.peer(side).disconnect_reason();
            reason.is_some_and(|reason| reason.kind == EndKind::Finished)
        };
        if Side::BOTH.into_iter().all(is_done) { Transition::Quit } else { Transition::Stay }
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        if answer == Answer::Yes { Transition::PopToTitle } else { Transition::Stay }
    }

    fn reload(&mut self, context: &mut Context) {
        self.state.restart(context);
    }

    fn close(&mut self, context: &mut Context) {
        if let Some(path) = &self.save
            && let Err(error) = self.state.lab.save_as(path)
        {
            context.fail(error.into());
        }
        context.write_report(self.report.as_deref(), &self.state.lab.report());
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        canvas.tile(canvas.bounds(), Paint::vertical(0.0, NIGHT, PAGE.h, INK.mix(DUSK, 0.3)));
        ui::page(canvas, |canvas| {
            canvas.text("NETCODE LAB", vec2(14.0, 19.0), DISPLAY.size(25.0).outline(2.0, INK));
            canvas.text(
                &self.grid.help(),
                vec2(PAGE.w / 2.0, 19.0),
                BODY.size(16.0).color(PAPER).align(Align::Center),
            );
            let lab = &self.state.lab;
            let status = match (lab.repeat_progress(), lab.repeated_exactly()) {
                (Some(share), _) => format!("repeating a saved run: {:.0}%", share * 100.0),
                (_, Some(true)) => "the saved run was repeated exactly".into(),
                (_, Some(false)) if lab.repeats_older_version() => {
                    "an older version saved this run, and it came out differently".into()
                }
                (_, Some(false)) => "the saved run came out differently".into(),
                _ => format!("seed {}", lab.settings().seed),
            };
            canvas.text(&status, vec2(PAGE.w - 12.0, 19.0), SMALL.size(13.0).align(Align::Right));
            for side in Side::BOTH {
                self.state.draw_side(canvas, side, context);
            }
            self.grid.draw(canvas, &self.state, self.input_mode() == InputMode::Menu, context);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let log = context.key_hint(LOG_KEY, "Write both logs");
        if self.input_mode() == InputMode::Play {
            return vec![context.pause_hint("Go to the controls"), log];
        }
        let sideways = |label| context.pair_hint([Nav::Left, Nav::Right], label);
        if self.grid.is_adjusting {
            return vec![sideways("Turn"), context.hint(Nav::Confirm, "Let go")];
        }
        let mut hints = vec![sideways("Move"), context.hint(Nav::Confirm, "Take hold, or press")];
        if self.state.has_human() {
            hints.push(context.hint(Nav::Extra, "Back to the fight"));
        }
        hints.extend([log, context.hint(Nav::Back, "Leave")]);
        hints
    }

    fn repeats(&self, key: Key) -> bool {
        key == controls::STEP_KEY
    }

    fn input_mode(&self) -> InputMode {
        if self.is_grid_focused || !self.state.has_human() {
            InputMode::Menu
        } else {
            InputMode::Play
        }
    }
}

//! One fighter's trials, from easy to hard, with the steps of the chosen one beside them.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_lessons::trial::{ListedTrial, trials};
use hindsight_sim::Facing;

use super::play::{Preferences, TrialScreen};
use super::steps;
use crate::context::Context;
use crate::input::{InputSource, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

const PANEL_AREA: Rect = Rect::new(792.0, 116.0, 440.0, 540.0);
const PANEL_PADDING: f32 = 22.0;

pub(super) struct TrialListScreen {
    fighter: String,
    trials: Vec<ListedTrial>,
    menu: Menu,
}

impl TrialListScreen {
    pub(super) fn new(fighter: &str, context: &Context) -> TrialListScreen {
        let mut screen = TrialListScreen {
            fighter: fighter.into(),
            trials: trials(context.assets.library(), fighter),
            menu: Menu::new(Rect::new(48.0, 116.0, 720.0, 540.0), 45.0),
        };
        screen.select_unpassed(context);
        screen
    }

    /// Moves on to the next trial that is still to be passed, unless the cursor is on one.
    fn select_unpassed(&mut self, context: &Context) {
        let unpassed = (self.menu.cursor()..self.trials.len()).find(|&index| {
            let listed = &self.trials[index];
            listed.trial.is_ok() && !context.progress.has_passed_trial(&self.fighter, &listed.id)
        });
        if let Some(index) = unpassed {
            self.menu.select(index);
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<usize>> {
        let row = |(index, listed): (usize, &ListedTrial)| {
            let remark = match &listed.trial {
                Ok(trial) => steps::difficulty_word(trial.difficulty()),
                Err(_) => "does not work",
            };
            Row::remark(index, &listed.name, remark)
                .ticked(context.progress.has_passed_trial(&self.fighter, &listed.id))
                .enabled(listed.trial.is_ok())
        };
        self.trials.iter().enumerate().map(row).collect()
    }

    fn draw_panel(&self, canvas: &mut Canvas, listed: &ListedTrial, context: &Context) {
        panel(canvas, PANEL_AREA, if listed.trial.is_ok() { GOLD } else { RED });
        let area = PANEL_AREA.inset(PANEL_PADDING);
        let name_height = paragraph(canvas, &listed.name, Rect { h: 72.0, ..area }, STRONG, 24.0);
        let body = ui::below(area, name_height + 12.0);
        match &listed.trial {
            Ok(trial) => {
                let view = context.command_view(InputSource::Any, Facing::Right);
                steps::draw_column(canvas, trial, &view, body);
            }
            Err(cause) => {
                let style = CAPTION.color(RED);
                canvas.text("THIS COMBO CANNOT BE PLAYED", body.min() + vec2(0.0, 12.0), style);
                let file = format!("fighters/{}/combos/{}.toml", self.fighter, listed.id);
                let body = ui::below(body, 32.0);
                let file = hindsight_data::printable(&file);
                let height = paragraph(canvas, &file, body, SMALL, 20.0);
                paragraph(canvas, cause, ui::below(body, height + 8.0), BODY.size(17.0), 24.0);
            }
        }
    }
}

impl Screen for TrialListScreen {
    fn name(&self) -> String {
        "Trial list".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &self.rows(context), &mut context.ui) {
            Some(MenuAction::Press(index)) => {
                let trials = self.trials.clone();
                TrialScreen::new(&self.fighter, trials, index, Preferences::default(), context)
                    .map_or(Transition::Stay, Transition::push)
            }
            Some(MenuAction::Back) => Transition::POP,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn resume(&mut self, _answer: Answer, context: &mut Context) -> Transition {
        self.select_unpassed(context);
        Transition::Stay
    }

    fn reload(&mut self, context: &mut Context) {
        self.trials = trials(context.assets.library(), &self.fighter);
        self.menu.select(self.menu.cursor().min(self.trials.len().saturating_sub(1)));
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        let is_passed =
            |listed: &&ListedTrial| context.progress.has_passed_trial(&self.fighter, &listed.id);
        let passed = self.trials.iter().filter(is_passed).count();
        let subtitle = format!("{passed} of {} trials passed", self.trials.len());
        let name = &context.assets.fighter_or_first(&self.fighter).name;
        backdrop::heading(canvas, ui, name, &subtitle);
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &self.rows(context), ui);
            if let Some(listed) = self.trials.get(self.menu.cursor()) {
                self.draw_panel(canvas, listed, context);
            }
        });
    }
}

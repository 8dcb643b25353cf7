//! Chooses the fighter whose trials to play, and shows how many of each one's are passed.

use hindsight_art::{Canvas, MenuAnimation, Rect, vec2};
use hindsight_lessons::trial::trial_ids;
use hindsight_sim::Side;

use super::list::TrialListScreen;
use crate::assets::MenuFighter;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Screen, Transition};
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

pub(in crate::screens::learn) struct TrialFightersScreen {
    /// Each fighter's id, and the ids of their trials.
    roster: Vec<(String, Vec<String>)>,
    menu: Menu,
}

impl TrialFightersScreen {
    pub(in crate::screens::learn) fn new(context: &Context) -> TrialFightersScreen {
        let mut menu = Menu::new(Rect::new(170.0, 140.0, 520.0, 462.0), 66.0).leaning();
        menu.select(context.assets.roster_index(context.favourite()).unwrap_or(0));
        TrialFightersScreen { roster: roster(context), menu }
    }

    fn rows(&self, context: &Context) -> Vec<Row<usize>> {
        let row = |(index, (fighter, trials)): (usize, &(String, Vec<String>))| {
            let name = context.assets.fighter_or_first(fighter).name.to_uppercase();
            if trials.is_empty() {
                let help = format!("Each file in fighters/{fighter}/combos/ would be a trial.");
                return Row::remark(index, name, "no trials")
                    .ticked(false)
                    .enabled(false)
                    .help(help);
            }
            let is_passed = |id: &&String| context.progress.has_passed_trial(fighter, id);
            let passed = trials.iter().filter(is_passed).count();
            Row::remark(index, name, format!("{passed} of {} passed", trials.len()))
                .ticked(passed == trials.len())
                .help("A combo is a string of hits that cannot be blocked once the first lands.")
        };
        self.roster.iter().enumerate().map(row).collect()
    }
}

fn roster(context: &Context) -> Vec<(String, Vec<String>)> {
    let library = context.assets.library();
    let ids = library.fighters().iter().map(|fighter| &fighter.id);
    ids.map(|id| (id.clone(), trial_ids(library, id))).collect()
}

impl Screen for TrialFightersScreen {
    fn name(&self) -> String {
        "Trials".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &self.rows(context), &mut context.ui) {
            Some(MenuAction::Press(index)) => {
                Transition::push(TrialListScreen::new(&self.roster[index].0, context))
            }
            Some(MenuAction::Back) => Transition::POP,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn reload(&mut self, context: &mut Context) {
        self.roster = roster(context);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, "Trials", "Whose combos do you want to learn?");
        ui::page(canvas, |canvas| {
            let chosen = self.roster.get(self.menu.cursor()).map_or("", |(id, _)| id);
            let fighter = MenuFighter {
                fighter: context.assets.fighter_or_first(chosen),
                side: Side::P2,
                palette: context.favourite_palette,
                animation: MenuAnimation::Idle,
                seconds: ui.time,
            };
            context.assets.draw_fighter(canvas, &fighter, vec2(1010.0, 610.0), 420.0);
            let rows = self.rows(context);
            self.menu.draw(canvas, &rows, ui);
            self.menu.draw_help(canvas, &rows, vec2(48.0, 646.0), 1184.0);
        });
    }
}

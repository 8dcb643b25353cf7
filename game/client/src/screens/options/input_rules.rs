//! The settings that each player has for themselves: negative edge, and opposite directions.

use hindsight_art::{Canvas, Rect};
use hindsight_settings::{Controls, OppositeDirections};
use hindsight_sim::Side;

use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Screen, Transition};
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, Row, backdrop, cycle};

const ABOUT: Rect = Rect::new(70.0, 372.0, 1140.0, 96.0);
const NEGATIVE_EDGE_HELP: &str = "Letting go of a button ends a special's motion, as pressing it \
    does. It never spends meter. A change applies from the next match.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    NegativeEdge(Side),
    Opposites(Side),
}

pub(super) struct InputRulesScreen {
    menu: Menu,
}

impl InputRulesScreen {
    pub(super) fn new() -> InputRulesScreen {
        InputRulesScreen { menu: Menu::new(Rect::new(70.0, 130.0, 1140.0, 224.0), 56.0) }
    }
}

fn explain(rule: OppositeDirections) -> &'static str {
    match rule {
        OppositeDirections::UpWins => {
            "Holding up and down together gives up. Holding left and right together gives neither."
        }
        OppositeDirections::LastWins => {
            "While you hold left and right, or up and down, the one that you pressed last counts."
        }
        _ => "Holding left and right together gives neither, and so does holding up and down.",
    }
}

fn rows(controls: &Controls) -> Vec<Row<Id>> {
    let mut rows = Vec::new();
    for player in Side::BOTH {
        let options = controls.player(player);
        let label = |setting| format!("Player {}: {setting}", player.index() + 1);
        let rule = options.opposite_directions;
        rows.extend([
            Row::switch(Id::NegativeEdge(player), label("negative edge"), options.negative_edge)
                .help(NEGATIVE_EDGE_HELP),
            Row::choice(Id::Opposites(player), label("opposite directions"), rule.label())
                .help(explain(rule)),
        ]);
    }
    rows
}

impl Screen for InputRulesScreen {
    fn name(&self) -> String {
        "Input rules".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        let controls = &mut context.settings.controls;
        match self.menu.handle(event, &rows(controls), &mut context.ui) {
            Some(MenuAction::Back) => return Transition::POP,
            Some(MenuAction::Step(Id::NegativeEdge(player), _)) => {
                controls.player_mut(player).negative_edge ^= true;
            }
            Some(MenuAction::Step(Id::Opposites(player), step)) => {
                let rule = &mut controls.player_mut(player).opposite_directions;
                *rule = cycle(OppositeDirections::ALL, rule, step);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn close(&mut self, context: &mut Context) {
        context.save_settings();
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = rows(&context.settings.controls);
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        let whose = "Alone or online, you have player 1's, on either side";
        backdrop::heading(canvas, ui, "Input rules", whose);
        ui::page(canvas, |canvas| {
            self.menu.draw(canvas, &rows, ui);
            ui::slide(canvas, ui.entrance(5), 120.0, |canvas| {
                panel(canvas, ABOUT, GOLD);
                let help = rows[self.menu.cursor()].help_text();
                paragraph(canvas, help, ABOUT.inset(20.0), BODY.color(PAPER), 27.0);
            });
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Change"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}

//! What a player can do while a connection waits for an opponent.

use hindsight_art::{Canvas, Rect, vec2};

use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Screen, Transition};
use crate::screens::{training, versus_cpu};
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

/// An offline mode that is played over a live connection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Practice {
    Training,
    Cpu,
}

impl Practice {
    /// `id` makes the screen's own id for each.
    pub(super) fn rows<Id>(id: fn(Practice) -> Id) -> [Row<Id>; 2] {
        [
            Row::button(id(Practice::Training), "TRAIN")
                .help("Practise on a dummy. You are called when you have an opponent."),
            Row::button(id(Practice::Cpu), "FIGHT THE CPU")
                .help("Play the computer. You are called when you have an opponent."),
        ]
    }

    pub(super) fn open(self, context: &Context) -> Transition {
        match self {
            Practice::Training => Transition::push(training(context)),
            Practice::Cpu => Transition::push(versus_cpu(context)),
        }
    }
}

pub(super) struct WhileWaitingScreen {
    menu: Menu,
}

impl WhileWaitingScreen {
    pub(super) fn new() -> WhileWaitingScreen {
        WhileWaitingScreen {
            menu: Menu::new(Rect::new(160.0, 230.0, 560.0, 192.0), 64.0).leaning(),
        }
    }
}

fn rows() -> Vec<Row<Option<Practice>>> {
    let mut rows = Vec::from(Practice::rows(Some));
    rows.push(Row::button(None, "BACK"));
    rows
}

impl Screen for WhileWaitingScreen {
    fn name(&self) -> String {
        "While you wait".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &rows(), &mut context.ui) {
            Some(MenuAction::Press(Some(practice))) => practice.open(context),
            Some(_) => Transition::POP,
            None => Transition::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        backdrop::sky(canvas, &context.ui);
        backdrop::heading(canvas, &context.ui, "While you wait", "Your game stays open");
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1010.0, 650.0), 440.0);
            self.menu.draw(canvas, &rows(), &context.ui);
            self.menu.draw_help(canvas, &rows(), vec2(110.0, 460.0), 720.0);
        });
    }
}

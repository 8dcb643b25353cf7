//! "Learn" on the title: the lessons, the combo trials, and the pages of How to play.

mod lessons;
mod practice;
mod trials;

use hindsight_art::{Canvas, Rect, vec2};
use lessons::LessonListScreen;
pub(crate) use lessons::WelcomeScreen;

use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Screen, Transition};
use crate::screens::HowToPlayScreen;
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Lessons,
    Trials,
    HowToPlay,
}

pub(crate) struct LearnScreen {
    menu: Menu,
}

impl LearnScreen {
    pub(crate) fn new(context: &mut Context) -> LearnScreen {
        context.read_progress();
        LearnScreen { menu: Menu::new(Rect::new(126.0, 200.0, 560.0, 240.0), 76.0).leaning() }
    }
}

fn rows() -> [Row<Id>; 3] {
    [
        Row::button(Id::Lessons, "LESSONS")
            .help("Start here. Each shows you one idea, and lets you try it."),
        Row::button(Id::Trials, "TRIALS").help("Each fighter's combos, from easy to hard."),
        Row::button(Id::HowToPlay, "HOW TO PLAY")
            .help("Your controls and every rule, on two pages."),
    ]
}

impl Screen for LearnScreen {
    fn name(&self) -> String {
        "Learn".into()
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &rows(), &mut context.ui) {
            Some(MenuAction::Press(Id::Lessons)) => {
                Transition::push(LessonListScreen::new(context))
            }
            Some(MenuAction::Press(Id::Trials)) => {
                Transition::push(trials::TrialFightersScreen::new(context))
            }
            Some(MenuAction::Press(Id::HowToPlay)) => {
                Transition::push(HowToPlayScreen::new(context.devices.last_played()))
            }
            Some(MenuAction::Back) => Transition::POP,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, "Learn", "From your first step to your longest combo");
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1010.0, 640.0), 440.0);
            let rows = rows();
            self.menu.draw(canvas, &rows, ui);
            self.menu.draw_help(canvas, &rows, vec2(80.0, 470.0), 700.0);
        });
    }
}

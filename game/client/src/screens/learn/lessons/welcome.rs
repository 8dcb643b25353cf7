//! The offer of the lessons, which is made once, at a first launch.

use hindsight_art::{Canvas, Rect, vec2};

use super::LessonListScreen;
use crate::context::Context;
use crate::input::UiEvent;
use crate::screen::{Screen, Transition};
use crate::ui::shapes::paragraph;
use crate::ui::theme::*;
use crate::ui::{self, Menu, MenuAction, Row, backdrop};

const TEXT: &str = "New to fighting games? The first five lessons take a few minutes, and teach you \
                    all that you need to win your first match.";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Start,
    Skip,
}

fn rows() -> [Row<Id>; 2] {
    [
        Row::button(Id::Start, "START THE LESSONS")
            .help("Each shows you one idea, and lets you try it."),
        Row::button(Id::Skip, "GO TO THE MENU").help("The lessons are always there, under Learn."),
    ]
}

pub(crate) struct WelcomeScreen {
    menu: Menu,
}

impl WelcomeScreen {
    /// The offer, unless it has been made before. Someone who has a settings file is not new: they
    /// have played, or a script has set the game up and expects the title.
    pub(crate) fn at_first_launch(context: &mut Context) -> Option<WelcomeScreen> {
        if context.home.settings.exists() {
            return None;
        }
        context.read_progress();
        if context.progress.lessons_offered {
            return None;
        }
        context.update_progress(|progress| progress.lessons_offered = true);
        Some(WelcomeScreen {
            menu: Menu::new(Rect::new(126.0, 330.0, 560.0, 160.0), 76.0).leaning(),
        })
    }
}

impl Screen for WelcomeScreen {
    fn name(&self) -> String {
        "Welcome".into()
    }

    fn is_idle(&self) -> bool {
        true
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &rows(), &mut context.ui) {
            Some(MenuAction::Press(Id::Start)) => {
                Transition::replace(LessonListScreen::new(context).opening_at_once())
            }
            Some(_) => Transition::POP,
            None => Transition::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        Transition::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        backdrop::sky(canvas, ui);
        backdrop::heading(canvas, ui, "Welcome", "Hindsight can teach you to play");
        ui::page(canvas, |canvas| {
            context.draw_favourite_fighter(canvas, vec2(1010.0, 640.0), 440.0);
            let area = Rect::new(126.0, 190.0, 600.0, 120.0);
            paragraph(canvas, TEXT, area, BODY.size(26.0).color(PAPER), 36.0);
            self.menu.draw(canvas, &rows(), ui);
            self.menu.draw_help(canvas, &rows(), vec2(100.0, 520.0), 700.0);
        });
    }
}

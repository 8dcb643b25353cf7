//! The title screen: the main menu, with two CPUs fighting behind it.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};

use super::{
    DemoScreen, Dialog, LearnScreen, OnlineMenu, ReplayBrowserScreen, SettingsScreen,
    SideSelectScreen, arcade, lab, training, versus_cpu,
};
use crate::context::Context;
use crate::input::{Nav, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::ui::shapes::slanted_rect;
use crate::ui::theme::*;
use crate::ui::{self, Hint, Menu, MenuAction, PAGE, Row, logo};

/// Where the dark side of the screen ends, half-way down the page.
const SIDEBAR_RIGHT: f32 = 450.0;
const STRIPE_WIDTH: f32 = 12.0;
/// The chosen row's help has a band between this height and the footer.
const HELP_TOP: f32 = 642.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Online,
    Versus,
    Cpu,
    Arcade,
    Training,
    Replays,
    Lab,
    Learn,
    Settings,
    Quit,
}

fn rows() -> [Row<Id>; 10] {
    [
        (Id::Online, "ONLINE", "Host a game or join a friend's, with rollback."),
        (Id::Versus, "VERSUS", "Two players here, on any mix of keyboard and pads."),
        (Id::Cpu, "VERSUS CPU", "One match against the computer, at the level you choose."),
        (Id::Arcade, "ARCADE", "Climb a ladder of ever harder opponents."),
        (Id::Training, "TRAINING", "Practise on a dummy, with boxes and frame data."),
        (Id::Replays, "REPLAYS", "Watch any match again, and take over at any frame."),
        (Id::Lab, "NETCODE LAB", "See both ends of a bad connection, side by side."),
        (Id::Learn, "LEARN", "Lessons from your first step, combo trials, and the rules."),
        (Id::Settings, "SETTINGS", "Name, controls, sound and picture."),
        (Id::Quit, "QUIT", "Close the game."),
    ]
    .map(|(id, label, help)| Row::button(id, label).help(help))
}

pub(crate) struct TitleScreen {
    menu: Menu,
    /// Started when the title is first shown, so that a command which skips the title does not pay
    /// for it.
    demo: Option<DemoScreen>,
}

impl TitleScreen {
    pub(crate) fn new() -> TitleScreen {
        TitleScreen {
            menu: Menu::new(Rect::new(126.0, 206.0, 310.0, 460.0), 46.0).leaning(),
            demo: None,
        }
    }
}

fn draw_logo(canvas: &mut Canvas, context: &Context) {
    canvas.placed(vec2(60.0, 58.0), 0.675, |canvas| logo::draw(canvas, context.ui.time));
    let strip = Rect::new(84.0, 156.0, 394.0, 24.0);
    slanted_rect(canvas, strip, RED);
    let motto = CAPTION.size(14.0).color(PAPER).spacing(0.36).align(Align::Center);
    canvas.text("EVERY FRAME COUNTS TWICE", strip.center(), motto);
}

impl Screen for TitleScreen {
    fn name(&self) -> String {
        "Title".into()
    }

    fn is_idle(&self) -> bool {
        true
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        match self.menu.handle(event, &rows(), &mut context.ui) {
            None | Some(MenuAction::Step(..) | MenuAction::Slide(..)) => Transition::Stay,
            Some(MenuAction::Back) => {
                Transition::push(Dialog::question("Quit", "Close Hindsight?", "Stay", "Quit"))
            }
            Some(MenuAction::Press(id)) => match id {
                Id::Online => Transition::push(OnlineMenu::new(context)),
                Id::Versus => Transition::push(SideSelectScreen::new(context)),
                Id::Cpu => Transition::push(versus_cpu(context)),
                Id::Arcade => Transition::push(arcade(context)),
                Id::Training => Transition::push(training(context)),
                Id::Replays => Transition::push(ReplayBrowserScreen::new(context)),
                Id::Lab => Transition::push(lab(context)),
                Id::Learn => Transition::push(LearnScreen::new(context)),
                Id::Settings => Transition::push(SettingsScreen::new()),
                Id::Quit => Transition::Quit,
            },
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        context.play_menu_music();
        self.demo.get_or_insert_with(|| DemoScreen::for_title(context)).play(false, context);
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, _context: &mut Context) -> Transition {
        if answer == Answer::Yes { Transition::Quit } else { Transition::Stay }
    }

    fn reload(&mut self, _context: &mut Context) {
        self.demo = None;
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let ui = &context.ui;
        let margin = ui::margin(canvas);
        let rows = rows();
        // The fight keeps to the right of the menu, and above its help.
        let hidden = margin + SIDEBAR_RIGHT + STRIPE_WIDTH - (HELP_TOP - PAGE.h / 2.0) * LEAN;
        let window = Rect::new(hidden, 0.0, canvas.width() - hidden, HELP_TOP);
        let demo = self.demo.get_or_insert_with(|| DemoScreen::for_title(context));
        canvas.viewport(window, |canvas| demo.draw_without_hud(canvas, context));
        canvas.tile(Rect { y: HELP_TOP, h: PAGE.h - HELP_TOP, ..canvas.bounds() }, NIGHT);
        ui::page(canvas, |canvas| {
            let sidebar =
                Rect::new(-margin - 100.0, -2.0, margin + 100.0 + SIDEBAR_RIGHT, PAGE.h + 4.0);
            slanted_rect(canvas, sidebar, Paint::vertical(0.0, NIGHT, PAGE.h, DUSK.mix(INK, 0.45)));
            slanted_rect(canvas, Rect { x: SIDEBAR_RIGHT, w: STRIPE_WIDTH, ..sidebar }, RED);
            slanted_rect(canvas, Rect { x: SIDEBAR_RIGHT + 18.0, w: 4.0, ..sidebar }, GOLD);
            ui::slide(canvas, ui.entrance(0), -200.0, |canvas| draw_logo(canvas, context));
            self.menu.draw(canvas, &rows, ui);
            let help_at = vec2(SIDEBAR_RIGHT, (HELP_TOP + ui::footer::TOP) / 2.0);
            self.menu.draw_help(canvas, &rows, help_at, PAGE.w - SIDEBAR_RIGHT);
            let version = concat!("v", env!("CARGO_PKG_VERSION"));
            canvas.text(
                version,
                vec2(PAGE.w - 24.0, help_at.y),
                SMALL.size(13.0).align(Align::Right),
            );
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.hint(Nav::Confirm, "Choose"),
            context.hint(Nav::Back, "Quit"),
        ]
    }
}

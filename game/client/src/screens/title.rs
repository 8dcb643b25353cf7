//! The title screen: the main menu, with two CPUs fighting behind it.

use hindsight_art::{Align, Canvas, Color, Paint, Rect, vec2};

use super::{
    Browser, Demo, Dialog, Door, HowToPlay, SettingsScreen, Sides, arcade, lab, training,
    versus_cpu,
};
use crate::input::{Event, Nav};
use crate::screen::{Answer, Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::slab;
use crate::ui::theme::*;
use crate::ui::{self, Did, Hint, Menu, PAGE, Row};

/// Where the dark side of the screen ends, half-way down the page.
const CURTAIN: f32 = 450.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Online,
    Versus,
    Cpu,
    Arcade,
    Training,
    Replays,
    Lab,
    HowToPlay,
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
        (Id::HowToPlay, "HOW TO PLAY", "The controls and the basics, on one screen."),
        (Id::Settings, "SETTINGS", "Name, controls, sound and picture."),
        (Id::Quit, "QUIT", "Close the game."),
    ]
    .map(|(id, label, help)| Row::button(id, label).help(help))
}

pub(crate) struct Title {
    menu: Menu,
    /// Started on first sight, so that a command which skips the title does not pay for it.
    demo: Option<Demo>,
}

impl Title {
    pub(crate) fn new() -> Title {
        Title { menu: Menu::new(Rect::new(126.0, 206.0, 310.0, 460.0), 46.0).leaning(), demo: None }
    }
}

/// The name, trailed by its own past: the frames that a rollback takes back.
fn draw_logo(canvas: &mut Canvas, shell: &Shell) {
    let (at, style) = (vec2(62.0, 96.0), DISPLAY.size(80.0));
    let reach = 5.0 + 4.0 * (shell.ui.time * 1.4).sin().powi(8);
    for (echo, color) in [(3.0, VIOLET.fade(0.3)), (2.0, CYAN.fade(0.55)), (1.0, RED)] {
        let ghost = style.color(color).outline(0.0, Color::CLEAR);
        canvas.text("HINDSIGHT", at + vec2(-reach * echo - 3.0, 4.0), ghost);
    }
    let width = canvas.text("HINDSIGHT", at, style);
    slab(canvas, Rect::new(at.x - 6.0, 142.0, width - 14.0, 26.0), RED);
    let motto = CAPTION.color(PAPER).spacing(0.36).align(Align::Center);
    canvas.text("EVERY FRAME COUNTS TWICE", vec2(at.x + width / 2.0 - 13.0, 155.0), motto);
}

impl Screen for Title {
    fn name(&self) -> String {
        "Title".into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        match self.menu.handle(event, &rows(), &mut shell.ui) {
            None | Some(Did::Step(..) | Did::Slide(..)) => Go::Stay,
            Some(Did::Back) => {
                Go::push(Dialog::question("Quit", "Close Hindsight?", "Stay", "Quit"))
            }
            Some(Did::Press(id)) => match id {
                Id::Online => Go::push(Door::new(shell)),
                Id::Versus => Go::push(Sides::new(shell)),
                Id::Cpu => Go::push(versus_cpu(shell)),
                Id::Arcade => Go::push(arcade(shell)),
                Id::Training => Go::push(training(shell)),
                Id::Replays => Go::push(Browser::new(shell)),
                Id::Lab => Go::push(lab(shell)),
                Id::HowToPlay => Go::push(HowToPlay::new(shell.devices.last_used())),
                Id::Settings => Go::push(SettingsScreen::new()),
                Id::Quit => Go::Quit,
            },
        }
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        shell.menu_music();
        self.demo.get_or_insert_with(|| Demo::new(shell)).play(false, shell);
        Go::Stay
    }

    fn resume(&mut self, answer: Answer, _shell: &mut Shell) -> Go {
        if answer == Answer::Yes { Go::Quit } else { Go::Stay }
    }

    fn reload(&mut self, _shell: &mut Shell) {
        self.demo = None;
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let (ui, margin, rows) = (&shell.ui, ui::margin(canvas), rows());
        // The fight keeps to the right of the menu.
        let hidden = margin + CURTAIN - PAGE.h * LEAN / 2.0;
        let window = Rect::new(hidden, 0.0, canvas.width() - hidden, PAGE.h);
        let demo = self.demo.get_or_insert_with(|| Demo::new(shell));
        canvas.viewport(window, |canvas| demo.draw_bare(canvas, shell));
        ui::page(canvas, |canvas| {
            let curtain = Rect::new(-margin - 100.0, -2.0, margin + 100.0 + CURTAIN, PAGE.h + 4.0);
            slab(canvas, curtain, Paint::vertical(0.0, NIGHT, PAGE.h, DUSK.mix(INK, 0.45)));
            slab(canvas, Rect { x: CURTAIN, w: 12.0, ..curtain }, RED);
            slab(canvas, Rect { x: CURTAIN + 18.0, w: 4.0, ..curtain }, GOLD);
            ui::slide(canvas, ui.entrance(0), -200.0, |canvas| draw_logo(canvas, shell));
            self.menu.draw(canvas, &rows, ui);
            let help = rows[self.menu.cursor()].sentence();
            let width = BODY.measure(help) + 70.0;
            slab(canvas, Rect::new(PAGE.w - 40.0 - width, 622.0, width, 40.0), INK.fade(0.88));
            self.menu.draw_help(canvas, &rows, vec2(PAGE.w - 18.0 - width, 642.0), width);
            let version = concat!("v", env!("CARGO_PKG_VERSION"));
            canvas.text(version, vec2(PAGE.w - 24.0, 24.0), SMALL.size(13.0).align(Align::Right));
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let mut hints = shell.menu_hints();
        hints.pop();
        hints.push(shell.hint(Nav::Back, "Quit"));
        hints
    }
}

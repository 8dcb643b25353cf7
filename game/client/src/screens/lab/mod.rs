//! The netcode lab: two peers side by side, their timelines and graphs, and a deck of knobs.

mod deck;
mod knobs;
mod timeline;

use std::path::PathBuf;

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};
use hindsight_online::EndKind;
use hindsight_online::lab::{Change, Lab, LabSettings};
use hindsight_play::Level;
use hindsight_sim::{FRAMES_PER_SECOND, Input, Side};

use self::deck::Deck;
use super::online::net_line;
use super::{Arena, Dialog, Pickers, Player, Select, likely_devices};
use crate::input::{Devices, Event, Key, Mode, Nav, Seat};
use crate::screen::{Answer, Go, Screen};
use crate::shell::Shell;
use crate::ui::shapes::{paragraph, spinner, tag};
use crate::ui::theme::*;
use crate::ui::{self, Hint, PAGE};

const VIEW: Rect = Rect::new(6.0, 38.0, 631.0, 355.0);
const LOG_KEY: Key = Key::F12;

/// The run, and what the screen adds to it.
struct Bench {
    lab: Lab,
    /// Who plays each side while it has no bot.
    seats: [Seat; 2],
    /// Each side's picture, and the number of the match that it was made for.
    arenas: [Option<(u32, Arena)>; 2],
    shows_ghost: bool,
    /// Frames stepped by hand since the pictures last moved.
    stepped: u32,
}

pub(crate) struct LabScreen {
    bench: Bench,
    deck: Deck,
    /// Whether a player has turned from their fighter to the knobs.
    is_tuning: bool,
    save: Option<PathBuf>,
    report: Option<PathBuf>,
}

/// The way in from the title: character select, and then a player against the CPU.
pub(crate) fn lab(shell: &Shell) -> Select {
    Select::new("Netcode lab", Pickers::Both(["P1", "P2"]), shell, |fighters, shell| {
        let mut settings = LabSettings::default();
        settings.seed = fastrand::u32(..).into();
        settings.fighters = fighters.map(Some);
        settings.bots = [None, Some(Level::Normal)];
        settings.logs = Some(shell.home.logs.clone());
        match Lab::new(shell.assets.library().clone(), settings) {
            Ok(lab) => Go::push(LabScreen::new(lab, shell)),
            Err(error) => Go::push(Dialog::message("Cannot start the lab", error)),
        }
    })
}

impl Bench {
    fn player(&self, side: Side) -> Player {
        self.lab.settings().bots[side].map_or(Player::Human(self.seats[side]), Player::Cpu)
    }

    fn seat(&mut self, side: Side, player: Player) {
        let bot = match player {
            Player::Cpu(level) => Some(level),
            Player::Human(seat) => {
                self.seats[side] = seat;
                None
            }
        };
        self.lab.apply(Change::Bot(side, bot));
    }

    fn has_human(&self) -> bool {
        self.lab.settings().bots.contains(&None)
    }

    /// "Any device" means any that the other side does not have.
    fn reader(&self) -> impl Fn(&mut Devices, Side) -> Input + use<> {
        let players = Side::BOTH.map(|side| self.player(side));
        move |devices, side| match (players[side], players[side.other()]) {
            (Player::Human(Seat::Any), Player::Human(Seat::Only(taken))) => {
                let free = devices.all().into_iter().filter(|&device| device != taken);
                free.fold(Input::NEUTRAL, |input, device| {
                    input | devices.sample(Seat::Only(device))
                })
            }
            (Player::Human(seat), _) => devices.sample(seat),
            (Player::Cpu(_), _) => Input::NEUTRAL,
        }
    }

    fn step(&mut self, shell: &mut Shell) {
        let read = self.reader();
        self.lab.step(|side| read(&mut shell.devices, side));
        self.stepped += 1;
    }

    /// Begins a new run, on the data as it is now.
    fn restart(&mut self, shell: &mut Shell) {
        match self.lab.restart_with(shell.assets.library().clone()) {
            Ok(()) => self.arenas = [None, None],
            Err(error) => shell.ui.notices.warn(error.to_string()),
        }
    }

    fn update_pictures(&mut self, shell: &mut Shell) {
        let stepped = std::mem::take(&mut self.stepped) as f32 / FRAMES_PER_SECOND as f32;
        let seconds = if self.lab.is_paused() { stepped } else { shell.seconds() };
        // Two ends of one match would sound as an echo, so the first human's is heard, or else P1's.
        let heard = Side::BOTH
            .into_iter()
            .find(|&side| self.lab.settings().bots[side].is_none())
            .unwrap_or(Side::P1);
        for side in Side::BOTH {
            let peer = self.lab.peer(side);
            let Some(game) = peer.current_match() else { continue };
            self.arenas[side].take_if(|(number, _)| *number != peer.match_number());
            let (_, arena) = self.arenas[side].get_or_insert_with(|| {
                (
                    peer.match_number(),
                    Arena::new(game.data(), peer.stage(), ["P1", "P2"].map(String::from), shell),
                )
            });
            arena.is_heard = side == heard;
            arena.shows_ghost = self.shows_ghost;
            if let Some(moment) = self.lab.render_frame(side) {
                arena.update_by(seconds, &moment, &self.lab.cues(side), shell);
            }
        }
    }

    fn draw_side(&mut self, canvas: &mut Canvas, side: Side, shell: &Shell) {
        let view = Rect { x: VIEW.x + side.index() as f32 * (VIEW.w + 6.0), ..VIEW };
        let (peer, color) = (self.lab.peer(side), SIDES[side.index()]);
        match &mut self.arenas[side] {
            Some((_, arena)) => canvas.viewport(view, |canvas| {
                arena.draw(canvas, shell);
                net_line::draw_countdown(canvas, peer);
            }),
            None => spinner(canvas, view.center(), shell.ui.time),
        }
        if let Some(ending) = peer.disconnect_reason() {
            canvas.tile(view, INK.fade(0.8));
            let log = ending
                .log
                .iter()
                .map(|log| format!("Its log is {}\n", log.display()))
                .collect::<String>();
            let text = format!("{}\n{log}Restart begins a new run.", ending.sentence);
            paragraph(canvas, &text, view.inset(60.0), STRONG, 26.0);
        }
        canvas.frame(view, 0.0, 2.0, color);
        let label = peer.stutter().map_or(format!("WHAT P{} SEES", side.index() + 1), |cause| {
            format!("Stutter: {cause}")
        });
        let color = if peer.stutter().is_some() { SUN } else { color.mix(PAPER, 0.3) };
        tag(canvas, &label, vec2(view.center().x, view.bottom() - 12.0), 14.0, color);

        timeline::draw(canvas, peer, Rect::new(view.x, view.bottom() + 4.0, view.w, 44.0));
        let size = vec2((view.w + 4.0) / 3.0, 57.0);
        for (index, graph) in net_line::graphs(peer).iter().enumerate() {
            let corner = vec2(view.x, view.bottom() + 52.0)
                + size * vec2((index % 3) as f32, (index / 3) as f32);
            graph.draw(canvas, Rect::between(corner, corner + size - 4.0));
        }
    }
}

impl LabScreen {
    pub(crate) fn new(lab: Lab, shell: &Shell) -> LabScreen {
        let seats = if lab.settings().bots == [None; 2] {
            likely_devices(shell).map(Seat::Only)
        } else {
            [Seat::Any; 2]
        };
        let bench = Bench { lab, seats, arenas: [None, None], shows_ghost: false, stepped: 0 };
        LabScreen { bench, deck: Deck::default(), is_tuning: false, save: None, report: None }
    }

    /// With the files to write when the screen closes: the run, and its report.
    pub(crate) fn leaving(self, save: Option<PathBuf>, report: Option<PathBuf>) -> LabScreen {
        LabScreen { save, report, ..self }
    }
}

impl Screen for LabScreen {
    fn name(&self) -> String {
        if self.bench.lab.is_paused() { "Netcode lab, paused" } else { "Netcode lab" }.into()
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        match event {
            Event::Nav(Nav::Back, _) if !self.deck.is_turning => {
                return Go::push(Dialog::question(
                    "Leave the lab?",
                    "A run that has not been saved is lost.",
                    "Stay",
                    "Leave",
                ));
            }
            Event::Pause(_) | Event::Key(Key::Tab, _) => self.is_tuning = true,
            Event::Nav(Nav::Extra, _) => {
                (self.is_tuning, self.deck.is_turning) = (false, false);
            }
            Event::Key(LOG_KEY, _) => _ = self.bench.lab.save_logs(),
            _ => {
                // Seating a player must not take the arrows away in the middle of choosing one.
                self.is_tuning |= matches!(event, Event::Nav(..));
                if let Some((knob, step)) = self.deck.handle(event, &mut shell.ui) {
                    knob.operate(step, &mut self.bench, shell);
                }
            }
        }
        Go::Stay
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        let (read, is_tuning) = (self.bench.reader(), self.is_tuning);
        self.bench.lab.update(shell.elapsed, |side| {
            if is_tuning { Input::NEUTRAL } else { read(&mut shell.devices, side) }
        });
        while let Some(notice) = self.bench.lab.take_notice() {
            shell.ui.notices.tell(notice);
        }
        self.bench.update_pictures(shell);
        let is_done = |side| {
            self.bench
                .lab
                .peer(side)
                .disconnect_reason()
                .is_some_and(|ending| ending.kind == EndKind::Finished)
        };
        if Side::BOTH.into_iter().all(is_done) { Go::Quit } else { Go::Stay }
    }

    fn resume(&mut self, answer: Answer, _shell: &mut Shell) -> Go {
        if answer == Answer::Yes { Go::Title } else { Go::Stay }
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.bench.restart(shell);
    }

    fn close(&mut self, shell: &mut Shell) {
        if let Some(Err(error)) = self.save.as_ref().map(|path| self.bench.lab.save_as(path)) {
            shell.fail(error.into());
        }
        shell.write_report(self.report.as_deref(), &self.bench.lab.report());
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        canvas.tile(canvas.bounds(), Paint::vertical(0.0, NIGHT, PAGE.h, INK.mix(DUSK, 0.3)));
        ui::page(canvas, |canvas| {
            canvas.text("NETCODE LAB", vec2(14.0, 19.0), DISPLAY.size(25.0).outline(2.0, INK));
            canvas.text(
                &self.deck.help(),
                vec2(PAGE.w / 2.0, 19.0),
                BODY.size(16.0).color(PAPER).align(Align::Center),
            );
            let lab = &self.bench.lab;
            let status = match (lab.repeat_progress(), lab.repeated_exactly()) {
                (Some(share), _) => format!("repeating a saved run: {:.0}%", share * 100.0),
                (_, Some(true)) => "the saved run was repeated exactly".into(),
                (_, Some(false)) => "the saved run came out differently".into(),
                _ => format!("seed {}", lab.settings().seed),
            };
            canvas.text(&status, vec2(PAGE.w - 12.0, 19.0), SMALL.size(13.0).align(Align::Right));
            Side::BOTH.into_iter().for_each(|side| self.bench.draw_side(canvas, side, shell));
            self.deck.draw(canvas, &self.bench, self.mode() == Mode::Menu, shell);
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let log = shell.key_hint(LOG_KEY, "Write both logs");
        if self.mode() == Mode::Play {
            return vec![shell.pause_hint("Go to the knobs"), log];
        }
        let sideways = |label| shell.pair_hint([Nav::Left, Nav::Right], label);
        if self.deck.is_turning {
            return vec![sideways("Turn"), shell.hint(Nav::Confirm, "Let go")];
        }
        let play = self.bench.has_human().then(|| shell.hint(Nav::Extra, "Back to the fight"));
        [
            Some(sideways("Move")),
            Some(shell.hint(Nav::Confirm, "Take hold, or press")),
            play,
            Some(log),
            Some(shell.hint(Nav::Back, "Leave")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn mode(&self) -> Mode {
        if self.is_tuning || !self.bench.has_human() { Mode::Menu } else { Mode::Play }
    }
}

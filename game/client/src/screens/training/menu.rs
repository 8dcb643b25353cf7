//! Training's menu: three pages of settings and commands.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_play::{Level, Skill};
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use hindsight_workshop::{Blocking, DummyMode, RECORDING_SLOTS, Training, TrainingSettings};

use crate::context::Context;
use crate::input::{Key, Nav, UiEvent};
use crate::screens::level_name;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{Hint, Menu, MenuAction, Row, Ui, cycle, wrap};

const CARD: Rect = Rect::new(24.0, 120.0, 520.0, 546.0);
const PAGES: [&str; 3] = ["Dummy", "Time and place", "Display and more"];
const SPEEDS: [u8; 5] = [10, 25, 50, 75, 100];
/// The longest input delay that can be practised, in frames.
const MAX_DELAY: usize = 10;
const BLOCKING: [(Blocking, &str); 4] = [
    (Blocking::Never, "Never"),
    (Blocking::All, "Everything"),
    (Blocking::AfterFirstHit, "After the first hit"),
    (Blocking::Random, "At random"),
];
const CORNERS: [(Option<Side>, &str); 3] =
    [(None, "Centre"), (Some(Side::P2), "Dummy's corner"), (Some(Side::P1), "Your corner")];

/// What the training screen is asked to do, from the menu or by a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TrainingCommand {
    Resume,
    Reset,
    Refill,
    Freeze,
    Step,
    StepBack,
    Save,
    Load,
    Record,
    MoveList,
    MoveViewer,
    ChangeFighters,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Id {
    Run(TrainingCommand),
    Page,
    DummyMode,
    Blocking,
    Breaks,
    Reversal,
    Slot,
    Corner,
    Frame,
    Speed,
    Delay,
    Refills,
    /// The overlay of this key.
    Show(Key),
    Readout,
}

/// What is drawn over the match.
#[derive(Clone, Copy, Debug)]
pub(super) struct OverlaySwitches {
    pub(super) boxes: bool,
    pub(super) inputs: bool,
    pub(super) meter: bool,
    pub(super) readout: bool,
}

impl OverlaySwitches {
    /// Toggles the overlay that `key` stands for, if any. The keys are the same as in the replay
    /// viewer.
    pub(super) fn toggle(&mut self, key: Key) {
        self.boxes ^= key == Key::F1;
        self.inputs ^= key == Key::F2;
        self.meter ^= key == Key::F3;
    }
}

pub(super) struct TrainingMenu {
    pub(super) shows: OverlaySwitches,
    /// Who a reset puts in the corner.
    pub(super) corner: Option<Side>,
    page: usize,
    menu: Menu,
}

impl TrainingMenu {
    pub(super) fn new() -> TrainingMenu {
        TrainingMenu {
            shows: OverlaySwitches { boxes: false, inputs: true, meter: true, readout: true },
            corner: None,
            page: 0,
            menu: Menu::new(Rect::new(CARD.x + 26.0, CARD.y + 22.0, CARD.w - 56.0, 450.0), 45.0),
        }
    }

    /// Applies a change of setting itself, and returns any command that the screen must run.
    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        training: &mut Training,
        context: &mut Context,
    ) -> Option<TrainingCommand> {
        let action = match event {
            UiEvent::Nav(Nav::Extra, _) => MenuAction::Step(Id::Page, 1),
            _ => self.menu.handle(event, &self.rows(training), &mut context.ui)?,
        };
        match action {
            MenuAction::Press(Id::Run(command)) => Some(command),
            MenuAction::Step(id, step) => self.change(id, step, training),
            _ => Some(TrainingCommand::Resume),
        }
    }

    fn change(&mut self, id: Id, step: i32, training: &mut Training) -> Option<TrainingCommand> {
        let reversals = reversals(training);
        let settings = &mut training.drill;
        match id {
            Id::Page => {
                self.page = wrap(self.page, step, PAGES.len());
                self.menu.select(0);
            }
            Id::DummyMode => step_dummy_mode(settings, step),
            Id::Blocking => {
                settings.blocking =
                    cycle(&BLOCKING.map(|(value, _)| value), &settings.blocking, step)
            }
            Id::Breaks => settings.breaks_throws ^= true,
            Id::Reversal => settings.reversal = cycle(&reversals, &settings.reversal, step),
            Id::Slot => settings.slot = wrap(settings.slot, step, RECORDING_SLOTS),
            Id::Speed => settings.speed = cycle(&SPEEDS, &settings.speed, step),
            Id::Delay => settings.delay = wrap(settings.delay.into(), step, MAX_DELAY + 1) as u8,
            Id::Refills => settings.refills ^= true,
            Id::Show(key) => self.shows.toggle(key),
            Id::Readout => self.shows.readout ^= true,
            Id::Corner => {
                self.corner = cycle(&CORNERS.map(|(value, _)| value), &self.corner, step);
                return Some(TrainingCommand::Reset);
            }
            Id::Run(command) => return Some(command),
            Id::Frame => {
                return Some(if step < 0 {
                    TrainingCommand::StepBack
                } else {
                    TrainingCommand::Step
                });
            }
        }
        None
    }

    fn rows(&self, training: &Training) -> Vec<Row<Id>> {
        let page = Row::choice(
            Id::Page,
            format!("PAGE {} OF {}", self.page + 1, PAGES.len()),
            PAGES[self.page],
        );
        let rows = match self.page {
            0 => dummy_rows(training),
            1 => self.time_rows(training),
            _ => self.display_rows(),
        };
        [page].into_iter().chain(rows).collect()
    }

    fn time_rows(&self, training: &Training) -> Vec<Row<Id>> {
        let settings = &training.drill;
        vec![
            Row::choice(Id::Corner, "Reset to", label(&CORNERS, self.corner)),
            button(TrainingCommand::Reset, "Reset now"),
            button(TrainingCommand::Save, "Save this position")
                .help("Even in the middle of a combo."),
            button(TrainingCommand::Load, "Load it").enabled(training.has_saved()),
            Row::switch(Id::Run(TrainingCommand::Freeze), "Freeze time", training.is_paused),
            Row::choice(Id::Frame, "Step back or on", training.state().frame())
                .help("You can step back through the last ten seconds."),
            Row::choice(Id::Speed, "Speed", format!("{}%", settings.speed)),
            Row::choice(Id::Delay, "Input delay", crate::ui::frames(settings.delay))
                .help("To practise as it feels online."),
            Row::switch(Id::Refills, "Refill by itself", settings.refills)
                .help("Health, meter and gauges come back once both are at rest."),
        ]
    }

    fn display_rows(&self) -> Vec<Row<Id>> {
        vec![
            Row::switch(Id::Show(Key::F1), "Boxes", self.shows.boxes),
            Row::switch(Id::Show(Key::F2), "Input history", self.shows.inputs),
            Row::switch(Id::Show(Key::F3), "Frame meter", self.shows.meter),
            Row::switch(Id::Readout, "Damage and combos", self.shows.readout),
            button(TrainingCommand::Refill, "Refill now"),
            button(TrainingCommand::MoveViewer, "Move viewer")
                .help("Step through any move, with its boxes, skeleton and numbers."),
        ]
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, training: &Training, ui: &Ui) {
        let rows = self.rows(training);
        panel(canvas, CARD, GOLD);
        self.menu.draw(canvas, &rows, ui);
        let help = rows.get(self.menu.cursor()).map_or("", Row::help_text);
        let corner = vec2(CARD.x + 26.0, CARD.bottom() - 64.0);
        paragraph(
            canvas,
            help,
            Rect::new(corner.x, corner.y, CARD.w - 52.0, 50.0),
            BODY.size(17.0),
            23.0,
        );
    }

    pub(super) fn hints(&self, context: &Context) -> Vec<Hint> {
        vec![
            context.move_hint(),
            context.pair_hint([Nav::Left, Nav::Right], "Change"),
            context.hint(Nav::Extra, "Next page"),
            context.hint(Nav::Confirm, "Choose"),
            context.hint(Nav::Back, "Back"),
        ]
    }
}

fn dummy_rows(training: &Training) -> Vec<Row<Id>> {
    let settings = &training.drill;
    let dummy = &training.match_data().fighters[Side::P2];
    let reversal = settings.reversal.as_ref().and_then(|id| dummy.find_move(id));
    let slot = match training.recordings()[settings.slot] {
        0 => format!("{}: empty", settings.slot + 1),
        frames => {
            format!("{}: {:.1} s", settings.slot + 1, frames as f32 / FRAMES_PER_SECOND as f32)
        }
    };
    vec![
        Row::choice(Id::DummyMode, "The dummy", dummy_mode_name(settings)),
        Row::choice(Id::Blocking, "Blocks", label(&BLOCKING, settings.blocking))
            .help("\"After the first hit\" shows whether a combo is true."),
        Row::switch(Id::Breaks, "Breaks throws", settings.breaks_throws),
        Row::choice(
            Id::Reversal,
            "Reverses with",
            reversal.map_or("Nothing", |id| &dummy[id].name),
        )
        .help("On the first frame after a block, a hit or getting up."),
        Row::choice(Id::Slot, "Recording", slot),
        button(TrainingCommand::Record, "Record")
            .help("You play the dummy for up to ten seconds, and it repeats what you did."),
        button(TrainingCommand::MoveList, "Move list"),
        button(TrainingCommand::ChangeFighters, "Change fighters"),
        button(TrainingCommand::Leave, "Leave"),
    ]
}

/// What the dummy can reverse with: nothing, or the id of a move.
fn reversals(training: &Training) -> Vec<Option<String>> {
    let dummy = &training.match_data().fighters[Side::P2];
    let mut choices = vec![None];
    choices.extend(training.reversals().into_iter().map(|id| Some(dummy[id].id.clone())));
    choices
}

fn button(command: TrainingCommand, label: &str) -> Row<Id> {
    Row::button(Id::Run(command), label)
}

fn label<T: PartialEq>(labels: &[(T, &'static str)], value: T) -> &'static str {
    labels.iter().find(|(other, _)| *other == value).map_or("", |(_, label)| label)
}

fn step_dummy_mode(settings: &mut TrainingSettings, step: i32) {
    let plain = [
        DummyMode::Stand,
        DummyMode::Crouch,
        DummyMode::Jump,
        DummyMode::Recording,
        DummyMode::AnyRecording,
    ];
    // The skill replaces the mode's level, so any level will do.
    let cpus = Skill::ALL.iter().map(|&skill| (DummyMode::Cpu(Level::Easy), Some(skill)));
    let modes: Vec<_> = plain.into_iter().map(|mode| (mode, None)).chain(cpus).collect();
    let (mode, skill) = cycle(&modes, &(settings.habit, settings.dummy_skill()), step);
    settings.habit = mode;
    settings.cpu_skill = skill;
}

fn dummy_mode_name(settings: &TrainingSettings) -> String {
    match settings.habit {
        DummyMode::Stand => "Stands".into(),
        DummyMode::Crouch => "Crouches".into(),
        DummyMode::Jump => "Jumps".into(),
        DummyMode::Recording => "Plays the recording".into(),
        DummyMode::AnyRecording => "Plays any recording".into(),
        DummyMode::Cpu(level) => {
            format!("CPU ({})", level_name(settings.cpu_skill.unwrap_or(level.into())))
        }
    }
}

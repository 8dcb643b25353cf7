//! Training's menu: three pages of settings and commands.

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_play::Level;
use hindsight_sim::data::Stance;
use hindsight_sim::{FRAMES_PER_SECOND, Side};
use hindsight_workshop::{Blocking, Habit, SLOTS, Training};

use crate::input::{Event, Key, Nav};
use crate::screens::level_name;
use crate::shell::Shell;
use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;
use crate::ui::{Did, Hint, Menu, Row, Ui, cycle, wrap};

const CARD: Rect = Rect::new(24.0, 120.0, 520.0, 546.0);
const PAGES: [&str; 3] = ["Dummy", "Time and place", "Display and more"];
const SPEEDS: [u8; 5] = [10, 25, 50, 75, 100];
const MAX_DELAY: usize = 10;
const BLOCKING: [(Blocking, &str); 4] = [
    (Blocking::Never, "Never"),
    (Blocking::All, "Everything"),
    (Blocking::AfterFirstHit, "After the first hit"),
    (Blocking::Random, "At random"),
];
const CORNERS: [(Option<Side>, &str); 3] =
    [(None, "Centre"), (Some(Side::P2), "Dummy's corner"), (Some(Side::P1), "Your corner")];

/// What the room is asked to do, from the menu or by a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Resume,
    Reset,
    Refill,
    Freeze,
    Step,
    Rewind,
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
    Run(Command),
    Page,
    Habit,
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
pub(super) struct Overlays {
    pub(super) boxes: bool,
    pub(super) inputs: bool,
    pub(super) meter: bool,
    pub(super) readout: bool,
}

impl Overlays {
    /// The keys are the replay viewer's.
    pub(super) fn toggle(&mut self, key: Key) {
        self.boxes ^= key == Key::F1;
        self.inputs ^= key == Key::F2;
        self.meter ^= key == Key::F3;
    }
}

pub(super) struct Options {
    pub(super) shows: Overlays,
    /// Who a reset puts in the corner.
    pub(super) corner: Option<Side>,
    page: usize,
    menu: Menu,
}

impl Options {
    pub(super) fn new() -> Options {
        Options {
            shows: Overlays { boxes: false, inputs: true, meter: true, readout: true },
            corner: None,
            page: 0,
            menu: Menu::new(Rect::new(CARD.x + 26.0, CARD.y + 22.0, CARD.w - 56.0, 450.0), 45.0),
        }
    }

    /// Applies a change of setting. Returns a command as a press, or that the menu should close.
    pub(super) fn handle(
        &mut self,
        event: &Event,
        session: &mut Training,
        shell: &mut Shell,
    ) -> Option<Did<Command>> {
        let did = match event {
            Event::Nav(Nav::Extra, _) => Did::Step(Id::Page, 1),
            _ => self.menu.handle(event, &self.rows(session), &mut shell.ui)?,
        };
        let command = match did {
            Did::Press(Id::Run(command)) => command,
            Did::Step(Id::Frame, step) => {
                if step < 0 {
                    Command::Rewind
                } else {
                    Command::Step
                }
            }
            Did::Step(id, step) => return self.change(id, step, session).map(Did::Press),
            _ => return Some(Did::Back),
        };
        Some(Did::Press(command))
    }

    fn change(&mut self, id: Id, step: i32, session: &mut Training) -> Option<Command> {
        let grounded = session.data().fighters[Side::P2]
            .moves
            .iter()
            .filter(|each| each.stance != Stance::Air);
        let reversals: Vec<_> =
            [None].into_iter().chain(grounded.map(|each| Some(each.id.clone()))).collect();
        let drill = &mut session.drill;
        match id {
            Id::Page => {
                self.page = wrap(self.page, step, PAGES.len());
                self.menu.select(0);
            }
            Id::Habit => drill.habit = cycle(&habits(), &drill.habit, step),
            Id::Blocking => {
                drill.blocking = cycle(&BLOCKING.map(|entry| entry.0), &drill.blocking, step)
            }
            Id::Breaks => drill.breaks_throws ^= true,
            Id::Reversal => drill.reversal = cycle(&reversals, &drill.reversal, step),
            Id::Slot => drill.slot = wrap(drill.slot, step, SLOTS),
            Id::Speed => drill.speed = cycle(&SPEEDS, &drill.speed, step),
            Id::Delay => drill.delay = wrap(drill.delay.into(), step, MAX_DELAY + 1) as u8,
            Id::Refills => drill.refills ^= true,
            Id::Show(key) => self.shows.toggle(key),
            Id::Readout => self.shows.readout ^= true,
            Id::Corner => {
                self.corner = cycle(&CORNERS.map(|entry| entry.0), &self.corner, step);
                return Some(Command::Reset);
            }
            Id::Run(command) => return Some(command),
            Id::Frame => {}
        }
        None
    }

    fn rows(&self, session: &Training) -> Vec<Row<Id>> {
        let page = Row::choice(
            Id::Page,
            format!("PAGE {} OF {}", self.page + 1, PAGES.len()),
            PAGES[self.page],
        );
        let rows = match self.page {
            0 => dummy_rows(session),
            1 => self.time_rows(session),
            _ => self.display_rows(),
        };
        [page].into_iter().chain(rows).collect()
    }

    fn time_rows(&self, session: &Training) -> Vec<Row<Id>> {
        let drill = &session.drill;
        vec![
            Row::choice(Id::Corner, "Reset to", label(&CORNERS, self.corner)),
            button(Command::Reset, "Reset now"),
            button(Command::Save, "Save this position").help("Even in the middle of a combo."),
            button(Command::Load, "Load it").enabled(session.has_saved()),
            Row::switch(Id::Run(Command::Freeze), "Freeze time", session.is_paused),
            Row::choice(Id::Frame, "Rewind or step", session.state().frame())
                .help("The last ten seconds can be rewound."),
            Row::choice(Id::Speed, "Speed", format!("{}%", drill.speed)),
            Row::choice(Id::Delay, "Input delay", crate::ui::frames(drill.delay))
                .help("To practise as it feels online."),
            Row::switch(Id::Refills, "Refill by itself", drill.refills)
                .help("Health and meter come back once both are at rest."),
        ]
    }

    fn display_rows(&self) -> Vec<Row<Id>> {
        vec![
            Row::switch(Id::Show(Key::F1), "Boxes", self.shows.boxes),
            Row::switch(Id::Show(Key::F2), "Input history", self.shows.inputs),
            Row::switch(Id::Show(Key::F3), "Frame meter", self.shows.meter),
            Row::switch(Id::Readout, "Damage and combos", self.shows.readout),
            button(Command::Refill, "Refill now"),
            button(Command::MoveViewer, "Move viewer")
                .help("Step through any move, with its boxes, skeleton and numbers."),
        ]
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, session: &Training, ui: &Ui) {
        let rows = self.rows(session);
        panel(canvas, CARD, GOLD);
        self.menu.draw(canvas, &rows, ui);
        let help = rows.get(self.menu.cursor()).map_or("", Row::sentence);
        let corner = vec2(CARD.x + 26.0, CARD.bottom() - 64.0);
        paragraph(
            canvas,
            help,
            Rect::new(corner.x, corner.y, CARD.w - 52.0, 50.0),
            BODY.size(17.0),
            23.0,
        );
    }

    pub(super) fn hints(&self, shell: &Shell) -> Vec<Hint> {
        let mut hints = shell.menu_hints();
        hints.insert(1, shell.pair_hint([Nav::Left, Nav::Right], "Change"));
        hints.insert(2, shell.hint(Nav::Extra, "Next page"));
        hints
    }
}

fn dummy_rows(session: &Training) -> Vec<Row<Id>> {
    let (drill, dummy) = (&session.drill, &session.data().fighters[Side::P2]);
    let reversal = drill.reversal.as_ref().and_then(|id| dummy.find_move(id));
    let slot = match session.recordings()[drill.slot] {
        0 => format!("{}: empty", drill.slot + 1),
        frames => format!("{}: {:.1} s", drill.slot + 1, frames as f32 / FRAMES_PER_SECOND as f32),
    };
    vec![
        Row::choice(Id::Habit, "The dummy", habit_name(drill.habit)),
        Row::choice(Id::Blocking, "Blocks", label(&BLOCKING, drill.blocking))
            .help("\"After the first hit\" shows whether a combo is true."),
        Row::switch(Id::Breaks, "Breaks throws", drill.breaks_throws),
        Row::choice(
            Id::Reversal,
            "Reverses with",
            reversal.map_or("Nothing", |id| &dummy[id].name),
        )
        .help("On the first frame after a block, a hit or getting up."),
        Row::choice(Id::Slot, "Recording", slot),
        button(Command::Record, "Record")
            .help("You play the dummy for up to ten seconds, and it repeats what you did."),
        button(Command::MoveList, "Move list"),
        button(Command::ChangeFighters, "Change fighters"),
        button(Command::Leave, "Leave"),
    ]
}

fn button(command: Command, label: &str) -> Row<Id> {
    Row::button(Id::Run(command), label)
}

fn label<T: PartialEq>(labels: &[(T, &'static str)], value: T) -> &'static str {
    labels.iter().find(|entry| entry.0 == value).map_or("", |entry| entry.1)
}

fn habits() -> Vec<Habit> {
    let plain = [Habit::Stand, Habit::Crouch, Habit::Jump, Habit::Recording, Habit::AnyRecording];
    plain.into_iter().chain(Level::ALL.map(Habit::Cpu)).collect()
}

fn habit_name(habit: Habit) -> String {
    match habit {
        Habit::Stand => "Stands".into(),
        Habit::Crouch => "Crouches".into(),
        Habit::Jump => "Jumps".into(),
        Habit::Recording => "Plays the recording".into(),
        Habit::AnyRecording => "Plays any recording".into(),
        Habit::Cpu(level) => format!("CPU ({})", level_name(level)),
    }
}

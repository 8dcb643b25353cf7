//! Training mode: a dummy to practise on, overlays that show why things work, and control of time.

mod move_viewer;
mod options;
mod readout;

use hindsight_art::{Canvas, Rect, vec2};
use hindsight_sim::data::GameData;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Side};
use hindsight_workshop::Training;

use crate::input::{Event, Key, Mode, Seat};
use crate::screen::{Answer, Go, Screen};
use crate::screens::{Arena, FrameMeter, HISTORY_WIDTH, InputHistory, MoveList, Pickers, Select};
use crate::shell::Shell;
use crate::ui::{self, Did, Hint, PAGE, footer};
use move_viewer::MoveViewer;
use options::{Command, Options, Overlays};

const METER: Rect = Rect::new(140.0, 602.0, 1000.0, 72.0);
/// After a jump in time, the overlays are rebuilt from this many frames before it.
const LOOK_BACK: usize = 180;

/// What each key does without the menu.
const KEYS: [(Key, Command, &str); 7] = [
    (Key::Backspace, Command::Reset, "Reset"),
    (Key::F4, Command::Freeze, "Freeze"),
    (Key::F5, Command::Save, "Save"),
    (Key::F6, Command::Load, "Load"),
    (Key::F7, Command::Rewind, "Rewind"),
    (Key::F8, Command::Step, "Step"),
    (Key::F9, Command::Record, "Record"),
];

/// Character select for training.
pub(crate) fn training(shell: &Shell) -> Select {
    Select::new("Training", Pickers::Both(["YOU", "DUMMY"]), shell, |fighters, shell| {
        Go::push(TrainingRoom::new(fighters, shell))
    })
}

pub(crate) struct TrainingRoom {
    fighters: [String; 2],
    session: Training,
    arena: Arena,
    options: Options,
    is_menu_open: bool,
    meter: FrameMeter,
    inputs: [InputHistory; 2],
    /// The last frame that the overlays and the picture have seen.
    shown: Frame,
}

impl TrainingRoom {
    pub(crate) fn new(fighters: [String; 2], shell: &Shell) -> TrainingRoom {
        let session = Training::new(data(&fighters, shell), fastrand::u64(..));
        let room = shell.assets.gallery().stages().find(|stage| stage.training);
        let stage = room.map_or_else(|| shell.assets.random_stage(), |room| room.id.clone());
        let names = ["You".into(), "Dummy".into()];
        let arena =
            Arena::new(session.data(), &stage, names, shell).seated([Some(Seat::Any), None]);
        let (meter, inputs) = Default::default();
        let options = Options::new();
        TrainingRoom {
            fighters,
            session,
            arena,
            options,
            is_menu_open: false,
            meter,
            inputs,
            shown: 0,
        }
    }

    fn run(&mut self, command: Command, shell: &mut Shell) -> Go {
        let session = &mut self.session;
        match command {
            Command::Resume => self.is_menu_open = false,
            Command::Freeze => {
                session.is_paused ^= true;
                shell.devices.flush();
            }
            Command::Step => {
                session.is_paused = true;
                session.step(shell.devices.sample(Seat::Any));
            }
            Command::Rewind => {
                session.is_paused = true;
                session.rewind();
                self.cut(shell);
            }
            Command::Reset => {
                session.reset(self.options.corner);
                self.cut(shell);
            }
            Command::Refill => session.refill(),
            Command::Save => {
                session.save();
                shell.ui.notices.tell("Position saved.");
            }
            Command::Load if session.has_saved() => {
                session.load();
                self.cut(shell);
            }
            Command::Load => shell.ui.notices.tell("No position has been saved yet."),
            Command::Record => {
                session.toggle_recording();
                (session.is_paused, self.is_menu_open) = (false, false);
            }
            Command::MoveList => return Go::push(MoveList::new(self.arena.fighters(), 0)),
            Command::MoveViewer => return Go::push(MoveViewer::new(&self.fighters[0])),
            Command::ChangeFighters => return Go::Back(Answer::ChangeFighters),
            Command::Leave => return Go::Back(Answer::Leave),
        }
        Go::Stay
    }

    /// Starts the picture and the overlays afresh, after a jump in time.
    fn cut(&mut self, shell: &mut Shell) {
        self.arena.cut(shell);
        (self.meter, self.inputs) = Default::default();
        self.feed_overlays(LOOK_BACK);
    }

    fn feed_overlays(&mut self, frames: usize) {
        let scenes = self.session.scenes();
        let old = scenes.len().saturating_sub(frames);
        for scene in scenes.skip(old) {
            self.meter.push(scene);
            Side::BOTH
                .into_iter()
                .for_each(|side| self.inputs[side].push(scene.fighters[side].input));
        }
        self.shown = self.session.state().frame();
    }
}

fn data(ids: &[String; 2], shell: &Shell) -> GameData {
    let fighters = ids.each_ref().map(|id| shell.assets.fighter_or_first(id).clone());
    GameData { rules: shell.assets.library().rules().clone(), fighters, options: shell.options() }
}

impl Screen for TrainingRoom {
    fn name(&self) -> String {
        match (self.is_menu_open, self.session.is_paused) {
            (true, _) => "Training menu".into(),
            (_, true) => format!("Training room, frozen on frame {}", self.session.state().frame()),
            _ => "Training room".into(),
        }
    }

    fn handle(&mut self, event: &Event, shell: &mut Shell) -> Go {
        let command = match *event {
            _ if self.is_menu_open => match self.options.handle(event, &mut self.session, shell) {
                Some(Did::Press(command)) => Some(command),
                Some(_) => Some(Command::Resume),
                None => None,
            },
            // Losing the focus does not open the menu: a designer is in an editor beside the game.
            Event::Pause(_) if self.session.recorded_frames().is_some() => Some(Command::Record),
            Event::Pause(_) | Event::PadLost(_) => {
                self.is_menu_open = true;
                None
            }
            Event::Key(key, _) => {
                self.options.shows.toggle(key);
                KEYS.iter().find(|(bound, ..)| *bound == key).map(|&(_, command, _)| command)
            }
            _ => None,
        };
        command.map_or(Go::Stay, |command| self.run(command, shell))
    }

    fn update(&mut self, shell: &mut Shell) -> Go {
        let is_running = !self.is_menu_open && !self.session.is_paused;
        if is_running {
            self.session.update(shell.elapsed, || shell.devices.sample(Seat::Any));
        }
        let frames = self.session.state().frame().saturating_sub(self.shown);
        self.feed_overlays(frames as usize);
        let seconds = match is_running {
            true => shell.seconds() * f32::from(self.session.drill.speed) / 100.0,
            false => frames as f32 / FRAMES_PER_SECOND as f32,
        };
        self.arena.shows_boxes = self.options.shows.boxes;
        self.arena.update_by(seconds, &self.session.render_frame(), &self.session.cues(), shell);
        Go::Stay
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.session.reload(data(&self.fighters, shell));
        self.arena.reload(self.session.data(), shell);
    }

    fn close(&mut self, shell: &mut Shell) {
        shell.mixer.stop_effects();
    }

    fn draw(&mut self, canvas: &mut Canvas, shell: &Shell) {
        let Overlays { inputs, meter, readout, .. } = self.options.shows;
        self.arena.draw_above(canvas, if meter { METER.y - 4.0 } else { footer::TOP }, shell);
        ui::page(canvas, |canvas| {
            if inputs && !self.is_menu_open {
                self.inputs[0].draw(canvas, vec2(24.0, 240.0));
                self.inputs[1].draw(canvas, vec2(PAGE.w - 24.0 - HISTORY_WIDTH, 240.0));
            }
            if meter {
                self.meter.draw(canvas, METER);
            }
            if readout {
                readout::draw(canvas, &self.session, self.meter.advantage());
            }
            readout::draw_status(canvas, &self.session, &shell.ui);
            if self.is_menu_open {
                self.options.draw(canvas, &self.session, &shell.ui);
            }
        });
    }

    fn hints(&self, shell: &Shell) -> Vec<Hint> {
        if self.is_menu_open {
            return self.options.hints(shell);
        }
        let is_recording = self.session.recorded_frames().is_some();
        let mut hints =
            vec![shell.pause_hint(if is_recording { "Stop recording" } else { "Menu" })];
        if !shell.is_on_pad() {
            hints.push(shell.key_hint(Key::F1, "Boxes"));
            hints.extend(KEYS.map(|(key, _, label)| shell.key_hint(key, label)));
        }
        hints
    }

    fn mode(&self) -> Mode {
        if self.is_menu_open { Mode::Menu } else { Mode::Play }
    }
}

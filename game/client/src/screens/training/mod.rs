//! Training mode: a dummy to practise on, overlays that show why things work, and control of time.

mod menu;
mod move_viewer;
mod readout;
mod stored;

use std::time::Instant;

use hindsight_art::{Canvas, Rect};
use hindsight_sim::data::MatchData;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Input, Side};
use hindsight_workshop::{Place, Training, TrainingSettings};
use menu::{TrainingCommand, TrainingMenu};
use move_viewer::MoveViewerScreen;
#[cfg(test)]
pub(crate) use stored::TrainingFile;
pub(crate) use stored::last_opponent;
use stored::{OverlaySwitches, StoredPair};

use crate::context::Context;
use crate::input::{Action, Control, InputMode, InputSource, Key, PadButton, UiEvent};
use crate::screen::{Answer, Screen, Transition};
use crate::screens::{
    CharacterSelectScreen, ControlsScreen, Dialog, FrameOverlays, Margins, MatchPresenter,
    MoveListScreen, Picks, SelectMode,
};
use crate::ui::{self, Hint, backdrop, footer};

const METER: Rect = Rect::new(132.0, 604.0, 1016.0, 70.0);
/// Where the match is while the menu is open.
const BESIDE_MENU: Rect = Rect::new(560.0, 146.0, 696.0, 520.0);

/// What each key does without the menu.
const KEYS: [(Key, TrainingCommand, &str); 7] = [
    (Key::Backspace, TrainingCommand::AimedReset, "Reset"),
    (Key::F4, TrainingCommand::Freeze, "Freeze"),
    (Key::F5, TrainingCommand::Save, "Save"),
    (Key::F6, TrainingCommand::Load, "Load"),
    (Key::F7, TrainingCommand::StepBack, "Step back"),
    (Key::F8, TrainingCommand::Step, "Step"),
    (Key::F9, TrainingCommand::Record, "Record"),
];
/// The same for a pad, unless a fighter's control is bound to the button. The left stick's click is
/// left out, since it is pressed by accident in a motion.
const BUTTONS: [(PadButton, TrainingCommand, &str); 2] = [
    (PadButton::Select, TrainingCommand::AimedReset, "Reset"),
    (PadButton::RightThumb, TrainingCommand::Load, "Load"),
];

/// Character select for training.
pub(crate) fn training(context: &Context) -> CharacterSelectScreen {
    CharacterSelectScreen::new(
        "Training",
        SelectMode::BothSides(["YOU", "DUMMY"]),
        context,
        |picks, context| Transition::push(TrainingScreen::new(picks, context)),
    )
    .with_opponent(last_opponent(context).and_then(|id| context.assets.roster_index(&id)))
}

pub(crate) struct TrainingScreen {
    fighters: [String; 2],
    training: Training,
    stored: StoredPair,
    presenter: MatchPresenter,
    menu: TrainingMenu,
    is_menu_open: bool,
    /// The directions that have been held ever since a reset. They aimed it, so they move nobody.
    held_since_reset: Input,
    overlays: FrameOverlays,
    /// The last frame that the overlays and the picture have seen.
    shown: Frame,
}

impl TrainingScreen {
    pub(crate) fn new(picks: Picks, context: &mut Context) -> TrainingScreen {
        let Picks { fighters, palettes } = picks;
        let stored = StoredPair::read(fighters.clone(), context);
        let mut training = Training::with_data(data(&fighters, context), fastrand::u64(..));
        training.restore(stored.setup.clone());
        let stage = context.assets.training_stage();
        let names = ["You".into(), "Dummy".into()];
        let presenter =
            MatchPresenter::new(training.match_data(), &stage, names, palettes, context)
                .with_sources([Some(InputSource::Any), None]);

        let menu = TrainingMenu::new(stored.shows);
        TrainingScreen {
            fighters,
            training,
            stored,
            presenter,
            menu,
            is_menu_open: false,
            held_since_reset: Input::NEUTRAL,
            overlays: FrameOverlays::default(),
            shown: 0,
        }
    }

    fn run(&mut self, command: TrainingCommand, context: &mut Context) -> Transition {
        let training = &mut self.training;
        match command {
            TrainingCommand::Resume => {
                self.is_menu_open = false;
                self.store(context);
            }
            TrainingCommand::Freeze => {
                training.is_paused ^= true;
                context.devices.flush();
            }
            TrainingCommand::Step => {
                training.is_paused = true;
                training.step(context.devices.sample(InputSource::Any));
            }
            TrainingCommand::StepBack => {
                training.is_paused = true;
                training.rewind();
                self.reset_effects(context);
            }
            TrainingCommand::Reset => {
                training.restart();
                self.reset_effects(context);
            }
            TrainingCommand::AimedReset => {
                aim_reset(&mut training.drill, context);
                self.held_since_reset = Input::UP | Input::DOWN | Input::LEFT | Input::RIGHT;
                return self.run(TrainingCommand::Reset, context);
            }
            TrainingCommand::Refill => {
                training.refill();
                // The bars would wait for time to pass before they moved.
                self.presenter.reset_effects(context);
            }
            TrainingCommand::Save => {
                training.save();
                context.ui.notices.info("Position saved.");
            }
            TrainingCommand::Load if training.has_saved() => {
                training.load();
                self.reset_effects(context);
            }
            TrainingCommand::Load => context.ui.notices.info("No position has been saved yet."),
            TrainingCommand::Record => {
                training.toggle_recording();
                training.is_paused = false;
                return self.run(TrainingCommand::Resume, context);
            }
            TrainingCommand::Controls => {
                return Transition::push(ControlsScreen::new(context.devices.last_played()));
            }
            TrainingCommand::Defaults => {
                let cost =
                    "The reversals and all other settings of this pair of fighters are lost.";
                let question = Dialog::question(
                    "Use the default settings?",
                    cost,
                    "Keep mine",
                    "Use defaults",
                );
                return Transition::push(question);
            }
            TrainingCommand::MoveList => {
                let facing = training.state().fighter(Side::P1).toward;
                let moves = MoveListScreen::new(training.match_data(), 0).facing(facing);
                return Transition::push(moves);
            }
            TrainingCommand::MoveViewer => {
                let id = &self.presenter.fighters()[0].id;
                return MoveViewerScreen::open(id, self.presenter.palettes()[0], context);
            }
            TrainingCommand::ChangeFighters => return Transition::Pop(Answer::ChangeFighters),
            TrainingCommand::Leave => return Transition::Pop(Answer::Leave),
        }
        Transition::Stay
    }

    fn store(&mut self, context: &mut Context) {
        self.stored.save(self.training.setup(), self.menu.shows, context);
    }

    /// Starts the picture and the overlays afresh, after a jump in time.
    fn reset_effects(&mut self, context: &mut Context) {
        self.presenter.reset_effects(context);
        self.overlays = FrameOverlays::default();
        self.feed_overlays(FrameOverlays::REBUILD_FRAMES);
    }

    /// Gives the overlays the scenes of the last `frames` frames.
    fn feed_overlays(&mut self, frames: Frame) {
        let scenes = self.training.scenes();
        let old = scenes.len().saturating_sub(frames as usize);
        for scene in scenes.skip(old) {
            self.overlays.push(scene);
        }
        self.shown = self.training.state().frame();
    }
}

/// Sets the place and the sides by the direction that is held. With none, they stay as they were.
fn aim_reset(settings: &mut TrainingSettings, context: &Context) {
    let [up, down, left, right] = [Action::Up, Action::Down, Action::Left, Action::Right]
        .map(|direction| context.devices.holds(InputSource::Any, direction));
    if up || down || left || right {
        settings.swaps_sides = up;
        settings.place = match (left, right) {
            (true, false) => Place::LeftCorner,
            (false, true) => Place::RightCorner,
            _ => Place::Centre,
        };
    }
}

/// The sim's data for these fighters, from the library as it is now.
fn data(ids: &[String; 2], context: &Context) -> MatchData {
    let ids = ids.each_ref().map(|id| context.assets.fighter_or_first(id).id.as_str());
    let library = context.assets.library();
    let mut data = library.match_data(ids, context.options()).expect("both are in the roster");
    data.input_styles[Side::P1] = context.input_style(Side::P1);
    data
}

impl Screen for TrainingScreen {
    fn name(&self) -> String {
        if self.is_menu_open {
            "Training menu".into()
        } else if self.training.is_paused {
            format!("Training room, frozen on frame {}", self.training.state().frame())
        } else {
            "Training room".into()
        }
    }

    fn handle(&mut self, event: &UiEvent, context: &mut Context) -> Transition {
        if self.is_menu_open {
            let command = self.menu.handle(event, &mut self.training, context);
            return command.map_or(Transition::Stay, |command| self.run(command, context));
        }
        let command = match *event {
            // Losing the focus does not open the menu: a designer is in an editor beside the game.
            UiEvent::Pause(_) if self.training.recorded_frames().is_some() => {
                Some(TrainingCommand::Record)
            }
            UiEvent::Pause(_) | UiEvent::PadLost(_) => {
                self.is_menu_open = true;
                None
            }
            UiEvent::Key(key, _) => {
                self.menu.shows.toggle(key);
                KEYS.iter().find(|(bound, ..)| *bound == key).map(|&(_, command, _)| command)
            }
            UiEvent::Button(button) => {
                BUTTONS.iter().find(|(bound, ..)| *bound == button).map(|&(_, command, _)| command)
            }
            _ => None,
        };
        command.map_or(Transition::Stay, |command| self.run(command, context))
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        let is_running = !self.is_menu_open && !self.training.is_paused;
        if is_running {
            let was_recording = self.training.recorded_frames().is_some();
            self.training.update_timed(context.elapsed, |ago| {
                let held = context.devices.sample_ago(InputSource::Any, ago);
                let released = self.held_since_reset.without(held);
                self.held_since_reset = self.held_since_reset.without(released);
                held.without(self.held_since_reset)
            });
            if was_recording && self.training.recorded_frames().is_none() {
                self.store(context);
            }
        }
        let frames = self.training.state().frame().saturating_sub(self.shown);
        self.feed_overlays(frames);
        let seconds = if is_running {
            context.seconds() * f32::from(self.training.drill.speed) / 100.0
        } else {
            frames as f32 / FRAMES_PER_SECOND as f32
        };
        self.presenter.shows_boxes = self.menu.shows.boxes;
        self.presenter.update_by(
            seconds,
            &self.training.render_frame(),
            &self.training.cues(),
            context,
        );
        Transition::Stay
    }

    fn resume(&mut self, answer: Answer, context: &mut Context) -> Transition {
        if answer == Answer::Yes {
            self.training.drill = TrainingSettings::default();
            return self.run(TrainingCommand::Reset, context);
        }
        // Controls may have changed how the sim reads the player's inputs.
        if self.training.match_data().input_styles[Side::P1] != context.input_style(Side::P1) {
            self.reload(context);
        }
        Transition::Stay
    }

    fn reload(&mut self, context: &mut Context) {
        self.training.reload_data(data(&self.fighters, context));
        self.presenter.reload(self.training.match_data(), context);
    }

    fn close(&mut self, context: &mut Context) {
        context.mixer.stop_effects();
        self.store(context);
    }

    fn next_tick(&self, context: &Context) -> Option<Instant> {
        let wait = self.training.until_next_tick().filter(|_| !self.is_menu_open)?;
        Some(context.now + wait)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        if self.is_menu_open {
            self.presenter.draw_within(canvas, Margins::around(BESIDE_MENU), context);
            backdrop::heading(
                canvas,
                &context.ui,
                "Training",
                "Your settings are kept for each pair of fighters",
            );
            return ui::page(canvas, |canvas| self.menu.draw(canvas, &self.training, &context.ui));
        }
        let OverlaySwitches { inputs, meter, readout, .. } = self.menu.shows;
        let readout_top = if meter { METER.y } else { footer::TOP } - readout::HEIGHT;
        let margins = FrameOverlays::margins(readout_top, inputs);
        let picture = self.presenter.draw_within(canvas, margins, context);
        ui::page(canvas, |canvas| {
            if inputs {
                self.overlays.draw_inputs(canvas, picture);
            }
            if meter {
                self.overlays.meter.draw(canvas, METER);
            }
            if readout {
                readout::draw(canvas, readout_top, &self.training, self.overlays.meter.advantage());
            }
            readout::draw_status(canvas, readout_top, &self.training, &context.ui);
        });
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if self.is_menu_open {
            return self.menu.hints(context);
        }
        let is_recording = self.training.recorded_frames().is_some();
        let mut hints =
            vec![context.pause_hint(if is_recording { "Stop recording" } else { "Menu" })];
        if context.is_on_pad() {
            let controls = &context.settings.controls;
            let bindings = context.devices.bindings(context.devices.last_used(), controls);
            for (button, _, label) in BUTTONS {
                if bindings.action(Control::Button(button)).is_none() {
                    hints.push(context.pad_hint(button, label));
                }
            }
        } else {
            hints.push(context.key_hint(Key::F1, "Boxes"));
            hints.extend(KEYS.map(|(key, _, label)| context.key_hint(key, label)));
        }
        hints
    }

    fn repeats(&self, key: Key) -> bool {
        let steps = [TrainingCommand::StepBack, TrainingCommand::Step];
        KEYS.iter().any(|(bound, command, _)| *bound == key && steps.contains(command))
    }

    fn input_mode(&self) -> InputMode {
        if self.is_menu_open { InputMode::Menu } else { InputMode::Play }
    }
}

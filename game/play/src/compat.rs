//! The names that 0.1.0 had for things that have since been renamed, and its entry points that take
//! or give the simulation's closed types.

use std::path::Path;

use hindsight_data::Files;
use hindsight_sim::data::GameData;
use hindsight_sim::{Frame, Input, Scene, Side, State};

use crate::replay::{
    FileDefect, Header, Mode, Playback, RecordedResult, Recorder, Replay, ReplayError, TakeOver,
};
use crate::{Cpu, Ladder, LadderFight, LocalMatch, Match, RenderFrame};

/// The old names in [`crate::replay`], which re-exports them.
pub(crate) mod in_replay {
    pub use crate::replay::{
        FileDefect as Flaw, RecordedPlayer as Player, RecordedResult as Verdict,
        VerifyError as Mismatch,
    };
}

/// The closed part of a [`RenderFrame`].
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Moment {
    pub scene: Scene,
    pub next: Scene,
    pub blend: f32,
    pub confirmed: Scene,
    pub offsets: [[f32; 2]; 2],
}

#[doc(hidden)]
impl Moment {
    pub fn still(scene: Scene) -> Moment {
        RenderFrame::still(scene.into()).into()
    }

    pub fn between(scene: Scene, next: Scene, blend: f32) -> Moment {
        RenderFrame::between(scene.into(), next.into(), blend).into()
    }

    pub fn position(&self, side: Side) -> [f32; 2] {
        RenderFrame::from(self.clone()).position(side)
    }

    pub fn projectile_position(&self, side: Side) -> Option<[f32; 2]> {
        RenderFrame::from(self.clone()).projectiles(side).next().map(|(_, position)| position)
    }
}

impl From<RenderFrame> for Moment {
    fn from(frame: RenderFrame) -> Moment {
        let RenderFrame { scene, next, blend, confirmed, offsets } = frame;
        Moment { scene: scene.base, next: next.base, blend, confirmed: confirmed.base, offsets }
    }
}

impl From<Moment> for RenderFrame {
    fn from(moment: Moment) -> RenderFrame {
        let Moment { scene, next, blend, confirmed, offsets } = moment;
        let [scene, next, confirmed] = [scene, next, confirmed].map(Into::into);
        RenderFrame { scene, next, blend, confirmed, offsets }
    }
}

impl Cpu {
    #[doc(hidden)]
    pub fn input(&mut self, data: &GameData, state: &State) -> Input {
        self.next_input(&data.clone().into(), state)
    }
}

impl Header {
    #[doc(hidden)]
    pub fn new(mode: Mode, names: [&str; 2], stage: &str, seed: u64, data: &GameData) -> Header {
        Header::of(mode, names, stage, seed, &data.clone().into())
    }
}

impl Recorder {
    #[doc(hidden)]
    pub fn frame(&mut self, inputs: [Input; 2], state: &State, scene: &Scene) {
        self.record(inputs, state, &scene.clone().into());
    }
}

impl Ladder {
    #[doc(hidden)]
    pub fn rungs(&self) -> &[LadderFight] {
        self.fights()
    }

    #[doc(hidden)]
    pub fn climbed(&self) -> usize {
        self.wins()
    }
}

impl Match {
    #[doc(hidden)]
    pub fn new(data: GameData, start: State) -> Match {
        Match::with_data(data.into(), start)
    }

    #[doc(hidden)]
    pub fn recorded(data: GameData, header: &Header, files: &Files, folder: &Path) -> Match {
        Match::recording(data.into(), header, files, folder)
    }

    #[doc(hidden)]
    pub fn data(&self) -> &GameData {
        &self.game_data
    }

    #[doc(hidden)]
    pub fn scene(&self) -> Scene {
        self.full_scene().base
    }

    #[doc(hidden)]
    pub fn moment(&mut self, blend: f32) -> Moment {
        self.render_frame(blend).into()
    }
}

impl LocalMatch {
    #[doc(hidden)]
    pub fn reload(&mut self, data: GameData) {
        self.reload_data(data.into());
    }

    #[doc(hidden)]
    pub fn bout(&self) -> &Match {
        self.game()
    }

    #[doc(hidden)]
    pub fn moment(&mut self) -> Moment {
        self.render_frame().into()
    }
}

impl Replay {
    /// It refuses a match that needs more than the closed tables.
    #[doc(hidden)]
    pub fn exact_data(&self) -> Result<GameData, ReplayError> {
        let data = self.exact_match_data()?;
        if data.is_plain() { Ok(data.game_data()) } else { Err(ReplayError::NeedsMatchData) }
    }

    #[doc(hidden)]
    pub fn scenes(&self, data: &GameData) -> impl Iterator<Item = Scene> + use<'_> {
        self.full_scenes(&data.clone().into()).map(|scene| scene.base)
    }

    #[doc(hidden)]
    pub fn flaw(&self) -> Option<FileDefect> {
        self.defect()
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> Option<RecordedResult> {
        self.result()
    }
}

impl Playback {
    #[doc(hidden)]
    pub fn data(&self) -> &GameData {
        &self.game_data
    }

    #[doc(hidden)]
    pub fn scene_at(&mut self, frame: Frame) -> Scene {
        self.full_scene_at(frame).base
    }

    #[doc(hidden)]
    pub fn moment(&mut self) -> Moment {
        self.render_frame().into()
    }
}

impl TakeOver {
    #[doc(hidden)]
    pub fn bout(&self) -> &Match {
        self.game()
    }

    #[doc(hidden)]
    pub fn moment(&mut self) -> Moment {
        self.render_frame().into()
    }
}

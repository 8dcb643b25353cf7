//! The keys of a fighter.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{GaugeAmount, MoveFile};
use crate::moves::command::Chain;
use crate::number::{Int, Num};

/// All that affects how one fighter plays.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FighterFile {
    /// The name on screen.
    pub(crate) name: Option<String>,
    /// One line on how the fighter plays.
    #[serde(default)]
    pub(crate) about: String,
    /// The place in character select, lowest first. Default 100.
    pub(crate) order: Option<Int<0, 1000>>,
    /// Health at the start of a round. Default 10000.
    pub(crate) health: Option<Int<1, 100_000>>,
    /// The size of the body, which gives its push and hurt boxes.
    #[serde(default)]
    pub(crate) body: BodyFile,
    /// Walking speeds.
    #[serde(default)]
    pub(crate) walk: WalkFile,
    /// The forward dash (66) and the back dash (44).
    #[serde(default)]
    pub(crate) dash: DashesFile,
    /// The jump's timing and arc.
    #[serde(default)]
    pub(crate) jump: JumpFile,
    /// Buttons in order, such as `"LMH"`: each normal on the floor cancels into those of a later one.
    pub(crate) chain: Option<Chain>,
    /// The shared moves that this fighter does not have.
    #[serde(default)]
    pub(crate) without: Vec<String>,
    /// Numbers that its moves need, spend and gain, by id.
    #[serde(default)]
    pub(crate) gauges: IndexMap<String, GaugeFile>,
    /// The moves, by id.
    #[serde(default)]
    pub(crate) moves: IndexMap<String, MoveFile>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GaugeFile {
    /// The name on screen. A gauge with none is not shown.
    #[serde(default)]
    pub(crate) name: String,
    /// Its greatest value. Default 1.
    pub(crate) max: Option<Int<1, 60_000>>,
    /// Its value when it is reset. Default 0.
    pub(crate) start: Option<GaugeAmount>,
    /// Added on each frame of play. With -1, the gauge is a timer.
    pub(crate) per_frame: Option<Int<-1000, 1000>>,
    /// When it goes back to `start`. Default `round`.
    pub(crate) resets: Option<ResetFile>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ResetFile {
    Match,
    Round,
    Landing,
}

/// The moves that every fighter has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SharedFile {
    #[serde(default)]
    pub(crate) gauges: IndexMap<String, GaugeFile>,
    #[serde(default)]
    pub(crate) moves: IndexMap<String, MoveFile>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BodyFile {
    /// The width of the push box. Default 60.
    pub(crate) width: Option<Num<20, 160>>,
    /// Standing height. Default 180.
    pub(crate) height: Option<Num<80, 300>>,
    /// Crouching height. Default two thirds of `height`.
    pub(crate) crouch_height: Option<Num<40, 300>>,
    /// How far the hurt box stands out from the push box on each side. Default 6.
    pub(crate) margin: Option<Num<0, 50>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WalkFile {
    /// Units a frame. Default 3.6.
    pub(crate) forward: Option<Num<0, 20>>,
    /// Units a frame. Default 2.7.
    pub(crate) back: Option<Num<0, 20>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DashesFile {
    /// Default 110 units in 19 frames.
    pub(crate) forward: Option<DashFile>,
    /// Default 85 units in 23 frames.
    pub(crate) back: Option<DashFile>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct DashFile {
    /// How long it takes.
    pub(crate) frames: Int<4, 90>,
    /// How far it goes.
    pub(crate) distance: Num<0, 400>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct JumpFile {
    /// Frames on the floor before take-off. Default 4.
    pub(crate) startup: Option<Int<1, 30>>,
    /// Frames in the air. Default 38.
    pub(crate) frames: Option<Int<10, 90>>,
    /// Frames of recovery after landing. Default 3.
    pub(crate) landing: Option<Int<1, 30>>,
    /// How high the feet rise. Default 165.
    pub(crate) height: Option<Num<60, 500>>,
    /// Units a frame, in a forward jump. Default 4.6.
    pub(crate) forward: Option<Num<0, 20>>,
    /// Units a frame, in a back jump. Default 3.8.
    pub(crate) back: Option<Num<0, 20>>,
}

//! Every look and stage, ready to draw.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use hindsight_data::look::{Look, Looks};
use hindsight_data::stage::Stages;
use hindsight_data::{Files, Problems};

use crate::convert::FPS;
use crate::figure::{Figure, PALETTES};
use crate::stage::{MAX_ZOOM, Mood, Projection, Scenery};
use crate::{Canvas, Model, Quality};

/// Behind a menu, the camera swings this far to each side, in world units, at this many radians a second.
const DRIFT_DISTANCE: f32 = 70.0;
const DRIFT_SPEED: f32 = 0.1;

/// What a menu needs to know of a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageInfo {
    /// The name of its file, without `.toml`.
    pub id: String,
    /// The name on screen.
    pub name: String,
    /// The id of its music.
    pub music: Option<String>,
    /// Whether it is a training stage.
    pub training: bool,
}

#[derive(Clone, Debug)]
struct LoadedStage {
    info: StageInfo,
    scenery: Arc<Scenery>,
}

#[derive(Debug)]
struct Contents {
    looks: Looks,
    /// Each is built when it is first drawn, so a large roster costs nothing at start.
    figures: HashMap<String, OnceLock<Arc<Figure>>>,
    generic: OnceLock<Arc<Figure>>,
    stages: Vec<LoadedStage>,
}

/// The looks and stages of a set of files. Clones share them.
#[derive(Clone, Debug)]
pub struct ArtAssets(Arc<Contents>);

impl ArtAssets {
    /// How many palettes each fighter has.
    pub const PALETTES: usize = PALETTES;

    /// Reads and checks every look and stage.
    pub fn load(files: &Files) -> Result<ArtAssets, Problems> {
        let (looks, stages) = match (Looks::load(files), Stages::load(files)) {
            (Ok(looks), Ok(stages)) => (looks, stages),
            (Err(problems), Ok(_)) | (Ok(_), Err(problems)) => return Err(problems),
            (Err(mut problems), Err(stage_problems)) => {
                for problem in stage_problems.iter() {
                    problems.push(problem.clone());
                }
                return Err(problems);
            }
        };
        let mut sorted: Vec<_> = stages.iter().collect();
        sorted.sort_by_key(|(_, stage)| (stage.training, stage.order.unwrap_or(u16::MAX)));
        let stages = sorted.into_iter().map(|(id, stage)| LoadedStage {
            info: StageInfo {
                id: id.into(),
                name: stage.name.clone(),
                music: stage.music.clone(),
                training: stage.training,
            },
            scenery: Arc::new(Scenery::new(stage)),
        });
        Ok(ArtAssets::new(looks, stages.collect()))
    }

    /// The same stages, with other looks.
    #[must_use]
    pub fn with_looks(&self, looks: Looks) -> ArtAssets {
        ArtAssets::new(looks, self.0.stages.clone())
    }

    fn new(looks: Looks, stages: Vec<LoadedStage>) -> ArtAssets {
        ArtAssets(Arc::new(Contents {
            figures: looks.fighters().map(|(id, _)| (id.to_owned(), OnceLock::new())).collect(),
            generic: OnceLock::new(),
            stages,
            looks,
        }))
    }

    /// The stages in the order of stage select, with training stages last. There is at least one.
    pub fn stages(&self) -> impl Iterator<Item = &StageInfo> {
        self.0.stages.iter().map(|stage| &stage.info)
    }

    /// The stage called `id`, or else the first.
    pub fn stage(&self, id: &str) -> &StageInfo {
        &self.find_stage(id).info
    }

    /// Covers the canvas, or the viewport, with an empty stage while the camera drifts across it.
    pub fn draw_stage(&self, canvas: &mut Canvas, id: &str, seconds: f32, quality: Quality) {
        let projection = Projection {
            x: (seconds * DRIFT_SPEED).sin() * DRIFT_DISTANCE,
            lift: 0.0,
            zoom: MAX_ZOOM,
            width: canvas.width(),
        };
        canvas.clipped(canvas.bounds(), |canvas| {
            let (scenery, mood) = (self.scenery(id), Mood::default());
            scenery.draw(canvas, &projection, seconds * FPS, &mood, quality);
            scenery.draw_foreground(canvas, &projection, seconds * FPS, &mood, quality);
        });
    }

    /// A fighter in one of its palettes, counted from 0. One with no look gets the generic one.
    pub fn model(&self, fighter: &str, palette: usize) -> Model {
        Model::new(self.figure(fighter), palette)
    }

    pub(crate) fn figure(&self, fighter: &str) -> Arc<Figure> {
        let Contents { looks, figures, generic, .. } = &*self.0;
        let build = || {
            let own = looks.fighters().find(|&(id, _)| id == fighter).map(|(_, look)| look);
            Arc::new(Figure::new(own.unwrap_or(&Look::default()), looks.generic()))
        };
        figures.get(fighter).unwrap_or(generic).get_or_init(build).clone()
    }

    pub(crate) fn scenery(&self, id: &str) -> &Arc<Scenery> {
        &self.find_stage(id).scenery
    }

    fn find_stage(&self, id: &str) -> &LoadedStage {
        self.0.stages.iter().find(|stage| stage.info.id == id).unwrap_or(&self.0.stages[0])
    }
}

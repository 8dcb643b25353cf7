//! Every look and stage, ready to draw.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use hindsight_data::look::{Look, Looks};
use hindsight_data::stage::Stages;
use hindsight_data::{Files, Problems};

use crate::figure::Figure;
use crate::stage::{CLOSEST, Lens, Scenery};
use crate::{Canvas, Model, Quality};

/// What a menu needs to know of a stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageInfo {
    /// The name of its file.
    pub id: String,
    /// The name on screen.
    pub name: String,
    /// The id of its track.
    pub music: Option<String>,
    /// Whether it is a room for practice.
    pub training: bool,
}

#[derive(Debug)]
struct Contents {
    looks: Looks,
    /// Each is built when it is first drawn, so a large roster costs nothing at start.
    figures: HashMap<String, OnceLock<Arc<Figure>>>,
    generic: OnceLock<Arc<Figure>>,
    stages: Vec<(StageInfo, Arc<Scenery>)>,
}

/// The looks and stages of a set of files. Clones share them.
#[derive(Clone, Debug)]
pub struct ArtAssets(Arc<Contents>);

impl ArtAssets {
    /// Reads and checks every look and stage.
    pub fn load(files: &Files) -> Result<ArtAssets, Problems> {
        let (looks, stages) = match (Looks::load(files), Stages::load(files)) {
            (Ok(looks), Ok(stages)) => (looks, stages),
            (looks, stages) => {
                let mut problems = looks.err().unwrap_or_default();
                stages
                    .err()
                    .iter()
                    .flat_map(Problems::iter)
                    .for_each(|problem| problems.push(problem.clone()));
                return Err(problems);
            }
        };
        let mut stages: Vec<_> = (stages.iter())
            .map(|(id, stage)| {
                let info = StageInfo {
                    id: id.into(),
                    name: stage.name.clone(),
                    music: stage.music.clone(),
                    training: stage.training,
                };
                (stage.order, info, Arc::new(Scenery::new(stage)))
            })
            .collect();
        stages.sort_by_key(|(order, info, _)| (info.training, order.unwrap_or(u16::MAX)));
        Ok(ArtAssets(Arc::new(Contents {
            figures: looks.fighters().map(|(id, _)| (id.to_owned(), OnceLock::new())).collect(),
            generic: OnceLock::new(),
            stages: stages.into_iter().map(|(_, info, scenery)| (info, scenery)).collect(),
            looks,
        })))
    }

    /// The stages in the order of stage select, with training rooms last. There is at least one.
    pub fn stages(&self) -> impl Iterator<Item = &StageInfo> {
        self.0.stages.iter().map(|(info, _)| info)
    }

    /// The stage called `id`, or else the first.
    pub fn stage(&self, id: &str) -> &StageInfo {
        &self.find_stage(id).0
    }

    /// Covers the canvas, or the viewport, with an empty stage while the camera drifts across it.
    pub fn draw_stage(&self, canvas: &mut Canvas, id: &str, seconds: f32, quality: Quality) {
        let lens = Lens {
            x: (seconds * 0.1).sin() * 70.0,
            lift: 0.0,
            zoom: CLOSEST,
            width: canvas.width(),
        };
        canvas.clipped(canvas.bounds(), |canvas| {
            self.scenery(id).draw(canvas, &lens, seconds * 60.0, quality == Quality::High)
        });
    }

    /// A fighter in its first (0) or second (1) palette. One with no look gets the generic one.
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
        &self.find_stage(id).1
    }

    fn find_stage(&self, id: &str) -> &(StageInfo, Arc<Scenery>) {
        self.0.stages.iter().find(|(info, _)| info.id == id).unwrap_or(&self.0.stages[0])
    }
}

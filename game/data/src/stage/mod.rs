//! Stages: each `stages/<id>.toml`.

mod check;
mod file;
mod item;

use std::collections::BTreeMap;

pub use file::{Floor, ForegroundLayer, LastRound, Layer, Marks, Stage, Weather};
pub use item::{Change, Item, When};

use crate::{Files, Problem, Problems, parse};

/// Every stage, checked. There is at least one.
#[derive(Clone, Debug)]
pub struct Stages(BTreeMap<String, Stage>);

impl Stages {
    /// The newest format of a stage file that can be read.
    pub const FORMAT: u32 = 2;
    /// The most corners that a stage may draw on a wide screen, counting every copy.
    pub const MAX_CORNERS: u32 = 200_000;

    /// Reads and checks every stage.
    pub fn load(files: &Files) -> Result<Stages, Problems> {
        let mut problems = Problems::default();
        let stages = Stages::read(files, &mut problems);
        if problems.error_count() == 0 { Ok(stages) } else { Err(problems) }
    }

    /// The stages that can be read. Errors and warnings are added to `problems`.
    pub(crate) fn read(files: &Files, problems: &mut Problems) -> Stages {
        let mut stages = BTreeMap::new();
        for (id, source) in files.matching("stages/", ".toml") {
            if let Some(stage) = parse(source, Stages::FORMAT, problems) {
                check::stage(source, &stage, problems);
                stages.insert(id.to_owned(), stage);
            }
        }
        if files.matching("stages/", ".toml").next().is_none() {
            problems.push(Problem::in_file("stages/", "holds no stage"));
        }
        Stages(stages)
    }

    /// Each stage with its id, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Stage)> {
        self.0.iter().map(|(id, stage)| (id.as_str(), stage))
    }
}

//! Stages: each `stages/<id>.toml`.

mod file;

use std::collections::{BTreeMap, HashMap};

pub use file::{Floor, Item, Layer, Stage, Weather};

use crate::{Files, Problem, Problems, Source, parse, suggest};

/// Every stage, checked. There is at least one.
#[derive(Clone, Debug)]
pub struct Stages(BTreeMap<String, Stage>);

impl Stages {
    /// The newest format of a stage file that can be read.
    pub const FORMAT: u32 = 1;
    /// The most corners that a stage may draw on a wide screen, counting every copy.
    pub const MAX_CORNERS: u32 = 200_000;

    /// Reads and checks every stage.
    pub fn load(files: &Files) -> Result<Stages, Problems> {
        let (mut stages, mut problems) = (BTreeMap::new(), Problems::default());
        for (id, source) in files.matching("stages/", ".toml") {
            if let Some(stage) = parse(source, Stages::FORMAT, &mut problems) {
                check(source, &stage, &mut problems);
                stages.insert(id.to_owned(), stage);
            }
        }
        if stages.is_empty() && problems.is_empty() {
            problems.push(Problem::in_file("stages/", "holds no stage"));
        }
        if problems.error_count() == 0 { Ok(Stages(stages)) } else { Err(problems) }
    }

    /// Each stage with its id, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Stage)> {
        self.0.iter().map(|(id, stage)| (id.as_str(), stage))
    }
}

/// How many corners each prop draws, and how many props deep it goes.
type Costs<'a> = HashMap<&'a str, (f32, usize)>;

fn check(source: &Source, stage: &Stage, problems: &mut Problems) {
    /// The width of a very wide screen, in a layer's units.
    const WIDE: f32 = 1280.0;
    const DEEPEST: usize = 8;
    let mut props = Costs::new();
    for (name, items) in &stage.props {
        let (corners, depth) = check_items(source, &["props", name], items, &props, problems);
        if depth == DEEPEST {
            problems.push(
                source.problem(
                    &["props", name],
                    format!("props may be nested {DEEPEST} deep at most"),
                ),
            );
        }
        props.insert(name, (corners, depth + 1));
    }
    let mut corners: f32 = props.values().map(|&(corners, _)| corners).sum();
    for (index, layer) in stage.layers.iter().enumerate() {
        let repeats = layer.repeat.map_or(1.0, |repeat| WIDE / repeat.get() + 1.0);
        corners += repeats
            * check_items(
                source,
                &["layers", &index.to_string(), "items"],
                &layer.items,
                &props,
                problems,
            )
            .0;
    }
    if corners > Stages::MAX_CORNERS as f32 {
        let message =
            format!("this stage draws more than the limit of {} corners", Stages::MAX_CORNERS);
        problems
            .push(source.problem(&["layers"], message).hint("use smaller grids, or fewer copies"));
    }
}

fn check_items(
    source: &Source,
    path: &[&str],
    items: &[Item],
    props: &Costs,
    problems: &mut Problems,
) -> (f32, usize) {
    /// What an oval or a ridge counts as.
    const CURVE: f32 = 24.0;
    let (mut corners, mut deepest) = (0.0, 0);
    for (index, item) in items.iter().enumerate() {
        if problems.is_full() {
            break;
        }
        let index = index.to_string();
        let problem =
            |key: &str, message: &str| source.problem(&[path, &[&index, key]].concat(), message);
        let forms = [item.rect, item.oval, item.glow, item.ridge].iter().flatten().count();
        if forms + usize::from(item.points.is_some()) + usize::from(item.prop.is_some()) != 1 {
            problems.push(problem(
                "",
                "an item needs exactly one of `points`, `rect`, `oval`, `glow`, `ridge` and `prop`",
            ));
        }
        let mut each = item
            .points
            .as_ref()
            .map_or(if item.rect.is_some() { 4.0 } else { CURVE }, |points| points.len() as f32);
        if let Some(name) = &item.prop {
            match props.get(name.as_str()) {
                Some(&(corners, depth)) => (each, deepest) = (corners, deepest.max(depth)),
                None => {
                    let mut known: Vec<&str> = props.keys().copied().collect();
                    known.sort_unstable();
                    problems.push(
                        problem("prop", &format!("there is no prop `{name}` above this"))
                            .hint(suggest(name, known)),
                    );
                }
            }
        }
        let [columns, rows, ..] =
            item.grid.map_or([1.0; 4], |grid| grid.map(|number| number.get()));
        if [columns, rows].iter().any(|count| *count < 1.0 || count.fract() != 0.0) {
            problems.push(problem("grid", "a grid's columns and rows are whole numbers from 1"));
        }
        corners +=
            each * (columns * rows).max(1.0) * item.at.as_ref().map_or(1, |at| at.len()) as f32;
    }
    (corners, deepest)
}

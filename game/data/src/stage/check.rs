//! The checks on a stage that its types cannot make: props that must exist, and a limit on how much
//! it draws.

use std::collections::BTreeMap;

use super::{Item, Stage, Stages};
use crate::{Problems, Source, suggest};

/// The width of a very wide screen, in a layer's units. A repeating layer is drawn across all of it.
const WIDE_SCREEN: f32 = 1280.0;
/// How deep props may be placed inside other props.
const MAX_PROP_DEPTH: usize = 8;
const RECT_CORNERS: f32 = 4.0;
/// How many corners an oval, a glow or a ridge counts as.
const CURVE_CORNERS: f32 = 24.0;

/// What it takes to draw a list of items.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// It is a float because nested grids can multiply past any integer.
    corners: f32,
    /// How many props deep it goes.
    depth: usize,
}

/// The cost of each prop that has been defined so far, by name.
type PropCosts<'a> = BTreeMap<&'a str, Cost>;

/// Adds what is wrong with `stage` to `problems`.
pub(super) fn stage(source: &Source, stage: &Stage, problems: &mut Problems) {
    let mut props = PropCosts::new();
    for (name, items) in &stage.props {
        let cost = check_items(source, &["props", name], items, &props, problems);
        if cost.depth == MAX_PROP_DEPTH {
            let message = format!("props may be nested {MAX_PROP_DEPTH} deep at most");
            problems.push(source.problem(&["props", name], message));
        }
        props.insert(name, Cost { depth: cost.depth + 1, ..cost });
    }

    let mut corners: f32 = props.values().map(|cost| cost.corners).sum();
    for (index, layer) in stage.layers.iter().enumerate() {
        let path = ["layers", &index.to_string(), "items"];
        let cost = check_items(source, &path, &layer.items, &props, problems);
        let repeats = layer.repeat.map_or(1.0, |repeat| WIDE_SCREEN / repeat.get() + 1.0);
        corners += repeats * cost.corners;
    }
    if corners > Stages::MAX_CORNERS as f32 {
        let message =
            format!("this stage draws more than the limit of {} corners", Stages::MAX_CORNERS);
        let problem = source.problem(&["layers"], message);
        problems.push(problem.hint("use smaller grids, or fewer copies"));
    }
}

/// Checks the items at `path`, and returns their cost.
fn check_items(
    source: &Source,
    path: &[&str],
    items: &[Item],
    props: &PropCosts,
    problems: &mut Problems,
) -> Cost {
    let mut total = Cost::default();
    for (index, item) in items.iter().enumerate() {
        if problems.is_full() {
            break;
        }
        let index = index.to_string();
        let problem =
            |key: &str, message: &str| source.problem(&[path, &[&index, key]].concat(), message);
        if form_count(item) != 1 {
            let message =
                "an item needs exactly one of `points`, `rect`, `oval`, `glow`, `ridge` and `prop`";
            problems.push(problem("", message));
        }

        let mut corners_of_one = shape_corners(item);
        if let Some(name) = &item.prop {
            if let Some(cost) = props.get(name.as_str()) {
                corners_of_one = cost.corners;
                total.depth = total.depth.max(cost.depth);
            } else {
                let message = format!("there is no prop `{name}` above this");
                problems.push(problem("prop", &message).hint(suggest(name, props.keys().copied())));
            }
        }

        let [columns, rows] = item.grid.map_or([1.0; 2], |grid| [grid[0].get(), grid[1].get()]);
        if [columns, rows].iter().any(|count| *count < 1.0 || count.fract() != 0.0) {
            problems.push(problem("grid", "a grid's columns and rows are whole numbers from 1"));
        }
        let places = item.at.as_ref().map_or(1, |places| places.len());
        total.corners += corners_of_one * (columns * rows).max(1.0) * places as f32;
    }
    total
}

/// How many of the keys that say what an item is have been given.
fn form_count(item: &Item) -> usize {
    let forms = [
        item.points.is_some(),
        item.rect.is_some(),
        item.oval.is_some(),
        item.glow.is_some(),
        item.ridge.is_some(),
        item.prop.is_some(),
    ];
    forms.iter().filter(|&&given| given).count()
}

fn shape_corners(item: &Item) -> f32 {
    if let Some(points) = &item.points {
        points.len() as f32
    } else if item.rect.is_some() {
        RECT_CORNERS
    } else {
        CURVE_CORNERS
    }
}

//! The checks on a stage that its types cannot make: props and paints that must exist, and a limit
//! on how much it draws.

use std::collections::BTreeMap;

use super::{Item, Stage, Stages};
use crate::look::{Bounded, screens};
use crate::{Problems, Source, suggest};

/// The width of a very wide screen, in a layer's units. A repeating layer is drawn across all of it.
const WIDE_SCREEN: f32 = 1280.0;
/// How deep props may be placed inside other props.
const MAX_PROP_DEPTH: usize = 8;
/// A list of items that fills more screens than this is warned of. Format 1 had no such limit.
const MANY_SCREENS: f32 = 100.0;
const RECT_CORNERS: f32 = 4.0;
/// How many corners an oval, a glow or a ridge counts as.
const CURVE_CORNERS: f32 = 24.0;

/// What it takes to draw a list of items.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// It is a float because nested grids can multiply past any integer.
    corners: f32,
    /// Roughly how many screens it fills.
    screens: f32,
    /// How many props deep it goes.
    depth: usize,
}

/// Checks the lists of items of one stage.
struct Checker<'a> {
    source: &'a Source,
    stage: &'a Stage,
    /// The cost of each prop that has been defined so far, by name.
    props: BTreeMap<&'a str, Cost>,
    problems: &'a mut Problems,
}

/// Adds what is wrong with `stage` to `problems`.
pub(super) fn stage(source: &Source, stage: &Stage, problems: &mut Problems) {
    let mut checker = Checker { source, stage, props: BTreeMap::new(), problems };
    let mut corners = 0.0;
    for (name, items) in &stage.props {
        corners += checker.prop(name, items);
    }
    for (index, layer) in stage.layers.iter().enumerate() {
        corners += checker.layer(&["layers"], index, &layer.items, layer.repeat);
    }
    for (index, marks) in stage.floor.marks.iter().enumerate() {
        corners += checker.layer(&["floor", "marks"], index, &marks.items, marks.repeat);
    }
    for (index, layer) in stage.foreground.iter().enumerate() {
        corners += checker.layer(&["foreground"], index, &layer.items, layer.repeat);
    }
    if corners > Stages::MAX_CORNERS as f32 {
        let message =
            format!("this stage draws more than the limit of {} corners", Stages::MAX_CORNERS);
        let problem = source.problem(&["layers"], message);
        problems.push(problem.hint("use smaller grids, or fewer copies"));
    }

    if let Some(sky) = &stage.last_round.sky
        && sky.len() != stage.sky.len()
    {
        let message = format!(
            "the last round needs as many colours as `sky`, which is {}, and has {}",
            stage.sky.len(),
            sky.len()
        );
        problems.push(source.problem(&["last_round", "sky"], message));
    }
}

impl<'a> Checker<'a> {
    /// Checks a prop, defines it for the items below, and returns its corners.
    fn prop(&mut self, name: &'a str, items: &[Item]) -> f32 {
        let path = ["props", name];
        let cost = self.items(&path, items);
        if cost.depth == MAX_PROP_DEPTH {
            let message = format!("props may be nested {MAX_PROP_DEPTH} deep at most");
            self.problems.push(self.source.problem(&path, message));
        }
        self.props.insert(name, Cost { depth: cost.depth + 1, ..cost });
        cost.corners
    }

    /// Checks one entry of the list at `list`, and returns the corners that it draws on a wide screen.
    fn layer(
        &mut self,
        list: &[&str],
        index: usize,
        items: &[Item],
        repeat: Option<Bounded<100, 10_000>>,
    ) -> f32 {
        let index = index.to_string();
        let path = [list, &[&index, "items"]].concat();
        let cost = self.items(&path, items);
        if cost.screens > MANY_SCREENS && self.problems.has_room_for_warnings() {
            let message = format!("these items fill about {:.0} screens", cost.screens);
            let problem = self.source.problem(&path, message);
            let hint = "a frame may take seconds to draw; use fewer or smaller copies";
            self.problems.push(problem.hint(hint).warning());
        }
        cost.corners * repeat.map_or(1.0, |repeat| WIDE_SCREEN / repeat.get() + 1.0)
    }

    /// Checks the items at `path`, and returns their cost.
    fn items(&mut self, path: &[&str], items: &[Item]) -> Cost {
        let mut total = Cost::default();
        for (index, item) in items.iter().enumerate() {
            if self.problems.is_full() {
                break;
            }
            let cost = self.item(&[path, &[&index.to_string()]].concat(), item);
            total.corners += cost.corners;
            total.screens += cost.screens;
            total.depth = total.depth.max(cost.depth);
        }
        total
    }

    fn item(&mut self, path: &[&str], item: &Item) -> Cost {
        let Self { source, stage, props, problems } = self;
        let problem = |key: &str, message: &str| source.problem(&[path, &[key]].concat(), message);
        if form_count(item) != 1 {
            let message = "an item needs exactly one of `points`, `rect`, `oval`, `glow`, `ridge`, `prop` and `one_of`";
            problems.push(problem("", message));
        }

        // A copy is one of the props, so it costs no more than the dearest.
        let mut dearest: Option<Cost> = None;
        let key = if item.prop.is_some() { "prop" } else { "one_of" };
        for name in item.prop_names() {
            if let Some(cost) = props.get(name) {
                let dearest = dearest.get_or_insert(*cost);
                dearest.corners = dearest.corners.max(cost.corners);
                dearest.screens = dearest.screens.max(cost.screens);
                dearest.depth = dearest.depth.max(cost.depth);
            } else {
                let message = format!("there is no prop `{name}` above this");
                problems.push(problem(key, &message).hint(suggest(name, props.keys().copied())));
            }
        }
        let one = dearest.unwrap_or(Cost {
            corners: shape_corners(item),
            screens: shape_screens(item),
            depth: 0,
        });

        if let Some(name) = &item.paint {
            if !stage.palette.contains_key(name) {
                let hint = suggest(name, stage.palette.keys().map(String::as_str));
                let message = format!("there is no `{name}` in `palette`");
                problems.push(problem("paint", &message).hint(hint));
            }
            if item.color.is_some() {
                problems.push(problem("paint", "an item has `color` or `paint`, and not both"));
            }
        }
        let reflects = item.reflect.get() > 0.0;
        if reflects && path[0] != "layers" {
            let problem = problem("reflect", "only an item of `layers` is reflected");
            problems.push(problem.hint("for a prop, put `reflect` on the item that places it"));
        }

        let [columns, rows] = item.grid.map_or([1.0; 2], |grid| [grid[0].get(), grid[1].get()]);
        if [columns, rows].iter().any(|count| *count < 1.0 || count.fract() != 0.0) {
            problems.push(problem("grid", "a grid's columns and rows are whole numbers from 1"));
        }
        let places = item.at.as_ref().map_or(1, |places| places.len());
        let images = if reflects { 2.0 } else { 1.0 };
        let copies = (columns * rows).max(1.0) * places as f32 * images;
        Cost { corners: one.corners * copies, screens: one.screens * copies, ..one }
    }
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
        item.one_of.is_some(),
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

fn shape_screens(item: &Item) -> f32 {
    let of_rect = item.rect.map(|rect| screens::of_size(rect[2].get(), rect[3].get()));
    let of_oval = item.oval.or(item.glow).map(screens::of_oval);
    let of_polygon = item.points.as_ref().filter(|_| item.line.is_none()).map(screens::of_corners);
    of_rect.or(of_oval).or(of_polygon).unwrap_or(0.0)
}

//! The checks on a look that its types cannot make: names that must exist, keys that must be in
//! order, and limits on the whole.

mod drawings;

use super::{Animation, Look, Pose, Shape};
use crate::text::key_of;
use crate::{Problems, Source, suggest};

/// The most poses, the most animated moves, and the most colours.
const MAX_NAMES: usize = 256;
/// The most props, elements, projectiles and effects.
const MAX_DRAWN_NAMES: usize = 64;
/// The most tags. A pose keeps one bit for each.
const MAX_TAGS: usize = 16;
/// The most corners on all of a fighter's shapes. The shipped ones have under a thousand.
const MAX_CORNERS: usize = 8000;
/// How many corners a shape with no `points`, such as an oval, counts as.
const OVAL_CORNERS: usize = 8;
/// The most poses that may each start from the next.
const MAX_POSE_CHAIN: usize = 12;
/// The `at` of a state's keys runs from 0 to this.
const STATE_END: f32 = 1.0;
/// The `at` of a move's keys runs from 0 to this, with 1 for each of its three phases.
const MOVE_END: f32 = 3.0;

struct Checker<'a> {
    source: &'a Source,
    look: &'a Look,
    generic: &'a Look,
    problems: &'a mut Problems,
}

/// Adds what is wrong with `look` to `problems`. It may use the colours and poses of `generic`.
pub(super) fn look(source: &Source, look: &Look, generic: &Look, problems: &mut Problems) {
    let mut checker = Checker { source, look, generic, problems };
    let counts = [
        ("poses", look.poses.len(), MAX_NAMES),
        ("moves", look.moves.len(), MAX_NAMES),
        ("palette", look.palette.len(), MAX_NAMES),
        ("props", look.props.len(), MAX_DRAWN_NAMES),
        ("elements", look.elements.len(), MAX_DRAWN_NAMES),
        ("projectiles", look.projectiles.len(), MAX_DRAWN_NAMES),
        ("effects", look.effects.len(), MAX_DRAWN_NAMES),
    ];
    for (key, count, limit) in counts {
        if count > limit {
            checker.report(&[key], &format!("`{key}` has more than the limit of {limit} entries"));
            return;
        }
    }
    checker.check_drawings();
    checker.check_shapes();
    for (index, strand) in look.strands.as_deref().unwrap_or_default().iter().enumerate() {
        checker.check_color(&["strands", &index.to_string(), "color"], &strand.color);
    }
    for (index, sleeve) in look.sleeves.iter().enumerate() {
        checker.check_color(&["sleeves", &index.to_string(), "color"], &sleeve.color);
    }
    let other_palettes = [
        ("second_palette", &look.second_palette),
        ("third_palette", &look.third_palette),
        ("fourth_palette", &look.fourth_palette),
    ];
    for (key, palette) in other_palettes {
        for name in palette.keys() {
            checker.check_color(&[key, name], name);
        }
    }
    for (name, pose) in &look.poses {
        checker.check_named_pose(name, pose);
    }
    for (state, animation) in &look.states {
        checker.check_animation("states", &key_of(state), animation, STATE_END);
    }
    for (reaction, animation) in &look.reactions {
        checker.check_animation("reactions", &key_of(reaction), animation, STATE_END);
    }
    for (id, animation) in &look.moves {
        checker.check_animation("moves", id, animation, MOVE_END);
    }
}

fn corner_count(shape: &Shape) -> usize {
    let of_points = shape.points.as_ref().map_or(OVAL_CORNERS, |points| points.len());
    // Each row of a profile has a corner at the front and one at the back.
    let of_profile = shape.profile.as_ref().map_or(0, |rows| rows.len() * 2);
    of_points + of_profile
}

impl Checker<'_> {
    fn report(&mut self, keys: &[&str], message: &str) {
        // Finding the place parses the file again, which is not worth it for what will be dropped.
        if !self.problems.is_full() {
            self.problems.push(self.source.problem(keys, message));
        }
    }

    fn report_unknown(&mut self, keys: &[&str], message: String, name: &str, known: &[&str]) {
        if !self.problems.is_full() {
            let hint = suggest(name, known.iter().copied());
            self.problems.push(self.source.problem(keys, message).hint(hint));
        }
    }

    fn check_color(&mut self, keys: &[&str], name: &str) {
        let name = name.strip_suffix("_shade").unwrap_or(name);
        let own = &self.look.palette;
        let generic = &self.generic.palette;
        if !own.contains_key(name) && !generic.contains_key(name) {
            let message = format!("there is no colour `{name}` in the palette");
            let known: Vec<&str> = own.keys().chain(generic.keys()).map(String::as_str).collect();
            self.report_unknown(keys, message, name, &known);
        }
    }

    fn check_pose_name(&mut self, keys: &[&str], name: Option<&str>) {
        let Some(name) = name else { return };
        let own = &self.look.poses;
        let generic = &self.generic.poses;
        if !own.contains_key(name) && !generic.contains_key(name) {
            let known: Vec<&str> = own.keys().chain(generic.keys()).map(String::as_str).collect();
            self.report_unknown(keys, format!("there is no pose `{name}`"), name, &known);
        }
    }

    fn check_shapes(&mut self) {
        let look = self.look;
        let of_props = look.props.values().flat_map(|prop| prop.shapes.iter());
        let all_shapes = look.shapes.values().flat_map(|shapes| shapes.iter()).chain(of_props);
        if all_shapes.map(corner_count).sum::<usize>() > MAX_CORNERS {
            let message = format!("the shapes have more than the limit of {MAX_CORNERS} corners");
            self.report(&["shapes"], &message);
        }
        if look.tags().len() > MAX_TAGS {
            self.report(&["shapes"], &format!("there are more than the limit of {MAX_TAGS} tags"));
        }
        for (part, shapes) in &look.shapes {
            self.check_shape_list(&["shapes", &key_of(part)], shapes);
        }
        for (name, prop) in &look.props {
            self.check_shape_list(&["props", name, "shapes"], &prop.shapes);
            for (index, streamer) in prop.streamers.iter().enumerate() {
                let path = ["props", name, "streamers", &index.to_string(), "color"];
                self.check_color(&path, &streamer.color);
            }
        }
    }

    fn check_shape_list(&mut self, list: &[&str], shapes: &[Shape]) {
        for (index, shape) in shapes.iter().enumerate() {
            let index = index.to_string();
            self.check_color(&[list, &[&index, "color"]].concat(), &shape.color);
            let forms = [shape.profile.is_some(), shape.points.is_some(), shape.oval.is_some()];
            if forms.iter().filter(|&&given| given).count() != 1 {
                let message = "a shape needs exactly one of `profile`, `points` and `oval`";
                self.report(&[list, &[&index]].concat(), message);
            }
        }
    }

    /// Checks the names in the pose at `path`. Props, effects and tags must be the look's own.
    fn check_pose(&mut self, path: &[&str], pose: &Pose) {
        let look = self.look;
        self.check_pose_name(&[path, &["from"]].concat(), pose.from.as_deref());
        let mut check = |key: &str, kind: &str, names: &[String], known: Vec<&str>| {
            for name in names.iter().filter(|name| *name != Look::NONE) {
                if !known.contains(&name.as_str()) {
                    let message = format!("there is no {kind} `{name}`");
                    self.report_unknown(&[path, &[key]].concat(), message, name, &known);
                }
            }
        };
        if let Some(props) = &pose.props {
            check("props", "prop", props, look.props.keys().map(String::as_str).collect());
        }
        let effects = look.effects.keys().map(String::as_str);
        check("effect", "effect", pose.effect.as_slice(), effects.collect());
        if let Some(tags) = &pose.hide {
            check("hide", "tag", tags, look.tags());
        }
    }

    fn check_named_pose(&mut self, name: &str, pose: &Pose) {
        self.check_pose(&["poses", name], pose);
        if pose.at.is_some() || pose.ease.is_some() {
            let message = "`at` and `ease` belong to an animation's keys, not to a named pose";
            self.report(&["poses", name], message);
        }
        let chain = std::iter::successors(Some((name, pose)), |&(name, pose)| {
            let from = pose.from.as_deref()?;
            let own = self.look.poses.get(from);
            let generic = self.generic.poses.get(from);
            // A pose that starts from its own name starts from the generic one, if there is one.
            let parent = if from == name { generic.or(own) } else { own.or(generic) };
            Some((from, parent?))
        });
        if chain.take(MAX_POSE_CHAIN + 1).count() > MAX_POSE_CHAIN {
            let message = format!(
                "`{name}` leads back to itself, or through more than {MAX_POSE_CHAIN} poses"
            );
            self.report(&["poses", name, "from"], &message);
        }
    }

    fn check_animation(&mut self, table: &str, id: &str, animation: &Animation, end: f32) {
        self.check_pose_name(&[table, id, "base"], animation.base.as_deref());
        if let Some(color) = &animation.finish_color {
            self.check_color(&[table, id, "finish_color"], color);
        }
        if let Some(pose) = &animation.cut_in {
            self.check_pose(&[table, id, "cut_in"], pose);
        }
        for (index, pair) in (1..).zip(animation.camera.windows(2)) {
            if pair[1].at.get() <= pair[0].at.get() {
                let path = [table, id, "camera", &index.to_string(), "at"];
                self.report(&path, "`at` must be later than the key before");
            }
        }
        let lists = [
            ("keys", &*animation.keys, end),
            ("hold", &*animation.hold, end),
            ("victim", &*animation.victim, end),
            ("freeze", &*animation.freeze, STATE_END),
        ];
        for (list, keys, end) in lists {
            let mut previous_at = f32::MIN;
            for (index, key) in keys.iter().enumerate() {
                let index = index.to_string();
                self.check_pose(&[table, id, list, &index], key);
                let path = [table, id, list, &index, "at"];
                let Some(at) = key.at.map(|at| at.get()) else {
                    self.report(&path, "this key needs `at`, to say when it is reached");
                    continue;
                };
                if at > end {
                    self.report(&path, &format!("`at` is past the end, which is {end}"));
                    continue;
                }
                if at <= previous_at {
                    self.report(&path, "`at` must be later than the key before");
                }
                previous_at = at;
            }
        }
    }
}

//! What a look's types cannot say: names that must exist, and keys that must be in order.

use super::{Animation, Look, Pose, Shape};
use crate::{Problems, Source, suggest};

/// The most poses, and the most animated moves.
const MOST_NAMES: usize = 256;
/// The most corners on all of a fighter's shapes. The shipped ones have under a thousand.
const MOST_CORNERS: usize = 8000;
/// The most poses that may each start from the next.
const LONGEST_CHAIN: usize = 12;

struct Check<'a> {
    source: &'a Source,
    own: &'a Look,
    generic: &'a Look,
    problems: &'a mut Problems,
}

pub(super) fn look(source: &Source, own: &Look, generic: &Look, problems: &mut Problems) {
    let mut check = Check { source, own, generic, problems };
    let sizes =
        [("poses", own.poses.len()), ("moves", own.moves.len()), ("palette", own.palette.len())];
    if let Some((key, _)) = sizes.into_iter().find(|&(_, count)| count > MOST_NAMES) {
        return check.report(
            &[key],
            format!("`{key}` has more than the limit of {MOST_NAMES} entries"),
            None,
        );
    }
    check.shapes();
    for name in own.second_palette.keys() {
        check.color(&["second_palette", name], name);
    }
    for (name, pose) in &own.poses {
        check.named_pose(name, pose);
    }
    for (state, animation) in &own.states {
        check.animation(["states", &key_of(state)], animation, 1.0);
    }
    for (id, animation) in &own.moves {
        check.animation(["moves", id], animation, 3.0);
    }
}

/// How a file spells a part or a state.
fn key_of(name: &impl serde::Serialize) -> String {
    serde_json::to_value(name)
        .ok()
        .and_then(|name| name.as_str().map(str::to_owned))
        .unwrap_or_default()
}

impl Check<'_> {
    fn report(&mut self, keys: &[&str], message: String, hint: Option<String>) {
        if !self.problems.is_full() {
            let problem = self.source.problem(keys, message);
            self.problems.push(hint.into_iter().fold(problem, crate::Problem::hint));
        }
    }

    fn shapes(&mut self) {
        let corners = |shape: &Shape| {
            shape.points.as_ref().map_or(8, |points| points.len())
                + shape.profile.as_ref().map_or(0, |rows| rows.len() * 2)
        };
        if self.own.shapes.values().flat_map(|shapes| shapes.iter()).map(corners).sum::<usize>()
            > MOST_CORNERS
        {
            self.report(
                &["shapes"],
                format!("the shapes have more than the limit of {MOST_CORNERS} corners"),
                None,
            );
        }
        for (part, shapes) in &self.own.shapes {
            for (index, shape) in shapes.iter().enumerate() {
                let (part, index) = (key_of(part), index.to_string());
                self.color(&["shapes", &part, &index, "color"], &shape.color);
                let forms = [shape.profile.is_some(), shape.points.is_some(), shape.oval.is_some()];
                if forms.iter().filter(|&&given| given).count() != 1 {
                    self.report(
                        &["shapes", &part, &index],
                        "a shape needs exactly one of `profile`, `points` and `oval`".into(),
                        None,
                    );
                }
            }
        }
        for (index, strand) in
            self.own.strands.iter().flat_map(|strands| strands.iter()).enumerate()
        {
            self.color(&["strands", &index.to_string(), "color"], &strand.color);
        }
    }

    fn color(&mut self, keys: &[&str], name: &str) {
        let name = name.strip_suffix("_shade").unwrap_or(name);
        let known =
            || self.own.palette.keys().chain(self.generic.palette.keys()).map(String::as_str);
        if !self.problems.is_full() && !known().any(|known| known == name) {
            self.report(
                keys,
                format!("there is no colour `{name}` in the palette"),
                Some(suggest(name, known())),
            );
        }
    }

    fn pose_name(&mut self, keys: &[&str], name: Option<&str>) {
        let known = || self.own.poses.keys().chain(self.generic.poses.keys()).map(String::as_str);
        if let Some(name) =
            name.filter(|&name| !self.problems.is_full() && !known().any(|known| known == name))
        {
            self.report(keys, format!("there is no pose `{name}`"), Some(suggest(name, known())));
        }
    }

    fn named_pose(&mut self, name: &str, pose: &Pose) {
        self.pose_name(&["poses", name, "from"], pose.from.as_deref());
        if pose.at.is_some() || pose.ease.is_some() {
            self.report(
                &["poses", name],
                "`at` and `ease` belong to an animation's keys, not to a named pose".into(),
                None,
            );
        }
        // A pose that starts from its own name starts from the generic one.
        let chain = std::iter::successors(Some((name, pose)), |&(name, pose)| {
            let from = pose.from.as_deref()?;
            let own = self.own.poses.get(from).filter(|_| from != name);
            Some((from, own.or(self.generic.poses.get(from)).or(self.own.poses.get(from))?))
        });
        if chain.take(LONGEST_CHAIN + 1).count() > LONGEST_CHAIN {
            let message = format!(
                "`{name}` leads back to itself, or through more than {LONGEST_CHAIN} poses"
            );
            self.report(&["poses", name, "from"], message, None);
        }
    }

    fn animation(&mut self, [table, id]: [&str; 2], animation: &Animation, end: f32) {
        self.pose_name(&[table, id, "base"], animation.base.as_deref());
        for (list, keys) in
            [("keys", &*animation.keys), ("hold", &*animation.hold), ("victim", &*animation.victim)]
        {
            let mut last = f32::MIN;
            for (index, key) in keys.iter().enumerate() {
                let index = index.to_string();
                self.pose_name(&[table, id, list, &index, "from"], key.from.as_deref());
                let fault = match key.at.map(|at| at.get()) {
                    None => Some("this key needs `at`, to say when it is reached".into()),
                    Some(at) if at > end => Some(format!("`at` is past the end, which is {end}")),
                    Some(at) if at <= std::mem::replace(&mut last, at) => {
                        Some("`at` must be later than the key before".into())
                    }
                    Some(_) => None,
                };
                fault
                    .into_iter()
                    .for_each(|fault| self.report(&[table, id, list, &index, "at"], fault, None));
            }
        }
    }
}

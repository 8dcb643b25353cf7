//! Lists the parts of a move that have a box or a window, and knows the key of each.

use hindsight_sim::data::{BranchOn, Move, MoveId, Stance, Window};
use hindsight_sim::{Fx, Rect};

use super::MoveSheet;
use super::numbers::HIT_KEYS;
use super::written::WrittenMove;
use crate::document::{Path, Step, Value, path};

/// What the loader gives a normal with no `limbs`, and a move with no `cancel_during`.
pub(super) const DEFAULT_LIMB_RANGE: &str = "active-1..active+5";
const DEFAULT_CANCEL_RANGE: &str = "active..active+3";

/// `[back, front, bottom, top]`, from the fighter's origin.
pub type Area = [f64; 4];

/// Something in a move that has a box, a window, or both. A number is an index in the file's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its key")]
pub enum Part {
    Hit(usize),
    Projectile,
    Throw,
    Limb(usize),
    Hurtbox(usize),
    /// The body's own hurt box, on the frames from this one until something replaces it.
    Body(u16),
    Invulnerable(usize),
    Armor,
    Parry,
    Passes,
    Motion(usize),
    Cancel,
    /// The `after_during` of this other move, which counts the frames of the one that is shown.
    FollowUp(MoveId),
    Branch(usize),
    Effect(usize),
}

/// How a part's frames can be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Only with the move's phases.
    Fixed,
    /// At either end.
    Range,
    /// It happens on one frame.
    Instant,
}

/// A part as it is now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartView {
    /// Which it is.
    pub part: Part,
    /// Its key in the file, which names its row of a timeline.
    pub key: &'static str,
    /// What tells it from others of that key, if anything does.
    pub detail: String,
    /// Its frames.
    pub window: Window,
    /// How those can be changed.
    pub timing: Timing,
    /// Its box.
    pub area: Option<Area>,
}

/// Fixed-point numbers are a little off the decimals that they were read from.
pub(super) fn decimal(value: Fx) -> f64 {
    tidy(value.to_num())
}

/// To three places, so that a sum of decimals is written as a person would.
pub(super) fn tidy(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

pub(super) fn area_of(rect: Rect) -> Area {
    [rect.left, rect.right, rect.bottom, rect.top].map(decimal)
}

impl MoveSheet {
    /// Every part, with the boxes that should be easiest to pick first.
    pub fn parts(&self) -> Vec<PartView> {
        let each =
            |key, part: fn(usize) -> Part| (0..self.written.count(key).unwrap_or(0)).map(part);
        let limbs = self.written.count("limbs").unwrap_or(self.built().limbs.len());
        let mut parts: Vec<Part> = (0..self.built().hits.len()).map(Part::Hit).collect();
        parts.extend([Part::Projectile, Part::Throw]);
        parts.extend((0..limbs).map(Part::Limb));
        parts.extend(each("hurtbox", Part::Hurtbox));
        parts.extend(self.body_windows().iter().map(|(window, _)| Part::Body(window.first)));
        parts.extend(each("invulnerable", Part::Invulnerable));
        parts.extend([Part::Armor, Part::Parry, Part::Passes]);
        parts.extend(each("motion", Part::Motion));
        parts.push(Part::Cancel);
        parts.extend(self.follow_ups().into_iter().map(Part::FollowUp));
        parts.extend(each("branch", Part::Branch));
        parts.extend(each("effects", Part::Effect));
        parts.into_iter().filter_map(|part| self.view(part)).collect()
    }

    /// `None` if this version of the move has no such part.
    pub fn view(&self, part: Part) -> Option<PartView> {
        let built = self.built();
        let active = Window { first: built.startup, last: built.startup + built.active - 1 };
        let text =
            |path: Path| self.written.get(&path).map(|value| value.to_string().replace('"', ""));
        let area = |path: Path| self.written.get(&path)?.as_numbers();
        let (key, detail, area) = match part {
            Part::Hit(index) => {
                let hit = built.hits.get(index)?;
                let key = if self.written.count("hits").is_some() { "hits" } else { "hitbox" };
                let number = (built.hits.len() > 1).then(|| (index + 1).to_string());
                (key, number, Some(area_of(hit.area)))
            }
            Part::Projectile => {
                let shot = built.projectile?;
                let [x, y] = [shot.from.x, shot.from.y].map(decimal);
                let [left, right, bottom, top] = area_of(shot.area);
                ("projectile", None, Some([x + left, x + right, y + bottom, y + top].map(tidy)))
            }
            Part::Throw => ("throw", None, Some(area_of(built.throw?.area))),
            Part::Limb(index) if self.written.count("limbs").is_none() => {
                ("limbs", None, Some(area_of(built.limbs.get(index)?.value)))
            }
            Part::Limb(index) => ("limbs", None, Some(area(path!["limbs", index, "box"])?)),
            Part::Hurtbox(index) => ("hurtbox", None, Some(area(path!["hurtbox", index, "box"])?)),
            Part::Body(first) => ("body", None, Some(self.body_window(first)?.1)),
            Part::Invulnerable(index) => {
                ("invulnerable", text(path!["invulnerable", index, "to"]), None)
            }
            Part::Armor => ("armor", None, None),
            Part::Parry => ("parry", None, None),
            Part::Passes => ("passes", None, None),
            Part::Motion(index) => ("motion", Some(text(path!["motion", index, "speed"])?), None),
            Part::Cancel if built.cancels.is_empty() && self.written.count("cancel")? == 0 => {
                return None;
            }
            Part::Cancel => ("cancel_during", text(path!["cancel"]), None),
            Part::FollowUp(id) => ("after_during", Some(self.other(id)?.key), None),
            Part::Branch(index) => ("branch", text(path!["branch", index, "to"]), None),
            Part::Effect(index) => {
                let entry = self.written.whole(&path!["effects", index])?.as_table()?;
                let does = entry.keys().find(|key| !["at", "on", "origin"].contains(&key.as_str()));
                ("effects", does.cloned(), None)
            }
        };
        let (mut window, timing) = match part {
            Part::Hit(_) if key == "hitbox" => (active, Timing::Fixed),
            Part::Projectile | Part::Throw => (active, Timing::Fixed),
            Part::Body(first) => (self.body_window(first)?.0, Timing::Fixed),
            _ => (self.phases().window(&self.range(part)?), self.timing(part)),
        };
        if timing == Timing::Instant {
            window.last = window.first;
        }
        Some(PartView { part, key, detail: detail.unwrap_or_default(), window, timing, area })
    }

    fn timing(&self, part: Part) -> Timing {
        let has = |path: Path| self.written.whole(&path).is_some();
        let is_instant = match part {
            Part::Motion(index) => has(path!["motion", index, "at"]),
            // One that waits for nothing happens on the first frame of its range.
            Part::Effect(index) => !has(path!["effects", index, "on"]),
            _ => false,
        };
        if is_instant { Timing::Instant } else { Timing::Range }
    }

    /// The move and the key that hold a part's range.
    pub(super) fn range_key(&self, part: Part) -> Option<(WrittenMove, Path)> {
        let path = match part {
            Part::Hit(index) => path!["hits", index, "during"],
            Part::Limb(index) => path!["limbs", index, "during"],
            Part::Hurtbox(index) => path!["hurtbox", index, "during"],
            Part::Invulnerable(index) => path!["invulnerable", index, "during"],
            Part::Armor => path!["armor", "during"],
            Part::Parry => path!["parry", "during"],
            Part::Passes => path!["passes"],
            Part::Motion(index) if self.timing(part) == Timing::Instant => {
                path!["motion", index, "at"]
            }
            Part::Motion(index) => path!["motion", index, "during"],
            Part::Cancel => path!["cancel_during"],
            Part::FollowUp(id) => return Some((self.other(id)?, path!["after_during"])),
            Part::Branch(index) => path!["branch", index, "during"],
            Part::Effect(index) => path!["effects", index, "at"],
            Part::Projectile | Part::Throw | Part::Body(_) => return None,
        };
        Some((self.written.clone(), path))
    }

    /// A part's range as it is written, or else as its default would be.
    pub fn range(&self, part: Part) -> Option<String> {
        let (written, path) = self.range_key(part)?;
        if let Some(range) = written.get(&path).and_then(Value::as_text) {
            return Some(range.into());
        }
        let window = match part {
            Part::Hit(index) => self.built().hits.get(index)?.window,
            Part::Limb(_) if written.count("limbs").is_none() => {
                return Some(DEFAULT_LIMB_RANGE.into());
            }
            Part::Cancel => return Some(DEFAULT_CANCEL_RANGE.into()),
            Part::FollowUp(_) => return Some("active..recovery".into()),
            Part::Branch(index) => {
                let mut written =
                    self.rules().branches.iter().filter(|branch| branch.on != BranchOn::Parry);
                written.nth(index)?.window?
            }
            Part::Effect(index) => {
                let on = written.whole(&path!["effects", index, "on"]);
                let is_miss = |word: &str| word.trim().eq_ignore_ascii_case("miss");
                let is_on_miss = matches!(on.and_then(Value::as_list), Some([Value::Text(word)]) if is_miss(word));
                return Some(if is_on_miss { "recovery" } else { "active..recovery" }.into());
            }
            _ => return None,
        };
        Some(self.phases().spell(window))
    }

    /// The key that holds a hit's `key`: its own, or the move's that serves every hit without one.
    pub(super) fn hit_key(&self, index: usize, key: &str) -> Path {
        let own = path!["hits", index, key];
        let is_apart = self.splits && self.built().hits.len() > 1;
        if is_apart || self.written.get(&own).is_some() { own } else { path![key] }
    }

    /// The key that a change to a part's box is made in.
    pub(super) fn area_key(&self, part: Part) -> Option<Path> {
        Some(match part {
            Part::Hit(index) => self.hit_key(index, "hitbox"),
            Part::Projectile => path!["projectile", "from"],
            Part::Throw => path!["throw", "range"],
            Part::Limb(index) => path!["limbs", index, "box"],
            Part::Hurtbox(index) => path!["hurtbox", index, "box"],
            _ => return None,
        })
    }

    /// The moves whose `after` names this one. Of a follow-up's versions, only the first is listed.
    fn follow_ups(&self) -> Vec<MoveId> {
        let names = [self.key(), &self.built().id].map(Value::from);
        let mut found: Vec<(MoveId, String)> = Vec::new();
        for (id, _) in self.fighter.each_move() {
            if !self.rules().cancels.iter().any(|rule| rule.into.contains(id)) {
                continue;
            }
            let Some(other) = self.other(id) else { continue };
            let after = other.whole(&path!["after"]).and_then(Value::as_list).unwrap_or_default();
            let is_listed = found.iter().any(|(_, key)| *key == other.key);
            if !is_listed && after.iter().any(|name| names.contains(name)) {
                found.push((id, other.key.clone()));
            }
        }
        found.into_iter().map(|(id, _)| id).collect()
    }

    /// If this is a follow-up, the first move that it follows, which has its window.
    pub fn followed(&self) -> Option<&Move> {
        let name = self.written.whole(&path!["after"])?.get(&path![0])?.as_text()?;
        self.fighter
            .moves
            .iter()
            .find(|listed| listed.id == name || listed.unversioned_id() == name)
    }

    /// Each stretch of frames on which the body has its own hurt box, with that box.
    fn body_windows(&self) -> Vec<(Window, Area)> {
        let built = self.built();
        let leaps = built.motion.iter().filter(|motion| motion.value.y > 0);
        let take_off = leaps.map(|motion| motion.window.first).min();
        let mut stretches: Vec<(Window, Area)> = Vec::new();
        for frame in 1..=built.total() {
            if self.rules().hurt_boxes.iter().any(|timed| timed.window.contains(frame)) {
                continue;
            }
            let has_leapt = take_off.is_some_and(|first| first <= frame);
            let stance = if has_leapt { Stance::Air } else { built.stance };
            let area = area_of(self.fighter.body.hurt[stance as usize]);
            match stretches.last_mut() {
                Some((window, same)) if window.last + 1 == frame && *same == area => {
                    window.last = frame;
                }
                _ => stretches.push((Window { first: frame, last: frame }, area)),
            }
        }
        stretches
    }

    fn body_window(&self, first: u16) -> Option<(Window, Area)> {
        self.body_windows().into_iter().find(|(window, _)| window.first == first)
    }

    /// What a designer should know before moving a part's box, or resizing it.
    pub fn area_notes(&self, part: Part, resizes: bool) -> Vec<String> {
        match self.area_key(part) {
            Some(_) if part == Part::Projectile && resizes => {
                self.notes(&path!["projectile", "size"])
            }
            Some(path) => self.notes(&path),
            None => vec!["Changing it gives the move a `hurtbox` for these frames.".into()],
        }
    }

    /// The same for its frames.
    pub fn window_notes(&self, part: Part) -> Vec<String> {
        let Some((written, path)) = self.range_key(part) else { return Vec::new() };
        let mut notes = written.notes(&path, self.splits);
        if let Part::FollowUp(_) = part {
            notes.insert(0, format!("It is a key of {}, for all that it follows.", written.key));
        }
        notes
    }

    pub(super) fn notes(&self, path: &Path) -> Vec<String> {
        let mut notes = self.written.notes(path, self.splits);
        if let [Step::Key(key)] = &path[..] {
            let hits = 0..self.built().hits.len();
            let served = hits
                .filter(|&index| self.written.get(&path!["hits", index, key.as_str()]).is_none());
            let count = served.count();
            if count > 1 && HIT_KEYS.contains(&key.as_str()) {
                notes.push(format!("It serves {count} hits."));
            }
        }
        notes
    }
}

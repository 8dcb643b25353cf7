//! Turns a change to a move into changes to its file's values.

use hindsight_sim::data::Window;

use super::numbers::{GUARDS, Target};
use super::parts::{DEFAULT_LIMB_RANGE, area_of, decimal, tidy};
use super::{Area, MoveSheet, Number, Part, PartView, Timing};
use crate::EditError;
use crate::document::{Document, Path, Value, joined, path};
use crate::editor::Changed;

/// A new window lasts this long, if the move does.
const NEW_WINDOW_FRAMES: u16 = 4;
/// A new box is moved this far forward and up from the one that it copies, so that both can be seen.
const NEW_BOX_OFFSET: f64 = 12.0;

/// A change to one move.
#[derive(Clone, Debug, PartialEq)]
pub enum MoveChange {
    /// Gives a part this box. Only the front and the top of a throw's can change.
    Area(Part, Area),
    /// Gives a part these frames.
    Window(Part, Window),
    /// Gives a number this value.
    Number(Number, f64),
    /// Adds a part that begins on this frame.
    Add(NewPart, u16),
    /// Takes a part away.
    Remove(Part),
}

/// A kind of part that can be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its key")]
pub enum NewPart {
    Hit,
    Hurtbox,
    Limb,
    Invulnerable,
    Armor,
    Parry,
}

impl MoveSheet {
    pub(crate) fn apply(&self, change: &MoveChange) -> Result<Changed, EditError> {
        let mut changed = Changed::of(self.file(), &self.written.document);
        match *change {
            MoveChange::Area(part, area) => {
                self.set_area(&mut changed, &self.existing(part)?, area)
            }
            MoveChange::Window(part, window) => {
                self.set_window(&mut changed, &self.existing(part)?, window)
            }
            MoveChange::Number(ref number, value) => self.set_number(&mut changed, number, value),
            MoveChange::Add(kind, frame) => self.add(&mut changed, kind, frame),
            MoveChange::Remove(part) => self.remove(&mut changed.document, &self.existing(part)?),
        }?;
        Ok(changed)
    }

    fn existing(&self, part: Part) -> Result<PartView, EditError> {
        self.view(part).ok_or_else(|| impossible("the move no longer has that part"))
    }

    fn set(&self, document: &mut Document, path: &Path, value: Value) -> Result<(), EditError> {
        self.written.set(document, path, value, self.splits, |letter| self.value_in(letter, path))
    }

    /// What the version `letter` would have to write at `path` to stay as it is.
    fn value_in(&self, letter: &str, path: &Path) -> Option<Value> {
        let id = self.fighter.find_move(&format!("{}_{}", self.key(), letter.to_lowercase()))?;
        let other = MoveSheet { id, written: self.other(id)?, ..self.clone() };
        let parts = other.parts();
        let of_part = parts.iter().find_map(|view| {
            if other.range_key(view.part).is_some_and(|(_, key)| key == *path) {
                return other.range(view.part).map(Value::Text);
            }
            let is_box = matches!(view.part, Part::Hit(_)) && other.area_key(view.part)? == *path;
            view.area.filter(|_| is_box).map(|area| Value::numbers(&area))
        });
        let of_number = |number: Number| match number.target {
            Target::Key(key) if key == *path => Some(Value::Number(number.value)),
            Target::InPair(key, pair, _) if key == *path => Some(Value::numbers(&pair)),
            Target::Guard(ref key) if key == path => Some(Value::Text(number.text())),
            _ => None,
        };
        let numbers =
            |view: &PartView| [other.numbers(Some(view.part)), other.part_numbers(view.part)];
        of_part.or_else(|| parts.iter().flat_map(numbers).flatten().find_map(of_number))
    }

    fn set_area(
        &self,
        changed: &mut Changed,
        view: &PartView,
        area: Area,
    ) -> Result<(), EditError> {
        let Some(old) = view.area.filter(|&old| old != area) else { return Ok(()) };
        let document = &mut changed.document;
        match view.part {
            Part::Projectile => {
                let center =
                    |[back, front, bottom, top]: Area| [(back + front) / 2.0, (bottom + top) / 2.0];
                let size = |[back, front, bottom, top]: Area| [front - back, top - bottom];
                for (key, old, new) in
                    [("from", center(old), center(area)), ("size", size(old), size(area))]
                {
                    if old.map(tidy) != new.map(tidy) {
                        self.set(
                            document,
                            &path!["projectile", key],
                            Value::numbers(&new.map(tidy)),
                        )?;
                    }
                }
            }
            Part::Throw => {
                let half_width = decimal(self.fighter.body.half_width());
                for (key, edge, origin) in [("range", 1, half_width), ("height", 3, 0.0)] {
                    if old[edge] != area[edge] {
                        self.set(
                            document,
                            &path!["throw", key],
                            Value::Number(tidy(area[edge] - origin)),
                        )?;
                    }
                }
            }
            Part::Body(_) => {
                let entry = timed_box(&self.phases().spell(view.window), area);
                changed.chosen = Some(Part::Hurtbox(self.push(document, "hurtbox", entry)?));
            }
            part => {
                self.write_default_limb(document, part)?;
                let path = self.area_key(part).ok_or_else(|| impossible("it has no box"))?;
                self.set(document, &path, Value::numbers(&area))?;
            }
        }
        Ok(())
    }

    fn set_window(
        &self,
        changed: &mut Changed,
        view: &PartView,
        window: Window,
    ) -> Result<(), EditError> {
        if window == view.window {
            return Ok(());
        }
        let total = self.built().total();
        if window.first < 1 || window.first > window.last || window.last > total {
            return Err(impossible(format!("a window runs forward, within frames 1 to {total}")));
        }
        let found = self.range_key(view.part).zip(self.range(view.part));
        let Some(((written, path), range)) = found.filter(|_| view.timing != Timing::Fixed) else {
            return Err(impossible("its frames follow the move's phases"));
        };
        let range = match view.timing {
            Timing::Instant => self.phases().respell_start(&range, window.first),
            _ => self.phases().respell(&range, window),
        };
        // A follow-up may be in the other file.
        *changed = Changed::of(&written.file, &written.document);
        self.write_default_limb(&mut changed.document, view.part)?;
        let default_of = |letter: &str| self.value_in(letter, &path);
        written.set(&mut changed.document, &path, Value::Text(range), self.splits, default_of)
    }

    fn set_number(
        &self,
        changed: &mut Changed,
        number: &Number,
        value: f64,
    ) -> Result<(), EditError> {
        if value == number.value {
            return Ok(());
        }
        let document = &mut changed.document;
        match number.target {
            Target::Key(ref path) => self.set(document, path, Value::Number(value)),
            Target::InPair(ref path, mut pair, index) => {
                // The other number is taken as it is written, and not as it was rounded.
                pair = self.written.get(path).and_then(Value::as_numbers).unwrap_or(pair);
                pair[index] = value;
                self.set(document, path, Value::numbers(&pair))
            }
            Target::Guard(ref path) => {
                self.set(document, path, GUARDS[value as usize % GUARDS.len()].into())
            }
            Target::Edge(part, index) => {
                let view = self.existing(part)?;
                let mut area = view.area.unwrap_or_default();
                area[index] = value;
                self.set_area(changed, &view, area)
            }
            Target::FirstFrame(_) | Target::LastFrame(_) if value.fract() != 0.0 => {
                Err(impossible("a frame is a whole number"))
            }
            Target::FirstFrame(part) => {
                let view = self.existing(part)?;
                let first = value as u16;
                let last = if view.timing == Timing::Instant { first } else { view.window.last };
                self.set_window(changed, &view, Window { first, last })
            }
            Target::LastFrame(part) => {
                let view = self.existing(part)?;
                self.set_window(changed, &view, Window { last: value as u16, ..view.window })
            }
        }
    }

    /// A normal's limb is in the file only once it is changed, or joined by another.
    fn write_default_limb(&self, document: &mut Document, part: Part) -> Result<(), EditError> {
        if !matches!(part, Part::Limb(_)) || self.written.count("limbs").is_some() {
            return Ok(());
        }
        let limbs = self.built().limbs.iter();
        let limbs = limbs.map(|limb| timed_box(DEFAULT_LIMB_RANGE, area_of(limb.value)));
        document.set(&self.written.full(&path!["limbs"]), Value::List(limbs.collect()))
    }

    /// Adds an entry at the end of the list `key`, and returns its index.
    fn push(&self, document: &mut Document, key: &str, entry: Value) -> Result<usize, EditError> {
        self.written.make_own(document, &path![key])?;
        let list = self.written.full(&path![key]);
        let index = document.get(&list).and_then(Value::as_list).map_or(0, <[_]>::len);
        document.insert(&list, index, entry)?;
        Ok(index)
    }

    fn add(&self, changed: &mut Changed, kind: NewPart, frame: u16) -> Result<(), EditError> {
        let document = &mut changed.document;
        let total = self.built().total();
        let first = frame.clamp(1, total);
        let window = Window { first, last: (first + NEW_WINDOW_FRAMES - 1).min(total) };
        let range = self.phases().spell(window);
        let during = Value::table([("during", range.as_str().into())]);
        let body = area_of(self.fighter.body.hurt[self.built().stance as usize]);
        // A box in front of the chest, or beside the last hit's.
        let [_, front, _, top] = body.map(f64::round);
        let in_front = [front, front + 60.0, top - 80.0, top - 40.0];
        let reach =
            self.built().hits.last().map_or(in_front, |hit| {
                area_of(hit.area).map(|edge| edge.round() + NEW_BOX_OFFSET)
            });
        let part = match kind {
            NewPart::Hit => self.add_hit(document, reach, window)?,
            NewPart::Hurtbox => {
                Part::Hurtbox(self.push(document, "hurtbox", timed_box(&range, body))?)
            }
            NewPart::Limb => {
                self.write_default_limb(document, Part::Limb(0))?;
                Part::Limb(self.push(document, "limbs", timed_box(&range, reach))?)
            }
            NewPart::Invulnerable => {
                Part::Invulnerable(self.push(document, "invulnerable", during)?)
            }
            NewPart::Armor | NewPart::Parry => {
                let (part, key) = if kind == NewPart::Armor {
                    (Part::Armor, "armor")
                } else {
                    (Part::Parry, "parry")
                };
                if self.view(part).is_some() {
                    return Err(impossible(format!("a move has one `{key}`, and this has it")));
                }
                self.set(document, &path![key, "during"], range.as_str().into())?;
                part
            }
        };
        changed.chosen = Some(part);
        Ok(())
    }

    fn add_hit(
        &self,
        document: &mut Document,
        area: Area,
        window: Window,
    ) -> Result<Part, EditError> {
        let hitbox = Value::numbers(&area);
        let count = self.built().hits.len();
        if self.written.count("hits").is_none() {
            if count == 0 {
                self.set(document, &path!["hitbox"], hitbox)?;
                return Ok(Part::Hit(0));
            }
            self.push(document, "hits", Value::table([]))?;
        }
        // Hits with no `during` share the active frames. Among timed ones, the new one is timed too.
        let is_timed = |index: usize| self.written.get(&path!["hits", index, "during"]).is_some();
        let entry = if (0..count).any(is_timed) {
            let during = Value::Text(self.phases().spell(window));
            Value::table([("during", during), ("hitbox", hitbox)])
        } else {
            Value::table([("hitbox", hitbox)])
        };
        Ok(Part::Hit(self.push(document, "hits", entry)?))
    }

    fn remove(&self, document: &mut Document, view: &PartView) -> Result<(), EditError> {
        let key = view.key;
        let own = self.written.full(&path![key]);
        match view.part {
            Part::Hit(_) if key == "hitbox" => {
                document.set(&self.written.full(&path!["hits"]), Value::List(Vec::new()))?;
                document.remove(&own)
            }
            Part::Limb(_) if self.written.count(key).is_none() => {
                document.set(&own, Value::List(Vec::new()))
            }
            Part::Hit(index)
            | Part::Limb(index)
            | Part::Hurtbox(index)
            | Part::Invulnerable(index)
            | Part::Motion(index)
            | Part::Branch(index)
            | Part::Effect(index) => {
                // An empty list stays where leaving it out would bring back a default or another move's.
                let needs_list = ["hits", "limbs"].contains(&key)
                    || self.written.fallback(&path![key]).is_some();
                if self.written.count(key) == Some(1) && !needs_list {
                    return document.remove(&own);
                }
                self.written.make_own(document, &path![key])?;
                document.remove(&joined(&own, index))
            }
            Part::Projectile | Part::Throw | Part::Armor | Part::Parry | Part::Passes => {
                match self.written.fallback(&path![key]) {
                    Some(other) => Err(impossible(format!(
                        "`like` takes `{key}` from {other}, and cannot leave it out"
                    ))),
                    None => document.remove(&own),
                }
            }
            Part::Body(_) => {
                Err(impossible("the body always has a hurt box; make it invulnerable"))
            }
            Part::Cancel | Part::FollowUp(_) => {
                Err(impossible("what a move leads to is changed in a text editor"))
            }
        }
    }
}

fn timed_box(range: &str, area: Area) -> Value {
    Value::table([("during", range.into()), ("box", Value::numbers(&area))])
}

fn impossible(why: impl Into<String>) -> EditError {
    EditError::Impossible(why.into())
}

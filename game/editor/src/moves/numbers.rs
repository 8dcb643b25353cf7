//! Lists the numbers of a move, and of one of its parts.

use hindsight_sim::data::{Attack, Guard};

use super::parts::{decimal, tidy};
use super::{MoveSheet, Part, Timing};
use crate::document::{Path, Value, path};

/// The keys of a move that one of its `hits` may have too.
pub(super) const HIT_KEYS: [&str; 9] = [
    "hitbox",
    "damage",
    "hitstun",
    "blockstun",
    "hitstop",
    "pushback",
    "juggle",
    "guard",
    "launch",
];
pub(super) const GUARDS: [&str; 3] = ["low", "mid", "high"];
const EDGES: [&str; 4] = ["back", "front", "bottom", "top"];
const DAMAGE_STEP: f64 = 10.0;
const COST_STEP: f64 = 50.0;
const SPEED_STEP: f64 = 0.1;

/// A number that can be changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Its key, or its place in one.
    pub label: &'static str,
    /// What it is now.
    pub value: f64,
    /// A small change to it.
    pub step: f64,
    pub(super) target: Target,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Target {
    Key(Path),
    /// One of the two numbers at this key.
    InPair(Path, [f64; 2], usize),
    /// The value is an index in [`GUARDS`].
    Guard(Path),
    Edge(Part, usize),
    FirstFrame(Part),
    LastFrame(Part),
}

impl Number {
    fn new(label: &'static str, value: impl Into<f64>, target: Target) -> Number {
        Number { label, value: value.into(), step: 1.0, target }
    }

    fn at(label: &'static str, value: impl Into<f64>, path: Path) -> Number {
        Number::new(label, value, Target::Key(path))
    }

    fn speed(labels: [&'static str; 2], pair: [f64; 2], path: &Path) -> [Number; 2] {
        [0, 1].map(|index| Number {
            step: SPEED_STEP,
            ..Number::new(labels[index], pair[index], Target::InPair(path.clone(), pair, index))
        })
    }

    /// Whether it stands for a word, and so is stepped through and not typed.
    pub fn is_choice(&self) -> bool {
        matches!(self.target, Target::Guard(_))
    }

    /// The value `steps` small changes on.
    pub fn stepped(&self, steps: i32) -> f64 {
        let value = self.value + f64::from(steps) * self.step;
        if self.is_choice() { value.rem_euclid(GUARDS.len() as f64) } else { tidy(value) }
    }

    /// As the file would have it.
    pub fn text(&self) -> String {
        if self.is_choice() {
            GUARDS[self.value as usize].into()
        } else {
            Value::Number(self.value).to_string()
        }
    }
}

impl MoveSheet {
    /// The frames of its startup, active and recovery phases, as the file counts them.
    pub fn phase_numbers(&self) -> [Number; 3] {
        let built = self.built();
        [("startup", built.startup), ("active", built.active), ("recovery", built.recovery)]
            .map(|(key, frames)| Number::at(key, frames, path![key]))
    }

    /// The move's numbers. Those of an attack are the `chosen` part's if that has one, or else its first.
    pub fn numbers(&self, chosen: Option<Part>) -> Vec<Number> {
        let built = self.built();
        let mut numbers = Vec::from(self.phase_numbers());
        if built.cost > 0 {
            numbers
                .push(Number { step: COST_STEP, ..Number::at("cost", built.cost, path!["cost"]) });
        }
        let hit = match chosen {
            Some(Part::Hit(index)) => Some(index),
            Some(Part::Projectile | Part::Throw) => None,
            _ => Some(0),
        };
        let of_hit = hit.and_then(|index| Some((index, built.hits.get(index)?)));
        if let Some((index, hit)) = of_hit {
            numbers.extend(attack_numbers(&hit.attack, |key| self.hit_key(index, key)));
        } else if let Some(throw) = &built.throw {
            // A throw cannot be blocked, and its victim is not stunned.
            let all = attack_numbers(&throw.attack, |key| path![key]).into_iter();
            numbers
                .extend(all.filter(|number| number.label == "damage" || number.step == SPEED_STEP));
        } else if let Some(shot) = &built.projectile {
            let key_of = |key: &str| {
                let own = path!["projectile", key];
                if self.written.get(&own).is_some() { own } else { path![key] }
            };
            numbers.extend(attack_numbers(&shot.attack, key_of));
        }
        if let Some(blast) = built.blast {
            numbers.push(Number::at("blast range", decimal(blast.range), path!["blast", "range"]));
            numbers.push(Number::at("blast push", decimal(blast.push), path!["blast", "push"]));
        }
        numbers
    }

    /// The numbers of one part.
    pub fn part_numbers(&self, part: Part) -> Vec<Number> {
        let Some(view) = self.view(part) else { return Vec::new() };
        let built = self.built();
        let mut numbers = Vec::new();
        match (part, built.projectile, built.throw, view.area) {
            (Part::Projectile, Some(shot), _, Some([back, front, bottom, top])) => {
                let pairs = [
                    (
                        "from",
                        ["from, forward", "from, up"],
                        [shot.from.x, shot.from.y].map(decimal),
                    ),
                    ("size", ["width", "height"], [front - back, top - bottom].map(tidy)),
                ];
                for (key, labels, pair) in pairs {
                    let pair = Number::speed(labels, pair, &path!["projectile", key]);
                    numbers.extend(pair.map(|number| Number { step: 1.0, ..number }));
                }
                let speed = [shot.speed.x, shot.speed.y].map(decimal);
                let path = path!["projectile", "speed"];
                numbers.extend(Number::speed(["speed, forward", "speed, up"], speed, &path));
                numbers.push(Number::at("life", shot.life, path!["projectile", "life"]));
                numbers.push(Number::at("hits", shot.hits, path!["projectile", "hits"]));
            }
            (Part::Throw, _, Some(throw), _) => {
                let values = [
                    ("range", decimal(throw.area.right - self.fighter.body.half_width())),
                    ("height", decimal(throw.area.top)),
                    ("release", throw.release.into()),
                    ("recovery", (throw.length - throw.release).into()),
                    ("lift", decimal(throw.lift)),
                ];
                numbers
                    .extend(values.map(|(key, value)| Number::at(key, value, path!["throw", key])));
            }
            (_, _, _, Some(area)) => {
                let edge =
                    |index| Number::new(EDGES[index], area[index], Target::Edge(part, index));
                numbers.extend((0..EDGES.len()).map(edge));
            }
            _ => {}
        }
        let (first, last) = (view.window.first, view.window.last);
        match view.timing {
            Timing::Fixed => {}
            Timing::Instant => numbers.push(Number::new("frame", first, Target::FirstFrame(part))),
            Timing::Range => numbers.extend([
                Number::new("first frame", first, Target::FirstFrame(part)),
                Number::new("last frame", last, Target::LastFrame(part)),
            ]),
        }
        if let Part::Motion(index) = part {
            let path = path!["motion", index, "speed"];
            if let Some(speed) = self.written.get(&path).and_then(Value::as_numbers) {
                numbers.extend(Number::speed(["speed, forward", "speed, up"], speed, &path));
            }
        }
        if let (Part::Armor, Some(armor)) = (part, built.armor) {
            numbers.push(Number::at("hits", armor.hits, path!["armor", "hits"]));
        }
        numbers
    }

    /// What a designer should know before changing a number.
    pub fn number_notes(&self, number: &Number) -> Vec<String> {
        match &number.target {
            Target::Key(path) | Target::InPair(path, ..) | Target::Guard(path) => self.notes(path),
            Target::Edge(part, _) => self.area_notes(*part, true),
            Target::FirstFrame(part) | Target::LastFrame(part) => self.window_notes(*part),
        }
    }
}

/// `key_of` says where each key of the attack is written.
fn attack_numbers(attack: &Attack, key_of: impl Fn(&str) -> Path) -> Vec<Number> {
    let number = |key, value: f64| Number::at(key, value, key_of(key));
    let guard = match attack.guard {
        Guard::Low => 0,
        Guard::Mid => 1,
        Guard::High => 2,
    };
    let mut numbers = vec![
        Number { step: DAMAGE_STEP, ..number("damage", attack.damage.into()) },
        number("hitstun", attack.hitstun.into()),
        number("blockstun", attack.blockstun.into()),
        number("hitstop", attack.hitstop.into()),
        number("pushback", decimal(attack.pushback)),
        number("juggle", attack.juggle.into()),
        Number::new("guard", guard, Target::Guard(key_of("guard"))),
    ];
    if let Some(launch) = attack.launch {
        let speed = [launch.x, launch.y].map(decimal);
        numbers.extend(Number::speed(["launch, away", "launch, up"], speed, &key_of("launch")));
    }
    numbers
}

//! The values of the rules, a fighter and a move's body, each under its key in the file. A key that
//! the file leaves out has its default here.

use hindsight_data::Library;
use hindsight_sim::Fx;
use hindsight_sim::data::{Attack, FighterData, Gauge, Immunity, Move, Stance, Window};
use serde_json::Value;

use crate::MoveNote;
use crate::move_notes::{box_text, pair};

/// A key may have several values, or none.
#[derive(Default)]
struct Values(Vec<MoveNote>);

impl Values {
    fn add(&mut self, key: &'static str, value: impl ToString) {
        self.0.push(MoveNote { key, text: value.to_string(), frames: None });
    }

    fn add_timed(&mut self, key: &'static str, value: impl ToString, frames: Window) {
        self.0.push(MoveNote { key, text: value.to_string(), frames: Some(frames) });
    }

    /// One value if all are the same, or else each in turn: `300/300/500`.
    fn add_each(&mut self, key: &'static str, values: impl Iterator<Item = String>) {
        let values: Vec<String> = values.collect();
        match &values[..] {
            [] => {}
            [first, rest @ ..] if rest.iter().all(|value| value == first) => self.add(key, first),
            _ => self.add(key, values.join("/")),
        }
    }
}

fn yes_or_no(is_set: bool) -> &'static str {
    if is_set { "yes" } else { "no" }
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// Every key of `rules.toml`, such as `stun.gravity`, with its value.
pub(super) fn of_rules(library: &Library) -> Vec<(String, String)> {
    let system = library.system();
    let mut values: Vec<(String, String)> = [
        ("format", if system.is_format_1 { "1" } else { "2" }.to_owned()),
        ("stage.slide_out", system.slide_out.to_string()),
        ("input.freeze_buffer", system.freeze_buffer.to_string()),
        ("input.shortcut_charge", system.shortcut_charge.to_string()),
        ("stun.wake_up_choice", system.wake_up_choice.to_string()),
        ("stun.ground_bounce", pair(system.ground_bounce)),
        ("stun.wall_bounce", pair(system.wall_bounce)),
        ("parry.hitstop", system.parry_hitstop.to_string()),
        ("parry.stun", system.parry_stun.to_string()),
        ("meter.stock", system.stock.to_string()),
    ]
    .map(|(key, value)| (key.to_owned(), value))
    .into();
    // The closed rules have the file's own shape, apart from the names of two tables.
    let rules = serde_json::to_value(&**library.rules()).expect("rules are plain data");
    for (table, keys) in rules.as_object().into_iter().flatten() {
        let table = match table.as_str() {
            "options" => "match",
            "combo" => "damage",
            same => same,
        };
        let keys = keys.as_object().into_iter().flatten();
        values.extend(keys.map(|(key, value)| (format!("{table}.{key}"), json_text(value))));
    }
    values
}

fn json_text(value: &Value) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => list(items.iter().map(json_text).collect()),
        Value::Object(speed) => list(speed.values().map(json_text).collect()),
        other => other.to_string(),
    }
}

pub(super) fn of_fighter(fighter: &FighterData) -> Vec<MoveNote> {
    let FighterData { body, jump, .. } = fighter;
    let [standing, crouching, _] = body.hurt;
    let mut values = Values::default();
    values.add("health", fighter.health);
    values.add("body.width", body.half_width() * 2);
    values.add("body.height", standing.top);
    values.add("body.crouch_height", crouching.top);
    values.add("body.margin", standing.right - body.half_width());
    values.add("walk.forward", fighter.walk_forward);
    values.add("walk.back", fighter.walk_back);
    values.add("dash.forward.frames", fighter.dash_forward.frames);
    values.add("dash.forward.distance", fighter.dash_forward.distance);
    values.add("dash.back.frames", fighter.dash_back.frames);
    values.add("dash.back.distance", fighter.dash_back.distance);
    values.add("jump.startup", jump.startup);
    values.add("jump.frames", jump.frames);
    values.add("jump.landing", jump.landing);
    // The loader turned the height into a gravity, and rounded that.
    let height = jump.gravity.to_num::<f64>() * (f64::from(jump.frames) + 1.0).powi(2) / 8.0;
    values.add("jump.height", (height * 10.0).round() / 10.0);
    values.add("jump.forward", jump.forward);
    values.add("jump.back", jump.back);
    values.0
}

pub(super) fn of_gauge(gauge: &Gauge) -> Vec<MoveNote> {
    let mut values = Values::default();
    values.add("max", gauge.max);
    values.add("start", gauge.start);
    values.add("per_frame", gauge.per_frame);
    values.add("resets", word(gauge.resets));
    values.0
}

/// All of a move that its [notes](crate::move_notes) leave out.
pub(super) fn of_move(fighter: &FighterData, listed: &Move) -> Vec<MoveNote> {
    let mut values = Values::default();
    values.add("name", &listed.name);
    values.add_each("input", (!listed.input.is_empty()).then(|| listed.input.clone()).into_iter());
    values.add_each("shortcut", listed.shortcut.iter().cloned());
    values.add("startup", listed.startup);
    values.add("active", listed.active);
    values.add("recovery", listed.recovery);
    add_attacks(&mut values, listed);
    values.add("class", word(listed.class));
    values.add("weight", word(listed.weight));
    values.add("crouching", yes_or_no(listed.stance == Stance::Crouch));
    values.add("airborne", yes_or_no(listed.stance == Stance::Air));
    // Otherwise a change to the jump would show as a change to every move.
    if listed.landing != fighter.jump.landing {
        values.add("landing", listed.landing);
    }
    values.add("freeze", listed.freeze);
    values.add("min_scaling", listed.min_scaling);
    add_timeline(&mut values, listed);
    add_projectile(&mut values, listed);
    add_throw(&mut values, listed, fighter.body.half_width());
    if let Some(blast) = listed.blast {
        values.add("blast.range", blast.range);
        values.add("blast.push", blast.push);
    }
    values.0
}

fn add_attacks(values: &mut Values, listed: &Move) {
    let mut add =
        |key, value: fn(&Attack) -> String| values.add_each(key, listed.attacks().map(value));
    add("damage", |attack| attack.damage.to_string());
    add("hitstun", |attack| attack.hitstun.to_string());
    add("blockstun", |attack| attack.blockstun.to_string());
    add("hitstop", |attack| attack.hitstop.to_string());
    add("guard", |attack| word(attack.guard));
    add("pushback", |attack| attack.pushback.to_string());
    add("launch", |attack| attack.launch.map_or("none".into(), pair));
    add("juggle", |attack| attack.juggle.to_string());
    values.add_each("hitbox", listed.hits.iter().map(|hit| box_text(hit.area)));
}

fn add_timeline(values: &mut Values, listed: &Move) {
    for (number, hit) in (1..).zip(&listed.hits) {
        values.add_timed("hits", format!("hit {number}"), hit.window);
    }
    for limb in &listed.limbs {
        values.add_timed("limbs", box_text(limb.value), limb.window);
    }
    for motion in &listed.motion {
        values.add_timed("motion", pair(motion.value), motion.window);
    }
    let kinds = [
        (Immunity::STRIKE, "strike"),
        (Immunity::THROW, "throw"),
        (Immunity::PROJECTILE, "projectile"),
        (Immunity::AIR, "air"),
    ];
    for entry in &listed.immunity {
        let covered = kinds.iter().filter(|(kind, _)| entry.value.covers(*kind));
        let names: Vec<&str> = covered.map(|(_, name)| *name).collect();
        let to = if names.len() == kinds.len() { "all".into() } else { names.join("/") };
        values.add_timed("invulnerable", format!("to {to}"), entry.window);
    }
    if let Some(armor) = listed.armor {
        values.add_timed("armor", format!("hits {}", armor.hits), armor.window);
    }
    if let Some(window) = listed.passes {
        values.add_timed("passes", "yes", window);
    }
}

fn add_projectile(values: &mut Values, listed: &Move) {
    let Some(projectile) = listed.projectile else { return };
    let area = projectile.area;
    values.add("projectile.from", pair(projectile.from));
    values.add("projectile.speed", pair(projectile.speed));
    values.add("projectile.spread", projectile.spread);
    values.add("projectile.gravity", projectile.gravity);
    values.add(
        "projectile.size",
        format!("[{}, {}]", area.right - area.left, area.top - area.bottom),
    );
    values.add("projectile.life", projectile.life);
    values.add("projectile.hits", projectile.hits);
}

fn add_throw(values: &mut Values, listed: &Move, half_width: Fx) {
    let Some(throw) = listed.throw else { return };
    values.add("throw.range", throw.area.right - half_width);
    values.add("throw.height", throw.area.top);
    values.add("throw.breakable", yes_or_no(throw.breakable));
    values.add("throw.combos", yes_or_no(throw.combos));
    values.add("throw.release", throw.release);
    values.add("throw.recovery", throw.length - throw.release);
    values.add("throw.lift", throw.lift);
    values.add("throw.switches_sides", yes_or_no(throw.switches_sides));
}

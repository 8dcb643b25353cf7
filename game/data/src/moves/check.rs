//! The checks on a move that need all of it, or the rest of its fighter.

use hindsight_sim::data::{Effect, Move, MoveId, MoveRules, Rules};

use super::cancels::CLASS_WORDS;
use super::names::Names;
use super::version::MoveVersion;
use super::{ID_HINT, MAX_LIST_LENGTH, MAX_NAME_LENGTH};
use crate::is_valid_id;

/// Without the game's `rules`, the checks that need them are left out.
pub(super) fn all(names: &Names, move_rules: &[MoveRules], rules: Option<&Rules>) {
    for ((id, version, built), own_rules) in names.each_move().zip(move_rules) {
        check_id(id, version, names);
        check_limits(version, built, own_rules);
        check_start(version, names);
        check_projectile_ends(id, version, move_rules);
        if let Some(rules) = rules {
            check_against_rules(version, built, rules);
        }
    }
}

fn check_id(id: MoveId, version: &MoveVersion, names: &Names) {
    let key = version.key;
    if !is_valid_id(key) {
        version.error("", format!("`{key}` cannot be a move's id; {ID_HINT}"));
    }
    if CLASS_WORDS.iter().any(|(word, _)| *word == key) {
        version.error("", format!("`{key}` has a meaning in `cancel`; choose another id"));
    }
    let (earlier, later) = names.moves.split_at(usize::from(id.0));
    if earlier.iter().any(|other| other.id == later[0].id) {
        version.error("", format!("two moves have the id `{}`; rename one", later[0].id));
    }
}

fn check_limits(version: &MoveVersion, built: &Move, rules: &MoveRules) {
    let file = version.file;
    if file.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
        version.error("name", format!("`name` must be at most {MAX_NAME_LENGTH} characters"));
    }
    let lists = [
        ("motion", file.motion.len(), MAX_LIST_LENGTH),
        ("invulnerable", file.invulnerable.len(), MAX_LIST_LENGTH),
        ("hurtbox", file.hurtbox.len(), MAX_LIST_LENGTH),
        ("branch", file.branch.len(), MAX_LIST_LENGTH),
        ("after", file.after.len(), MAX_LIST_LENGTH),
        ("effects", rules.effects.len(), Effect::MAX_COUNT),
    ];
    for (key, length, limit) in lists {
        if length > limit {
            version.error(key, format!("`{key}` has more than {limit} entries"));
            return;
        }
    }
    // Hits that do not fit in the active frames have been reported already.
    let hits_fit = built.hits.len() <= usize::from(built.active);
    if hits_fit && built.hits.iter().any(|hit| hit.window.first > hit.window.last) {
        version.error("hits", "a hit is never active; its `during` is outside the move");
    }
    if rules.parry.is_some_and(|parry| parry.window.first > parry.window.last) {
        version.error("parry", "it never parries; its `during` is outside the move");
    }
    let limit = 1 + Move::MAX_LIMBS;
    let boxes = || rules.hurt_boxes.iter().chain(&built.limbs);
    let count_on = |frame| boxes().filter(|timed| timed.window.contains(frame)).count();
    if boxes().any(|timed| count_on(timed.window.first) > limit) {
        version.error("hurtbox", format!("with its limbs, it has over {limit} hurt boxes at once"));
    }
}

/// Finds the keys that say how a move starts, but cannot apply to this one.
fn check_start(version: &MoveVersion, names: &Names) {
    let file = version.file;
    if file.after.is_empty() {
        for (key, is_given) in
            [("after_on", file.after_on.is_some()), ("after_during", file.after_during.is_some())]
        {
            if is_given {
                version.error(key, format!("`{key}` needs `after`; name the move that it follows"));
            }
        }
    }
    if file.input.is_some() {
        return;
    }
    let needs_input = !file.after.is_empty() || file.states.is_some() || file.shortcut.is_some();
    let is_used = names.versions.iter().any(|other| {
        other.key != version.key
            && other.file.leads_to().chain(&other.file.like).any(|name| name == version.key)
    });
    // If the file had errors, the key may have been there, and unreadable.
    if (needs_input || !is_used) && names.broken_text.is_none() {
        let hint = "only a move that a `branch`, `then`, `fire` or `like` names can do without";
        version.error("", format!("`{}`: missing key `input`; {hint}", version.key));
    }
}

fn check_projectile_ends(id: MoveId, version: &MoveVersion, rules: &[MoveRules]) {
    let then = |id: &MoveId| rules[usize::from(id.0)].projectile.then;
    if std::iter::successors(then(&id), then).take(rules.len()).any(|later| later == id) {
        version.error("projectile", "its `then` leads back to it, so it would never end");
    }
}

fn check_against_rules(version: &MoveVersion, built: &Move, rules: &Rules) {
    let full_meter = rules.meter.max;
    if built.cost > full_meter {
        version
            .error("cost", format!("`cost` is more than a full meter; use {full_meter} or less"));
    }
    // The catch is frame 1, and the break window follows it.
    let last_break_frame = 1 + rules.throw.break_window;
    if built.throw.is_some_and(|throw| throw.breakable && throw.release <= last_break_frame) {
        let earliest = last_break_frame + 1;
        version.error(
            "throw",
            format!("`release` comes while it can be broken; use {earliest} or more"),
        );
    }
}

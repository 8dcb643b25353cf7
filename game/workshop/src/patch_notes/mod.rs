//! Patch notes: what differs between two sets of data, in a designer's words.
//!
//! Both sides are turned into values under the file's own keys, and those are compared. So a value
//! that comes from a default, from `like` or from the shared moves shows as any other does.

mod values;

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_sim::data::{FighterData, Move, MoveId, MoveTable, Window};

use crate::{MoveNote, measure, move_notes};

/// One line for each thing that plays differently, such as `Ember: Jab: startup 4 → 5, on block -1`.
pub fn patch_notes(old: &Library, new: &Library) -> Vec<String> {
    let mut notes = Vec::new();
    for ((key, was), (_, is)) in values::of_rules(old).into_iter().zip(values::of_rules(new)) {
        if was != is {
            notes.push(format!("Rules: {key} {was} → {is}"));
        }
    }
    for (fighter, table) in new.roster() {
        let Some((old_fighter, old_table)) = old.roster().find(|(known, _)| known.id == fighter.id)
        else {
            notes.push(format!("{}: new fighter", fighter.name));
            continue;
        };
        let before = FighterVersion { library: old, fighter: old_fighter, table: old_table };
        let after = FighterVersion { library: new, fighter, table };
        for change in fighter_changes(before, after) {
            notes.push(format!("{}: {change}", fighter.name));
        }
    }
    for fighter in old.fighters() {
        if new.fighter(&fighter.id).is_err() {
            notes.push(format!("{}: removed", fighter.name));
        }
    }
    notes
}

/// A fighter on one side of the comparison, with the library whose rules its moves are measured by.
#[derive(Clone, Copy)]
struct FighterVersion<'a> {
    library: &'a Library,
    fighter: &'a Arc<FighterData>,
    table: &'a MoveTable,
}

fn fighter_changes(old: FighterVersion, new: FighterVersion) -> Vec<String> {
    let [before, after] = [old.fighter, new.fighter].map(|fighter| values::of_fighter(fighter));
    let mut changes = differences(&before, &after, &|_, _| true);
    if old.fighter.name != new.fighter.name {
        changes.push(format!("renamed from {}", old.fighter.name));
    }
    changes.extend(gauge_changes(old.table, new.table));
    for (new_id, listed) in new.fighter.each_move() {
        match old.fighter.find_move(&listed.id) {
            Some(old_id) => changes.extend(move_changes(old, old_id, new, new_id)),
            None if listed.input.is_empty() => changes.push(format!("{}: new move", listed.name)),
            None => changes.push(format!("{}: new move, {}", listed.name, listed.input)),
        }
    }
    for listed in &old.fighter.moves {
        if new.fighter.find_move(&listed.id).is_none() {
            changes.push(format!("{}: removed", listed.name));
        }
    }
    changes
}

fn gauge_changes(old: &MoveTable, new: &MoveTable) -> Vec<String> {
    let mut changes = Vec::new();
    for gauge in new.gauges() {
        match old.gauges().iter().find(|known| known.id == gauge.id) {
            Some(was) => {
                let found =
                    differences(&values::of_gauge(was), &values::of_gauge(gauge), &|_, _| true);
                changes.extend(found.iter().map(|change| format!("gauge {}: {change}", gauge.id)));
            }
            None => changes.push(format!("new gauge {}", gauge.id)),
        }
    }
    let removed = old.gauges().iter().filter(|was| new.gauges().iter().all(|is| is.id != was.id));
    changes.extend(removed.map(|gauge| format!("gauge {}: removed", gauge.id)));
    changes
}

/// One line with all that has changed in a move, and what that does to its frame advantage.
fn move_changes(
    old: FighterVersion,
    old_id: MoveId,
    new: FighterVersion,
    new_id: MoveId,
) -> Option<String> {
    let before = &old.fighter[old_id];
    let after = &new.fighter[new_id];
    let [old_values, new_values] = [(old, old_id), (new, new_id)].map(|(version, id)| {
        let FighterVersion { fighter, table, .. } = version;
        [values::of_move(fighter, &fighter[id]), move_notes(fighter, table, id)].concat()
    });
    let mut changes =
        differences(&old_values, &new_values, &|was, is| follows_timing(was, is, before, after));
    let is_retimed = phase_starts(before) != phase_starts(after);
    if changes.is_empty() {
        return None;
    }

    let was = measure(old.library, old.fighter, old_id);
    let is = measure(new.library, new.fighter, new_id);
    changes.extend(advantage_change("on hit", was.on_hit, is.on_hit));
    if let Some(change) = advantage_change("on block", was.on_block, is.on_block) {
        changes.push(change);
    } else if is_retimed && let Some(on_block) = is.on_block {
        // After a change of timing, a designer wants to know whether the move is still safe.
        changes.push(format!("on block {on_block:+}"));
    }
    Some(format!("{}: {}", after.name, changes.join(", ")))
}

fn advantage_change(label: &str, was: Option<i32>, is: Option<i32>) -> Option<String> {
    let was = was?;
    let is = is?;
    (was != is).then(|| format!("{label} {was:+} → {is:+}"))
}

/// The first frames of the startup, the active frames and the recovery, and the frame after the move.
fn phase_starts(listed: &Move) -> [i32; 4] {
    [1, listed.startup, listed.startup + listed.active, listed.total() + 1].map(i32::from)
}

/// Whether each end of a range has only moved with some phase of its move. If so, a change of timing
/// is not also a change to that range.
fn follows_timing(was: Window, is: Window, before: &Move, after: &Move) -> bool {
    let follows = |was: u16, is: u16| {
        let mut shifts = phase_starts(before).into_iter().zip(phase_starts(after));
        shifts.any(|(old, new)| new - old == i32::from(is) - i32::from(was))
    };
    follows(was.first, is.first) && follows(was.last, is.last)
}

/// A change for each key whose values differ: `startup 4 → 5`.
fn differences(
    old: &[MoveNote],
    new: &[MoveNote],
    are_same_frames: &dyn Fn(Window, Window) -> bool,
) -> Vec<String> {
    let mut keys: Vec<&str> = Vec::new();
    for note in new.iter().chain(old) {
        if !keys.contains(&note.key) {
            keys.push(note.key);
        }
    }
    let mut changes = Vec::new();
    for key in keys {
        let [was, is] =
            [old, new].map(|notes| notes.iter().filter(|note| note.key == key).collect::<Vec<_>>());
        let has_same_texts = was.iter().map(|note| &note.text).eq(is.iter().map(|note| &note.text));
        let have_frames_changed =
            was.iter().zip(&is).any(|(was, is)| match (was.frames, is.frames) {
                (Some(was), Some(is)) => !are_same_frames(was, is),
                (was, is) => was != is,
            });
        if has_same_texts && !have_frames_changed {
            continue;
        }
        let shows_frames = have_frames_changed || was.len() != is.len();
        let [was, is] = [was, is].map(|notes| {
            let written =
                |note: &MoveNote| if shows_frames { note.to_string() } else { note.text.clone() };
            let texts: Vec<String> = notes.into_iter().map(written).collect();
            if texts.is_empty() { "none".into() } else { texts.join(" and ") }
        });
        changes.push(format!("{key} {was} → {is}"));
    }
    changes
}

//! The page of reversals: the three lists, the settings of one entry, and the choice of its action.

use hindsight_data::clean_name;
use hindsight_sim::Side;
use hindsight_workshop::{Recovery, Reversal, ReversalAction, Reversals, Training};

use super::dummy::length;
use super::{Change, Id, name_of, slider};
use crate::ui::{Row, frames};

const LISTS: [(Recovery, &str); 3] = [
    (Recovery::WakeUp, "ON WAKING UP"),
    (Recovery::Block, "AFTER A BLOCK"),
    (Recovery::Hit, "AFTER A HIT"),
];
const MOVEMENT: [(ReversalAction, &str); 5] = [
    (ReversalAction::DashBack, "Dash back"),
    (ReversalAction::DashForward, "Dash forward"),
    (ReversalAction::JumpBack, "Jump back"),
    (ReversalAction::Jump, "Jump up"),
    (ReversalAction::JumpForward, "Jump forward"),
];

/// A list, and an index into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry(Recovery, usize);

/// Which part of the page is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReversalView {
    Lists,
    Editor(Entry),
    /// The choice of an action. An entry past the end of its list is being added.
    Picker(Entry),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReversalRow {
    Add(Recovery),
    Open(Entry),
    Action,
    Weight,
    Delay,
    Remove,
    Back,
    /// With an index into [`actions`].
    Pick(usize),
}

impl ReversalView {
    pub(super) fn is_picker(self) -> bool {
        matches!(self, ReversalView::Picker(_))
    }

    pub(super) fn rows(self, training: &Training) -> Vec<Row<Id>> {
        match self {
            ReversalView::Lists => {
                LISTS.into_iter().flat_map(|(list, _)| list_rows(list, training)).collect()
            }
            ReversalView::Editor(entry) => editor_rows(entry, training),
            ReversalView::Picker(Entry(list, _)) => picker_rows(list, training),
        }
    }

    /// If it opens another view, returns the row to put the cursor on.
    pub(super) fn change(
        &mut self,
        row: ReversalRow,
        change: Change,
        training: &mut Training,
    ) -> Option<ReversalRow> {
        use ReversalView::{Editor, Lists, Picker};
        let actions = actions(training);
        let lists = &mut training.drill.reversals;
        let (view, cursor) = match (*self, row) {
            (_, ReversalRow::Add(list)) => {
                (Picker(Entry(list, lists[list].len())), ReversalRow::Pick(0))
            }
            (_, ReversalRow::Open(entry)) => (Editor(entry), ReversalRow::Action),
            (Editor(entry @ Entry(list, index)), ReversalRow::Action) => {
                let current = actions.iter().position(|other| *other == lists[list][index].action);
                (Picker(entry), ReversalRow::Pick(current.unwrap_or(0)))
            }
            (Editor(Entry(list, index)), ReversalRow::Weight) => {
                let weight = &mut lists[list][index].weight;
                *weight = change.number(*weight, 0..=Reversal::MAX_WEIGHT.into(), 1) as u8;
                return None;
            }
            (Editor(Entry(list, index)), ReversalRow::Delay) => {
                let delay = &mut lists[list][index].delay;
                *delay = change.number(*delay, 0..=Reversal::MAX_DELAY.into(), 1) as u8;
                return None;
            }
            (Editor(Entry(list, index)), ReversalRow::Remove) => {
                lists[list].remove(index);
                (Lists, ReversalRow::Add(list))
            }
            (Editor(entry), _) => (Lists, ReversalRow::Open(entry)),
            (Picker(entry @ Entry(list, index)), _) => {
                let picked = match row {
                    ReversalRow::Pick(pick) => actions.get(pick).cloned(),
                    _ => None,
                };
                match (lists[list].get_mut(index), picked) {
                    (Some(reversal), Some(action)) => {
                        reversal.action = action;
                        (Editor(entry), ReversalRow::Action)
                    }
                    (Some(_), None) => (Editor(entry), ReversalRow::Action),
                    (None, Some(action)) => {
                        lists[list].push(Reversal::new(action));
                        (Lists, ReversalRow::Open(entry))
                    }
                    (None, None) => (Lists, ReversalRow::Add(list)),
                }
            }
            (Lists, _) => return None,
        };
        *self = view;
        Some(cursor)
    }
}

fn list_rows(list: Recovery, training: &Training) -> Vec<Row<Id>> {
    let reversals = &training.drill.reversals[list];
    let has_room = reversals.len() < Reversals::MAX_LENGTH;
    let help = match training.drill.dummy_skill() {
        Some(_) => "The dummy is the CPU now, which chooses its own reversals.",
        None => "Add a move, a dash, a jump or a recording. Of several, it picks one at random.",
    };
    let remark = if has_room { "+ Add" } else { "Full" };
    let heading = Row::remark(Id::Reversal(ReversalRow::Add(list)), name_of(&LISTS, &list), remark);
    let mut rows = vec![heading.enabled(has_room).help(help)];
    for (index, reversal) in reversals.iter().enumerate() {
        let entry = Entry(list, index);
        let mut remark = chance(entry, training);
        if reversal.delay > 0 {
            remark = format!("{} late, {remark}", frames(reversal.delay));
        }
        // The indent sets an entry under its heading.
        let label = format!("     {}", action_name(&reversal.action, training));
        rows.push(
            Row::remark(Id::Reversal(ReversalRow::Open(entry)), label, remark)
                .help("Choose it to change how often and how late it comes, or to remove it."),
        );
    }
    rows
}

fn editor_rows(entry @ Entry(list, index): Entry, training: &Training) -> Vec<Row<Id>> {
    let Reversal { action, weight, delay, .. } = &training.drill.reversals[list][index];
    let id = Id::Reversal;
    vec![
        Row::remark(id(ReversalRow::Action), name_of(&LISTS, &list), action_name(action, training))
            .help("Choose another action."),
        slider(id(ReversalRow::Weight), "Weight", *weight, Reversal::MAX_WEIGHT, "").help(format!(
            "How often it is picked, against the rest of its list. Now: {}.",
            chance(entry, training)
        )),
        slider(id(ReversalRow::Delay), "Delay in frames", *delay, Reversal::MAX_DELAY, "")
            .help("With 0 it starts on the first possible frame. Until then, the dummy may block."),
        Row::button(id(ReversalRow::Remove), "Remove"),
        Row::button(id(ReversalRow::Back), "Done"),
    ]
}

fn picker_rows(list: Recovery, training: &Training) -> Vec<Row<Id>> {
    let dummy = &training.match_data().fighters[Side::P2];
    let occasion = name_of(&LISTS, &list).to_lowercase();
    let row = |(index, action): (usize, ReversalAction)| {
        let remark = match &action {
            ReversalAction::Move(id) => dummy.find_move(id).map(|id| dummy[id].input.clone()),
            ReversalAction::Recording(slot) => Some(length(training.recordings()[*slot])),
            _ => None,
        };
        let help = match action {
            ReversalAction::Nothing => {
                "Beside other entries, it makes them come only sometimes.".into()
            }
            _ => format!("What the dummy does {occasion}."),
        };
        let id = Id::Reversal(ReversalRow::Pick(index));
        Row::remark(id, action_name(&action, training), remark.unwrap_or_default()).help(help)
    };
    actions(training).into_iter().enumerate().map(row).collect()
}

/// All that the dummy can reverse with, the likeliest choices first.
fn actions(training: &Training) -> Vec<ReversalAction> {
    let dummy = &training.match_data().fighters[Side::P2];
    let (specials, others): (Vec<_>, Vec<_>) =
        training.reversals().into_iter().partition(|&id| dummy[id].class.is_special());
    let of_move = |id| ReversalAction::Move(dummy[id].id.clone());
    let mut actions = vec![ReversalAction::Nothing];
    actions.extend(MOVEMENT.map(|(action, _)| action));
    actions.extend(specials.into_iter().chain(others).map(of_move));
    actions.extend((0..training.recordings().len()).map(ReversalAction::Recording));
    actions
}

fn action_name(action: &ReversalAction, training: &Training) -> String {
    let dummy = &training.match_data().fighters[Side::P2];
    match action {
        ReversalAction::Nothing => "No reversal".into(),
        ReversalAction::Move(id) => {
            dummy.find_move(id).map_or_else(|| clean_name(id), |id| dummy[id].name.clone())
        }
        ReversalAction::Recording(slot) => format!("Recording {}", slot + 1),
        movement => name_of(&MOVEMENT, movement).into(),
    }
}

/// How often `entry` is picked, or why it never is.
fn chance(Entry(list, index): Entry, training: &Training) -> String {
    let reversals = &training.drill.reversals[list];
    let Reversal { action, weight, .. } = &reversals[index];
    let possible = reversals.iter().filter(|other| training.can_reverse_with(&other.action));
    let total: u32 = possible.map(|other| u32::from(other.weight)).sum();
    match action {
        _ if *weight == 0 => "off".into(),
        _ if training.can_reverse_with(action) => {
            format!("{:.0}%", 100.0 * f32::from(*weight) / total as f32)
        }
        ReversalAction::Move(id) => why_skipped(id, training).into(),
        _ => "empty".into(),
    }
}

/// Why the dummy cannot reverse with the move `id`.
fn why_skipped(id: &str, training: &Training) -> &'static str {
    let dummy = &training.match_data().fighters[Side::P2];
    match dummy.find_move(id).filter(|id| training.reversals().contains(id)) {
        None => "no such move",
        Some(id) if dummy[id].cost > training.state().fighter(Side::P2).meter => "needs meter",
        Some(_) => "not possible now",
    }
}

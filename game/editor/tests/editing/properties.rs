//! What holds for any edit to any built-in move.

use hindsight_editor::{MoveSheet, PartView, Timing};
use hindsight_sim::data::Window;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Every window that the loader built for the move, to check the editor's own reading against.
fn loaded_windows(sheet: &MoveSheet) -> Vec<Window> {
    let (built, rules) = (sheet.built(), &sheet.table()[sheet.id()]);
    let mut windows: Vec<Window> = built.hits.iter().map(|hit| hit.window).collect();
    windows.extend(built.limbs.iter().chain(&rules.hurt_boxes).map(|timed| timed.window));
    windows.extend(built.motion.iter().map(|timed| timed.window));
    windows.extend(built.immunity.iter().map(|timed| timed.window));
    windows.extend(built.cancels.iter().map(|cancel| cancel.window));
    windows.extend(rules.cancels.iter().map(|rule| rule.window));
    windows.extend(rules.branches.iter().filter_map(|branch| branch.window));
    windows.extend(rules.effects.iter().map(|effect| effect.window));
    windows.extend(built.passes);
    windows.extend(built.armor.map(|armor| armor.window));
    windows.extend(rules.parry.map(|parry| parry.window));
    windows
}

fn is_loaded(sheet: &MoveSheet, view: &PartView) -> bool {
    let (built, rules) = (sheet.built(), &sheet.table()[sheet.id()]);
    let has_window = loaded_windows(sheet).iter().any(|window| match view.timing {
        Timing::Instant => window.first == view.window.first,
        _ => *window == view.window,
    });
    let has_area = built.limbs.iter().chain(&rules.hurt_boxes).any(|timed| {
        let area = timed.value;
        Some([area.left, area.right, area.bottom, area.top].map(|edge| edge.to_num())) == view.area
    });
    (has_window || view.timing == Timing::Fixed)
        && (has_area || !matches!(view.part, Part::Limb(_) | Part::Hurtbox(_)))
}

#[test]
fn every_built_in_move_is_listed_as_the_loader_built_it() {
    let mut editor = ember();
    for fighter in shipped().fighters() {
        editor.show_fighter(&fighter.id).unwrap();
        for listed in &fighter.moves {
            let sheet = editor.sheet(&listed.id).unwrap();
            for view in sheet.parts() {
                assert!(is_loaded(&sheet, &view), "{} {} {view:?}", fighter.id, listed.id);
            }
        }
    }
}

/// A change of about `amount` to something in the move, and a test of whether a sheet has it.
#[expect(clippy::type_complexity, reason = "it is named in the comment")]
fn some_change(
    sheet: &MoveSheet,
    kind: u8,
    pick: Index,
    amount: i16,
) -> Option<(MoveChange, Box<dyn Fn(&MoveSheet, Option<Part>) -> bool>)> {
    let mut parts = sheet.parts();
    if kind == 0 {
        let numbers = sheet.numbers(None);
        let index = pick.index(numbers.len());
        let value = numbers[index].stepped(amount.into());
        let has_it = move |sheet: &MoveSheet, _| sheet.numbers(None)[index].value == value;
        return Some((MoveChange::Number(numbers[index].clone(), value), Box::new(has_it)));
    }
    parts.retain(|view| if kind == 1 { view.area.is_some() } else { view.timing != Timing::Fixed });
    let mut view = parts.get(pick.index(parts.len().max(1)))?.clone();
    let made = if kind == 1 {
        view.area.as_mut()?[1] += f64::from(amount);
        MoveChange::Area(view.part, view.area?)
    } else {
        view.window.last = view.window.last.saturating_add_signed(amount);
        if view.timing == Timing::Instant {
            view.window.first = view.window.last;
        }
        MoveChange::Window(view.part, view.window)
    };
    let has_it = move |sheet: &MoveSheet, chosen: Option<Part>| {
        let now = sheet.view(chosen.unwrap_or(view.part)).unwrap();
        (now.area, now.window) == (view.area, view.window) && is_loaded(sheet, &now)
    };
    Some((made, Box::new(has_it)))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_edit_changes_only_its_lines_loads_as_asked_and_is_undone_to_the_byte(
        fighter: Index,
        edits in prop::collection::vec((any::<Index>(), 0..3_u8, any::<Index>(), -3..=3_i16, any::<bool>()), 4),
    ) {
        let library = shipped();
        let fighter = fighter.get(library.fighters());
        let mut editor = Editor::new(library.files(), None, &fighter.id).unwrap();
        let at_first = editor.files();
        for (listed, kind, pick, amount, splits) in edits {
            editor.splits = splits;
            let id = &listed.get(&fighter.moves).id;
            let (sheet, before) = (editor.sheet(id).unwrap(), editor.files());
            let Some((made, has_it)) = some_change(&sheet, kind, pick, amount) else { continue };
            let chosen = match change(&mut editor, id, made.clone()) {
                Ok(chosen) => chosen,
                Err(refusal) => {
                    prop_assert!(!refusal.to_string().contains("text editor"), "{refusal}");
                    prop_assert!(editor.files() == before);
                    continue;
                }
            };
            prop_assert!(has_it(&editor.sheet(id).unwrap(), chosen), "{id}: {made:?}");
            for ((_, old), (_, new)) in before.iter().zip(editor.files().iter()) {
                let [old, new] = difference(old.text(), new.text());
                // A projectile's box is two values, and a list that is copied by `like` may be long.
                let is_projectile = matches!(made, MoveChange::Area(Part::Projectile, _));
                let is_one_value = match old.len() {
                    0 => new.iter().filter(|line| line.starts_with(char::is_alphabetic)).count() <= 1,
                    count => count == 1 && new.len() == 1,
                };
                prop_assert!(is_one_value || (is_projectile && new.len() <= 3), "{old:?} became {new:?}");
            }
        }
        while editor.undo().unwrap().is_some() {}
        prop_assert!(editor.files() == at_first);
    }
}

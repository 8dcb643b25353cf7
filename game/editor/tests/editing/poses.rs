//! Where a change to a pose goes.

use hindsight_editor::{KeyChange, PoseChange, PoseValue};

use super::*;

const LOOK: &str = "fighters/ember/look.toml";

fn move_hand(editor: &mut Editor, id: &str, animation: &str, is_generic: bool, key: usize) {
    let change = KeyChange::Set(key, "lead_hand", PoseValue::Point([11.0, -7.0]));
    let change = PoseChange { animation: animation.into(), is_generic, change };
    editor.apply(id, &Change::Pose(change)).unwrap();
}

#[test]
fn a_key_that_starts_from_a_named_pose_is_changed_and_that_pose_is_not() {
    let mut editor = ember();
    move_hand(&mut editor, "stand_heavy", "stand_heavy", false, 2);
    assert_eq!(new_lines(&editor, LOOK), [r#"  { at = 1, from = "kick", lead_hand = [11, -7] },"#]);
}

#[test]
fn a_borrowed_animation_is_copied_first() {
    let mut editor = boxer(
        "[moves]\npoke = { input = '5L', startup = 4, recovery = 7 }\nlunge = { input = '6L', like = 'poke' }",
    );
    move_hand(&mut editor, "poke", "any_punch", true, 2);
    let look = text(&editor, "fighters/boxer/look.toml");
    assert!(
        look.starts_with("format = 3\n\n[moves.poke]\nkeys = [\n  { at = 0.6, hip = [-8, 80],")
    );
    assert!(look.ends_with("  { at = 2.15, lead_hand = [11, -7] },\n]\n"), "{look}");
    assert_eq!(editor.unsaved(), ["fighters/boxer/look.toml"]);

    // The lunge is like the poke, and so is shown with the poke's animation.
    move_hand(&mut editor, "lunge", "poke", false, 0);
    let both = text(&editor, "fighters/boxer/look.toml");
    let added = both.strip_prefix(&look).unwrap();
    assert!(added.starts_with("\n[moves.lunge]\n") && added.matches("[11, -7]").count() == 2);
}

//! A designer edits a move with the mouse, in a real window.

use std::fs;

use crate::display::TestDisplay;

const MOVES: &str = "fighters/ember/moves.toml";
/// The middle of the hit box of Ember's jab.
const HIT_BOX: [u16; 2] = [320, 112];

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn dragging_a_box_changes_one_line_of_the_file() {
    let mut display = TestDisplay::new("");
    let folder = display.home().join("data");
    let before = include_str!("../../assets/fighters/ember/moves.toml");
    fs::create_dir_all(folder.join(MOVES).parent().unwrap()).unwrap();
    fs::write(folder.join(MOVES), before).unwrap();

    display.start(&["training", "--fighter", "ember", "--data", folder.to_str().unwrap()]);
    display.see("Training room");
    display.press("Escape Prior Up Return");
    display.see("Move viewer");
    display.drag(HIT_BOX, [HIT_BOX[0] + 20, HIT_BOX[1]]);
    display.see("Move viewer, unsaved");
    display.press("ctrl+s");
    display.wait("the save", |display| (display.screen() == "Move viewer").then_some(()));

    let after = fs::read_to_string(folder.join(MOVES)).unwrap();
    let [before, after] = [before, &after].map(|text| text.split('\n').collect::<Vec<_>>());
    assert_eq!(before.len(), after.len());
    let changed: Vec<_> = before.into_iter().zip(after).filter(|(old, new)| old != new).collect();
    let [("hitbox = [30, 96, 108, 150]", new)] = changed[..] else { panic!("{changed:?}") };
    // A notice, such as that there is no sound, shrinks the page a little, and so lengthens the drag.
    let moved_by = |units| format!("hitbox = [{}, {}, 108, 150]", 30 + units, 96 + units);
    assert!((24..=30).any(|units| new == moved_by(units)), "{new}");
}

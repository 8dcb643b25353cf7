//! The view of a player who has chosen the other side of the screen.

use super::*;

/// Ember, who has walked up to Basalt and landed two hits.
fn after_a_combo(is_mirrored: bool) -> MatchView {
    let data = game(["ember", "basalt"]);
    let mut view = watch(&data, live(&data, 0), ["5L 5*5 5M 5*9", "5"], 22, |_| {});
    view.set_mirrored(is_mirrored);
    let frame = view.shown.as_ref().unwrap().frame.clone();
    view.show(&assets(), &data, &frame, &[], 0.0);
    view
}

/// Each line of text, and whether it is in the left half.
fn lines(view: &MatchView) -> Vec<(String, bool)> {
    let mut canvas = Canvas::new(1280, 720);
    canvas.list_text();
    view.draw(&mut canvas, &ViewOptions { names: ["Ada", "Bo"], ..ViewOptions::default() });
    let lines =
        canvas.listed_text().iter().filter(|(_, area)| (area.center().x - 640.0).abs() > 50.0);
    lines.map(|(line, area)| (line.clone(), area.center().x < 640.0)).collect()
}

#[test]
fn every_part_of_the_hud_changes_sides() {
    let usual = lines(&after_a_combo(false));
    assert!(usual.contains(&("Ada".into(), true)) && usual.contains(&("HITS".into(), true)));
    let swapped: Vec<_> = usual.into_iter().map(|(line, is_left)| (line, !is_left)).collect();
    assert_eq!(lines(&after_a_combo(true)), swapped);
}

#[test]
fn the_fighters_change_sides_and_the_stage_is_not_turned_round() {
    let data = game(["ember", "basalt"]);
    let mut view = watch(&data, live(&data, 300), ["5", "5"], 1, |_| {});
    let options = ViewOptions { hud: false, ..ViewOptions::default() };
    let usual = snapshot(&view, options);
    view.set_mirrored(true);
    let mirrored = snapshot(&view, options);
    assert_eq!(Side::BOTH.map(|side| view.is_in_left_half(side)), [false, true]);
    let above_their_heads = 320 * 40;
    assert!(usual.pixels()[..above_their_heads] == mirrored.pixels()[..above_their_heads]);
    assert!(pixels_that_differ(&usual, &mirrored) > 1000);
}

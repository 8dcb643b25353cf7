//! The keys of a stage file, each on a black stage of its own.

use super::{MIDDLE, fight, load, picture};
use crate::stage::Mood;
use crate::stage::cost::Cost;
use crate::{Canvas, Picture, Quality};

const YARD: &str = "name = 'Yard'\nsky = ['#000000']\n[floor]\nedge = 0.5\ncolors = ['#000000']\n";
/// The rows of the ground at parallax 0.5, and of the fighters' feet.
const GROUND: usize = 271;
const FEET: usize = 323;
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn layer(items: &str) -> String {
    format!("[[layers]]\nparallax = 0.5\nitems = [{items}]\n")
}

fn draw(text: &str, mood: Mood, quality: Quality) -> Picture {
    let scenery = load(&format!("{YARD}{text}")).unwrap_or_else(|problems| panic!("{problems}"));
    picture(&scenery, 0.0, &mood, quality)
}

/// The pixel at `x` from the middle of the screen.
fn pixel(picture: &Picture, x: i32, row: usize) -> [u8; 3] {
    picture.pixels()[row * 640 + (320 + x) as usize]
}

#[test]
fn the_copies_take_props_and_paints_in_turn_and_the_parts_of_one_match() {
    let text = "[palette]\nskin = ['#ff0000', '#0000ff']\n[props]\n\
        hands = [{ rect = [-4, 0, 8, 8], at = [[-10, 0], [10, 0]], paint = 'skin' }]\n\
        tall = [{ prop = 'hands' }, { rect = [-4, 0, 8, 60] }]\n";
    let crowd = layer("{ one_of = ['hands', 'hands', 'tall'], grid = [3, 1, 100, 0] }");
    let shown = draw(&format!("{text}{crowd}"), Mood::default(), Quality::High);
    let hands = [-10, 10, 90, 110, 190, 210].map(|x| pixel(&shown, x, GROUND - 4));
    assert_eq!(hands, [RED, RED, BLUE, BLUE, RED, RED]);
    assert_eq!([0, 100, 200].map(|x| pixel(&shown, x, GROUND - 50)), [BLACK, BLACK, WHITE]);
}

#[test]
fn a_flipped_copy_cheers_as_the_mirror_image() {
    let arms = layer(
        "{ rect = [-3, -40, 6, 40], at = [[20, 60], [-20, 60, -1]], cheer = { turn = 90, move = [10, 0] } }",
    );
    let tips = |mood| [-65, 65].map(|x| pixel(&draw(&arms, mood, Quality::High), x, GROUND - 60));
    assert_eq!(tips(Mood::default()), [BLACK; 2]);
    assert_eq!(tips(Mood::settled(true, false)), [WHITE; 2]);
}

#[test]
fn a_part_that_moves_in_from_off_the_screen_is_not_skipped() {
    let text = "[props]\nship = [{ rect = [-5, 0, 10, 10], last_round = { move = [900, 0] } }]\n";
    let ships = layer("{ prop = 'ship', at = [[900, 0, -1], [2000, 0]] }");
    let shown = draw(&format!("{text}{ships}"), Mood::settled(false, true), Quality::High);
    assert_eq!(pixel(&shown, 0, GROUND - 5), WHITE);
}

#[test]
fn the_last_rounds_tint_spares_what_is_lit() {
    let items = layer("{ rect = [0, 0, 20, 20] }, { rect = [40, 0, 20, 20], lit = true }");
    let text = format!("[last_round]\ntint = '#0000ff'\nsky = ['#ff0000']\n{items}");
    let shown = draw(&text, Mood::settled(false, true), Quality::High);
    assert_eq!([10, 30, 50].map(|x| pixel(&shown, x, GROUND - 10)), [BLUE, RED, WHITE]);
}

#[test]
fn a_mark_on_the_floor_narrows_with_distance_and_ends_at_the_edge() {
    let path = "[[floor.marks]]\nitems = [{ rect = [-100, -100, 200, 5000] }]\n";
    let shown = draw(path, Mood::default(), Quality::High);
    let width = |row| (-320..320).filter(|&x| pixel(&shown, x, row) == WHITE).count();
    assert!((198..=202).contains(&width(FEET)));
    assert!((100..=106).contains(&width(GROUND + 2)));
    assert_eq!(width(GROUND - 2), 0);
}

#[test]
fn the_floor_reflects_only_on_high_quality() {
    let post = layer("{ rect = [-10, 0, 20, 100], color = '#ff0000', reflect = 0.5 }");
    let red = |quality| pixel(&draw(&post, Mood::default(), quality), 0, GROUND + 10)[0];
    assert!((90..=128).contains(&red(Quality::High)));
    assert_eq!(red(Quality::Low), 0);
}

#[test]
fn the_foreground_fades_over_the_action_and_goes_under_the_health_bars() {
    let fence = "[[foreground]]\nparallax = 1.2\nitems = [\
        { rect = [-10, 0, 20, 100], at = [[-300, 0], [0, 0]] },\
        { rect = [90, 0, 20, 20] },\
        { rect = [280, 0, 20, 900] }]\n";
    let (data, frame) = fight(2);
    let mut mood = Mood::default();
    mood.update(&data, &frame, &[], 1.0);
    let shown = draw(fence, mood, Quality::High);
    assert_eq!(pixel(&shown, -300, FEET - 30), WHITE, "a post far from the fighters");
    assert!(pixel(&shown, 0, FEET - 30)[0] < 40, "a post between them");
    assert_eq!(pixel(&shown, 100, FEET + 10), WHITE, "a stone under their ankles");
    assert_eq!(pixel(&shown, 290, 20), WHITE, "a tree that reaches the top");

    let mut over_the_bars = Canvas::new(640, 360);
    let scenery = load(&format!("{YARD}{fence}")).unwrap();
    scenery.draw_foreground(&mut over_the_bars, &MIDDLE, 0.0, &mood, Quality::High);
    assert_eq!(pixel(&Picture::of(&over_the_bars), 290, 20), BLACK);
}

#[test]
fn the_cost_counts_a_pixel_each_time_that_it_is_filled() {
    let fill = |text: &str| Cost::of(&load(&format!("{YARD}{text}")).unwrap(), Quality::Low).fill;
    assert!((fill("") - 1.0).abs() < 0.01);
    assert!((fill(&layer("{ rect = [-5000, -5000, 10000, 10000] }")) - 2.0).abs() < 0.01);
}

#[test]
fn a_mistake_in_a_crowd_or_a_last_round_is_named() {
    let dot = "rect = [0, 0, 1, 1]";
    let huge = format!("items = [{{ {dot}, grid = [9999, 9999, 0, 0] }}]");
    for (text, wanted) in [
        (
            format!(
                "[palette]\nskin = ['#ffffff']\n{}",
                layer(&format!("{{ {dot}, paint = 'skn' }}"))
            ),
            "did you mean `skin`?",
        ),
        (
            format!(
                "[palette]\na = ['#ffffff']\n{}",
                layer(&format!("{{ {dot}, paint = 'a', color = '#ffffff' }}"))
            ),
            "not both",
        ),
        (layer("{ one_of = ['nobody'] }"), "no prop `nobody`"),
        (layer(&format!("{{ {dot}, when = 'cheers' }}")), "did you mean `cheer`?"),
        (format!("[props]\npost = [{{ {dot}, reflect = 1 }}]"), "only an item of `layers`"),
        ("[last_round]\nsky = ['#000000', '#ffffff']".to_owned(), "as many colours as `sky`"),
        (format!("[[foreground]]\nparallax = 0.5\nitems = [{{ {dot} }}]"), "out of range"),
        (format!("[[foreground]]\nparallax = 1.5\n{huge}"), "more than the limit"),
        (format!("[[floor.marks]]\n{huge}"), "more than the limit"),
    ] {
        let summary = load(&format!("{YARD}{text}")).expect_err(&text).summary();
        assert!(summary.contains(wanted), "{summary}");
    }
}

#[test]
fn the_manuals_examples_make_one_stage() {
    let manual = include_str!("../../../../../docs/stages.md");
    let examples: String =
        manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let scenery = load(&examples).unwrap_or_else(|problems| panic!("{problems}"));
    let [calm, cheering] = [Mood::default(), Mood::settled(true, false)]
        .map(|mood| picture(&scenery, 0.0, &mood, Quality::High));
    assert!(calm != cheering);
}

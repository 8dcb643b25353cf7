//! Looks that would take seconds to draw.

use hindsight_data::{Files, command_inputs, shipped};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::Side::P1;

use super::{FRAME_SECONDS, assets, game, live, live_with_meter, watch_with};
use crate::{ArtAssets, Canvas, MatchView, ViewOptions};

/// The triangles of a frame of Ember's fireball with this look, and the screens that they fill.
fn cost_of(look: &str) -> (usize, f32) {
    let own = Files::from_texts([("fighters/ember/look.toml", look)]);
    let assets = ArtAssets::load(&shipped().files().overlaid(&own)).unwrap();
    let data = game(["ember", "gale"]);
    let view = watch_with(&assets, &data, live(&data, 400), ["2 3 6L", "5"], 25, |_| {});
    let mut canvas = Canvas::new(1280, 720);
    view.draw(&mut canvas, &ViewOptions::default());
    let within_budget = canvas.shares_of_budget_used().into_iter().filter(|&share| share < 1.0);
    assert_eq!(within_budget.count(), 1, "the opponent alone is drawn whole: {look:.60}");
    (canvas.triangles(), canvas.pixels_filled() / (1280.0 * 720.0))
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(", "))
}

#[test]
fn no_look_fills_more_than_thirty_screens_or_has_a_quarter_of_a_million_triangles() {
    let huge = list("{ color = 'top', oval = [0, 0, 5000, 5000] }", 64);
    let zigzag = list("[-900, -500], [900, 500], [900, -500], [-900, 500]", 50);
    let lines = list(&format!("{{ points = {zigzag}, line = 200, round = 0 }}"), 10);
    let small = list("{ oval = [0, 0, 80, 80], stream = { count = 24, to = [0, 0] } }", 2);
    let jagged = list("[-9, -5], [9, 5], [9, -5], [-9, 5]", 50);
    let jagged = list(&format!("{{ color = 'top', points = {jagged} }}"), 39);
    let posed = "[moves.fireball]\nkeys = [{ at = 0, swirl = 1, blur = 1, effect = 'e', effect_size = 6 }, { at = 3 }]";
    for look in [
        format!("[shapes]\ntorso = {huge}\nthigh = {huge}"),
        format!("[projectiles.fireball]\nflying = {lines}"),
        format!("[effects.e]\nfront = {small}\nbehind = {small}\n{posed}"),
        format!("[shapes]\nthigh = {jagged}\n[effects.e]\n{posed}"),
    ] {
        let (triangles, screens) = cost_of(&look);
        assert!(triangles < 250_000 && screens < 30.0, "{triangles}, {screens}: {look:.60}");
    }
}

#[test]
fn the_built_in_moves_that_cost_meter_are_well_within_the_budget() {
    let assets = assets();
    let mut canvas = Canvas::default();
    let mut most = 0.0;
    for fighter in shipped().fighters() {
        let data = game([&fighter.id; 2]);
        for (id, _) in fighter.each_move().filter(|(_, listed)| listed.cost > 0) {
            let Some(command) = data.move_tables[P1].command_of(id) else { continue };
            let inputs = command_inputs(command);
            let start = live_with_meter(&data, 90);
            let mut local = LocalMatch::new(Match::with_data(data.clone(), start), [None, None]);
            let mut view = MatchView::new("temple");
            for frame in 0..inputs.len() + 150 {
                let held = inputs.get(frame).copied();
                local.tick(|side| held.filter(|_| side == P1).unwrap_or_default());
                view.show(&assets, &data, &local.render_frame(), &local.cues(), FRAME_SECONDS);
                if frame % 10 == 0 {
                    canvas.begin(1280, 720);
                    view.draw(&mut canvas, &ViewOptions::default());
                    most = canvas.shares_of_budget_used().into_iter().fold(most, f32::max);
                }
            }
        }
    }
    assert!((0.05..0.5).contains(&most), "{most}");
}

//! What every built-in stage must do, and may cost.

use hindsight_data::shipped;
use hindsight_data::stage::Stages;

use super::{MIDDLE, load, picture, pixels_that_differ};
use crate::stage::cost::Cost;
use crate::stage::{Mood, Projection, Scenery};
use crate::{Canvas, Color, Picture, Quality};

/// The busiest stage of release 0.1.0, which sets the budgets.
const OLD_HARBOUR: &str =
    include_str!("../../../../../tests/releases/0.1.0/data/stages/harbour.toml");
const LOW_QUALITY_BUDGET: f32 = 0.85;
const HIGH_QUALITY_BUDGET: f32 = 1.3;

fn stages(with_training: bool) -> Vec<(String, Scenery)> {
    let stages = Stages::load(shipped().files()).unwrap();
    let wanted = stages.iter().filter(|(_, stage)| with_training || !stage.training);
    wanted.map(|(id, stage)| (id.to_owned(), Scenery::new(stage))).collect()
}

#[test]
fn on_low_quality_every_stage_takes_fewer_triangles_and_pixels_than_the_old_harbour() {
    let old = Cost::of(&load(OLD_HARBOUR).unwrap(), Quality::Low);
    for (id, scenery) in stages(true) {
        let new = Cost::of(&scenery, Quality::Low);
        let shares = [new.triangles as f32 / old.triangles as f32, new.fill / old.fill];
        assert!(shares.iter().all(|&share| share <= LOW_QUALITY_BUDGET), "{id}: {new:?}, {old:?}");
    }
}

#[test]
fn on_high_quality_no_stage_takes_many_more_triangles_than_the_old_harbour() {
    let old = Cost::of(&load(OLD_HARBOUR).unwrap(), Quality::High).triangles;
    for (id, scenery) in stages(true) {
        let new = Cost::of(&scenery, Quality::High).triangles;
        assert!(new as f32 <= old as f32 * HIGH_QUALITY_BUDGET, "{id}: {new} against {old}");
    }
}

#[test]
fn every_stage_idles_cheers_and_changes_even_on_low_quality() {
    for (id, scenery) in stages(false) {
        for quality in [Quality::Low, Quality::High] {
            let calm = picture(&scenery, 0.0, &Mood::default(), quality);
            let changed =
                |time, mood| pixels_that_differ(&calm, &picture(&scenery, time, &mood, quality));
            assert!(changed(40.0, Mood::default()) > 300, "{id} is still");
            assert!(changed(0.0, Mood::settled(true, false)) > 1500, "{id} does not cheer");
            assert!(changed(0.0, Mood::settled(false, true)) > 100_000, "{id} does not change");
        }
        let mut canvas = Canvas::new(640, 360);
        scenery.draw_foreground(&mut canvas, &MIDDLE, 0.0, &Mood::default(), Quality::Low);
        assert!(canvas.triangles() > 0, "{id} has no foreground");
    }
}

/// A stage whose sky ends early relies on its layers, which slide past each other.
#[test]
fn no_camera_finds_a_gap_in_a_stage() {
    let gaps = |scenery: &Scenery, projection: &Projection, time: f32| {
        let mut canvas = Canvas::new(projection.width as u32 / 4, 180);
        canvas.tile(canvas.bounds(), Color::hex(0xff00ff));
        scenery.draw(&mut canvas, projection, time, &Mood::default(), Quality::Low);
        Picture::of(&canvas).pixels().iter().filter(|&&pixel| pixel == [255, 0, 255]).count()
    };
    for (id, scenery) in stages(true) {
        for (width, zoom) in [(960.0, 1.2), (1280.0, 1.5), (1280.0, 2.0), (2560.0, 2.0)] {
            for (x, lift, time) in [(0.0, 26.0, 0.0), (-325.0, 0.0, 900.0), (325.0, 26.0, 2000.0)] {
                let projection = Projection { x, lift, zoom, width };
                assert_eq!(gaps(&scenery, &projection, time), 0, "{id}: {projection:?}");
            }
        }
    }
}

#[test]
fn a_format_1_stage_looks_the_same_whatever_happens() {
    let scenery = load(OLD_HARBOUR).unwrap();
    let [calm, wild] = [Mood::default(), Mood::settled(true, true)]
        .map(|mood| picture(&scenery, 0.0, &mood, Quality::High));
    assert!(calm == wild);
}

//! How rounds end, and what the fighters do on screen.

use hindsight_data::look::{Face, StrikingPart};
use hindsight_sim::{RoundPhase, Side};

use super::{game, live, watch};
use crate::convert::rect;
use crate::figure::Skeleton;

/// The banners of a round that ends with these inputs, and the faces on its result.
fn ending(health: i32, inputs: [&str; 2], frames: usize) -> (Vec<String>, [Face; 2]) {
    let data = game(["ember", "ember"]);
    let mut start = live(&data, 0);
    data.set_health(&mut start, Side::P1, if inputs[1] == "5" { i32::MAX } else { health });
    data.set_health(&mut start, Side::P2, health);
    let mut banners = Vec::new();
    let mut faces = None;
    watch(&data, start, inputs, frames, |view| {
        let round = view.shown.as_ref().unwrap().frame.scene.round;
        if round.number == 1 {
            banners.extend(view.hud.readout().banner);
        }
        if matches!(round.phase, RoundPhase::Result(_)) {
            faces = Some(view.fighters.each_ref().map(|fighter| fighter.placement.pose.face));
        }
    });
    banners.dedup();
    (banners, faces.unwrap())
}

#[test]
fn a_knockout_is_announced_and_the_winner_celebrates() {
    assert_eq!(
        ending(1, ["5L", "5"], 400),
        (vec!["K.O.".into(), "EMBER WINS".into()], [Face::Happy, Face::Out])
    );
}

#[test]
fn a_double_knockout_is_a_draw_with_no_winners_pose() {
    assert_eq!(
        ending(1, ["5L", "5L"], 400),
        (vec!["DOUBLE K.O.".into(), "DRAW".into()], [Face::Out; 2])
    );
}

#[test]
fn an_even_time_out_is_a_draw_with_no_winners_pose() {
    assert_eq!(
        ending(500, ["5", "5*2"], 2200),
        (vec!["TIME".into(), "DRAW".into()], [Face::Out; 2])
    );
}

#[test]
fn blending_from_the_last_pose_is_over_by_the_first_active_frame() {
    for fighter in ["ember", "basalt", "gale"] {
        let data = game([fighter, "ember"]);
        let mut checked = 0;
        for inputs in ["2*9 5L", "4*9 2L", "9*16 5L", "5L 5*14 2H", "5*9 6S"] {
            let mut was_live = false;
            watch(&data, live(&data, 560), [inputs, "5"], 60, |view| {
                let shown = view.shown.as_ref().unwrap();
                let placement = view.fighters[0].placement;
                let hitbox = shown.frame.scene.fighters[0].boxes.hit;
                if !was_live && let Some(hitbox) = hitbox {
                    let skeleton = Skeleton::new(&shown.figures[0].proportions, &placement.pose);
                    let tip = skeleton
                        .striking_limb(placement.pose.strike.unwrap_or(StrikingPart::RearHand))
                        .tip;
                    assert!(
                        rect(hitbox).contains(placement.transform().transform_point2(tip)),
                        "{fighter}: {inputs}"
                    );
                    checked += 1;
                }
                was_live = hitbox.is_some();
            });
        }
        assert!(checked >= 5);
    }
}

#[test]
fn both_fighters_stay_on_a_screen_of_any_shape() {
    let data = game(["gale", "basalt"]);
    watch(&data, live(&data, 0), ["4 5 4 5*20 4 5 4 5*20 7*200", "4*260"], 260, |view| {
        for width in [640.0, 960.0, 1280.0, 2560.0] {
            let world = view.camera.projection(width).world_to_canvas();
            for fighter in &view.fighters {
                let [left, right] = [-30.0, 30.0].map(|side| {
                    world.transform_point2(fighter.placement.position + glam::Vec2::X * side).x
                });
                assert!(left > 0.0 && right < width, "{left} to {right} of {width}");
            }
        }
    });
}

#[test]
fn in_a_corner_both_fighters_are_in_one_half_of_the_picture() {
    let data = game(["ember", "ember"]);
    let halves = |corner| {
        let mut start = live(&data, 0);
        data.place(&mut start, hindsight_sim::Fx::ZERO, corner);
        let view = watch(&data, start, ["5", "5"], 2, |_| {});
        Side::BOTH.map(|side| view.is_in_left_half(side))
    };
    let corners = [None, Some(Side::P1), Some(Side::P2)];
    assert_eq!(corners.map(halves), [[true, false], [true; 2], [false; 2]]);
}

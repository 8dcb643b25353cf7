//! Whether a player can see what is going on: at close range, in a hit, a throw, a super and a win.

use hindsight_data::look::Looks;
use hindsight_data::shipped;
use hindsight_sim::data::Class;
use hindsight_sim::{Action, Side};

use super::{assets, game, live, live_with_meter, watch, watch_with};
use crate::figure::Skeleton;
use crate::view::layering::{self, Layer};
use crate::{Canvas, MatchView, Picture, ViewOptions, vec2};

fn picture(view: &MatchView) -> Picture {
    let mut canvas = Canvas::new(480, 270);
    let options = ViewOptions { hud: false, shake: false, flashes: false, ..Default::default() };
    view.draw(&mut canvas, &options);
    Picture::of(&canvas)
}

/// The share of the fighters' pixels that the effects change by much.
fn share_hidden_by_effects(view: &MatchView) -> f32 {
    let mut bare = view.clone();
    bare.effects = Default::default();
    let mut empty = bare.clone();
    for fighter in &mut empty.fighters {
        fighter.placement.pose.shift = vec2(0.0, 5000.0);
    }
    let differ = |a: &[u8; 3], b: &[u8; 3]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 48);
    let [with_effects, bare, empty] = [view, &bare, &empty].map(picture);
    let on_fighters: Vec<usize> = (0..bare.pixels().len())
        .filter(|&i| differ(&bare.pixels()[i], &empty.pixels()[i]))
        .collect();
    let hidden =
        on_fighters.iter().filter(|&&i| differ(&bare.pixels()[i], &with_effects.pixels()[i]));
    hidden.count() as f32 / on_fighters.len() as f32
}

#[test]
fn a_hit_hides_little_of_the_fighters_and_a_light_one_the_least() {
    let data = game(["ember", "gale"]);
    let most_hidden = |inputs| {
        let mut most: f32 = 0.0;
        watch(&data, live(&data, 0), [inputs, "5"], 20, |view| {
            if view.effects.shown().next().is_some() {
                most = most.max(share_hidden_by_effects(view));
            }
        });
        most
    };
    let [light, heavy] = ["5L", "5H"].map(most_hidden);
    assert!(0.0 < light && light < heavy && heavy < 0.12, "{light} {heavy}");
}

#[test]
fn a_much_larger_fighter_stays_behind_except_to_hold_a_victim() {
    use Layer::{Body, NearArm};
    use Side::{P1, P2};
    let data = game(["basalt", "gale"]);
    let order = |inputs, frames| {
        let view = watch(&data, live(&data, 0), [inputs, "5"], frames, |_| {});
        layering::order(&data, &view.shown.unwrap().frame.scene, view.front.unwrap())
    };
    assert_eq!(order("5M", 12), [Body(P1), NearArm(P1), Body(P2), NearArm(P2)]);
    assert_eq!(order("5LM", 12), [Body(P1), Body(P2), NearArm(P2), NearArm(P1)]);
}

#[test]
fn a_winner_does_not_celebrate_on_the_loser() {
    for corner in [None, Some(Side::P1), Some(Side::P2)] {
        let data = game(["basalt", "gale"]);
        let mut start = live(&data, 0);
        data.place(&mut start, Default::default(), corner);
        data.set_health(&mut start, Side::P2, 1);
        let mut gaps = Vec::new();
        watch(&data, start, ["5L", "5"], 400, |view| {
            let shown = view.shown.as_ref().unwrap();
            let winner = &shown.frame.scene.fighters[0];
            if winner.action == Action::Win && winner.frame > 30 {
                let [standing, lying] = Side::BOTH.map(|side| {
                    let placement = view.fighters[side].placement;
                    let skeleton = Skeleton::new(&shown.figures[side].proportions, &placement.pose);
                    let joints = [skeleton.skull, skeleton.legs[0].end, skeleton.legs[1].end];
                    let to_world = placement.transform() * skeleton.body;
                    let xs = joints.map(|joint| to_world.transform_point2(joint).x);
                    (
                        xs.into_iter().fold(f32::MAX, f32::min),
                        xs.into_iter().fold(f32::MIN, f32::max),
                    )
                });
                gaps.push((standing.0 - lying.1).max(lying.0 - standing.1));
            }
        });
        assert!(!gaps.is_empty() && gaps.iter().all(|&gap| gap > 0.0), "{corner:?} {gaps:?}");
    }
}

#[test]
fn every_shipped_throw_has_a_grip_and_every_super_a_pose_for_its_freeze() {
    let library = shipped();
    for (id, look) in Looks::load(library.files()).unwrap().fighters() {
        for action in &library.fighter(id).unwrap().moves {
            let names = action.entry_names();
            let animations = || names.into_iter().filter_map(|name| look.moves.get(name));
            if action.throw.is_some() {
                let mut keys = animations().flat_map(|animation| animation.hold.iter());
                assert!(keys.any(|key| key.grip.is_some()), "{id} {}", action.id);
            }
            if action.class == Class::Super && action.cost > 0 {
                assert!(animations().any(|found| !found.freeze.is_empty()), "{id} {}", action.id);
            }
        }
    }
}

#[test]
fn a_super_that_hits_moves_the_camera_and_has_one_finishing_frame() {
    let assets = assets();
    for fighter in shipped().fighters() {
        let data = game([&fighter.id, "ember"]);
        let mut finishes = Vec::new();
        let mut closest: f32 = 1.0;
        watch_with(&assets, &data, live_with_meter(&data, 0), ["2S", "5"], 420, |view| {
            finishes.extend(view.finish.map(|finish| finish.cue));
            closest = closest.max(view.close_up.shot.zoom);
        });
        finishes.dedup();
        assert!(finishes.len() == 1 && closest > 1.05, "{} {finishes:?} {closest}", fighter.id);
    }
}

#[test]
fn a_super_that_is_blocked_leaves_the_camera_alone() {
    let assets = assets();
    let data = game(["ember", "gale"]);
    let mut blocks = 0;
    watch_with(&assets, &data, live_with_meter(&data, 0), ["2S", "1*300"], 300, |view| {
        let action = view.shown.as_ref().unwrap().frame.scene.fighters[1].action;
        blocks += usize::from(matches!(action, Action::Blockstun { .. }));
        assert!(view.finish.is_none() && view.close_up.shot.zoom == 1.0);
    });
    assert!(blocks > 0);
}

#[test]
fn two_fighters_who_touch_do_not_share_a_face() {
    let assets = assets();
    let library = shipped();
    for fighter in library.fighters() {
        for inputs in ["5", "2*30"] {
            let data = game([&fighter.id; 2]);
            let view = watch_with(&assets, &data, live(&data, 0), [inputs; 2], 30, |_| {});
            let [left, right] = view.fighters.each_ref().map(|shown| {
                let proportions = &assets.figure(&fighter.id).proportions;
                let face = Skeleton::new(proportions, &shown.placement.pose).face();
                shown.placement.transform().transform_point2(face).x
            });
            assert!(right - left > 32.0, "{} {inputs}: {}", fighter.id, right - left);
        }
    }
}

#[test]
fn a_victim_who_is_caught_high_by_a_super_is_drawn_down_to_its_blows() {
    let data = game(["volt", "ember"]);
    let mut lowered: f32 = 0.0;
    watch(&data, live_with_meter(&data, 120), ["5*31 2S", "8"], 160, |view| {
        let placement = view.fighters[1].placement;
        assert!(placement.position.y + placement.pose.shift.y > -0.01);
        lowered = lowered.max(-placement.pose.shift.y);
    });
    assert!(lowered > 15.0, "{lowered}");
}

#[test]
fn a_supers_close_up_in_the_corner_faces_its_victim() {
    let data = game(["volt", "ember"]);
    let mut start = live_with_meter(&data, 0);
    data.place(&mut start, Default::default(), Some(Side::P2));
    let mut close_ups = 0;
    watch(&data, start, ["2S", "5"], 180, |view| {
        if view.close_up.shot.zoom > 1.25 {
            let x = view.camera.projection(Canvas::WIDESCREEN_WIDTH).x;
            let victim = view.fighters[1].placement.position.x;
            assert!((victim - x - view.close_up.pan(x)).abs() < 90.0);
            close_ups += 1;
        }
    });
    assert!(close_ups > 30);
}

#[test]
fn a_seek_into_a_super_cuts_to_its_close_up() {
    let data = game(["volt", "ember"]);
    let mut view = watch(&data, live_with_meter(&data, 0), ["2S", "5"], 120, |_| {});
    let frame = view.shown.as_ref().unwrap().frame.clone();
    view.reset();
    view.show(&assets(), &data, &frame, &[], 0.0);
    assert!(view.close_up.shot.zoom > 1.1 && view.close_up.by == Some(Side::P1));
}

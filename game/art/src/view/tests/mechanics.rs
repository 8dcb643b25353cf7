//! Each mechanic, as it is shown in an offline match.

use std::collections::BTreeSet;

use hindsight_data::look::HitReaction;
use hindsight_sim::Side::{self, P1, P2};
use hindsight_sim::{Action, Fx};

use super::{game, live, live_with_meter, pixels_that_differ, snapshot, watch};
use crate::effects::Effects;
use crate::{MatchView, ViewOptions, theme};

/// Gale dashes in with Slipstream, and takes it back.
pub(super) const REWOUND_DASH: &str = "6S 5*19 5LMH";

#[test]
fn each_mechanic_has_an_effect_that_shows_and_a_call_out_for_whoever_earned_it() {
    for (fighter, inputs, event, call_out) in [
        ("ember", ["5SH", "5"], "enhanced", None),
        ("ember", ["5MH", "5"], "parry", None),
        ("basalt", ["5M", "5*4 5MH"], "parried", Some((P2, "PARRY"))),
        ("basalt", ["5M", "4*12 4MH 4*20"], "push_block", Some((P2, "PUSH BLOCK"))),
        ("basalt", ["5M", "5*12 5LMH"], "burst", Some((P2, "BURST"))),
        ("ember", ["4S", "5*40 4*90"], "roll", Some((P2, "ROLL"))),
        ("ember", ["4S", "5*40 2*90"], "late_rise", Some((P2, "LATE RISE"))),
        ("basalt", ["6SH", "5"], "wall_bounce", Some((P1, "WALL BOUNCE"))),
        ("gale", ["8 5*16 5SH", "5"], "ground_bounce", Some((P1, "GROUND BOUNCE"))),
    ] {
        let data = game([fighter, "ember"]);
        let mut pixels = None;
        let mut called = BTreeSet::new();
        watch(&data, live_with_meter(&data, 110), inputs, 130, |view| {
            if pixels.is_none() && view.effects.shown().any(|(_, shown)| shown.name() == event) {
                let [mut with, mut without] = [view.clone(), view.clone()];
                with.effects.keep_only(event);
                with.effects.advance(4.0, 1.0);
                without.effects = Effects::default();
                let [with, without] =
                    [with, without].map(|view| snapshot(&view, ViewOptions::default()));
                pixels = Some(pixels_that_differ(&with, &without));
            }
            for side in Side::BOTH {
                called.extend(
                    view.hud.readout().call_outs[side].iter().map(|&text| (side.index(), text)),
                );
            }
        });
        assert!(pixels > Some(10), "{event}: {pixels:?}");
        assert_eq!(
            Vec::from_iter(called),
            Vec::from_iter(call_out.map(|(side, text)| (side.index(), text))),
            "{event}"
        );
    }
}

#[test]
fn a_rewinds_after_images_run_from_where_the_move_was_to_where_it_began() {
    let data = game(["gale", "ember"]);
    let start = live_with_meter(&data, 400);
    let origin = start.fighter(P1).position.x.to_num::<f32>();
    let mut images = Vec::new();
    let view = watch(&data, start, [REWOUND_DASH, "5"], 50, |view| {
        if let Some(rewind) = &view.rewinds[P1] {
            assert_eq!(
                view.fighters[P1].placement.position.x, origin,
                "the fighter does not slide"
            );
            images.push(rewind.after_image(2).position.x - origin);
        }
    });
    assert!(images[0] > 100.0 && images[images.len() - 1].abs() < 0.01, "{images:?}");
    assert!(images.is_sorted_by(|earlier, later| earlier >= later), "{images:?}");
    assert!(view.rewinds[P1].is_none());
    assert_eq!(view.hud.readout().call_outs[P1], ["REWIND"]);
}

#[test]
fn only_a_supers_freeze_has_a_close_up() {
    let data = game(["gale", "ember"]);
    let close_up = |inputs| {
        let (mut most, mut was_frozen) = (0.0_f32, false);
        watch(&data, live_with_meter(&data, 400), [inputs, "5"], 40, |view| {
            most = most.max(view.super_close_up.amount);
            was_frozen |= view.shown.as_ref().unwrap().frame.scene.freeze.left > 0;
        });
        assert!(was_frozen);
        most
    };
    assert_eq!(close_up(REWOUND_DASH), 0.0);
    assert!(close_up("2S") > 0.9);
}

#[test]
fn an_enhanced_special_and_a_parrys_window_show_even_with_flashes_off() {
    let data = game(["ember", "ember"]);
    let glow = |inputs, frames| {
        let view = watch(&data, live_with_meter(&data, 400), [inputs, "5"], frames, |_| {});
        let tint = view.fighters[P1].flash.tint(false);
        (tint.amount > 0.0).then_some(tint.color)
    };
    assert_eq!([glow("5SH", 6), glow("5S", 6)], [Some(theme::CYAN), None]);
    assert_eq!([glow("5MH", 5), glow("5MH", 20)], [Some(theme::LIME), None]);
}

#[test]
fn a_crumple_sinks_to_the_floor_and_is_called_once() {
    let data = game(["basalt", "ember"]);
    let mut hips = Vec::new();
    let mut calls = Vec::new();
    watch(&data, live(&data, 150), ["5H*30", "5"], 160, |view| {
        if view.shown.as_ref().unwrap().frame.scene.is_crumpling[P2] {
            hips.push(view.fighters[P2].placement.pose.hip.y);
        }
        calls.push(view.hud.readout().call_outs[P1].contains(&"CRUMPLE"));
    });
    assert!(hips[0] > 75.0 && hips[hips.len() - 1] < 35.0, "{hips:?}");
    calls.dedup();
    assert_eq!(calls, [false, true, false]);
}

#[test]
fn a_bounce_starts_in_its_own_pose() {
    for (fighter, inputs, event, reaction) in [
        ("basalt", "6SH", "wall_bounce", HitReaction::WallBounce),
        ("gale", "8 5*16 5SH", "ground_bounce", HitReaction::GroundBounce),
    ] {
        let data = game([fighter, "ember"]);
        let mut bounces = 0;
        watch(&data, live_with_meter(&data, 110), [inputs, "5"], 130, |view| {
            let shown = view.shown.as_ref().unwrap();
            if shown.frame.scene.events.iter().any(|happened| happened.name() == event) {
                assert!(matches!(shown.frame.scene.fighters[P2].action, Action::AirHit { .. }));
                assert_eq!(
                    view.fighters[P2].placement.pose,
                    shown.figures[P2].reaction_at(reaction, 0.0)
                );
                bounces += 1;
            }
        });
        assert_eq!(bounces, 1, "{event}");
    }
}

#[test]
fn the_meter_counts_whole_stocks_and_flashes_once_for_a_new_one() {
    let data = game(["ember", "ember"]);
    let mut start = live(&data, 0);
    data.set_meter(&mut start, P1, data.system.stock - 1);
    let mut seen = Vec::new();
    watch(&data, start, ["5L", "5"], 60, |view| {
        let readout = view.hud.readout();
        seen.push((readout.stocks[P1], readout.has_new_stock[P1]));
    });
    seen.dedup();
    assert_eq!(seen, [(0, false), (1, true), (1, false)]);
}

#[test]
fn the_meters_and_gauges_keep_clear_of_standing_fighters() {
    let data = game(["basalt", "basalt"]);
    let mut start = live_with_meter(&data, 0);
    data.place(&mut start, Fx::from_num(300), None);
    let view: MatchView = watch(&data, start, ["5", "5"], 1, |_| {});
    let [with, without] =
        [true, false].map(|hud| snapshot(&view, ViewOptions { hud, ..ViewOptions::default() }));
    // From over their heads to their ankles, on a picture 180 tall.
    let middle = 40 * 320..155 * 320;
    assert!(with.pixels()[middle.clone()] == without.pixels()[middle]);
    assert!(with != without);
}

//! A fighter with no look of its own, and data folders from an earlier release.

use std::path::Path;

use hindsight_data::{Files, Library, shipped};
use hindsight_sim::Action;
use hindsight_sim::Side::P1;
use hindsight_sim::data::{MatchData, Mechanic, Stance};

use super::{assets, live, pixels_that_differ, snapshot, watch, watch_with};
use crate::figure::ShownMove;
use crate::{ArtAssets, ViewOptions};

const MOVES: &str = include_str!("modded.toml");

fn modded(moves: &str) -> MatchData {
    let own = Files::from_texts([("fighters/modded/moves.toml", moves)]);
    let library = Library::load(shipped().files().overlaid(&own));
    let library = library.unwrap_or_else(|problems| panic!("{problems}"));
    library.match_data(["modded"; 2], library.rules().options).unwrap()
}

/// How many pixels change when `from` is replaced by `to` in the fighter's file.
fn pixels_changed_by([from, to]: [&str; 2], inputs: &str, frames: usize) -> usize {
    assert!(MOVES.contains(from));
    let [before, after] = [MOVES, &MOVES.replace(from, to)].map(|moves| {
        let data = modded(moves);
        let view = watch(&data, live(&data, 400), [inputs, "5"], frames, |_| {});
        snapshot(&view, ViewOptions::default())
    });
    pixels_that_differ(&before, &after)
}

#[test]
fn a_move_with_no_animation_gets_one_for_its_mechanic_or_for_what_it_does() {
    let data = modded(MOVES);
    let figure = assets().figure("modded");
    let (fighter, table) = (&data.fighters[P1], &data.move_tables[P1]);
    for (own, generic) in [
        ("load", "power_up"),
        ("tumble", "forward_roll"),
        ("back_roll", "roll"),
        ("warp", "any_vanish"),
        ("air_dash", "any_air_dash"),
        ("sky_grab", "any_air_throw"),
        ("trap", "any_cast"),
    ] {
        let id = fighter.find_move(own).unwrap();
        let mut named = fighter[id].clone();
        named.family = generic.into();
        // With no move table, motion or projectile, only its name can give it that animation.
        named.motion.clear();
        named.stance = Stance::Crouch;
        named.projectile = None;
        for frame in [1.0, f32::from(named.startup + named.active)] {
            let found = figure.sample_move(ShownMove::new(&fighter[id], table, id), frame);
            assert_eq!(found.pose, figure.sample_move((&named).into(), frame).pose, "{own}");
        }
    }
}

#[test]
fn a_named_gauge_shows_its_value_and_one_with_no_name_shows_nothing() {
    assert!(pixels_changed_by(["max = 4, start = 2", "max = 4, start = 3"], "5", 1) > 0);
    assert!(pixels_changed_by(["start = 400", "start = 200"], "5", 1) > 0);
    assert_eq!(pixels_changed_by(["max = 3, start = 1", "max = 3, start = 3"], "5", 1), 0);
}

#[test]
fn a_waiting_or_harmless_projectile_looks_unlike_a_live_one() {
    assert!(pixels_changed_by(["harmless = true", "harmless = false"], "5L", 30) > 300);
    assert!(
        pixels_changed_by(
            ["speed = [3, 0], size = [44, 44], delay = 30", "speed = [0, 0], size = [44, 44]"],
            "5M",
            25
        ) > 300
    );
}

#[test]
fn every_projectile_is_drawn_and_not_only_the_oldest() {
    let data = modded(MOVES);
    let mut view = watch(&data, live(&data, 400), ["5L 5*9 5M", "5"], 30, |_| {});
    let both = snapshot(&view, ViewOptions::default());
    let shown = view.shown.as_mut().unwrap();
    assert!(shown.frame.scene.later_projectiles[P1].pop().is_some());
    view.projectiles = Default::default();
    view.projectiles.update(shown, 0.0);
    assert!(pixels_that_differ(&both, &snapshot(&view, ViewOptions::default())) > 50);
}

#[test]
fn a_data_folder_of_release_0_1_0_gets_the_built_in_animation_of_each_mechanic() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0/data");
    let old = ArtAssets::load(&shipped().files().overlaid(&Files::read(&folder).unwrap())).unwrap();
    let data = modded(MOVES);
    let (fighter, table) = (&data.fighters[P1], &data.move_tables[P1]);
    let mut mechanics = Vec::new();
    for (id, action) in fighter.each_move() {
        let shown = ShownMove::new(action, table, id);
        let [old, new] = [&old, &assets()]
            .map(|assets| assets.figure("modded").sample_move(shown, action.startup.into()).pose);
        assert_eq!(old, new, "{}", action.id);
        mechanics.extend(shown.mechanic());
    }
    assert!(
        Mechanic::ALL.iter().all(|each| mechanics.contains(each) || *each == Mechanic::Enhanced)
    );

    let view = watch_with(&old, &data, live(&data, 400), ["2H", "5"], 12, |_| {});
    assert_eq!(view.hud.readout().call_outs[P1], ["POWER UP"]);
}

#[test]
fn an_air_thrower_who_comes_down_stands_on_the_floor() {
    let data = modded(MOVES);
    let mut heels = Vec::new();
    watch(&data, live(&data, 90), ["8 5*14 5L", "8"], 60, |view| {
        let thrower = &view.shown.as_ref().unwrap().frame.scene.fighters[P1];
        if matches!(thrower.action, Action::Throwing(_)) && thrower.position.y == 0 {
            heels.extend(view.fighters[P1].placement.pose.legs.map(|leg| leg.end.y));
        }
    });
    assert!(!heels.is_empty() && heels.iter().all(|heel| heel.abs() < 0.01), "{heels:?}");
}

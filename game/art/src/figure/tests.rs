//! Animation follows the frame data, for the shipped fighters and for edited ones.

use hindsight_data::look::{AnimationState, Looks, StrikingPart};
use hindsight_data::{Files, Library, shipped};
use hindsight_sim::data::{FighterData, Move};

use super::{Figure, Pose, ShownMove, Skeleton};
use crate::convert::rect;
use crate::random::Rng;
use crate::{ArtAssets, Rect, check_look};

fn assets() -> ArtAssets {
    ArtAssets::load(shipped().files()).unwrap()
}

/// The first frame of each hit or grab, and its box.
fn contacts(action: &Move) -> impl Iterator<Item = (f32, Rect)> {
    let hits = action.hits.iter().map(|hit| (hit.window.first, hit.area));
    hits.chain(action.throw.map(|throw| (action.startup, throw.area)))
        .map(|(frame, area)| (frame.into(), rect(area)))
}

fn assert_limbs_arrive(figure: &Figure, fighter: &FighterData) {
    for action in &fighter.moves {
        for (frame, area) in contacts(action) {
            let pose = figure.sample_move(action.into(), frame).pose;
            let strike = pose.strike.unwrap_or(StrikingPart::RearHand);
            let tip = Skeleton::new(&figure.proportions, &pose).striking_limb(strike).tip;
            assert!(
                area.contains(tip),
                "{} {} frame {frame}: {tip} is not in {area:?}",
                fighter.id,
                action.id
            );
        }
    }
}

/// Adds each of `shifts` in turn to the numbers in a TOML value, such as `[10, 60, 90, 120]`.
fn shift_numbers(value: &str, shifts: [i32; 4]) -> String {
    let mut shifts = shifts.into_iter().cycle();
    let mut shifted = String::new();
    for word in value.split_inclusive([' ', ',', '[', ']']) {
        let digits = word.trim_end_matches([' ', ',', ']']);
        match digits.parse::<i32>() {
            Ok(number) => {
                shifted += &(number + shifts.next().unwrap()).to_string();
                shifted += &word[digits.len()..];
            }
            Err(_) => shifted += word,
        }
    }
    shifted
}

/// The shipped data with every `startup` longer and every `hitbox` moved, as a designer would edit it.
fn edited(later: i32, [forward, up]: [i32; 2]) -> Library {
    let edit = |line: &str| match line.split_once(" = ") {
        Some(("startup", value)) => format!("startup = {}\n", shift_numbers(value, [later; 4])),
        Some(("hitbox", value)) => {
            format!("hitbox = {}\n", shift_numbers(value, [forward, forward, up, up]))
        }
        _ => format!("{line}\n"),
    };
    let library = shipped();
    let texts: Vec<(String, String)> = (library.files().matching("fighters/", "/moves.toml"))
        .map(|(id, source)| (Library::moves_path(id), source.text().lines().map(edit).collect()))
        .collect();
    let changed =
        Files::from_texts(texts.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    Library::load(library.files().overlaid(&changed))
        .unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn every_limb_is_in_its_box_on_the_first_active_frame() {
    let assets = assets();
    for fighter in shipped().fighters() {
        assert_limbs_arrive(&assets.figure(&fighter.id), fighter);
    }
}

#[test]
fn every_limb_follows_a_changed_startup_and_a_moved_hitbox() {
    let assets = assets();
    let mut rng = Rng::new(1);
    for _ in 0..24 {
        let [later, forward, up] = [(1.0, 12.0), (-40.0, 90.0), (0.0, 70.0)]
            .map(|(low, high)| rng.between(low, high) as i32);
        let library = edited(later, [forward, up]);
        for (fighter, before) in library.fighters().iter().zip(shipped().fighters()) {
            assert_eq!(i32::from(fighter.moves[0].startup - before.moves[0].startup), later);
            assert_limbs_arrive(&assets.figure(&fighter.id), fighter);
        }
    }
}

#[test]
fn generic_poses_reach_the_box_of_any_move() {
    let generic = assets().figure("nobody");
    for fighter in shipped().fighters() {
        let mut renamed = FighterData::clone(fighter);
        assert_limbs_arrive(&generic, &renamed);
        for action in &mut renamed.moves {
            action.id = "new".into();
            action.family = "new".into();
        }
        assert_limbs_arrive(&generic, &renamed);
        for action in &renamed.moves {
            assert!(
                generic.move_animations(action.into()).next().is_some(),
                "{} has no fallback animation",
                action.name
            );
        }
    }
}

#[test]
fn a_limb_is_not_yet_out_halfway_through_a_slow_startup() {
    let library = edited(16, [0, 0]);
    for fighter in library.fighters() {
        let figure = assets().figure(&fighter.id);
        let jab = &fighter[fighter.find_move("jab").unwrap()];
        let reach = |frame: u16| {
            Skeleton::new(&figure.proportions, &figure.sample_move(jab.into(), frame.into()).pose)
                .striking_limb(StrikingPart::LeadHand)
                .tip
                .x
        };
        assert!(reach(jab.startup / 2) < reach(jab.startup) - 20.0, "{}", fighter.id);
    }
}

#[test]
fn every_shipped_fighter_is_drawn_as_it_plays() {
    let assets = assets();
    let library = shipped();
    let roster: Vec<&FighterData> = library.fighters().iter().map(|fighter| &**fighter).collect();
    for (fighter, table) in library.roster() {
        assert_eq!(check_look(&assets, fighter, table, &roster), [""; 0], "{}", fighter.id);
    }
}

#[test]
fn no_two_strikes_of_a_fighter_look_alike() {
    let assets = assets();
    let mut alike = Vec::new();
    for fighter in shipped().fighters() {
        let figure = assets.figure(&fighter.id);
        let joints = |action: &Move| {
            let skeleton = Skeleton::new(
                &figure.proportions,
                &figure.sample_move(action.into(), action.startup.into()).pose,
            );
            let Skeleton { skull, arms, legs, .. } = skeleton;
            [skull, arms[0].end, arms[1].end, legs[0].end, legs[1].end]
        };
        let strikes =
            || fighter.moves.iter().filter(|action| !action.hits.is_empty() && action.cost == 0);
        for (a, b) in strikes()
            .flat_map(|a| strikes().map(move |b| (a, b)))
            .filter(|(a, b)| a.family < b.family)
        {
            let apart: f32 = joints(a).into_iter().zip(joints(b)).map(|(a, b)| a.distance(b)).sum();
            if apart <= 80.0 {
                alike.push(format!("{}: {} and {} differ by {apart}", fighter.id, a.id, b.id));
            }
        }
    }
    assert!(alike.is_empty(), "{alike:#?}");
}

#[test]
fn every_shipped_attack_has_an_animation_of_its_fighters_own() {
    let library = shipped();
    let looks = Looks::load(library.files()).unwrap();
    assert_eq!(looks.fighters().count(), library.fighters().len());
    for (id, look) in looks.fighters() {
        let (fighter, table) = (library.fighter(id).unwrap(), library.move_table(id).unwrap());
        for (move_id, action) in fighter.each_move() {
            let shown = ShownMove::new(action, table, move_id);
            let attacks = !action.hits.is_empty() || action.throw.is_some();
            let is_animated = look.moves.keys().any(|name| shown.is_called(name));
            assert!(is_animated || !attacks || shown.mechanic().is_some(), "{id} {}", action.id);
        }
    }
}

#[test]
fn a_planted_foot_does_not_slide_in_a_walk() {
    let assets = assets();
    for fighter in shipped().fighters() {
        let figure = assets.figure(&fighter.id);
        for state in [AnimationState::WalkForward, AnimationState::WalkBack] {
            let heels = |x: f32| {
                let Pose { legs, .. } = figure.walk_pose(state, x);
                legs.map(|leg| {
                    (leg.end.y == 0.0).then_some(x + leg.end.x * figure.proportions.size)
                })
            };
            for x in (-200..200).map(|x| x as f32 + 0.3) {
                assert!(heels(x).iter().any(Option::is_some), "one foot is always down");
                let planted = heels(x)
                    .into_iter()
                    .zip(heels(x + 1.0))
                    .filter_map(|(now, next)| now.zip(next));
                for (now, next) in planted {
                    assert!((now - next).abs() < 0.01, "{} at {x}", fighter.id);
                }
            }
        }
    }
}

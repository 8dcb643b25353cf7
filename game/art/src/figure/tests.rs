//! Animation follows the frame data, for the shipped fighters and for edited ones.

use hindsight_data::look::{Looks, State, Strike};
use hindsight_data::{Files, Library, shipped};
use hindsight_sim::data::{FighterData, Move};

use super::{Figure, Pose, Skeleton};
use crate::curve::Dice;
use crate::sheet::NATURAL_STRETCH;
use crate::units::rect;
use crate::{ArtAssets, Rect};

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
            let pose = figure.performing(action, frame).pose;
            let [_, tip] = Skeleton::new(&figure.build, &pose)
                .striker(pose.strike.unwrap_or(Strike::RearHand));
            assert!(
                area.contains(tip),
                "{} {} frame {frame}: {tip} is not in {area:?}",
                fighter.id,
                action.id
            );
        }
    }
}

/// The shipped data with every `startup` longer and every `hitbox` moved, as a designer would edit it.
fn edited(later: i32, [forward, up]: [i32; 2]) -> Library {
    let edit = |line: &str| match line.split_once(" = ") {
        Some((key @ ("startup" | "hitbox"), value)) => {
            let mut shifts =
                if key == "startup" { [later; 4] } else { [forward, forward, up, up] }.into_iter();
            let words = value.split_inclusive([' ', ',', '[', ']']).map(|word| {
                let digits = word.trim_end_matches([' ', ',', ']']);
                let number = digits.parse::<i32>().map(|number| number + shifts.next().unwrap());
                number
                    .map_or(word.to_owned(), |number| format!("{number}{}", &word[digits.len()..]))
            });
            format!("{key} = {}\n", words.collect::<String>())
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
    shipped()
        .fighters()
        .iter()
        .for_each(|fighter| assert_limbs_arrive(&assets.figure(&fighter.id), fighter));
}

#[test]
fn every_limb_follows_a_changed_startup_and_a_moved_hitbox() {
    let (assets, mut dice) = (assets(), Dice::new(1));
    for _ in 0..24 {
        let [later, forward, up] = [(1.0, 12.0), (-40.0, 90.0), (0.0, 70.0)]
            .map(|(low, high)| dice.between(low, high) as i32);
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
        renamed
            .moves
            .iter_mut()
            .for_each(|action| (action.id, action.family) = ("new".into(), "new".into()));
        assert_limbs_arrive(&generic, &renamed);
        for action in &renamed.moves {
            assert!(
                generic.animations(action).next().is_some(),
                "nothing stands in for {}",
                action.name
            );
        }
    }
}

#[test]
fn a_limb_is_not_yet_out_halfway_through_a_slow_startup() {
    let library = edited(16, [0, 0]);
    for fighter in library.fighters() {
        let (figure, jab) =
            (assets().figure(&fighter.id), &fighter[fighter.find_move("jab").unwrap()]);
        let reach = |frame: u16| {
            Skeleton::new(&figure.build, &figure.performing(jab, frame.into()).pose)
                .striker(Strike::LeadHand)[1]
                .x
        };
        assert!(reach(jab.startup / 2) < reach(jab.startup) - 20.0, "{}", fighter.id);
    }
}

#[test]
fn no_shipped_move_stretches_a_limb_past_what_looks_natural() {
    let assets = assets();
    for fighter in shipped().fighters() {
        for (action, frame) in fighter
            .moves
            .iter()
            .flat_map(|action| (1..=action.total()).map(move |frame| (action, frame)))
        {
            let stretch =
                assets.figure(&fighter.id).performing(action, frame.into()).pose.stretch();
            assert!(
                stretch <= NATURAL_STRETCH,
                "{} {} frame {frame}: {stretch}",
                fighter.id,
                action.id
            );
        }
    }
}

#[test]
fn no_two_strikes_of_a_fighter_look_alike() {
    let assets = assets();
    for fighter in shipped().fighters() {
        let figure = assets.figure(&fighter.id);
        let joints = |action: &Move| {
            let skeleton = Skeleton::new(
                &figure.build,
                &figure.performing(action, action.startup.into()).pose,
            );
            let ([a, b], [c, d]) = (skeleton.arms, skeleton.legs);
            [skeleton.skull, a.end, b.end, c.end, d.end]
        };
        let strikes =
            || fighter.moves.iter().filter(|action| !action.hits.is_empty() && action.cost == 0);
        for (a, b) in strikes()
            .flat_map(|a| strikes().map(move |b| (a, b)))
            .filter(|(a, b)| a.family < b.family)
        {
            let apart: f32 = joints(a).into_iter().zip(joints(b)).map(|(a, b)| a.distance(b)).sum();
            assert!(apart > 80.0, "{}: {} and {} differ by {apart}", fighter.id, a.id, b.id);
        }
    }
}

#[test]
fn every_animated_move_exists_and_every_special_has_its_own_animation() {
    let library = shipped();
    for (id, look) in Looks::load(library.files()).unwrap().fighters() {
        let moves = &library.fighter(id).unwrap().moves;
        assert!(
            look.moves.keys().all(|key| moves.iter().any(|action| action.family == *key)),
            "{id}"
        );
        assert!(moves.iter().all(|action| !action.class.is_special() || look.moves.contains_key(&action.family)), "{id}");
    }
}

#[test]
fn a_planted_foot_does_not_slide_in_a_walk() {
    let assets = assets();
    for fighter in shipped().fighters() {
        let figure = assets.figure(&fighter.id);
        for state in [State::WalkForward, State::WalkBack] {
            let heels = |x: f32| {
                let Pose { legs, .. } = figure.walking(state, x);
                legs.map(|leg| (leg.end.y == 0.0).then_some(x + leg.end.x * figure.build.size))
            };
            for x in (-200..200).map(|x| x as f32 + 0.3) {
                assert!(heels(x).iter().any(Option::is_some), "one foot is always down");
                let planted = heels(x)
                    .into_iter()
                    .zip(heels(x + 1.0))
                    .filter_map(|(now, next)| now.zip(next));
                planted.for_each(|(now, next)| {
                    assert!((now - next).abs() < 0.01, "{} at {x}", fighter.id)
                });
            }
        }
    }
}

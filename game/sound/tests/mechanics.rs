//! The sounds of the mechanics, played from real matches and measured.

use std::path::Path;

use hindsight_data::sound::{EffectId, Sounds};
use hindsight_data::{Files, Problems, parse_inputs, shipped};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::data::Weight;
use hindsight_sim::{Fx, Side};
use hindsight_sound::{Mixer, Volumes};

const FULL: Volumes = Volumes { master: 1.0, effects: 1.0, music: 1.0 };
const INAUDIBLE: f32 = 1e-4;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
const MECHANICS: [&str; 14] = [
    "enhanced",
    "parry_attempt",
    "parry",
    "push_block",
    "rewind",
    "burst_start",
    "burst",
    "roll",
    "late_rise",
    "power_up",
    "ground_bounce",
    "wall_bounce",
    "crumple",
    "stock",
];

fn level(frames: &[[f32; 2]]) -> f32 {
    (frames.iter().map(|frame| frame[0].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
}

/// Files in which `effect` is a blip, and every other effect is silent.
fn only(effect: &str) -> Files {
    let mut text = String::from(
        "weights.light = { semitones = 0, length = 1, db = 0 }\n\
         weights.heavy = { semitones = 0, length = 1, db = 0 }\n",
    );
    for silent in MECHANICS.into_iter().filter(|&other| other != effect) {
        text += &format!("effects.{silent} = {{ db = -60 }}\n");
    }
    text +=
        &format!("effects.{effect} = {{ db = -3, layers = [{{ wave = 'sine', decay_ms = 20 }}] }}");
    Files::from_texts([("sounds/effects.toml", text.as_str())])
}

/// How many times `effect` plays when `fighter` and Ember do these inputs, a point short of full meter.
fn times_heard(effect: &str, fighter: &str, inputs: [&str; 2]) -> usize {
    /// A blip is over this on its first frame, and its echoes never are.
    const BLIP_LEVEL: f32 = 0.05;
    let library = shipped();
    let data = library.match_data([fighter, "ember"], library.rules().options).unwrap();
    let mut start = data.start_without_intro(0);
    data.place(&mut start, Fx::from_num(110), None);
    data.set_meter(&mut start, Side::P1, data.rules.meter.max - 1);
    data.set_meter(&mut start, Side::P2, data.system.stock);
    let inputs = inputs.map(|text| parse_inputs(text).unwrap());
    let mut fight = LocalMatch::new(Match::with_data(data.clone(), start), [None, None]);
    let (mut mixer, mut renderer) = Mixer::offline(&only(effect), FULL);
    let mut is_loud = vec![false];
    for frame in 0..130 {
        fight.tick(|side| {
            inputs[side].get(frame).copied().unwrap_or_default().facing(side.starting_facing())
        });
        mixer.follow(&data, &fight.render_frame(), &fight.cues(), 0.0);
        is_loud.push(level(&renderer.render(FRAME_SECONDS)) > BLIP_LEVEL);
    }
    assert_eq!(mixer.take_notice(), None);
    is_loud.windows(2).filter(|pair| pair == &[false, true]).count()
}

#[test]
fn each_mechanic_plays_its_own_effect_once() {
    for (effect, fighter, inputs) in [
        ("enhanced", "ember", ["5SH", "5"]),
        ("parry_attempt", "ember", ["5MH", "5"]),
        ("parry", "basalt", ["5M", "5*4 5MH"]),
        ("push_block", "basalt", ["5M", "4*12 4MH 4*20"]),
        ("rewind", "ember", ["5H 5*5 5LMH", "5"]),
        ("burst_start", "basalt", ["5M", "5*12 5LMH"]),
        ("burst", "basalt", ["5M", "5*12 5LMH"]),
        ("roll", "ember", ["4S", "5*40 4*90"]),
        ("late_rise", "ember", ["4S", "5*40 2*90"]),
        ("wall_bounce", "basalt", ["6SH", "5"]),
        ("ground_bounce", "gale", ["8 5*16 5SH", "5"]),
        ("crumple", "basalt", ["5H*30", "5"]),
        ("stock", "ember", ["5L", "5"]),
    ] {
        assert_eq!(times_heard(effect, fighter, inputs), 1, "{effect}");
    }
}

#[test]
fn a_mechanic_does_not_also_play_the_effect_that_its_event_is_named_for() {
    assert_eq!(times_heard("clash", "basalt", ["5M", "5*4 5MH"]), 0);
    assert_eq!(times_heard("blast", "basalt", ["5M", "4*12 4MH 4*20"]), 0);
    assert_eq!(times_heard("super_flash", "ember", ["5H 5*5 5LMH", "5"]), 0);
    assert_eq!(times_heard("super_flash", "ember", ["2S", "5"]), 1);
}

#[test]
fn a_rewind_swells_through_its_freeze_and_then_stops() {
    let library = shipped();
    let ember = library.fighter("ember").unwrap();
    let freeze = usize::from(ember[ember.find_move("rewind").unwrap()].freeze);
    let (mut mixer, mut renderer) = Mixer::offline(library.files(), FULL);
    mixer.effect(EffectId::Rewind, Weight::Medium);
    let levels: Vec<f32> = (0..40).map(|_| level(&renderer.render(FRAME_SECONDS))).collect();
    let loudest = (0..levels.len()).max_by(|&a, &b| levels[a].total_cmp(&levels[b])).unwrap();
    assert!(loudest.abs_diff(freeze) <= 3, "{loudest}: {levels:?}");
    assert!(levels[0] * 2.0 < levels[loudest / 2] && levels[loudest / 2] * 2.0 < levels[loudest]);
    assert!(levels[loudest + 3] * 5.0 < levels[loudest], "{levels:?}");
}

#[test]
fn no_mechanic_dips_the_music() {
    let sounds = Sounds::load(shipped().files(), &mut Problems::default());
    let ducking = sounds.effects().iter().filter(|effect| effect.duck).map(|effect| effect.id);
    use EffectId::*;
    assert_eq!(Vec::from_iter(ducking), [SuperFlash, Round, Fight, Ko, Time, Win, Draw]);
}

#[test]
fn the_effects_of_release_0_1_0_load_cleanly_and_gain_the_built_in_ones() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/releases/0.1.0/data");
    let files = Files::read(&folder).unwrap();
    let mut problems = Problems::default();
    let old = Sounds::load(&files, &mut problems);
    assert!(problems.is_empty(), "{problems}");
    assert_eq!(old.effects().len(), Sounds::load(shipped().files(), &mut problems).effects().len());
    let (mut mixer, mut renderer) = Mixer::offline(&files, FULL);
    for effect in old.effects() {
        mixer.stop_effects();
        renderer.render(1.0);
        mixer.effect(effect.id, effect.weight);
        assert!(level(&renderer.render(0.1)) > 10.0 * INAUDIBLE, "{:?}", effect.id);
    }
}

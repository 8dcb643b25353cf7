//! The mixer, tested from outside: every test renders its output and measures the samples.

use hindsight_data::sound::{EffectId, Sounds};
use hindsight_data::{Files, Problems, shipped};
use hindsight_play::{Cpu, Cue, CueId, Level, LocalMatch, Match};
use hindsight_sim::data::Weight;
use hindsight_sim::{CounterState, Event, EventKind, Facing, Fx, Input, Outcome, Side, Vec2};
use hindsight_sound::{MenuSound, Mixer, OfflineRenderer, Volumes};

type Frames = Vec<[f32; 2]>;

const FULL: Volumes = Volumes { master: 1.0, effects: 1.0, music: 1.0 };
const HIT: EventKind = EventKind::Hit { damage: 500, timing: CounterState::Plain };
const INAUDIBLE: f32 = 1e-4;

/// A second of a pure tone for each effect that these tests use, so that any click stands out.
const TONES: &str = r#"
weights = { light = { semitones = 0, length = 1, db = 0 }, heavy = { semitones = 0, length = 1, db = 0 } }
[effects]
hit = { db = -3, vary = 2, layers = [{ wave = "sine", hz = 100, attack_ms = 5, decay_ms = 1000, sustain = 1 }] }
jump = { db = -3, catch_up = true, layers = [{ wave = "sine", hz = 100, attack_ms = 5, decay_ms = 200, sustain = 1 }] }
ko = { db = -60, duck = true, layers = [{ wave = "sine", decay_ms = 10 }] }
"#;
const ORGAN: &str =
    r#"instruments.organ = [{ wave = "sine", attack_ms = 10, decay_ms = 100, sustain = 1 }]"#;
/// An intro of one bar and a loop of another, each a second long.
const DRONE: &str = r#"
tempo = 240
intro = ["low"]
loop = ["high"]
parts.organ = { instrument = "organ", db = -10 }
sections.low = { chords = "C", play.organ = "a2:16" }
sections.high = { chords = "C", play.organ = "r:8 a3:8" }
"#;

fn test_files() -> Files {
    Files::from_texts([
        ("sounds/effects.toml", TONES),
        ("sounds/instruments.toml", ORGAN),
        ("sounds/music/drone.toml", DRONE),
    ])
}

fn tones() -> (Mixer, OfflineRenderer) {
    Mixer::offline(&test_files(), FULL)
}

fn game() -> (Mixer, OfflineRenderer) {
    Mixer::offline(shipped().files(), FULL)
}

fn sounds() -> Sounds {
    let mut problems = Problems::default();
    let sounds = Sounds::load(shipped().files(), &mut problems);
    assert!(problems.is_empty(), "{problems}");
    sounds
}

fn event(kind: EventKind) -> Event {
    let (at, facing, weight) = (Vec2::ZERO, Facing::Right, Weight::Medium);
    Event {
        kind,
        by: Some(Side::P1),
        action: None,
        hit: 0,
        began: 100,
        frame: 104,
        at,
        facing,
        weight,
    }
}

fn start(id: u32, event: Event) -> Cue {
    Cue::Start { id: CueId(id), event, late: 0 }
}

fn render_cues(
    (mut mixer, mut renderer): (Mixer, OfflineRenderer),
    cues: &[Cue],
    seconds: f64,
) -> Frames {
    for cue in cues {
        mixer.cue(cue, 0.0);
    }
    renderer.render(seconds)
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The RMS level of one channel.
fn level(frames: &[[f32; 2]], channel: usize) -> f32 {
    (frames.iter().map(|frame| frame[channel].powi(2)).sum::<f32>() / frames.len() as f32).sqrt()
}

/// The largest step between neighbouring samples. A full-scale 220 Hz tone has 0.03.
fn largest_step(frames: &[[f32; 2]]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

/// The left channel's pitch in hertz, from its zero crossings.
fn pitch(frames: &[[f32; 2]]) -> f32 {
    let rises = frames.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    rises as f32 * OfflineRenderer::SAMPLE_RATE as f32 / frames.len() as f32
}

#[test]
fn every_effect_is_heard_at_once_and_dies_away_cleanly() {
    let (mut mixer, mut renderer) = game();
    let sounds = sounds();
    assert_eq!(sounds.effects().len(), 44 + 5 * 2);
    for effect in sounds.effects() {
        mixer.effect(effect.id, effect.weight);
        let mut frames = renderer.render(0.02);
        assert!(peak(&frames) > 0.005, "{:?} is late or silent", effect.id);
        while peak(&frames[frames.len() - 960..]) > INAUDIBLE {
            frames.extend(renderer.render(0.02));
            assert!(
                frames.len() < 4 * OfflineRenderer::SAMPLE_RATE as usize,
                "{:?} does not end",
                effect.id
            );
        }
        let offset = frames.iter().map(|frame| frame[0]).sum::<f32>() / frames.len() as f32;
        assert!(offset.abs() < 0.005 && peak(&frames) < 0.9, "{:?}", effect.id);
    }
}

#[test]
fn a_heavier_blow_is_louder() {
    let (mut mixer, mut renderer) = game();
    for id in [EffectId::Hit, EffectId::Block, EffectId::Counter, EffectId::ThrowBreak] {
        let levels = [Weight::Light, Weight::Medium, Weight::Heavy].map(|weight| {
            mixer.effect(id, weight);
            level(&renderer.render(1.5), 0)
        });
        assert!(levels[0] * 1.2 < levels[1] && levels[1] * 1.2 < levels[2], "{id:?}: {levels:?}");
    }
}

#[test]
fn a_draw_has_its_own_sound_and_not_the_winners() {
    let only = |id: &str| {
        let recipe = TONES.replace("hit = ", &format!("{id} = "));
        Mixer::offline(&Files::from_texts([("sounds/effects.toml", recipe.as_str())]), FULL)
    };
    let ending = |outcome| {
        [EventKind::RoundEnd { outcome, perfect: false }, EventKind::MatchEnd { outcome }]
            .map(|kind| start(0, event(kind)))
    };
    let sounds = |id, outcome| peak(&render_cues(only(id), &ending(outcome), 0.1)) > INAUDIBLE;
    assert!(sounds("draw", Outcome::Draw) && !sounds("win", Outcome::Draw));
    assert!(sounds("win", Outcome::Win(Side::P2)) && !sounds("draw", Outcome::Win(Side::P2)));
}

#[test]
fn a_double_ko_is_called_once() {
    let both = [
        start(0, event(EventKind::Ko)),
        start(1, Event { by: Some(Side::P2), ..event(EventKind::Ko) }),
    ];
    assert!(render_cues(tones(), &both, 0.1) == render_cues(tones(), &both[..1], 0.1));
}

#[test]
fn in_a_mirrored_match_a_sound_comes_from_the_other_side() {
    let (mut mixer, renderer) = tones();
    mixer.set_mirrored(true);
    let on_the_right = Event { at: Vec2 { x: Fx::from_num(200), y: Fx::ZERO }, ..event(HIT) };
    let frames = render_cues((mixer, renderer), &[start(0, on_the_right)], 0.02);
    assert!(level(&frames, 0) > 1.5 * level(&frames, 1));
}

#[test]
fn a_sound_comes_from_its_side_of_the_screen() {
    let balance = |x: i32, camera_x: f32| {
        let (mut mixer, mut renderer) = tones();
        mixer.cue(
            &start(0, Event { at: Vec2 { x: Fx::from_num(x), y: Fx::ZERO }, ..event(HIT) }),
            camera_x,
        );
        // Before the first reflection.
        let frames = renderer.render(0.02);
        level(&frames, 1) / level(&frames, 0)
    };
    assert!(balance(200, 0.0) > 1.5 && balance(200, 400.0) < 1.0 / 1.5);
    assert!(
        (balance(200, 200.0) - 1.0).abs() < 0.01 && (balance(200, f32::NAN) - 1.0).abs() < 0.01
    );
}

#[test]
fn an_event_always_sounds_the_same_and_the_next_one_differs() {
    let first = render_cues(tones(), &[start(0, event(HIT))], 0.2);
    let moved_by_a_rollback =
        Cue::Start { id: CueId(7), event: Event { frame: 105, ..event(HIT) }, late: 3 };
    assert!(first == render_cues(tones(), &[moved_by_a_rollback], 0.2));
    assert!(first != render_cues(tones(), &[start(0, Event { began: 130, ..event(HIT) })], 0.2));
}

#[test]
fn a_cancelled_cue_fades_in_ten_milliseconds_and_leaves_the_others() {
    let (mut mixer, mut renderer) = tones();
    mixer.cue(&start(1, event(HIT)), 0.0);
    mixer.cue(&Cue::Cancel(CueId(2)), 0.0);
    let before = renderer.render(0.008);
    mixer.cue(&Cue::Cancel(CueId(1)), 0.0);
    let (fading, after) = (renderer.render(0.012), renderer.render(0.004));
    assert!(peak(&before) > 0.3 && peak(&fading) > 0.1 && peak(&after) < 0.002);
    assert!(largest_step(&[before, fading, after].concat()) < 0.02);
}

#[test]
fn a_late_whoosh_skips_what_was_missed_without_a_click() {
    let late = |late| {
        render_cues(
            tones(),
            &[Cue::Start { id: CueId(0), event: event(EventKind::Jump), late }],
            0.6,
        )
    };
    let loud_until = |frames: &Frames| {
        frames.iter().rposition(|frame| frame[0].abs() > 0.3).unwrap() as f32 / 800.0
    };
    assert!((loud_until(&late(0)) - loud_until(&late(5)) - 5.0).abs() < 0.5);
    assert!(largest_step(&late(5)) < 0.03);
    assert!(peak(&late(600)) < INAUDIBLE);
}

#[test]
fn no_pile_of_sounds_clips_or_clicks() {
    let (mut mixer, mut renderer) = tones();
    let mut frames = Vec::new();
    for id in 0..200 {
        mixer.cue(&start(id, Event { began: id, ..event(HIT) }), 0.0);
        frames.extend(renderer.render(0.003));
    }
    assert!((0.8..0.9).contains(&peak(&frames)), "{}", peak(&frames));
    assert!(largest_step(&frames) < 0.05, "{}", largest_step(&frames));
}

#[test]
fn each_volume_silences_only_its_own() {
    let hears = |volumes| {
        [true, false].map(|music| {
            let (mut mixer, mut renderer) = tones();
            mixer.set_volumes(volumes);
            renderer.render(0.1);
            if music {
                mixer.music(Some("drone"))
            } else {
                mixer.cue(&start(0, event(HIT)), 0.0)
            }
            peak(&renderer.render(0.1)) > INAUDIBLE
        })
    };
    assert_eq!(hears(Volumes { effects: 0.0, ..FULL }), [true, false]);
    assert_eq!(hears(Volumes { music: 0.0, ..FULL }), [false, true]);
    assert_eq!(hears(Volumes { master: 0.0, ..FULL }), [false, false]);
    assert_eq!(hears(Volumes { master: 9.0, music: f32::NAN, ..FULL }), [false, true]);
}

#[test]
fn music_plays_its_intro_once_and_then_loops_in_time_with_no_seam() {
    let (mut mixer, mut renderer) = tones();
    mixer.music(Some("drone"));
    let bars: Vec<Frames> = (0..12).map(|_| renderer.render(1.0)).collect();
    assert!(
        (pitch(&bars[0]) - 110.0).abs() < 2.0 && (pitch(&bars[11][24_000..]) - 220.0).abs() < 4.0
    );
    let difference =
        bars[2].iter().zip(&bars[11]).map(|(a, b)| (a[0] - b[0]).abs()).fold(0.0, f32::max);
    assert!(difference < 0.02, "the loop has drifted: {difference}");
    assert!(peak(&bars[11][..400]) > 0.01, "the last note rings on into the next time round");
    assert!(largest_step(&bars.concat()) < 0.02);
}

#[test]
fn music_is_not_restarted_by_asking_again_or_by_an_unrelated_reload() {
    let play = |ask_again: bool| {
        let (mut mixer, mut renderer) = tones();
        mixer.music(Some("drone"));
        renderer.render(0.3);
        if ask_again {
            mixer.music(Some("drone"));
            mixer.reload(&test_files());
        }
        renderer.render(0.3)
    };
    assert!(play(true) == play(false));
}

#[test]
fn music_dips_for_an_announcement_and_fades_when_it_is_stopped() {
    let (mut mixer, mut renderer) = tones();
    mixer.music(Some("no such track, so a fallback plays"));
    let before = renderer.render(0.2);
    mixer.cue(&start(0, event(EventKind::Ko)), 0.0);
    let dipped = renderer.render(0.2);
    mixer.music(None);
    let fading = renderer.render(0.5);
    assert!(peak(&before) > 0.2 && peak(&dipped[4800..]) < 0.5 * peak(&before));
    assert!(peak(&renderer.render(0.1)) < INAUDIBLE);
    assert!(largest_step(&[before, dipped, fading].concat()) < 0.02);
}

#[test]
fn every_track_is_long_and_sits_under_the_effects() {
    let sounds = sounds();
    assert!(sounds.tracks().count() >= 5 && sounds.track(Sounds::MENU).is_some());
    let (mut mixer, mut renderer) = game();
    for (id, track) in sounds.tracks() {
        assert!(track.seconds - track.loop_from > 80.0, "{id}");
        mixer.music(Some(id));
        let frames = renderer.render(10.0);
        assert!(
            (0.025..0.14).contains(&level(&frames, 0)) && peak(&frames) < 0.8,
            "{id}: {}",
            level(&frames, 0)
        );
    }
}

#[test]
fn a_broken_track_is_reported_once_and_the_rest_plays() {
    let broken =
        test_files().overlaid(&Files::from_texts([("sounds/music/menu.toml", "tempo = 1")]));
    let (mut mixer, mut renderer) = Mixer::offline(&broken, FULL);
    mixer.menu(MenuSound::Move);
    mixer.cue(&start(0, event(HIT)), 0.0);
    assert!(peak(&renderer.render(0.1)) > 0.3);
    assert!(mixer.take_notice().unwrap().contains("sounds/music/menu.toml:1:"));
    assert_eq!(mixer.take_notice(), None);
}

#[test]
fn every_stage_has_a_track_of_its_own() {
    let (library, sounds) = (shipped(), sounds());
    let stages: Vec<_> = library.files().matching("stages/", ".toml").collect();
    for (id, _) in sounds.tracks().filter(|(id, _)| *id != Sounds::MENU) {
        let line = format!("music = \"{id}\"");
        assert_eq!(
            stages.iter().filter(|(_, stage)| stage.text().contains(&line)).count(),
            1,
            "{id}"
        );
    }
    assert_eq!(stages.len(), sounds.tracks().count() - 1);
}

#[test]
fn a_whole_fight_over_music_stands_out_from_it_and_never_clips() {
    let library = shipped();
    let data = library.match_data(["ember", "basalt"], library.rules().options).unwrap();
    let cpus = Side::BOTH.map(|side| Some(Cpu::new(Level::Masher, side, 2)));
    let mut fight = LocalMatch::new(Match::with_data(data.clone(), data.start(2)), cpus);
    let (mut mixer, mut renderer) = Mixer::offline(library.files(), Volumes::default());
    mixer.music(Some("summit"));

    let (mut all, mut hits) = (Vec::new(), Vec::new());
    for _ in 0..30 * 60 {
        fight.tick(|_| Input::NEUTRAL);
        for cue in fight.cues() {
            mixer.cue(&cue, 0.0);
            if let Cue::Start { event: Event { kind: EventKind::Hit { .. }, .. }, .. } = cue {
                hits.push(all.len());
            }
        }
        all.extend(renderer.render(1.0 / 60.0));
    }
    all.extend(renderer.render(0.1));
    let loudness = |frames: &[[f32; 2]]| level(frames, 0).max(level(frames, 1));
    assert!(hits.len() >= 5 && peak(&all) < 0.9);
    assert!(hits.iter().all(|&at| loudness(&all[at..at + 2400]) > 1.5 * loudness(&all)));
}

//! What a player sees while the opponent's inputs arrive late and in bursts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use hindsight_play::{Cpu, Cue, CueId, Level, Match};
use hindsight_sim::data::EffectKind;
use hindsight_sim::{Action, CounterState, Event, EventKind, FullScene, Input, Side};

use super::{FRAME_SECONDS, assets, game};
use crate::MatchView;
use crate::hud::Readout;
use crate::random::Rng;

/// One displayed frame.
struct Seen {
    readout: Readout,
    /// Where the camera is, in canvas units at the closest zoom.
    centre: f32,
    sparks: Vec<CueId>,
    cancelled: Vec<CueId>,
    predicted: FullScene,
    confirmed: FullScene,
}

struct Run {
    /// The events of the match as it really went.
    truth: Vec<Event>,
    seen: Vec<Seen>,
}

fn is_contact(event: &Event) -> bool {
    matches!(event.kind, EventKind::Hit { .. } | EventKind::Block { .. } | EventKind::Throw)
}

/// Player 1's view of a CPU match, in which player 2's inputs come 4 to 9 frames late.
fn lagged(fighters: [&str; 2], opponent: Level, seed: u64, smoothing: bool) -> Run {
    let assets = assets();
    let data = game(fighters);
    let start = data.start(seed);
    let mut cpus = [(Level::Hard, Side::P1), (opponent, Side::P2)]
        .map(|(level, side)| Cpu::new(level, side, seed));
    let mut state = start.clone();
    let mut inputs = Vec::new();
    let mut truth = Vec::new();
    while state.outcome().is_none() {
        inputs.push(cpus.each_mut().map(|cpu| cpu.next_input(&data, &state)));
        truth.extend(data.step(&mut state, inputs[inputs.len() - 1]));
    }

    let mut game = Match::with_data(data.clone(), start);
    let mut view = MatchView::new("temple");
    let mut rng = Rng::new(seed as u32);
    game.set_smoothing(smoothing);
    let mut known = 0;
    let mut seen = Vec::new();
    for now in 1..inputs.len() + 20 {
        let arrived =
            now.saturating_sub(rng.between(4.0, 10.0) as usize).clamp(known, inputs.len());
        let mut state = game.confirmed_state().clone();
        for (frame, &[own, theirs]) in inputs.iter().enumerate().take(now).skip(known) {
            let guess = arrived.checked_sub(1).map_or(Input::default(), |last| inputs[last][1]);
            game.simulate(&mut state, [own, if frame < arrived { theirs } else { guess }]);
            if frame < arrived {
                game.confirm([own, theirs], &state);
            }
        }
        known = arrived;
        let render_frame = game.render_frame(0.0);
        let cues = game.cues();
        view.show(&assets, &data, &render_frame, &cues, FRAME_SECONDS);
        seen.push(Seen {
            readout: view.hud.readout(),
            centre: view.camera.x() * crate::stage::MAX_ZOOM,
            sparks: view
                .effects
                .shown()
                .filter(|(_, event)| is_contact(event))
                .map(|(id, _)| id)
                .collect(),
            cancelled: cues
                .iter()
                .filter_map(|cue| if let Cue::Cancel(id) = cue { Some(*id) } else { None })
                .collect(),
            predicted: render_frame.scene,
            confirmed: render_frame.confirmed,
        });
    }
    Run { truth, seen }
}

static RUNS: LazyLock<Vec<Run>> = LazyLock::new(|| {
    let pairs = [["ember", "gale"], ["gale", "basalt"], ["basalt", "ember"]];
    (0..6)
        .map(|seed| {
            lagged(pairs[seed % 3], [Level::Normal, Level::Masher][seed % 2], seed as u64, true)
        })
        .collect()
});

/// Each pair of neighbouring frames within one round.
fn steps(run: &Run) -> impl Iterator<Item = (&Seen, &Seen)> {
    let pairs = run.seen.windows(2).map(|pair| (&pair[0], &pair[1]));
    pairs.filter(|(before, after)| before.confirmed.round.number == after.predicted.round.number)
}

fn all_steps() -> impl Iterator<Item = (&'static Seen, &'static Seen)> {
    RUNS.iter().flat_map(steps)
}

#[test]
fn health_bars_never_give_health_back() {
    let mut wrong_guesses = 0;
    for (before, after) in all_steps()
        .filter(|(before, _)| before.confirmed.round.phase != hindsight_sim::RoundPhase::Intro)
    {
        for side in Side::BOTH {
            wrong_guesses += usize::from(
                after.predicted.fighters[side].health > before.predicted.fighters[side].health,
            );
            assert!(after.readout.health[side] <= before.readout.health[side]);
        }
    }
    assert!(wrong_guesses > 5, "too few predictions were wrong to test anything");
}

#[test]
fn the_combo_counter_shows_only_confirmed_hits() {
    let mut counted = 0;
    for (before, after) in all_steps() {
        for side in Side::BOTH {
            let shown = after.readout.combo[side];
            let real = after.confirmed.fighters[side.other()].combo_hits;
            if shown != before.readout.combo[side] && shown != 0 {
                assert_eq!(shown, real);
                counted += 1;
            }
            assert!(
                real < 2
                    || shown == real
                    || after.confirmed.round.phase != hindsight_sim::RoundPhase::Fight
            );
        }
    }
    assert!(counted > 5);
}

#[test]
fn every_real_contact_makes_one_spark_and_a_cancelled_one_fades_at_once() {
    let mut taken_back = 0;
    for run in RUNS.iter() {
        let shown: BTreeSet<CueId> = run.seen.iter().flat_map(|seen| seen.sparks.clone()).collect();
        let cancelled: BTreeSet<CueId> =
            run.seen.iter().flat_map(|seen| seen.cancelled.clone()).collect();
        assert_eq!(
            shown.difference(&cancelled).count(),
            run.truth.iter().filter(|event| is_contact(event)).count()
        );
        for frames in run.seen.windows(5) {
            assert!(frames[0].cancelled.iter().all(|id| !frames[4].sparks.contains(id)));
        }
        taken_back += shown.intersection(&cancelled).count();
    }
    assert!(taken_back > 0, "too few predictions were wrong to test anything");
}

#[test]
fn call_outs_and_knockouts_are_never_taken_back() {
    let mut called = 0;
    for run in RUNS.iter() {
        let happened = |seen: &Seen, wanted: &dyn Fn(&Event) -> bool| {
            run.truth.iter().any(|event| {
                wanted(event) && (event.frame..event.frame + 120).contains(&seen.confirmed.frame)
            })
        };
        for seen in &run.seen {
            if seen.readout.banner.as_deref() == Some("K.O.") {
                assert!(happened(seen, &|event| event.kind == EventKind::Ko));
            }
            for (side, word, wanted) in Side::BOTH.into_iter().flat_map(|side| {
                [(side, "COUNTER", CounterState::Counter), (side, "PUNISH", CounterState::Punish)]
            }) {
                if seen.readout.call_outs[side].contains(&word) {
                    let is_that_hit = |event: &Event| {
                        event.by == Some(side)
                            && matches!(event.kind, EventKind::Hit { timing, .. } if timing == wanted)
                    };
                    assert!(
                        happened(seen, &is_that_hit),
                        "{word} on frame {}",
                        seen.confirmed.frame
                    );
                    called += 1;
                }
            }
        }
    }
    assert!(called > 0);
}

#[test]
fn the_camera_glides_over_corrections_even_with_smoothing_off() {
    let runs = [3, 4, 5].map(|seed| lagged(["gale", "gale"], Level::Masher, seed, false));
    let middle = |seen: &Seen| {
        seen.predicted
            .fighters
            .iter()
            .map(|fighter| fighter.position.x.to_num::<f32>())
            .sum::<f32>()
    };
    let data = game(["gale", "gale"]);
    let is_teleporting = |seen: &Seen| {
        seen.predicted.fighters.iter().any(|fighter| {
            let Action::Move(id) = fighter.action else { return false };
            let mut effects = data.move_tables[0][id].effects.iter();
            effects.any(|effect| matches!(effect.kind, EffectKind::Teleport(..)))
        })
    };
    // The greatest change of speed from one frame to the next.
    let jerk = |place: &dyn Fn(&Seen) -> f32| {
        let within_a_round = runs
            .iter()
            .flat_map(|run| run.seen.windows(3))
            .filter(|frames| frames[0].confirmed.round.number == frames[2].predicted.round.number)
            // A rewind moves a fighter on purpose, and the camera crosses the gap in its freeze.
            .filter(|frames| frames.iter().all(|seen| seen.predicted.freeze.left == 0))
            .filter(|frames| !frames.iter().any(is_teleporting));
        within_a_round
            .map(|frames| (place(&frames[0]) - 2.0 * place(&frames[1]) + place(&frames[2])).abs())
            .fold(0.0, f32::max)
    };
    // The sum of the two positions is twice their middle, which is in canvas units at the closest zoom.
    let (camera, fighters) = (jerk(&|seen| seen.centre), jerk(&middle));
    assert!(fighters > 30.0, "too few predictions were wrong to test anything: {fighters}");
    assert!(
        camera < fighters / 3.0 && camera < 12.0,
        "the camera's speed changed by {camera}, the fighters' by {fighters}"
    );
}

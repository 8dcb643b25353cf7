//! The lab repeats, steers and checks; and with it, rollback is shown to be invisible.

use std::collections::HashMap;

use hindsight_data::shipped;
use hindsight_sim::{EventKind, data::Options};
use proptest::prelude::*;

use super::audit::CueCheck;
use super::inspect::{Finding, Trace};
use super::*;
use crate::online::{Conditions, Delay, PRESETS};
use crate::{CueId, Level, Urgency};

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn settings(seed: u64, bots: [Option<Level>; 2], round_seconds: u16) -> LabSettings {
    LabSettings {
        seed,
        bots,
        options: Some(Options { rounds: 1, round_seconds, ..shipped().rules().options }),
        trouble: Trouble { link: Conditions::new(150.0, 20.0, 10.0), ..Trouble::default() },
        matches: Some(1),
        ..LabSettings::default()
    }
}

fn mashers(seed: u64) -> LabSettings {
    settings(seed, [Some(Level::Masher); 2], 20)
}

fn lab(settings: LabSettings) -> Lab {
    Lab::new(shipped(), settings).unwrap()
}

fn run(lab: &mut Lab, frames: u32) {
    (0..frames).for_each(|_| lab.update(FRAME, |_| Input::NEUTRAL));
}

/// Plays to the end, and gives every cue of player 1's.
#[track_caller]
fn finish(lab: &mut Lab) -> Vec<Cue> {
    let (mut cues, mut ticks) = (Vec::new(), 0);
    while !lab.is_over() {
        // A side with no bot walks in and tries to throw.
        lab.update(FRAME, |_| {
            ticks += 1;
            if ticks % 23 == 0 { Input::THROW } else { Input::RIGHT }
        });
        cues.extend(lab.cues(Side::P1));
    }
    assert_eq!(lab.ending(), Some(Ending::finished()));
    cues
}

/// A run with a person's inputs, uneven display frames and every kind of change.
fn steered_run(path: &Path) -> Report {
    let mut lab = lab(settings(5, [None, Some(Level::Normal)], 30));
    let changes = [
        Change::Link(PRESETS[2].conditions()),
        Change::Fault(Fault::SPIKE),
        Change::Drift(3.0),
        Change::Delay(Side::P2, Delay::Frames(7)),
        Change::MaxRollback(0),
        Change::Fault(Fault::HITCH),
        Change::MaxRollback(20),
        Change::Delay(Side::P2, Delay::Frames(0)),
        Change::Fault(Fault::Mispredict(true)),
        Change::Deferral(false),
        Change::Bot(Side::P2, None),
        Change::Fault(Fault::LAG_SWITCH),
    ];
    let mut ticks = 0u32;
    for change in changes {
        for frame in 0..100 {
            lab.update(Duration::from_millis(3 + frame % 23), |side| {
                ticks += 1;
                Input::from_bits((ticks / 9 * 37) as u8 ^ side as u8)
            });
        }
        lab.apply(change);
    }
    assert_eq!(lab.ending(), None);
    lab.save_as(path).unwrap();
    lab.report()
}

#[test]
fn a_steered_run_repeats_exactly_at_any_display_rate_and_can_stop_on_a_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    let report = steered_run(&path);
    let repeat = |edit: &dyn Fn(&mut SavedRun)| {
        let mut saved = SavedRun::read(&path).unwrap();
        edit(&mut saved);
        let mut lab = Lab::repeat(shipped(), saved).unwrap();
        while !lab.is_paused() {
            lab.update(Duration::from_millis(200), |_| Input::HEAVY);
        }
        lab
    };
    let whole = repeat(&|_| {});
    assert_eq!((whole.repeated_exactly(), whole.report()), (Some(true), report));
    assert_eq!(repeat(&|saved| saved.settings.seed += 1).repeated_exactly(), Some(false));
    let stopped = repeat(&|saved| saved.settings.stop_at = "150".parse().ok());
    assert_eq!(stopped.peer(Side::P1).session_stats().simulated, 150);
}

#[test]
fn a_paused_lab_moves_only_by_single_frames() {
    let mut lab = lab(LabSettings { trouble: Trouble::default(), ..mashers(1) });
    run(&mut lab, 200);
    lab.set_paused(true);
    let frame = |lab: &Lab| lab.peer(Side::P1).session_stats().simulated;
    let before = frame(&lab);
    run(&mut lab, 100);
    assert_eq!(frame(&lab), before);
    (0..10).for_each(|_| lab.step(|_| Input::NEUTRAL));
    assert_eq!((frame(&lab), lab.is_paused()), (before + 10, true));
}

#[test]
fn the_graphs_follow_the_link() {
    let mut lab = lab(settings(1, [None; 2], 60));
    lab.apply(Change::Link(Conditions::new(200.0, 0.0, 0.0)));
    run(&mut lab, 700);
    let newest = |lab: &Lab| *lab.peer(Side::P2).history().back().unwrap();
    let calm = newest(&lab);
    assert_eq!(
        (lab.peer(Side::P2).history().len(), calm.accuracy, calm.rollback_frames),
        (600, 1.0, 0)
    );
    assert!(
        (200.0..212.0).contains(&calm.rtt_ms) && (900.0..1200.0).contains(&calm.bytes_per_second),
        "{calm:?}"
    );
    assert_eq!(
        lab.ghost(Side::P2).unwrap().scene.frame,
        lab.peer(Side::P2).session_stats().confirmed
    );

    lab.apply(Change::Fault(Fault::Mispredict(true)));
    run(&mut lab, 90);
    assert_eq!(newest(&lab).accuracy, 0.0);
    lab.apply(Change::Fault(Fault::BLACKOUT));
    run(&mut lab, 90);
    assert!(
        lab.peer(Side::P2).history().iter().rev().take(60).filter(|sample| sample.stalled).count()
            > 50
    );
}

#[test]
fn a_desync_ends_the_run_and_it_can_start_again() {
    let mut lab = lab(mashers(1));
    run(&mut lab, 400);
    lab.apply(Change::Fault(Fault::Desync));
    run(&mut lab, 150);
    assert_eq!((lab.is_over(), lab.report().ended), (true, EndKind::Desync));
    lab.restart().unwrap();
    finish(&mut lab);
}

#[test]
fn the_checks_catch_a_hang_and_a_match_that_differs_from_its_inputs() {
    let mut hung = lab(mashers(1));
    run(&mut hung, 200);
    hung.apply(Change::Fault(Fault::Hitch { lasting_ms: u32::MAX }));
    run(&mut hung, 3700);
    assert!(hung.is_over() && hung.ending().unwrap().sentence.contains("player 1 hung"));

    let mut wrong = lab(mashers(1));
    run(&mut wrong, 300);
    wrong.advance(&mut |_| Input::NEUTRAL);
    while wrong.peers[0].take_inputs_read().count() == 0 {
        wrong.advance(&mut |_| Input::NEUTRAL);
    }
    run(&mut wrong, 200);
    assert!(
        wrong.is_over() && wrong.ending().unwrap().sentence.contains("differs from an offline run")
    );
}

#[test]
fn the_checks_catch_a_missing_a_doubled_and_a_retracted_cue() {
    let cues = finish(&mut lab(mashers(1)));
    let event_of = |wanted: Urgency| {
        let mut events = cues
            .iter()
            .filter_map(|cue| if let Cue::Start { event, .. } = cue { Some(*event) } else { None });
        events.find(|event| Urgency::of(event.kind) == wanted).unwrap()
    };
    let check = |event, starts: u32, cancels: u32| {
        let mut check = CueCheck::default();
        check.expected.push_back(event);
        let starts = (0..starts).map(|id| Cue::Start { id: CueId(id), event, late: 0 });
        starts
            .chain((0..cancels).map(|id| Cue::Cancel(CueId(id))))
            .try_for_each(|cue| check.hear(cue, true))?;
        check.settle(u32::MAX)
    };
    let hit = event_of(Urgency::Deferred);
    assert_eq!((check(hit, 1, 0), check(hit, 2, 1)), (Ok(()), Ok(())));
    assert!(check(hit, 0, 0).unwrap_err().contains("no cue"));
    assert!(check(hit, 1, 1).unwrap_err().contains("no cue"));
    assert!(check(hit, 2, 0).unwrap_err().contains("too many"));
    assert!(check(event_of(Urgency::Confirmed), 2, 1).unwrap_err().contains("took it back"));
}

/// For each kind of event, how many cues played out and how many were cancelled.
fn tally(deferral: bool) -> HashMap<&'static str, [u32; 2]> {
    let mut tally = HashMap::<_, [u32; 2]>::new();
    for seed in 0..12 {
        let bots = [
            [Some(Level::Masher), Some(Level::Hard), None][seed as usize % 3],
            Some(Level::Normal),
        ];
        let mut lab = lab(LabSettings {
            deferral,
            delays: [Delay::Frames(0); 2],
            ..settings(seed, bots, 60)
        });
        let mut kinds = HashMap::new();
        for cue in finish(&mut lab) {
            match cue {
                Cue::Start { id, event, .. } => {
                    kinds.insert(id, event.kind.name());
                    tally.entry(event.kind.name()).or_default()[0] += 1;
                }
                Cue::Cancel(id) => {
                    let [played, cancelled] = tally.get_mut(kinds[&id]).unwrap();
                    (*played, *cancelled) = (*played - 1, *cancelled + 1);
                }
            }
        }
    }
    tally
}

/// `finish` holds only if the lab's own check has paired every confirmed event with exactly one cue.
#[test]
fn at_150_ms_with_loss_each_contact_has_one_cue_and_no_result_is_taken_back() {
    let (deferred, hasty) = (tally(true), tally(false));
    for (kind, at_least) in
        [("hit", 100), ("block", 20), ("throw", 5), ("ko", 3), ("match_end", 12)]
    {
        assert!(deferred[kind][0] >= at_least, "too few to judge by: {deferred:?}");
        assert_eq!(deferred[kind][0], hasty[kind][0]);
    }
    for kind in ["ko", "round_end", "match_end"] {
        assert_eq!(deferred[kind][1], 0);
    }
    assert!(
        deferred["hit"][1] * 2 < hasty["hit"][1],
        "deferral drops most wrong hits unheard: {deferred:?} {hasty:?}"
    );
}

#[test]
fn a_result_is_shown_only_once_it_is_certain() {
    for seed in 0..4 {
        let mut lab = lab(settings(seed, [Some(Level::Masher), Some(Level::Hard)], 60));
        while !lab.is_over() {
            run(&mut lab, 1);
            for cue in lab.cues(Side::P1) {
                if let Cue::Start { event, .. } = cue
                    && matches!(
                        event.kind,
                        EventKind::Ko | EventKind::RoundEnd { .. } | EventKind::MatchEnd { .. }
                    )
                {
                    assert!(event.frame <= lab.peer(Side::P1).session_stats().confirmed);
                }
            }
        }
    }
}

#[test]
fn inspect_tells_diverged_inputs_from_an_earlier_cause_and_another_match() {
    let log_of = |seed, frames| {
        let folder = tempfile::tempdir().unwrap();
        let mut lab = lab(LabSettings { logs: Some(folder.path().into()), ..mashers(seed) });
        run(&mut lab, frames);
        let json = std::fs::read(lab.save_logs()[0].as_ref().unwrap()).unwrap();
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()
    };
    let trace = |log: &serde_json::Value| Trace::of_log(log.to_string().as_bytes()).unwrap();
    let log = log_of(1, 600);
    let with_other_input = |place: usize| {
        let mut edited = log.clone();
        edited["frames"][place]["inputs"][0] =
            (log["frames"][place]["inputs"][0].as_u64().unwrap() ^ 1).into();
        Finding::of(&trace(&log), &trace(&edited))
    };
    let first = log["frames"][0]["frame"].as_u64().unwrap() as u32;
    assert_eq!(with_other_input(7), Finding::Inputs(first + 7));
    assert_eq!(with_other_input(0), Finding::Earlier(first));
    assert_eq!(Finding::of(&trace(&log), &trace(&log_of(2, 150))), Finding::DifferentMatches);
    assert_eq!(Finding::of(&trace(&log), &trace(&log_of(1, 150))), Finding::NoOverlap);
}

/// A real log and a real saved run.
static FILES: std::sync::LazyLock<[Vec<u8>; 2]> = std::sync::LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let mut lab = lab(LabSettings {
        logs: Some(folder.path().into()),
        stop_at: "10".parse().ok(),
        ..mashers(1)
    });
    lab.apply(Change::Fault(Fault::SPIKE));
    run(&mut lab, 600);
    [lab.save_logs()[0].clone().unwrap(), lab.save().unwrap()]
        .map(|path| std::fs::read(path).unwrap())
});

/// Puts `text` in place of one of a file's numbers, or cuts the file there.
fn damaged(file: &[u8], place: prop::sample::Index, text: &str) -> Vec<u8> {
    let numbers: Vec<_> = (1..file.len())
        .filter(|&at| file[at].is_ascii_digit() && b":[,".contains(&file[at - 1]))
        .collect();
    let start = *place.get(&numbers);
    let length = file[start..].iter().position(|byte| !b"0123456789.".contains(byte)).unwrap();
    let rest = if text.is_empty() { &[] } else { &file[start + length..] };
    [&file[..start], text.as_bytes(), rest].concat()
}

proptest! {
    #[test]
    fn no_damage_to_a_log_or_a_saved_run_panics(
        place: prop::sample::Index,
        text in "|0|-1|255|4294967295|18446744073709551615|-?1e308|null|\"\\\\u001b\"|[0-9]{1,4}",
    ) {
        fuzzing::log(&damaged(&FILES[0], place, &text));
        fuzzing::saved_run(&damaged(&FILES[1], place, &text));
    }
}

//! The lab repeats, steers and checks.

mod fairness;
mod files;
mod invisible;
mod measuring;

use hindsight_data::{parse_inputs, shipped};
use hindsight_play::{CueId, Level, Urgency};
use hindsight_sim::data::Options;
use rand_core::Rng;
use rand_pcg::Pcg32;

use super::cue_check::CueCheck;
use super::*;
use crate::{Conditions, Delay, Fault, FaultPlan, PRESETS};

const FRAME: Duration = Duration::from_nanos(16_666_667);

fn settings(seed: u64, bots: [Option<Level>; 2], round_seconds: u16) -> LabSettings {
    LabSettings {
        seed,
        bots,
        options: Some(Options { rounds: 1, round_seconds, ..shipped().rules().options }),
        trouble: FaultPlan { link: Conditions::new(150.0, 20.0, 10.0), ..FaultPlan::default() },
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

/// Stands in for two people: they walk, dash and jump about, jab, block and throw.
struct Brawlers {
    random: Pcg32,
    /// What each will press next, for a fighter who faces right.
    plans: [std::vec::IntoIter<Input>; 2],
}

impl Brawlers {
    const PLANS: [&str; 10] = [
        "6*20",
        "6*12 6LM*3",
        "6*6 6LM*3",
        "6*2 5*2 6*10",
        "4*2 5*2 4*8",
        "4*16",
        "1*12",
        "9*6",
        "5L*3 5*6",
        "2M*3 2*9",
    ];

    fn new(seed: u64) -> Self {
        Self { random: Pcg32::new(seed, 0), plans: Default::default() }
    }

    /// Runs one display frame. Sides with a bot are left to it.
    fn play(&mut self, lab: &mut Lab) {
        let forward = Side::BOTH.map(|side| {
            lab.peer(side).current_match().map(|game| game.state().fighter(side).toward)
        });
        lab.update(FRAME, |side| {
            if self.plans[side].len() == 0 {
                let plan = Self::PLANS[self.random.next_u32() as usize % Self::PLANS.len()];
                self.plans[side] = parse_inputs(plan).unwrap().into_iter();
            }
            self.plans[side].next().unwrap().facing(forward[side].unwrap_or(side.starting_facing()))
        });
    }
}

/// Plays to the end, and gives every cue of player 1's.
#[track_caller]
fn finish(lab: &mut Lab) -> Vec<Cue> {
    let (mut cues, mut brawlers) = (Vec::new(), Brawlers::new(lab.settings().seed));
    while !lab.is_over() {
        brawlers.play(lab);
        cues.extend(lab.cues(Side::P1));
    }
    assert_eq!(lab.disconnect_reason(), Some(DisconnectReason::finished()));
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
    assert_eq!(lab.disconnect_reason(), None);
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
    let mut lab = lab(LabSettings { trouble: FaultPlan::default(), ..mashers(1) });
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
        lab.confirmed_frame(Side::P2).unwrap().scene.frame,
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
    lab.restart_with(shipped()).unwrap();
    finish(&mut lab);
}

#[test]
fn the_checks_catch_a_hang_and_a_match_that_differs_from_its_inputs() {
    let mut hung = lab(mashers(1));
    run(&mut hung, 200);
    let much_later = hung.time() + Duration::from_secs(61);
    hung.check_frame(hung.time());
    hung.check_frame(much_later);
    assert!(hung.is_over() && hung.disconnect_reason().unwrap().sentence.contains("player 1 hung"));

    let mut wrong = lab(mashers(1));
    run(&mut wrong, 300);
    // One input too many puts all of player 1's later ones a frame late in the offline run.
    wrong.self_check.record_input(Side::P1, 1, Input::NEUTRAL);
    run(&mut wrong, 200);
    assert!(
        wrong.is_over()
            && wrong.disconnect_reason().unwrap().sentence.contains("differs from an offline run")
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
            .try_for_each(|cue| check.record(cue, true))?;
        check.check_up_to(u32::MAX)
    };
    let hit = event_of(Urgency::Deferred);
    assert_eq!((check(hit, 1, 0), check(hit, 2, 1)), (Ok(()), Ok(())));
    assert!(check(hit, 0, 0).unwrap_err().contains("no cue"));
    assert!(check(hit, 1, 1).unwrap_err().contains("no cue"));
    assert!(check(hit, 2, 0).unwrap_err().contains("too many"));
    assert!(check(event_of(Urgency::Confirmed), 2, 1).unwrap_err().contains("took it back"));
}

#[test]
fn a_hitch_longer_than_the_timeout_is_named_as_the_cause() {
    for lasting_ms in [25_000, 70_000, u32::MAX] {
        let mut lab = lab(mashers(1));
        run(&mut lab, 200);
        lab.apply(Change::Fault(Fault::Hitch { lasting_ms }));
        run(&mut lab, 3700);
        let reason = lab.disconnect_reason().unwrap();
        assert!(lab.is_over() && reason.kind == EndKind::TimedOut);
        assert!(reason.sentence.starts_with("A hitch froze player 1"), "{}", reason.sentence);
    }
}

#[test]
fn a_short_fault_inside_a_long_one_does_not_end_it() {
    let lasting = |lasting_ms| {
        [
            Fault::Blackout { lasting_ms },
            Fault::LagSwitch { lasting_ms },
            Fault::Hitch { lasting_ms },
        ]
    };
    for long in lasting(10_000) {
        for short in lasting(1000) {
            let mut lab = lab(mashers(1));
            run(&mut lab, 200);
            lab.apply(Change::Fault(long));
            run(&mut lab, 60);
            let confirmed = lab.peer(Side::P2).session_stats().confirmed;
            lab.apply(Change::Fault(short));
            run(&mut lab, 8 * 60);
            assert_eq!(
                lab.peer(Side::P2).session_stats().confirmed,
                confirmed,
                "{long:?} {short:?}"
            );
            finish(&mut lab);
        }
    }
}

#[test]
fn spikes_that_overlap_add_up_and_each_lasts_its_own_time() {
    let mut lab = lab(LabSettings { trouble: FaultPlan::default(), ..settings(1, [None; 2], 60) });
    run(&mut lab, 200);
    lab.apply(Change::Fault(Fault::Spike { extra_ms: 60, lasting_ms: 20_000 }));
    lab.apply(Change::Fault(Fault::Spike { extra_ms: 100, lasting_ms: 10_000 }));
    for expected_ms in [160.0, 60.0, 0.0] {
        run(&mut lab, 9 * 60);
        let rtt_ms = lab.peer(Side::P1).link().rtt_ms;
        assert!((rtt_ms - expected_ms).abs() < 10.0, "{rtt_ms} for {expected_ms}");
        run(&mut lab, 60);
    }
}

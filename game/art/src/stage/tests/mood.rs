//! What the crowd cheers, and which round is the last.

use hindsight_data::stage::When;
use hindsight_play::{Cue, CueId, RenderFrame};
use hindsight_sim::data::{MatchData, Weight};
use hindsight_sim::{
    CounterState, Event, EventKind, Facing, Outcome, RoundPhase, RoundResult, Side, Vec2,
};

use super::{Mood, fight};

const HIT: EventKind = EventKind::Hit { damage: 1, timing: CounterState::Plain };
const P2_WINS: RoundResult =
    RoundResult { outcome: Outcome::Win(Side::P2), ko: true, perfect: false };

fn event(kind: EventKind, weight: Weight) -> Event {
    let (at, facing) = (Vec2::ZERO, Facing::Right);
    Event { kind, by: Some(Side::P1), action: None, hit: 0, began: 0, frame: 0, at, facing, weight }
}

fn run(mood: &mut Mood, data: &MatchData, frame: &RenderFrame, frames: u32) {
    for _ in 0..frames {
        mood.update(data, frame, &[], 1.0);
    }
}

/// The mood `frames` after these cues.
fn after(cues: &[Cue], frames: u32) -> Mood {
    let (data, frame) = fight(2);
    let mut mood = Mood::default();
    mood.update(&data, &frame, cues, 1.0);
    run(&mut mood, &data, &frame, frames);
    mood
}

fn start(kind: EventKind, weight: Weight) -> Cue {
    Cue::Start { id: CueId(1), event: event(kind, weight), late: 0 }
}

#[test]
fn the_bigger_the_moment_the_more_of_the_crowd_cheers() {
    let shown = |cue: Cue| {
        let mood = after(&[cue], 30);
        let [eager, reluctant] = [0.0, 0.99].map(|reluctance| mood.cheering(reluctance));
        [eager, reluctant, mood.opacity(When::Super, 0.0), mood.opacity(When::Ko, 0.0)]
    };
    assert_eq!(shown(start(HIT, Weight::Light)), [0.0, 0.0, 0.0, 0.0]);
    assert_eq!(shown(start(HIT, Weight::Heavy)), [1.0, 0.0, 0.0, 0.0]);
    assert_eq!(shown(start(EventKind::Super, Weight::Heavy)), [1.0, 1.0, 1.0, 0.0]);
    assert_eq!(shown(start(EventKind::Ko, Weight::Heavy)), [1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn a_cheer_dies_away() {
    assert_eq!(after(&[start(HIT, Weight::Heavy)], 120).cheering(0.0), 0.0);
}

#[test]
fn a_rollback_does_not_cut_a_cheer_off() {
    let (data, frame) = fight(2);
    let mut mood = after(&[start(HIT, Weight::Heavy)], 10);
    mood.update(&data, &frame, &[Cue::Cancel(CueId(1))], 1.0);
    run(&mut mood, &data, &frame, 10);
    assert_eq!(mood.cheering(0.0), 1.0);
}

#[test]
fn a_prediction_moves_neither_the_crowd_nor_the_light() {
    let (data, mut frame) = fight(1);
    frame.scene.events.push(event(EventKind::Ko, Weight::Heavy));
    frame.scene.fighters[Side::P2].health = 0;
    let mut mood = Mood::default();
    run(&mut mood, &data, &frame, 30);
    assert_eq!([mood.cheering(0.0), mood.last_round()], [0.0, 0.0]);
}

#[test]
fn the_last_round_lasts_from_its_intro_to_the_end_of_the_match() {
    let (data, mut frame) = fight(2);
    let mut mood = Mood::default();
    for (phase, wins, wanted) in [
        (RoundPhase::Fight, [1, 0], 0.0),
        (RoundPhase::Result(P2_WINS), [1, 1], 0.0),
        (RoundPhase::Intro, [1, 1], 1.0),
        (RoundPhase::Fight, [1, 1], 1.0),
        (RoundPhase::Result(P2_WINS), [1, 2], 1.0),
        (RoundPhase::Over(Outcome::Win(Side::P2)), [1, 2], 1.0),
    ] {
        frame.confirmed.round.phase = phase;
        frame.confirmed.round.wins = wins;
        run(&mut mood, &data, &frame, 120);
        assert_eq!(mood.last_round(), wanted, "{phase:?} at {wins:?}");

        let mut after_a_seek = Mood::default();
        run(&mut after_a_seek, &data, &frame, 120);
        assert_eq!(after_a_seek.last_round(), wanted, "a seek to {phase:?} at {wins:?}");
    }
}

#[test]
fn the_change_plays_out_in_the_intro_and_a_seek_cuts_past_it() {
    let (data, mut frame) = fight(2);
    frame.confirmed.round.wins = [1, 1];
    let after_half_a_second = |frame: &RenderFrame| {
        let mut mood = Mood::default();
        run(&mut mood, &data, frame, 30);
        mood.last_round()
    };
    assert_eq!(after_half_a_second(&frame), 1.0);
    frame.confirmed.round.phase = RoundPhase::Intro;
    assert!((0.05..0.5).contains(&after_half_a_second(&frame)));
}

#[test]
fn a_one_round_match_changes_when_a_fighter_is_nearly_out_and_stays_so() {
    let (data, mut frame) = fight(1);
    let full = frame.confirmed.fighters[Side::P2].health;
    let mut mood = Mood::default();
    for (health, wanted) in [(full, 0.0), (full / 2, 0.0), (full / 4, 1.0), (full / 2, 1.0)] {
        frame.confirmed.fighters[Side::P2].health = health;
        run(&mut mood, &data, &frame, 120);
        assert_eq!(mood.last_round(), wanted, "{health}");
    }
}

#[test]
fn training_has_no_last_round() {
    let (mut data, mut frame) = fight(1);
    data.options.practice = true;
    frame.confirmed.fighters[Side::P2].health = 1;
    let mut mood = Mood::default();
    run(&mut mood, &data, &frame, 120);
    assert_eq!(mood.last_round(), 0.0);
}

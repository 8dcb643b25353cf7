//! What the CPU does, seen from outside.

mod ladder;
mod levels;
mod made_up_fighters;
mod sparring;
mod system;

use hindsight_data::{Files, Library, parse_inputs, shipped};
use hindsight_play::{Cpu, Skill};
use hindsight_sim::data::MatchData;
use hindsight_sim::{CounterState, Event, EventKind, Fx, Input, RoundPhase, Side, State};

fn game(library: &Library, fighters: [&str; 2]) -> MatchData {
    library.match_data(fighters, library.rules().options).unwrap()
}

/// One step of a match.
struct PlayedFrame {
    inputs: [Input; 2],
    events: Vec<Event>,
    /// The state after the step.
    state: State,
}

/// Every frame of a match between two CPUs.
fn watch(data: &MatchData, skills: [Skill; 2], seed: u64) -> Vec<PlayedFrame> {
    let mut cpus = Side::BOTH.map(|side| Cpu::with_skill(skills[side], side, seed));
    let mut state = data.start(seed);
    let mut frames = Vec::new();
    while state.outcome().is_none() {
        let inputs = cpus.each_mut().map(|cpu| cpu.next_input(data, &state));
        let events = data.step(&mut state, inputs).to_vec();
        frames.push(PlayedFrame { inputs, events, state: state.clone() });
    }
    frames
}

/// The hard CPU, as P2, against a player who follows `script`. Returns its inputs, and each event
/// with whether the player was in the air.
fn against(script: &str, distance: i32, seed: u64) -> (Vec<Input>, Vec<(Event, bool)>) {
    let data = game(&shipped(), ["ember"; 2]);
    let mut state = data.start_without_intro(seed);
    let mut cpu = Cpu::with_skill(Skill::Hard, Side::P2, seed);
    data.place(&mut state, Fx::from_num(distance), None);
    let mut inputs = Vec::new();
    let mut events = Vec::new();
    for held in parse_inputs(script).unwrap() {
        let input = cpu.next_input(&data, &state);
        inputs.push(input);
        let player = state.fighter(Side::P1).clone();
        let happened = data.step(&mut state, [held.facing(player.toward), input]);
        events.extend(happened.into_iter().map(|event| (event, player.is_airborne())));
    }
    (inputs, events)
}

#[test]
fn the_same_seed_plays_the_same_match() {
    let data = game(&shipped(), ["gale", "basalt"]);
    let end = |seed| watch(&data, [Skill::Normal, Skill::Masher], seed).pop().unwrap().state;
    assert_eq!(end(3), end(3));
    assert_ne!(end(3).fighter(Side::P1), end(4).fighter(Side::P1));
}

#[test]
fn it_cannot_answer_what_it_has_not_had_time_to_see() {
    let mut answered = 0;
    for seed in 0..10 {
        let [idle, attacked] = ["5*90", "5*20 5S 5*69"].map(|script| against(script, 400, seed).0);
        assert_eq!(idle[..35], attacked[..35]);
        answered += usize::from(idle != attacked);
    }
    assert!(answered >= 8);
}

#[test]
fn hard_blocks_punishes_throws_and_combos() {
    let data = game(&shipped(), ["ember"; 2]);
    let frames: Vec<_> = (0..8).flat_map(|seed| watch(&data, [Skill::Hard; 2], seed)).collect();
    let count = |by, wanted: fn(EventKind) -> bool| {
        frames
            .iter()
            .flat_map(|frame| &frame.events)
            .filter(|event| event.by == Some(by) && wanted(event.kind))
            .count()
    };
    let blocks = count(Side::P2, |kind| matches!(kind, EventKind::Block { .. }));
    let punishes =
        count(Side::P1, |kind| matches!(kind, EventKind::Hit { timing: CounterState::Punish, .. }));
    let throws = count(Side::P1, |kind| kind == EventKind::Throw);
    let moves = frames.iter().map(|frame| frame.state.fighter(Side::P2).combo.moves).max().unwrap();
    assert!(
        blocks >= 10 && punishes >= 5 && throws >= 2 && moves >= 3,
        "{blocks} {punishes} {throws} {moves}"
    );
}

#[test]
fn hard_anti_airs_a_player_who_keeps_jumping_in() {
    let events: Vec<_> =
        (0..32).flat_map(|seed| against(&"9*4 5*24 5H 5*22 ".repeat(12), 260, seed).1).collect();
    let hits = || events.iter().filter(|(event, _)| matches!(event.kind, EventKind::Hit { .. }));
    let anti_airs =
        hits().filter(|(event, airborne)| event.by == Some(Side::P2) && *airborne).count();
    let landed = hits().filter(|(event, _)| event.by == Some(Side::P1)).count();
    assert!(anti_airs >= 40 && anti_airs > 2 * landed, "{anti_airs} {landed}");
}

#[test]
fn normal_changes_its_input_about_as_often_as_a_person() {
    let data = game(&shipped(), ["ember", "gale"]);
    let frames = (0..3).flat_map(|seed| watch(&data, [Skill::Normal; 2], seed));
    let inputs: Vec<Input> = frames
        .filter(|frame| frame.state.round().phase == RoundPhase::Fight)
        .map(|frame| frame.inputs[Side::P1])
        .collect();
    let per_second = inputs.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64 * 60.0
        / inputs.len() as f64;
    println!("{per_second:.1} changes a second");
    assert!((4.5..7.5).contains(&per_second), "{per_second}");
}

#[test]
fn it_wins_with_a_fighter_that_it_has_never_seen() {
    let moves = "[moves.lance]\ninput = '214M'\nstartup = 9\nrecovery = 14\ndamage = 1500\nhitbox = [30, 190, 60, 130]";
    let added = Files::from_texts([("fighters/stranger/moves.toml", moves)]);
    let data =
        game(&Library::load(shipped().files().overlaid(&added)).unwrap(), ["stranger", "ember"]);
    let end = watch(&data, [Skill::Hard, Skill::Easy], 1).pop().unwrap().state;
    assert_eq!(end.outcome(), Some(hindsight_sim::Outcome::Win(Side::P1)));
}

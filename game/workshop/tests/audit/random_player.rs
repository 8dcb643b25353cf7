//! Checks the audit against a player who shares none of its code, and knows nothing of situations.
//!
//! The player keeps a few combos of each length. It picks one, and goes on from its last hit at random.

use hindsight_data::{Library, command_inputs, format_inputs};
use hindsight_sim::data::{MatchData, Options};
use hindsight_sim::{Fx, Input, Side, State};
use hindsight_workshop::FindingKind;

use crate::random_fighters::{Dice, moves_file};
use crate::{checked_audit, library_of, most_combo_moves, of_kind};

const TRIES: usize = 60_000;
/// It keeps this many combos of each length.
const KEPT: usize = 40;
/// It stops at a combo of this many moves, which it takes for a loop.
const LOOP_MOVES: u16 = 40;
/// A combo is long with this many.
const LONG_MOVES: u16 = 6;

#[derive(Clone)]
struct Combo {
    start: String,
    inputs: Vec<Input>,
    /// How many inputs there were at each of its hits.
    hits_at: Vec<usize>,
    state: State,
}

fn random_inputs(dice: &mut Dice, data: &MatchData) -> Vec<Input> {
    let commands = data.move_tables[Side::P1].commands();
    let frames = dice.between(1, 16);
    match dice.between(0, 11) {
        0 | 1 => vec![Input::NEUTRAL; frames],
        2 | 3 => vec![Input::DOWN | Input::LEFT; frames],
        4 => vec![Input::RIGHT; frames],
        5 => dice
            .pick(&[
                vec![Input::RIGHT, Input::NEUTRAL, Input::RIGHT],
                vec![Input::UP | Input::RIGHT; 3],
            ])
            .clone(),
        6 => vec![Input::from_bits(dice.between(0, 255) as u8)],
        _ => [command_inputs(dice.pick(commands)), vec![Input::NEUTRAL]].concat(),
    }
}

/// `combo` with one more move, if a random try gives one.
fn try_to_extend(dice: &mut Dice, data: &MatchData, combo: &Combo) -> Option<Combo> {
    let moves = combo.state.fighter(Side::P2).combo.moves;
    let mut state = combo.state.clone();
    let mut added = Vec::new();
    // What has worked between two hits may work again.
    let pieces: Vec<_> = combo.hits_at.windows(2).collect();
    let mut next = match pieces.is_empty() || dice.one_in(2) {
        true => Vec::new(),
        false => {
            let piece = dice.pick(&pieces);
            combo.inputs[piece[0]..piece[1]].to_vec()
        }
    };
    while added.len() < 150 {
        for held in next {
            added.push(held);
            data.step(&mut state, [held, Input::NEUTRAL]);
            let now = state.fighter(Side::P2).combo.moves;
            if now < moves
                || (now == moves && moves > 0 && !state.fighter(Side::P2).action.is_stunned())
            {
                return None;
            }
            if now > moves {
                let inputs = [&combo.inputs[..], &added].concat();
                let hits_at = [&combo.hits_at[..], &[inputs.len()]].concat();
                return Some(Combo { start: combo.start.clone(), inputs, hits_at, state });
            }
        }
        let forward = state.fighter(Side::P1).toward;
        next = random_inputs(dice, data).iter().map(|held| held.facing(forward)).collect();
    }
    None
}

/// The most moves in a combo that it finds, and how to play that.
fn longest_random_combo(library: &Library, seed: u64) -> (u16, String) {
    let dice = &mut Dice::new(seed);
    let data = library
        .match_data(["x"; 2], Options { practice: true, ..library.rules().options })
        .unwrap();
    let mut starts = Vec::new();
    for corner in [None, Some(Side::P2)] {
        for distance in [0, 100, 150, 220] {
            let mut state = data.start_without_intro(0);
            data.place(&mut state, Fx::from_num(distance), corner);
            data.set_meter(&mut state, Side::P1, i32::MAX);
            let start = format!("corner {corner:?}, distance {distance}");
            starts.push(Combo { start, inputs: Vec::new(), hits_at: Vec::new(), state });
        }
    }
    let mut by_length = vec![starts];
    for _ in 0..TRIES {
        let longest = by_length.len() - 1;
        if longest >= usize::from(LOOP_MOVES) {
            break;
        }
        // A long combo is the likeliest to set a record, and a short one gets out of a dead end.
        let shortest = if dice.one_in(2) { 0 } else { longest.saturating_sub(2) };
        let length = dice.between(shortest, longest);
        let combo = dice.pick(&by_length[length]);
        let Some(longer) = try_to_extend(dice, &data, combo) else { continue };
        if length == longest {
            by_length.push(Vec::new());
        }
        let kept = &mut by_length[length + 1];
        if kept.len() == KEPT {
            kept.swap_remove(dice.between(0, KEPT - 1));
        }
        kept.push(longer);
    }
    let best = &by_length.last().unwrap()[0];
    (
        best.state.fighter(Side::P2).combo.moves,
        format!("{}: {}", best.start, format_inputs(&best.inputs)),
    )
}

#[derive(Debug, Default)]
struct Tally {
    long_combos: usize,
    loops: usize,
    audits_infinites: usize,
    misses: Vec<String>,
}

fn compare(seeds: impl Iterator<Item = u64>) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let moves = moves_file(seed);
        let library = library_of(&moves);
        let (players, inputs) = longest_random_combo(&library, seed);
        let audit = checked_audit(&library);
        let has_infinite = !of_kind(&audit, FindingKind::InfiniteCombo).is_empty();
        let longest = [FindingKind::LongestCombo, FindingKind::NearInfinite]
            .map(|kind| of_kind(&audit, kind));
        let audits =
            longest.concat().first().map_or(0, |found| most_combo_moves(&library, &found.scenario));
        println!(
            "seed {seed}: the player has {players} moves, the audit {audits}, infinite: {has_infinite}"
        );
        tally.long_combos += usize::from(players >= LONG_MOVES);
        tally.loops += usize::from(players >= LOOP_MOVES);
        tally.audits_infinites += usize::from(has_infinite);
        if players > audits && !has_infinite {
            tally
                .misses
                .push(format!("seed {seed}: {players} moves against {audits}\n{inputs}\n{moves}"));
        }
    }
    assert!(tally.misses.is_empty(), "{}", tally.misses.join("\n\n"));
    tally
}

#[test]
fn whatever_a_random_player_finds_the_audit_has_found() {
    let tally = compare(15..23);
    assert!(tally.loops > 0 && tally.long_combos > tally.audits_infinites, "{tally:?}");
}

/// Each has a string that repeats until it is out of range, and many ways to end from there.
#[test]
fn the_audit_is_not_outdone_where_a_loop_creeps_apart() {
    assert_eq!(compare([216, 331].into_iter()).long_combos, 2);
}

#[test]
fn the_audit_is_not_outdone_where_a_jump_cancel_leads_into_a_special() {
    assert_eq!(compare([338, 340].into_iter()).long_combos, 2);
}

#[test]
fn the_audit_is_not_outdone_where_a_late_rewind_ends_nearer() {
    assert_eq!(compare([422].into_iter()).long_combos, 1);
}

#[test]
#[ignore = "it takes ten minutes"]
fn the_same_for_many_more_fighters() {
    std::thread::scope(|scope| {
        for seeds in [500..550, 550..600] {
            scope.spawn(|| println!("{:?}", compare(seeds)));
        }
    });
}

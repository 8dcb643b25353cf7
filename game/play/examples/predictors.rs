//! Compares ways of predicting the opponent's input, by how often each shows something untrue.
//!
//! It uses the replays named on the command line, or else matches between the CPU's levels.

use std::error::Error;

use hindsight_play::replay::Replay;
use hindsight_play::{Cpu, Level};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Input, RoundPhase, Side, State};

const MATCHES: u64 = 36;
/// How many frames are predicted: about 100, 170 and 270 ms of ping at a delay of one or two.
const DEPTHS: [usize; 3] = [2, 4, 6];

/// Predicts an input from the last known one, and from how many frames later it is for.
type Predictor = fn(Input, usize) -> Input;

const PREDICTORS: [(&str, Predictor); 4] = [
    ("repeat the last input", |last, _| last),
    ("neutral after 3 frames", |last, ahead| if ahead <= 3 { last } else { Input::NEUTRAL }),
    ("neutral after 1 frame", |last, ahead| if ahead <= 1 { last } else { Input::NEUTRAL }),
    ("neutral at once", |_, _| Input::NEUTRAL),
];

/// A whole match, as it really went.
struct PlayedMatch {
    data: MatchData,
    inputs: Vec<[Input; 2]>,
    /// From frame 0.
    states: Vec<State>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut matches = Vec::new();
    for path in std::env::args_os().skip(1) {
        let replay = Replay::open(path.as_ref())?;
        let data = replay.exact_match_data()?;
        let states = replay.states()?.collect();
        matches.push(PlayedMatch { data, inputs: replay.inputs().to_vec(), states });
    }
    if matches.is_empty() {
        matches.extend((0..MATCHES).map(cpu_match));
    }
    println!(
        "Frames of play on which a fighter is shown in the wrong place or action (and the input is wrong)\n"
    );
    println!("| predictor | {} |", DEPTHS.map(|depth| format!("{depth} frames ahead")).join(" | "));
    println!("|---|{}", "--:|".repeat(DEPTHS.len()));
    for (name, predictor) in PREDICTORS {
        println!(
            "| {name} | {} |",
            DEPTHS.map(|depth| score(&matches, predictor, depth)).join(" | ")
        );
    }
    Ok(())
}

fn cpu_match(seed: u64) -> PlayedMatch {
    let library = hindsight_data::shipped();
    let roster = library.fighters();
    let number = seed as usize;
    let fighters =
        [number, number / roster.len()].map(|index| roster[index % roster.len()].id.as_str());
    let data =
        library.match_data(fighters, library.rules().options).expect("they are from the roster");
    // A third of the matches are played at each level.
    let level = [Level::Easy, Level::Normal, Level::Hard][number * 3 / MATCHES as usize];
    let mut cpus = Side::BOTH.map(|side| Cpu::new(level, side, seed));
    let mut state = data.start(seed);
    let mut inputs = Vec::new();
    let mut states = vec![state.clone()];
    while state.outcome().is_none() {
        let held = cpus.each_mut().map(|cpu| cpu.next_input(&data, &state));
        data.step(&mut state, held);
        inputs.push(held);
        states.push(state.clone());
    }
    PlayedMatch { data, inputs, states }
}

/// How often `predictor` is wrong `depth` frames ahead, as a cell of the table.
fn score(matches: &[PlayedMatch], predictor: Predictor, depth: usize) -> String {
    let mut frames = 0u32;
    let mut wrong_pictures = 0u32;
    let mut wrong_inputs = 0u32;
    for PlayedMatch { data, inputs, states } in matches {
        let in_play = |&known: &usize| states[known].round().phase == RoundPhase::Fight;
        for known in (1..inputs.len().saturating_sub(depth)).filter(in_play) {
            for remote in Side::BOTH {
                let mut shown = states[known].clone();
                let mut guess = Input::NEUTRAL;
                for ahead in 1..=depth {
                    let mut held = inputs[known + ahead - 1];
                    guess = predictor(inputs[known - 1][remote], ahead);
                    held[remote] = guess;
                    data.step(&mut shown, held);
                }
                let looks = |state: &State| {
                    Side::BOTH
                        .map(|side| (state.fighter(side).position, state.fighter(side).action))
                };
                frames += 1;
                wrong_pictures += u32::from(looks(&shown) != looks(&states[known + depth]));
                wrong_inputs += u32::from(guess != inputs[known + depth - 1][remote]);
            }
        }
    }
    let percent = |count: u32| 100.0 * f64::from(count) / f64::from(frames.max(1));
    format!("{:.1}% ({:.0}%)", percent(wrong_pictures), percent(wrong_inputs))
}

//! What sets the levels apart.

use hindsight_data::shipped;
use hindsight_play::{Cpu, Skill};
use hindsight_sim::data::{Class, MatchData};
use hindsight_sim::{Action, EventKind, Input, Outcome, Side};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{game, watch};

/// Every pair of the first three fighters, each with a seed.
fn pairings(rounds: u64) -> impl Iterator<Item = (MatchData, u64)> {
    const IDS: [&str; 3] = ["ember", "basalt", "gale"];
    (0..9 * rounds).map(|seed| {
        let ids = [seed % 3, seed / 3 % 3].map(|index| IDS[index as usize]);
        (game(&shipped(), ids), seed)
    })
}

/// Someone's first match: they walk in, and press a random button about twice a second once they
/// are fairly near. They never block, and know no motion.
pub(crate) struct NaivePlayer {
    rng: Pcg32,
    frames_to_press: u32,
}

impl NaivePlayer {
    pub(crate) fn new(seed: u64) -> NaivePlayer {
        NaivePlayer { rng: Pcg32::seed_from_u64(seed), frames_to_press: 0 }
    }

    pub(crate) fn next_input(&mut self, distance: i32) -> Input {
        self.frames_to_press = self.frames_to_press.saturating_sub(1);
        if self.frames_to_press == 0 && distance < 220 {
            self.frames_to_press = 18 + self.rng.next_u32() % 25;
            return Input::BUTTONS[self.rng.next_u32() as usize % Input::BUTTONS.len()].0;
        }
        if distance > 110 { Input::RIGHT } else { Input::NEUTRAL }
    }
}

/// What the CPU did over some matches against the naive player.
#[derive(Debug, Default)]
struct Tally {
    matches: u32,
    losses: u32,
    hits: u32,
    steps: u32,
}

fn against_a_naive_player(skill: Skill, rounds: u64) -> Tally {
    let mut tally = Tally::default();
    for (data, seed) in pairings(rounds) {
        let mut state = data.start(seed);
        let mut player = NaivePlayer::new(seed);
        let mut cpu = Cpu::with_skill(skill, Side::P2, seed);
        while state.outcome().is_none() {
            let held = player.next_input(state.distance().to_num());
            let inputs =
                [held.facing(state.fighter(Side::P1).toward), cpu.next_input(&data, &state)];
            let events = data.step(&mut state, inputs);
            for event in events.iter().filter(|event| event.by == Some(Side::P2)) {
                tally.hits += u32::from(matches!(event.kind, EventKind::Hit { .. }));
                tally.steps += u32::from(event.kind == EventKind::Step);
            }
        }
        tally.matches += 1;
        tally.losses += u32::from(state.outcome() == Some(Outcome::Win(Side::P1)));
    }
    println!("{skill}: {tally:?}");
    tally
}

#[test]
fn a_first_time_player_beats_the_beginner_who_still_moves_and_attacks() {
    let tally = against_a_naive_player(Skill::Beginner, 4);
    assert!(tally.losses * 100 >= tally.matches * 80, "{tally:?}");
    assert!(tally.hits >= 4 * tally.matches && tally.steps >= 4 * tally.matches, "{tally:?}");
}

#[test]
fn a_first_time_player_does_not_beat_normal() {
    let tally = against_a_naive_player(Skill::Normal, 2);
    assert!(tally.losses * 100 <= tally.matches * 25, "{tally:?}");
}

#[test]
fn each_level_beats_the_one_below() {
    for skills in
        [[Skill::Easy, Skill::Beginner], [Skill::Normal, Skill::Easy], [Skill::Hard, Skill::Normal]]
    {
        let wins = pairings(2).filter(|(data, seed)| {
            watch(data, skills, *seed).pop().unwrap().state.outcome()
                == Some(Outcome::Win(Side::P1))
        });
        let wins = wins.count();
        assert!(wins >= 14, "{skills:?}: {wins} of 18");
    }
}

#[test]
fn hard_mixes_normals_specials_throws_and_jumps() {
    let [mut normals, mut specials, mut throws, mut jumps] = [0; 4];
    for (data, seed) in pairings(1) {
        for pair in watch(&data, [Skill::Hard; 2], seed).windows(2) {
            let [before, after] = [0, 1].map(|index| pair[index].state.fighter(Side::P1).action);
            // Cancels and follow-ups are left out, since a combo goes where the damage is.
            if before == after || matches!(before, Action::Move(_)) {
                continue;
            }
            match after {
                Action::JumpSquat => jumps += 1,
                Action::Move(id) if data.fighters[Side::P1][id].attacks().next().is_some() => {
                    match data.fighters[Side::P1][id].class {
                        Class::Special | Class::Super => specials += 1,
                        Class::Throw => throws += 1,
                        Class::Normal | Class::CommandNormal => normals += 1,
                    }
                }
                _ => {}
            }
        }
    }
    let total = normals + specials + throws + jumps;
    let shares = [normals, specials, throws, jumps].map(|count| count * 100 / total);
    let [normals, specials, throws, jumps] = shares;
    assert!(normals > specials && specials >= 15 && throws >= 4 && jumps >= 5, "{shares:?}");
}

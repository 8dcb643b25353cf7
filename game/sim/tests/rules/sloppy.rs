//! How often a motion that is made as a hand makes it gives the move that was meant.
//!
//! To see the table: `cargo test -p hindsight-sim --test rules sloppy -- --nocapture`.

use hindsight_data::Library;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::setup::*;

const TRIES: usize = 1000;

/// Each kit is the motions of one fighter, all on one button, so that each can be taken for another.
const UPPERCUT_KIT: &[&str] = &["236", "214", "623", "236236", "214214"];
const GRAPPLER_KIT: &[&str] = &["63214", "236", "623", "236236"];
const HALF_FORWARD_KIT: &[&str] = &["41236", "214", "623"];
const CHARGE_KIT: &[&str] = &["[4]6", "[2]8", "236", "236236"];
const REVERSE_KIT: &[&str] = &["421", "22", "214", "236", "632146"];
const CIRCLE_KIT: &[&str] = &["360", "63214", "236"];

/// A motion, the directions that a hand passes through for it, its kit, and the least percentage of
/// tries that must give it.
const CASES: [(&str, &str, &[&str], usize); 13] = [
    ("236", "236", UPPERCUT_KIT, 87),
    ("214", "214", UPPERCUT_KIT, 90),
    ("623", "623", UPPERCUT_KIT, 97),
    ("236236", "236236", UPPERCUT_KIT, 93),
    ("214214", "214214", UPPERCUT_KIT, 93),
    ("63214", "63214", GRAPPLER_KIT, 97),
    ("41236", "41236", HALF_FORWARD_KIT, 97),
    ("[4]6", "6", CHARGE_KIT, 94),
    ("[2]8", "8", CHARGE_KIT, 98),
    ("421", "421", REVERSE_KIT, 97),
    ("22", "252", REVERSE_KIT, 98),
    ("632146", "632146", REVERSE_KIT, 97),
    ("360", "632147", CIRCLE_KIT, 98),
];

/// The directions in order round the circle.
const CIRCLE: &str = "63214789";

struct Hand(Pcg32);

impl Hand {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// What comes before the motion: a charge, or else standing, walking or crouching.
    fn lead_in(&mut self, motion: &str) -> &'static str {
        let choices: &[&str] = match motion {
            "[4]6" => &["4*50", "1*50", "4*50 5", "1*50 2*2 3*2"],
            "[2]8" => &["2*50", "1*50", "2*50 5", "1*50 4"],
            _ => &["5*20", "6*20", "4*20", "2*20", "1*20"],
        };
        choices[self.below(choices.len())]
    }

    /// The directions, each held for 1 to 4 frames. One try in four misses a direction that it rolls
    /// through, and one in four has a stray frame.
    fn motion(&mut self, path: &str) -> Vec<String> {
        let mut digits: Vec<char> = path.chars().collect();
        let is_rolled_through = |&index: &usize| {
            let run: String = digits[index - 1..=index + 1].iter().collect();
            CIRCLE.contains(&run) || CIRCLE.contains(&run.chars().rev().collect::<String>())
        };
        let rolled: Vec<usize> = (1..digits.len().max(2) - 1).filter(is_rolled_through).collect();
        if self.below(4) == 0 && !rolled.is_empty() {
            digits.remove(rolled[self.below(rolled.len())]);
        }
        let mut holds: Vec<String> =
            digits.iter().map(|digit| format!("{digit}*{}", 1 + self.below(4))).collect();
        if self.below(4) == 0 {
            let after = self.below(digits.len());
            holds.insert(after + 1, self.stray(digits[after]).to_string());
        }
        holds
    }

    /// Neutral, or a direction next to `digit` that is not up.
    fn stray(&mut self, digit: char) -> char {
        let Some(place) = CIRCLE.find(digit) else { return '5' };
        let beside = CIRCLE.as_bytes()[(place + [1, 7][self.below(2)]) % 8] as char;
        if self.below(3) == 0 || beside > '6' { '5' } else { beside }
    }

    /// The whole try. In half of them the button is up to 6 frames late.
    fn attempt(&mut self, motion: &str, path: &str) -> String {
        let lead_in = self.lead_in(motion);
        let holds = self.motion(path).join(" ");
        let last = path.chars().last().unwrap();
        // A late button after up would find the fighter in the air.
        if self.below(2) == 0 || last > '6' {
            let cut = if last > '6' { holds.rfind(last).unwrap() } else { holds.len() };
            return format!("{lead_in} {} {last}H", &holds[..cut]);
        }
        let held = [last, '5'][self.below(2)];
        format!("{lead_in} {holds} {held}*{} {held}H", self.below(7))
    }
}

fn fighter(kit: &[&str]) -> String {
    let special = |motion: &&str| {
        let id = motion.replace(['[', ']'], "c");
        let cost = if motion.len() == 6 { ", cost = 1000" } else { "" };
        format!("moves.m{id} = {{ input = '{motion}H', startup = 9, recovery = 9{cost} }}\n")
    };
    let normals = "moves.stand = { input = '5H', startup = 9, recovery = 9 }
        moves.crouch = { input = '2H', startup = 9, recovery = 9 }\n";
    kit.iter().map(special).collect::<String>() + normals
}

/// The percentage of `tries` that give the move `id`.
fn percent_giving(library: &Library, id: &str, tries: &[String]) -> usize {
    let gives =
        |inputs: &&String| Setup::new(library, 400).full_meter().play(inputs, "").doing(P1) == id;
    100 * tries.iter().filter(gives).count() / tries.len()
}

#[test]
fn sloppy_motions_give_the_move_that_was_meant() {
    println!("| motion | format 1 | now |");
    let mut too_low = Vec::new();
    for (seed, (motion, path, kit, least)) in (0..).zip(CASES) {
        let mut hand = Hand(Pcg32::seed_from_u64(seed));
        let tries: Vec<String> = (0..TRIES).map(|_| hand.attempt(motion, path)).collect();
        let id = format!("m{}", motion.replace(['[', ']'], "c"));
        let before = percent_giving(&format_1_library_of(&fighter(kit)), &id, &tries);
        let now = percent_giving(&library_of(&fighter(kit)), &id, &tries);
        println!("| {motion} | {before}% | {now}% |");
        if now < least {
            too_low.push(motion);
        }
    }
    assert_eq!(too_low, [""; 0]);
}

#[test]
fn standing_up_into_a_walk_and_pressing_a_button_gives_the_normal() {
    let library = library_of(&fighter(UPPERCUT_KIT));
    for inputs in ["2*20 6*2 6H", "2*20 5 4*3 4H", "1*20 4*3 4H", "1*20 6*3 6H", "6*20 5*3 4*3 4H"]
    {
        assert_eq!(Setup::new(&library, 400).play(inputs, "").doing(P1), "stand", "{inputs}");
    }
}

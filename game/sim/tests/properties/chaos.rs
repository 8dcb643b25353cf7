//! Seeded random players and random valid fighters.

use std::collections::VecDeque;

use hindsight_data::{Files, Library, inputs_for, shipped};
use hindsight_sim::data::{FighterData, GameData, Options};
use hindsight_sim::{Fighter, Input};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Dice {
        Dice(Pcg32::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Mostly small, and sometimes an end of the range, where overflow would be.
    fn within(&mut self, least: i32, most: i32) -> i32 {
        match self.below(12) {
            0 => least,
            1 => most,
            2..=4 => least + self.below((most - least + 1) as usize) as i32,
            _ => least.max(0) + self.below(((most - least.max(0)) / 6 + 1) as usize) as i32,
        }
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }
}

/// Presses any byte at all, walks in, and does real commands, so that everything happens.
#[derive(Clone)]
pub(crate) struct Monkey {
    dice: Dice,
    queue: VecDeque<Input>,
}

impl Monkey {
    pub(crate) fn new(seed: u64) -> Monkey {
        Monkey { dice: Dice::new(seed), queue: VecDeque::new() }
    }

    pub(crate) fn input(&mut self, own: &FighterData, fighter: &Fighter) -> Input {
        if self.queue.is_empty() {
            let frames = 1 + self.dice.below(14);
            self.queue = match self.dice.below(10) {
                0..=2 => vec![Input::from_bits(self.dice.below(256) as u8); frames / 2 + 1],
                3 | 4 => vec![Input::RIGHT; frames * 2],
                5 => vec![Input::LEFT | Input::DOWN; frames * 4],
                6 => vec![Input::UP | Input::RIGHT; frames],
                _ => inputs_for(&own.bindings[self.dice.below(own.bindings.len())].command),
            }
            .into();
        }
        self.queue.pop_front().unwrap().facing(fighter.toward)
    }
}

/// The `number`th match on the shipped data, going through every pair of fighters.
pub(crate) fn shipped_game(number: u64) -> GameData {
    roster_game(&shipped(), number)
}

pub(crate) fn roster_game(library: &Library, number: u64) -> GameData {
    let (roster, number) = (library.fighters(), number as usize);
    let ids = [number, number / roster.len()].map(|place| roster[place % roster.len()].id.as_str());
    library.game(ids, library.rules().options).unwrap()
}

/// A match between two fighters made up from `seed`, read by the real loader.
pub(crate) fn random_game(seed: u64) -> GameData {
    random_game_under(&shipped(), seed)
}

/// The same, under the rules of `library`.
pub(crate) fn random_game_under(library: &Library, seed: u64) -> GameData {
    let mut dice = Dice::new(seed);
    let [a, b] = [(); 2].map(|()| random_fighter(&mut dice));
    let rules = library.files().get("rules.toml").unwrap();
    let texts = [
        ("rules.toml", rules.text()),
        ("fighters/a/moves.toml", &a),
        ("fighters/b/moves.toml", &b),
    ];
    let library =
        Library::load(Files::from_texts(texts)).unwrap_or_else(|problems| panic!("{problems}"));
    library.game(["a", "b"], Options { round_seconds: 30, ..library.rules().options }).unwrap()
}

fn random_fighter(dice: &mut Dice) -> String {
    let mut text = fill(
        dice,
        "health = <1 100000>\n\
        body = { width = <20 160>, height = <80 300>, crouch_height = <40 300>, margin = <0 50> }\n\
        walk = { forward = <0 19>.3, back = <0 19>.7 }\n\
        dash.forward = { frames = <4 90>, distance = <0 400> }\n\
        dash.back = { frames = <4 90>, distance = <0 400> }\n\
        jump = { startup = <1 30>, frames = <10 90>, height = <60 500>, forward = <0 20>, back = <0 20> }\n",
    );
    let inputs = [
        "5L", "5M", "2H", "6M", "j.L", "j.H", "LM", "4LM", "236L/M/H", "623H", "j.214M", "[4]6L",
        "5S", "236236H",
    ];
    for (number, input) in inputs.into_iter().enumerate() {
        text += &format!("[moves.m{number}]\ninput = '{input}'\n");
        text += &fill(
            dice,
            "startup = <1 90>\nactive = <3 60>\nrecovery = <0 120>\ndamage = <0 20000>\n",
        );
        let parts = [
            "hitstun = <1 240>\nblockstun = <1 240>\nhitstop = <0 60>\npushback = <0 400>",
            "launch = [<-40 40>, <1 40>]",
            "juggle = <0 10>",
            "guard = 'low'",
            "hitbox = [<-1000 0>, <1 1000>, <-1000 0>, <1 1000>]",
            "hits = [{}, { guard = 'high' }, { launch = [<-40 40>, <1 40>] }]",
            "cancel = ['m0', 'm4', 'special', 'super']\ncancel_during = <during>",
            "motion = [{ during = <during>, speed = [<-40 40>, <-40 40>] }, { at = <during>, speed = [<-40 40>, <0 40>] }]",
            "invulnerable = [{ during = <during> }]",
            "armor = { during = <during>, hits = <1 20> }",
            "passes = <during>",
            "blast = { range = <0 1000>, push = <0 400> }",
            "projectile = { from = [<-1000 1000>, <-1000 1000>], speed = [<-40 40>, <-40 40>], spread = <0 20>, \
                gravity = <0 5>, size = [<2 400>, <2 400>], life = <1 600>, hits = <1 20> }",
            "cost = <1 1000>\nfreeze = <0 120>",
        ];
        for part in parts {
            if dice.below(4) == 0 {
                text += &(fill(dice, part) + "\n");
            }
        }
        if input.ends_with("LM") || !input.starts_with('j') && dice.below(8) == 0 {
            let throw =
                "throw = { range = <1 400>, release = <11 240>, recovery = <0 240>, lift = <0 400>";
            text += &format!(
                "{}, switches_sides = {} }}\n",
                fill(dice, throw),
                dice.pick(&["true", "false"])
            );
        }
    }
    text
}

/// Replaces each `<least most>` with a number, and each `<during>` with a range of frames.
fn fill(dice: &mut Dice, template: &str) -> String {
    let part = |(index, part): (usize, &str)| match part.split_once(' ') {
        _ if index % 2 == 0 => part.to_owned(),
        Some((least, most)) => {
            dice.within(least.parse().unwrap(), most.parse().unwrap()).to_string()
        }
        None => {
            format!("'{}'", dice.pick(&["all", "startup", "active", "recovery", "2..active+3"]))
        }
    };
    template.split(['<', '>']).enumerate().map(part).collect()
}

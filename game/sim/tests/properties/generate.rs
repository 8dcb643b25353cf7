//! Seeded random players, and random data that the loader accepts.
//!
//! The recorded checksums depend on every number that the players and the fighters draw here.

#[path = "format_2.rs"]
pub(crate) mod format_2;

use std::collections::VecDeque;
use std::sync::Arc;

use hindsight_data::{Files, Library, command_inputs, shipped};
use hindsight_sim::data::{MatchData, Options};
use hindsight_sim::{Input, Side, State};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone)]
pub(crate) struct TestRng(Pcg32);

impl TestRng {
    pub(crate) fn new(seed: u64) -> TestRng {
        TestRng(Pcg32::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Mostly small, and sometimes an end of the range, where overflow would be.
    pub(crate) fn in_range(&mut self, min: i32, max: i32) -> i32 {
        match self.below(12) {
            0 => min,
            1 => max,
            2..=4 => min + self.below((max - min + 1) as usize) as i32,
            _ => min.max(0) + self.below(((max - min.max(0)) / 6 + 1) as usize) as i32,
        }
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }
}

/// Mashes, walks forward, blocks, jumps in and does real commands, so that every rule is reached.
#[derive(Clone)]
pub(crate) struct RandomPlayer {
    rng: TestRng,
    queue: VecDeque<Input>,
}

impl RandomPlayer {
    pub(crate) fn new(seed: u64) -> RandomPlayer {
        RandomPlayer { rng: TestRng::new(seed), queue: VecDeque::new() }
    }

    pub(crate) fn input(&mut self, data: &MatchData, state: &State, side: Side) -> Input {
        let commands = data.move_tables[side].commands();
        if self.queue.is_empty() {
            let frames = 1 + self.rng.below(14);
            self.queue = match self.rng.below(10) {
                // Mash any byte at all.
                0..=2 => vec![Input::from_bits(self.rng.below(256) as u8); frames / 2 + 1],
                // Walk forward.
                3 | 4 => vec![Input::RIGHT; frames * 2],
                // Block low, at times for long enough to charge.
                5 => vec![Input::LEFT | Input::DOWN; frames * 4],
                // Jump in.
                6 => vec![Input::UP | Input::RIGHT; frames],
                // Enter one of the fighter's commands.
                _ => command_inputs(&commands[self.rng.below(commands.len())]),
            }
            .into();
        }
        self.queue.pop_front().unwrap().facing(state.fighter(side).toward)
    }
}

/// The `number`th match on the shipped data, going through every pair of fighters.
pub(crate) fn shipped_game(number: u64) -> MatchData {
    let mut data = roster_game(&shipped(), number);
    // A random player spends each stock as it comes, so it reaches a super only if meter comes fast.
    if number % 4 == 3 {
        Arc::make_mut(&mut data.rules).meter.on_hurt = 100;
    }
    data
}

pub(crate) fn roster_game(library: &Library, number: u64) -> MatchData {
    let roster = library.fighters();
    let number = number as usize;
    let ids = [number, number / roster.len()].map(|place| roster[place % roster.len()].id.as_str());
    library.match_data(ids, library.rules().options).unwrap()
}

/// A match between two fighters made up from `seed`, read by the real loader.
pub(crate) fn random_game(seed: u64) -> MatchData {
    random_game_under(&shipped(), seed)
}

/// The same, under the rules and the shared moves of `library`.
pub(crate) fn random_game_under(library: &Library, seed: u64) -> MatchData {
    let text = |path| library.files().get(path).map_or("", |source| source.text());
    random_game_with_rules(text(Library::RULES_PATH), text(Library::SHARED_MOVES_PATH), "", seed)
}

/// The same, under random rules.
pub(crate) fn random_game_and_rules(seed: u64) -> MatchData {
    let library = shipped();
    let shared = library.files().get(Library::SHARED_MOVES_PATH).unwrap().text();
    random_game_with_rules(&random_rules(seed), shared, "", seed)
}

/// The same, with nothing from `assets/`, which may be edited. Its matches are recorded, so it also
/// leaves out the keys that were added since.
pub(crate) fn random_game_of_format_2(seed: u64) -> MatchData {
    let shared = "moves.parry = { input = 'MH', startup = 2, recovery = 9, parry.during = 'all' }
        moves.late_rise = { input = '2', while = ['knockdown'], startup = 9, recovery = 9 }";
    random_game_with_rules(&random_rules(seed), shared, ", stun_includes_hitstop = true", seed)
}

pub(crate) fn random_rules(seed: u64) -> String {
    // A meter under 1000, or a break window over 9, would refuse some of the random moves.
    fill(
        &mut TestRng::new(!seed),
        "format = 2
        parry = { hitstop = <0 60>, stun = <0 60> }
        match = { rounds = <1 9>, round_seconds = 30, shortcuts = true }
        stage = { wall = <400 2000>, wall_gap = <0 100>, corner = <0 100>, start_distance = <200 400>, max_distance = <400 600>, slide_out = <0 40> }
        input = { buffer = <0 30>, motion_step = <1 60>, dash_step = <1 60>, charge = <1 240>, charge_kept = <1 60>, throw_gap = <0 10>, freeze_buffer = <0 120>, shortcut_charge = true }
        damage = { scaling = [<1 100>, <1 100>], counter = <100 300>, shortcut = <0 100>, chip = <0 100>, armor = <0 100> }
        stun = { counter = <0 30>, slide = 0.<0 99>, gravity = <0 4>.1, air_hit = [<-40 40>, <1 40>], ko_launch = [<-40 40>, <1 40>], knockdown = <1 120>, wake_up = <1 120>, wake_up_choice = <0 120>, ground_bounce = [<-40 40>, <1 40>], wall_bounce = [<-40 40>, <1 40>] }
        throw = { break_window = <0 9>, break_stun = <1 120>, break_push = <0 1000>, immunity = <0 30> }
        meter = { max = <1000 100000>, stock = 0, on_hit = <0 100>, on_block = <0 100>, on_hurt = <0 100>, on_special = <0 100000> }
        round = { intro = <1 600>, ko_freeze = <0 120>, ko_slow = <0 300>, ko_slowdown = <1 8>, settle = <1 600>, result = <1 600> }",
    )
}

/// With no `shared` moves, the fighters keep to format 1. `left_out` is cut from their files.
fn random_game_with_rules(rules: &str, shared: &str, left_out: &str, seed: u64) -> MatchData {
    let mut rng = TestRng::new(seed);
    let generate = if shared.is_empty() { random_fighter } else { format_2::random_fighter };
    let a = generate(&mut rng).replace(left_out, "");
    let b = generate(&mut rng).replace(left_out, "");
    let texts = [
        (Library::RULES_PATH, rules),
        (Library::SHARED_MOVES_PATH, shared),
        ("fighters/a/moves.toml", &a),
        ("fighters/b/moves.toml", &b),
    ];
    let library =
        Library::load(Files::from_texts(texts)).unwrap_or_else(|problems| panic!("{problems}"));
    let options = Options { round_seconds: 30, ..library.rules().options };
    let mut data = library.match_data(["a", "b"], options).unwrap();
    if !shared.is_empty() {
        for style in &mut data.input_styles {
            style.negative_edge = rng.below(2) == 0;
        }
    }
    data
}

fn random_fighter(rng: &mut TestRng) -> String {
    let mut text = fill(
        rng,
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
            rng,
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
            if rng.below(4) == 0 {
                text += &(fill(rng, part) + "\n");
            }
        }
        if input.ends_with("LM") || !input.starts_with('j') && rng.below(8) == 0 {
            let throw =
                "throw = { range = <1 400>, release = <11 240>, recovery = <0 240>, lift = <0 400>";
            text += &format!(
                "{}, switches_sides = {} }}\n",
                fill(rng, throw),
                rng.pick(&["true", "false"])
            );
        }
    }
    text
}

/// Replaces each `<min max>` with a number, and each `<during>` with a range of frames.
fn fill(rng: &mut TestRng, template: &str) -> String {
    const RANGES: [&str; 5] = ["all", "startup", "active", "recovery", "2..active+3"];
    let mut text = String::new();
    for (index, part) in template.split(['<', '>']).enumerate() {
        let is_placeholder = index % 2 == 1;
        if !is_placeholder {
            text += part;
        } else if let Some((min, max)) = part.split_once(' ') {
            text += &rng.in_range(min.parse().unwrap(), max.parse().unwrap()).to_string();
        } else {
            text += &format!("'{}'", rng.pick(&RANGES));
        }
    }
    text
}

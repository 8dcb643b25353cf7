//! The rows that set a match's rules, offline and in the lobby.

use hindsight_settings::Play;
use hindsight_sim::data::Options;

use crate::ui::{Row, cycle};

const ROUNDS: [u8; 5] = [1, 2, 3, 5, 9];
const SECONDS: [u16; 5] = [30, 60, 99, 180, 999];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    Rounds,
    Clock,
    Shortcuts,
}

/// `id` makes the screen's own id for each rule.
pub(crate) fn rows<Id>(options: Options, id: fn(Rule) -> Id) -> [Row<Id>; 3] {
    [
        Row::choice(id(Rule::Rounds), "Rounds to win", options.rounds)
            .help("The first to take this many rounds wins."),
        Row::choice(id(Rule::Clock), "Clock", format!("{} s", options.round_seconds))
            .help("When time runs out, the healthier fighter takes the round."),
        Row::switch(id(Rule::Shortcuts), "Easy specials", options.shortcuts)
            .help("A direction and Special gives a special move, for less damage."),
    ]
}

/// Returns `options` with one rule moved `step` places among its values, and saves that choice in
/// `play`.
pub(crate) fn step(mut options: Options, rule: Rule, step: i32, play: &mut Play) -> Options {
    match rule {
        Rule::Rounds => {
            options.rounds = cycle(&ROUNDS, &options.rounds, step);
            play.rounds = Some(options.rounds);
        }
        Rule::Clock => {
            options.round_seconds = cycle(&SECONDS, &options.round_seconds, step);
            play.round_seconds = Some(options.round_seconds);
        }
        Rule::Shortcuts => {
            options.shortcuts = !options.shortcuts;
            play.one_button_specials = Some(options.shortcuts);
        }
    }
    options
}

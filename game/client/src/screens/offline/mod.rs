//! Play on one machine: two players, the CPU, the arcade ladder and the demonstration.

mod arcade;
mod demo;
mod fight;
mod sides;
mod stage_select;

use hindsight_play::replay::{Header, Mode};
use hindsight_play::{Cpu, Level, LocalMatch, Match};
use hindsight_sim::data::{GameData, Options};
use hindsight_sim::{Side, State};

use super::{Arena, Pickers, Select};
use crate::input::{Device, Seat};
use crate::screen::Go;
use crate::shell::Shell;
use arcade::Arcade;
pub(crate) use demo::Demo;
pub(crate) use fight::Fight;
pub(crate) use sides::{Sides, likely_devices};
use stage_select::StageSelect;

/// Who moves a fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Player {
    Human(Seat),
    Cpu(Level),
}

impl Player {
    pub(crate) fn seat(self) -> Option<Seat> {
        if let Player::Human(seat) = self { Some(seat) } else { None }
    }

    pub(crate) fn level(self) -> Option<Level> {
        if let Player::Cpu(level) = self { Some(level) } else { None }
    }
}

/// An offline match, as chosen.
#[derive(Clone, Debug)]
pub(crate) struct Bout {
    pub(crate) fighters: [String; 2],
    pub(crate) players: [Player; 2],
    pub(crate) stage: String,
    pub(crate) options: Options,
}

impl Bout {
    /// On any stage, by the player's usual options.
    pub(crate) fn new(fighters: [String; 2], players: [Player; 2], shell: &Shell) -> Bout {
        Bout { fighters, players, stage: shell.assets.random_stage(), options: shell.options() }
    }

    /// The tables for it, from the data as it is now.
    fn data(&self, shell: &Shell) -> GameData {
        let fighters = self.fighters.each_ref().map(|id| shell.assets.fighter_or_first(id).clone());
        GameData { rules: shell.assets.library().rules().clone(), fighters, options: self.options }
    }

    /// A new match, with a new seed.
    fn begin(&self, is_recorded: bool, shell: &Shell) -> (LocalMatch, Arena) {
        let (data, names, seed) = (self.data(shell), self.names(shell), fastrand::u64(..));
        let mode = if self.cpu().is_some() { Mode::Cpu } else { Mode::Local };
        let header =
            Header::new(mode, names.each_ref().map(String::as_str), &self.stage, seed, &data);
        let arena =
            Arena::new(&data, &self.stage, names, shell).seated(self.players.map(Player::seat));
        let cpus = Side::BOTH
            .map(|side| self.players[side].level().map(|level| Cpu::new(level, side, seed)));
        let game = match is_recorded {
            true => Match::recorded(data, &header, shell.assets.files(), &shell.home.replays),
            false => Match::new(data.clone(), State::new(&data, seed)),
        };
        (LocalMatch::new(game, cpus), arena)
    }

    fn cpu(&self) -> Option<(Side, Level)> {
        Side::BOTH.into_iter().find_map(|side| Some((side, self.players[side].level()?)))
    }

    /// What the health bars and the replay call the players.
    fn names(&self, shell: &Shell) -> [String; 2] {
        Side::BOTH.map(|side| match self.players[side] {
            Player::Cpu(level) => format!("CPU ({})", level_name(level)),
            Player::Human(Seat::Any) if !shell.settings.name.is_empty() => {
                shell.settings.name.clone()
            }
            Player::Human(_) => format!("Player {}", side.index() + 1),
        })
    }
}

pub(crate) fn level_name(level: Level) -> String {
    let name = level.to_string();
    name[..1].to_uppercase() + &name[1..]
}

/// Character select for two players.
pub(crate) fn versus(devices: [Device; 2], shell: &Shell) -> Select {
    Select::new("Versus", Pickers::Two(devices), shell, move |fighters, shell| {
        let players = devices.map(|device| Player::Human(Seat::Only(device)));
        Go::push(StageSelect::new(Bout::new(fighters, players, shell)))
    })
}

pub(crate) fn versus_cpu(shell: &Shell) -> Select {
    Select::new("Versus CPU", Pickers::Both(["YOU", "CPU"]), shell, |fighters, shell| {
        let players = [Player::Human(Seat::Any), Player::Cpu(shell.cpu_level)];
        Go::push(StageSelect::new(Bout::new(fighters, players, shell)))
    })
}

pub(crate) fn arcade(shell: &Shell) -> Select {
    Select::new("Arcade", Pickers::Alone, shell, |[fighter, _], shell| {
        Go::push(Arcade::new(fighter, shell))
    })
}

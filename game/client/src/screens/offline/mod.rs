//! Play on one machine: two players, the CPU, the arcade ladder and the demonstration.

mod arcade;
mod demo;
mod fight;
mod sides;
mod stage_select;

use hindsight_play::replay::Mode;
use hindsight_play::{Cpu, Level, LocalMatch, MatchSetup};
use hindsight_sim::Side;
use hindsight_sim::data::GameData;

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

/// An offline match as it was chosen, and who plays each side.
#[derive(Clone, Debug)]
pub(crate) struct LocalSetup {
    /// Its mode, names and seed are filled in each time that it is started.
    pub(crate) chosen: MatchSetup,
    pub(crate) players: [Player; 2],
}

impl LocalSetup {
    /// On any stage, by the player's usual options.
    pub(crate) fn new(fighters: [String; 2], players: [Player; 2], shell: &Shell) -> LocalSetup {
        let stage = shell.assets.random_stage();
        LocalSetup {
            chosen: MatchSetup::new(Mode::Local, fighters, stage, shell.options()),
            players,
        }
    }

    /// The setup, with a stand-in for any fighter who has since vanished from the data folder.
    fn playable(&self, shell: &Shell) -> MatchSetup {
        let mut setup = self.chosen.clone();
        setup.fighters = setup.fighters.map(|id| shell.assets.fighter_or_first(&id).id.clone());
        setup
    }

    /// The tables for it, from the data as it is now.
    fn data(&self, shell: &Shell) -> GameData {
        self.playable(shell).game_data(shell.assets.library()).expect("both are in the roster")
    }

    /// A new match, with a new seed.
    fn start(&self, is_recorded: bool, shell: &Shell) -> (LocalMatch, Arena) {
        let mut setup = self.playable(shell);
        setup.mode = if self.cpu().is_some() { Mode::Cpu } else { Mode::Local };
        setup.names = self.names(shell);
        setup.seed = fastrand::u64(..);
        let replays = is_recorded.then_some(shell.home.replays.as_path());
        let game = setup.start(shell.assets.library(), replays).expect("both are in the roster");
        let cpus = Side::BOTH
            .map(|side| self.players[side].level().map(|level| Cpu::new(level, side, setup.seed)));
        let arena = Arena::new(game.data(), &setup.stage, setup.names, shell);
        (LocalMatch::new(game, cpus), arena.seated(self.players.map(Player::seat)))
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
        Go::push(StageSelect::new(LocalSetup::new(fighters, players, shell)))
    })
}

pub(crate) fn versus_cpu(shell: &Shell) -> Select {
    Select::new("Versus CPU", Pickers::Both(["YOU", "CPU"]), shell, |fighters, shell| {
        let players = [Player::Human(Seat::Any), Player::Cpu(shell.cpu_level)];
        Go::push(StageSelect::new(LocalSetup::new(fighters, players, shell)))
    })
}

pub(crate) fn arcade(shell: &Shell) -> Select {
    Select::new("Arcade", Pickers::Alone, shell, |[fighter, _], shell| {
        Go::push(Arcade::new(fighter, shell))
    })
}

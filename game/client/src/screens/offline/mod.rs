//! Play on one machine: two players, the CPU, the arcade ladder and the demonstration.

mod arcade;
mod demo;
mod local_match;
mod side_select;
mod stage_select;

use arcade::{ArcadeScreen, DOUBLE_NAME};
pub(crate) use demo::DemoScreen;
use hindsight_play::replay;
use hindsight_play::{ArcadeRun, Cpu, FightKind, LocalMatch, MatchSetup, Skill};
use hindsight_sim::Side;
use hindsight_sim::data::{InputStyle, MatchData};
pub(crate) use local_match::LocalMatchScreen;
pub(crate) use side_select::{SideSelectScreen, likely_devices};
use stage_select::StageSelectScreen;

use super::{CharacterSelectScreen, MatchPresenter, Picks, SelectMode};
use crate::context::Context;
use crate::input::{Device, InputSource};
use crate::screen::Transition;

/// Who moves a fighter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlayerKind {
    Human(InputSource),
    Cpu(Skill),
}

impl PlayerKind {
    pub(crate) fn source(self) -> Option<InputSource> {
        if let PlayerKind::Human(source) = self { Some(source) } else { None }
    }

    pub(crate) fn level(self) -> Option<Skill> {
        if let PlayerKind::Cpu(level) = self { Some(level) } else { None }
    }
}

/// The player whose own settings `side` plays by. Someone alone has player 1's, on either side.
pub(crate) fn settings_owner(players: [PlayerKind; 2], side: Side) -> Side {
    if players[side.other()].level().is_some() { Side::P1 } else { side }
}

/// An offline match as it was chosen, and who plays each side.
#[derive(Clone, Debug)]
pub(crate) struct LocalSetup {
    /// Its mode, names, seed and input styles are filled in each time that it is started.
    pub(crate) chosen: MatchSetup,
    pub(crate) players: [PlayerKind; 2],
    /// The run whose next fight this is. It says how the CPU plays.
    arcade_run: Option<ArcadeRun>,
}

impl LocalSetup {
    /// A match on a random stage, with the player's usual options.
    pub(crate) fn new(
        fighters: [String; 2],
        players: [PlayerKind; 2],
        context: &Context,
    ) -> LocalSetup {
        let stage = context.assets.random_stage();
        LocalSetup {
            chosen: MatchSetup::new(replay::Mode::Local, fighters, stage, context.options()),
            players,
            arcade_run: None,
        }
    }

    /// In these colours. If they clash, player 2 gets others.
    pub(crate) fn with_palettes(mut self, palettes: [u8; 2]) -> LocalSetup {
        self.chosen.palettes = palettes;
        self
    }

    /// The setup, with the roster's first fighter in place of any fighter who has since vanished
    /// from the data folder.
    fn playable(&self, context: &Context) -> MatchSetup {
        let mut setup = self.chosen.clone();
        setup.fighters = setup.fighters.map(|id| context.assets.fighter_or_first(&id).id.clone());
        setup
    }

    /// The sim's data for this match, from the library as it is now.
    fn data(&self, context: &Context) -> MatchData {
        self.playable(context).match_data(context.assets.library()).expect("both are in the roster")
    }

    /// The setup of a new match, with a new seed.
    fn next_match(&self, context: &Context) -> MatchSetup {
        let mut setup = self.playable(context);
        setup.mode = if self.cpu().is_some() { replay::Mode::Cpu } else { replay::Mode::Local };
        setup.names = self.names(context);
        setup.seed = fastrand::u64(..);
        setup.input_styles = Side::BOTH.map(|side| match self.players[side] {
            PlayerKind::Human(_) => context.input_style(settings_owner(self.players, side)),
            PlayerKind::Cpu(_) => InputStyle::default(),
        });
        setup
    }

    /// A new match, with a new seed.
    fn start(&self, is_recorded: bool, context: &Context) -> (LocalMatch, MatchPresenter) {
        self.start_as(&self.next_match(context), is_recorded, context)
    }

    /// Starts `setup`, which has just come from [`LocalSetup::next_match`].
    fn start_as(
        &self,
        setup: &MatchSetup,
        is_recorded: bool,
        context: &Context,
    ) -> (LocalMatch, MatchPresenter) {
        let replays = is_recorded.then_some(context.home.replays.as_path());
        let game = setup.start(context.assets.library(), replays).expect("both are in the roster");
        let cpus = Side::BOTH.map(|side| {
            let level = self.players[side].level()?;
            match &self.arcade_run {
                Some(run) => run.opponent(setup.seed),
                None => Some(Cpu::with_skill(level, side, setup.seed)),
            }
        });
        let presenter = MatchPresenter::of_setup(game.match_data(), setup, context);
        (LocalMatch::new(game, cpus), presenter.with_sources(self.players.map(PlayerKind::source)))
    }

    /// The first side that a CPU plays, and its level.
    fn cpu(&self) -> Option<(Side, Skill)> {
        Side::BOTH.into_iter().find_map(|side| Some((side, self.players[side].level()?)))
    }

    /// What the health bars and the replay call the players.
    fn names(&self, context: &Context) -> [String; 2] {
        let fight = self.arcade_run.as_ref().and_then(|run| run.ladder().current_kind());
        Side::BOTH.map(|side| match self.players[side] {
            PlayerKind::Cpu(_) if fight == Some(FightKind::Double) => DOUBLE_NAME.into(),
            PlayerKind::Cpu(level) => format!("CPU ({})", level_name(level)),
            PlayerKind::Human(InputSource::Any) if !context.settings.name.is_empty() => {
                context.settings.name.clone()
            }
            PlayerKind::Human(_) => format!("Player {}", side.index() + 1),
        })
    }
}

/// A CPU level's name, with a capital.
pub(crate) fn level_name(level: Skill) -> String {
    let name = level.to_string();
    name[..1].to_uppercase() + &name[1..]
}

fn choose_stage(picks: Picks, players: [PlayerKind; 2], context: &Context) -> Transition {
    let setup = LocalSetup::new(picks.fighters, players, context).with_palettes(picks.palettes);
    Transition::push(StageSelectScreen::new(setup))
}

/// Character select for two players.
pub(crate) fn versus(devices: [Device; 2], context: &Context) -> CharacterSelectScreen {
    CharacterSelectScreen::new(
        "Versus",
        SelectMode::TwoPlayers(devices),
        context,
        move |picks, context| {
            let players = devices.map(|device| PlayerKind::Human(InputSource::Only(device)));
            choose_stage(picks, players, context)
        },
    )
}

/// Character select for a player against the CPU.
pub(crate) fn versus_cpu(context: &Context) -> CharacterSelectScreen {
    CharacterSelectScreen::new(
        "Versus CPU",
        SelectMode::BothSides(["YOU", "CPU"]),
        context,
        |picks, context| {
            let players = [PlayerKind::Human(InputSource::Any), PlayerKind::Cpu(context.cpu_level)];
            choose_stage(picks, players, context)
        },
    )
}

/// Character select for the arcade ladder.
pub(crate) fn arcade(context: &Context) -> CharacterSelectScreen {
    CharacterSelectScreen::new("Arcade", SelectMode::OneSide, context, |picks, context| {
        let [fighter, _] = picks.fighters;
        Transition::push(ArcadeScreen::new(fighter, picks.palettes[0], context))
    })
}

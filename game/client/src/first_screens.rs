//! Builds the stack of screens that the window opens on.

use hindsight_play::Skill;

use crate::context::Context;
use crate::input::InputSource;
use crate::screen::Screen;
use crate::screens::{
    self, DemoScreen, InstalledScreen, JoinScreen, LabScreen, LocalMatchScreen, LocalSetup,
    OnlinePlayScreen, PartyScreen, Picks, PlayerKind, ReplayViewerScreen, SideSelectScreen,
    SpectatorScreen, TitleScreen, TrainingScreen,
};
use crate::{Error, Start};

/// The stack that the menus would have built on the way to `start`.
pub(crate) fn first_screens(
    start: Start,
    cpu_skill: Option<Skill>,
    context: &mut Context,
) -> Result<Vec<Box<dyn Screen>>, Error> {
    let mut stack: Vec<Box<dyn Screen>> = vec![Box::new(TitleScreen::new())];
    match start {
        Start::Title => {}
        Start::Demo => stack.push(Box::new(DemoScreen::new(context))),
        Start::Online { peer, report } => {
            stack.push(Box::new(OnlinePlayScreen::new(*peer, context).reporting_to(report)))
        }
        Start::Party { party, report } => {
            stack.push(Box::new(PartyScreen::new(*party, context).reporting_to(report)))
        }
        Start::Watch { onlooker: spectator, report } => {
            stack.push(Box::new(SpectatorScreen::new(*spectator, context).reporting_to(report)))
        }
        Start::Invite(invite) => stack.push(Box::new(JoinScreen::invited(&invite))),
        Start::Lab { lab, save, report } => {
            stack.push(Box::new(LabScreen::new(*lab, context).saving_to(save, report)))
        }
        Start::Training(mut fighters) => {
            if let [Some(_), dummy @ None] = &mut fighters {
                *dummy = screens::last_opponent(context);
            }
            stack.push(Box::new(screens::training(context)));
            if let Some(fighters) = named_fighters(fighters, context)? {
                stack
                    .push(Box::new(TrainingScreen::new(Picks::in_first_colors(fighters), context)));
            }
        }
        Start::Replay(path) => stack.push(Box::new(ReplayViewerScreen::open(&path, context)?)),
        Start::Installed(installation) => {
            context.ui.notices.info(installation.to_string());
            stack.push(Box::new(InstalledScreen::showing(&installation.id, context)));
        }
        Start::Versus { fighters, cpu, rounds, round_seconds } => {
            context.option_overrides.rounds = rounds;
            context.option_overrides.round_seconds = round_seconds;
            let fighters = named_fighters(fighters, context)?;
            stack.extend(versus_screens(fighters, cpu_skill.or(cpu.map(Skill::from)), context));
        }
    }
    Ok(stack)
}

/// The screen on which an offline match is set up and, if `fighters` are known, the match over it.
fn versus_screens(
    fighters: Option<[String; 2]>,
    cpu: Option<Skill>,
    context: &mut Context,
) -> Vec<Box<dyn Screen>> {
    let devices = screens::likely_devices(context);
    let mut players = devices.map(|device| PlayerKind::Human(InputSource::Only(device)));
    let mut stack: Vec<Box<dyn Screen>> = Vec::new();
    if let Some(level) = cpu {
        context.cpu_level = level;
        players = [PlayerKind::Human(InputSource::Any), PlayerKind::Cpu(level)];
        stack.push(Box::new(screens::versus_cpu(context)));
    } else if fighters.is_some() {
        stack.push(Box::new(screens::versus(devices, context)));
    } else {
        stack.push(Box::new(SideSelectScreen::new(context)));
    }
    if let Some(fighters) = fighters {
        let setup = LocalSetup::new(fighters, players, context);
        stack.push(Box::new(LocalMatchScreen::new(setup, context)));
    }
    stack
}

/// Both fighters' ids, if either was named. The other is then the player's favourite.
fn named_fighters(
    named: [Option<String>; 2],
    context: &Context,
) -> Result<Option<[String; 2]>, Error> {
    if named == [None, None] {
        return Ok(None);
    }
    let find = |id: Option<String>| {
        let id = id.as_deref().unwrap_or(context.favourite());
        context.assets.library().fighter(id).map(|fighter| fighter.id.clone())
    };
    let [first, second] = named.map(find);
    Ok(Some([first?, second?]))
}

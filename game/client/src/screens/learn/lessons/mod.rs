//! The lessons: their list, the screen on which one is played, and the offer at a first launch.

mod list;
mod named_devices;
mod panels;
mod play;
mod rich_text;
mod welcome;

use hindsight_data::lesson::CpuLevel;
use hindsight_lessons::CourseEntry;
use hindsight_play::Skill;
pub(super) use list::LessonListScreen;
pub(crate) use welcome::WelcomeScreen;

use crate::context::Context;
use crate::input::InputSource;
use crate::screens::{LocalMatchScreen, LocalSetup, PlayerKind, level_name};

/// A match against the CPU, which the course offers after a lesson.
#[derive(Clone, Debug)]
struct Fight {
    /// Those of the lesson, so that the player has the moves that they have just learned.
    fighters: [String; 2],
    skill: Skill,
}

impl Fight {
    /// `None` if the lesson offers no match, or cannot be played.
    fn after(entry: &CourseEntry) -> Option<Fight> {
        let lesson = entry.playable.as_ref().ok()?;
        let skill = match entry.lesson.file.then_fight? {
            CpuLevel::Beginner => Skill::Beginner,
            CpuLevel::Easy => Skill::Easy,
            CpuLevel::Normal => Skill::Normal,
            _ => Skill::Hard,
        };
        let fighters = lesson.match_data().fighters.each_ref().map(|fighter| fighter.id.clone());
        Some(Fight { fighters, skill })
    }

    fn help(&self) -> String {
        format!("Use what you have learned against the computer, at its {} level.", self.level())
    }

    fn level(&self) -> String {
        level_name(self.skill)
    }

    fn start(&self, context: &mut Context) -> LocalMatchScreen {
        let players = [PlayerKind::Human(InputSource::Any), PlayerKind::Cpu(self.skill)];
        let mut setup = LocalSetup::new(self.fighters.clone(), players, context);
        // The lessons teach the Special button, whatever was last chosen for other matches.
        setup.chosen.options.shortcuts = true;
        LocalMatchScreen::new(setup, context)
    }
}

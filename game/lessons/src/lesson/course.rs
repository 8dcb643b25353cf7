//! Fits the lessons to the data that is loaded, and finds those that it has broken.

use hindsight_data::lesson::{Lesson, Step};
use hindsight_data::{Library, Problem, Problems, suggest};
use hindsight_sim::data::{MatchData, Options};

use super::PLAYER;
use super::exercise::Exercise;
use super::goals::is_named;

/// One lesson of the course.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CourseEntry {
    /// The lesson, as it was read.
    pub lesson: Lesson,
    /// What to play, or a warning that says why it cannot be played with this data.
    pub playable: Result<PlayableLesson, Problem>,
}

/// A lesson whose every step is passed by its demonstration, and not by doing nothing.
#[derive(Clone, Debug)]
pub struct PlayableLesson {
    /// Never empty.
    pub(super) exercises: Vec<Exercise>,
}

impl PlayableLesson {
    /// The tables that it is played with. The player is P1.
    pub fn match_data(&self) -> &MatchData {
        &self.exercises[0].data
    }
}

/// Every lesson, in order. Any errors in their files were reported when `library` was loaded.
pub fn course(library: &Library) -> Vec<CourseEntry> {
    let lessons = Lesson::load_all(library.files(), &mut Problems::default());
    let entry = |lesson| {
        let playable = prepare(&lesson, library).map_err(Problem::warning);
        CourseEntry { lesson, playable }
    };
    lessons.into_iter().map(entry).collect()
}

/// Adds a warning for each lesson of a data folder that cannot be played. Returns the ids of the
/// built-in ones that cannot: the designer has no such file to mend.
pub fn check_lessons(library: &Library, problems: &mut Problems) -> Vec<String> {
    let mut built_in = Vec::new();
    for CourseEntry { lesson, playable } in course(library) {
        match playable {
            Ok(_) => {}
            Err(_) if lesson.is_built_in => built_in.push(lesson.id),
            Err(problem) => problems.push(problem),
        }
    }
    built_in
}

fn prepare(lesson: &Lesson, library: &Library) -> Result<PlayableLesson, Problem> {
    let data = match_data(lesson, library)?;
    let mut exercises = Vec::new();
    for (index, step) in lesson.file.steps.iter().enumerate() {
        let problem = |key: &str, message: String| {
            lesson.source.problem(&["steps", &index.to_string(), key], message)
        };
        check_ids(step, &data, problem)?;
        let exercise = Exercise::new(step.clone(), data.clone());
        match exercise.play(&step.demonstration) {
            Some(Ok(())) => {}
            failed => {
                let message = format!("the demonstration does not pass step {}", index + 1);
                let hint = match failed {
                    Some(Err(mistake)) => mistake.for_designer(&data),
                    _ => "it does not reach every goal".to_owned(),
                };
                return Err(problem("demonstration", message).hint(hint));
            }
        }
        if exercise.play(&[]) == Some(Ok(())) {
            let message = format!("step {} is passed by doing nothing", index + 1);
            return Err(problem("goals", message).hint("add a goal that needs an input"));
        }
        if step.timed && exercise.timed_press().is_none() {
            let message = format!("step {} is timed, but has no press to time", index + 1);
            let hint = "its demonstration must wait and then press a button, as in \"4*80 5M\"";
            return Err(problem("timed", message).hint(hint));
        }
        exercises.push(exercise);
    }
    Ok(PlayableLesson { exercises })
}

fn match_data(lesson: &Lesson, library: &Library) -> Result<MatchData, Problem> {
    let file = &lesson.file;
    let fighter =
        file.fighter.as_ref().or(lesson.owner.as_ref()).unwrap_or(&library.fighters()[0].id);
    let opponent = file.opponent.as_ref().unwrap_or(fighter);
    let options = Options { practice: true, shortcuts: true, ..library.rules().options };
    library.match_data([fighter, opponent], options).map_err(|unknown| {
        let key = if library.fighter(fighter).is_err() { "fighter" } else { "opponent" };
        lesson.source.problem(&[key], unknown.to_string())
    })
}

/// Checks that the player's fighter has the moves and the gauges that `step` names.
fn check_ids(
    step: &Step,
    data: &MatchData,
    problem: impl Fn(&str, String) -> Problem,
) -> Result<(), Problem> {
    let fighter = &data.fighters[PLAYER];
    for name in step.goals.iter().flat_map(|goal| goal.with.iter()) {
        if !fighter.moves.iter().any(|known| is_named(known, name)) {
            let hint = suggest(name, fighter.moves.iter().map(|known| known.family.as_str()));
            return Err(
                problem("goals", format!("{} has no move `{name}`", fighter.name)).hint(hint)
            );
        }
    }
    let gauges = || data.move_tables[PLAYER].gauges().iter().map(|gauge| gauge.id.as_str());
    match step.gauges().find(|(id, _)| gauges().all(|known| known != *id)) {
        Some((id, _)) => {
            let message = format!("{} has no gauge `{id}`", fighter.name);
            Err(problem("gauges", message).hint(suggest(id, gauges())))
        }
        None => Ok(()),
    }
}

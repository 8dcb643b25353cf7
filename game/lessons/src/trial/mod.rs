//! Combo trials, made from the files in each fighter's `combos/` folder.
//!
//! A file only lists inputs. Running them gives the [steps](TrialStep), a [`TrialAttempt`] ticks
//! those off as a player does them, and a failed attempt is run again with small changes to find
//! its [`Mistake`].

mod attempt;
mod diagnosis;
mod judge;
mod log;
mod mistake;
mod step;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use attempt::{StepStatus, TrialAttempt, TrialVerdict};
use hindsight_data::{Library, Scenario, Source, printable};
use hindsight_sim::data::MatchData;
use hindsight_sim::{FRAMES_PER_SECOND, Frame, Input, Side, State};
use hindsight_workshop::longest_combo;
use judge::Judge;
use log::Log;
pub use mistake::{Mistake, MistakeKind};
pub use step::{StepAction, StepTiming, TrialStep};

const PLAYER: Side = Side::P1;
const DUMMY: Side = Side::P2;

/// Half a minute, which is several times the longest combo. Nothing may be pressed after it.
const MAX_FRAMES: usize = 30 * FRAMES_PER_SECOND as usize;
/// Three seconds, in which the slowest move or projectile arrives.
const LAST_HIT_FRAMES: usize = 3 * FRAMES_PER_SECOND as usize;
/// This bounds the search for a mistake, and is more than anyone can keep in mind.
const MAX_STEPS: usize = 40;
/// A dummy that attacks or jumps counts down first, so that the player can be ready.
const COUNTDOWN_BEATS: Frame = 3;
const BEAT_FRAMES: Frame = 40;

/// One file of a fighter's `combos/` folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedTrial {
    /// The file's name without `.toml`, under which progress is kept.
    pub id: String,
    /// What the file calls it, or else its id.
    pub name: String,
    /// The trial, or a sentence that says why the file does not make one.
    pub trial: Result<Arc<Trial>, String>,
}

/// The ids of a fighter's trials. This is quick, since it reads no file.
pub fn trial_ids(library: &Library, fighter: &str) -> Vec<String> {
    let folder = folder_of(fighter);
    library.files().matching(&folder, ".toml").map(|(id, _)| id.to_owned()).collect()
}

/// A fighter's trials, from easy to hard. Those that cannot be played come last.
pub fn trials(library: &Library, fighter: &str) -> Vec<ListedTrial> {
    let folder = folder_of(fighter);
    let files = library.files().matching(&folder, ".toml");
    let mut listed: Vec<_> = files.map(|(id, source)| read(library, fighter, id, source)).collect();
    listed.sort_by_key(|listed| listed.trial.as_ref().map_or(usize::MAX, |trial| trial.effort()));
    listed
}

fn folder_of(fighter: &str) -> String {
    format!("fighters/{fighter}/combos/")
}

fn read(library: &Library, fighter: &str, id: &str, source: &Source) -> ListedTrial {
    let scenario = Scenario::read(source, library).map_err(|problems| problems.summary());
    let name = match &scenario {
        Ok(scenario) if !scenario.name.trim().is_empty() => scenario.name.clone(),
        _ => printable(id),
    };
    let trial = scenario.and_then(|scenario| Trial::of(library, fighter, scenario));
    ListedTrial { id: id.to_owned(), name, trial: trial.map(Arc::new) }
}

/// How hard a trial is, judged by its motions and its links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// A few buttons, and at most one short motion.
    Easy,
    /// A longer chain, a super or a link.
    Medium,
    /// Several of those together.
    Hard,
}

/// A combo that is known to work, and the steps that it is made of.
#[derive(Debug)]
pub struct Trial {
    data: MatchData,
    start: State,
    steps: Vec<TrialStep>,
    /// What the file's two sides hold on each frame, after any countdown has been put first.
    script: Vec<[Input; 2]>,
    has_countdown: bool,
    /// Whether the dummy hits the player in the file too, as before a burst.
    is_player_hit: bool,
}

impl Trial {
    fn of(library: &Library, fighter: &str, mut scenario: Scenario) -> Result<Trial, String> {
        let performer = &scenario.parts[PLAYER].fighter;
        if performer != fighter {
            return Err(format!("The file is in {fighter}'s folder, but its p1 is {performer}."));
        }
        for part in &mut scenario.parts {
            if part.inputs.iter().skip(MAX_FRAMES).any(|&input| input != Input::NEUTRAL) {
                return Err(format!("It is longer than a trial's limit of {MAX_FRAMES} frames."));
            }
            part.inputs.truncate(MAX_FRAMES);
        }
        if scenario.expect.is_none() {
            // Nothing tells the author of such a file that it ends before its last move hits.
            scenario.parts[PLAYER].inputs.extend([Input::NEUTRAL; LAST_HIT_FRAMES]);
        }
        check_hits(library, &scenario)?;

        let (mut data, start) = scenario.set_up(library).map_err(|error| error.to_string())?;
        data.options.practice = true;
        let is_active = |input: &Input| input.buttons() != Input::NEUTRAL || input.holds(Input::UP);
        let has_countdown = scenario.parts[DUMMY].inputs.iter().any(is_active);
        let wait = if has_countdown { COUNTDOWN_BEATS * BEAT_FRAMES } else { 0 };
        let mut script = vec![[Input::NEUTRAL; 2]; wait as usize];
        script.extend(scenario.inputs());

        let mut state = start.clone();
        let mut log = Log::default();
        let mut is_player_hit = false;
        for &inputs in &script {
            log.step(&data, &mut state, inputs);
            is_player_hit |= state.fighter(PLAYER).action.is_stunned();
        }
        let inputs: Vec<Input> = script.iter().map(|inputs| inputs[PLAYER]).collect();
        let steps = step::steps_of(&data, &log, &inputs);
        if steps.len() > MAX_STEPS {
            return Err(format!("It has more than a trial's limit of {MAX_STEPS} steps."));
        }
        let trial = Trial { data, start, steps, script, has_countdown, is_player_hit };
        if trial.steps.is_empty() || !trial.is_passed_by_its_script() {
            return Err("Its own inputs do not pass the steps that they make.".into());
        }
        Ok(trial)
    }

    /// The last check, which makes sure that no trial is offered that cannot be passed.
    fn is_passed_by_its_script(&self) -> bool {
        let mut judge = Judge::new(self);
        for inputs in &self.script {
            judge.step(self, &self.data, inputs[PLAYER]);
        }
        judge.is_passed(self)
    }

    /// The tables that it is played with.
    pub fn match_data(&self) -> &MatchData {
        &self.data
    }

    /// What the player has to do, in order. There is at least one.
    pub fn steps(&self) -> &[TrialStep] {
        &self.steps
    }

    /// What the file's player holds on each frame of an attempt, in screen directions.
    pub fn demonstration(&self) -> impl Iterator<Item = Input> + '_ {
        self.script.iter().map(|inputs| inputs[PLAYER])
    }

    /// Whether the dummy acts, at the end of a countdown. Otherwise it waits for the player.
    pub fn has_countdown(&self) -> bool {
        self.has_countdown
    }

    /// How hard it is.
    pub fn difficulty(&self) -> Difficulty {
        // Three buttons and a quarter circle; and a link into a super, with a button to spare.
        const MAX_EASY_EFFORT: usize = 9;
        const MAX_MEDIUM_EFFORT: usize = 17;
        match self.effort() {
            effort if effort <= MAX_EASY_EFFORT => Difficulty::Easy,
            effort if effort <= MAX_MEDIUM_EFFORT => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }

    fn effort(&self) -> usize {
        /// Meeting the dummy's attack is as hard as two more presses.
        const COUNTDOWN_EFFORT: usize = 4;
        let steps: usize = self.steps.iter().map(TrialStep::effort).sum();
        steps + if self.has_countdown { COUNTDOWN_EFFORT } else { 0 }
    }

    /// What `side` holds in the file on `frame`, counted from 1.
    fn scripted(&self, side: Side, frame: Frame) -> Input {
        let inputs = self.script.get(frame.saturating_sub(1) as usize);
        inputs.map_or(Input::NEUTRAL, |inputs| inputs[side])
    }
}

/// A change of damage alone leaves a combo worth learning, so only its hits are compared.
fn check_hits(library: &Library, scenario: &Scenario) -> Result<(), String> {
    let hits = longest_combo(library, scenario).map_err(|error| error.to_string())?.hits;
    match scenario.expect {
        _ if hits == 0 => Err("With the moves as they are now, its inputs hit nothing.".into()),
        Some(expected) if expected.hits != hits => Err(format!(
            "With the moves as they are now, its inputs give a {hits}-hit combo, where the file \
             expects {} hits.",
            expected.hits
        )),
        _ => Ok(()),
    }
}

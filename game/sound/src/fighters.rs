//! The own sounds of the two fighters who are in play.
//!
//! Nobody else's are read or held, so the size of the roster costs nothing. They are synthesised on a
//! thread of their own as a match begins, and until they are ready the shared effects play.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock, Weak};

use hindsight_data::sound::{FighterSounds, Sounds};
use hindsight_data::{Files, Problems, Source};
use hindsight_sim::Side;
use hindsight_sim::data::FighterData;

use crate::bank::{Sample, SampleBank};
use crate::command::{Cause, Moment, Occasion, PlayEffect, Speak};
use crate::move_starts::index;
use crate::speaker::Speaker;

/// One fighter's samples.
struct FighterBank {
    recipes: FighterSounds,
    effects: SampleBank,
    sounds: Vec<Sample>,
    cries: Vec<Sample>,
}

/// An order to synthesise a bank.
pub(crate) struct Job {
    source: Source,
    shared: Arc<Sounds>,
    /// It is gone if the fighter left before the job's turn came.
    bank: Weak<OnceLock<FighterBank>>,
    notices: Sender<String>,
}

impl Job {
    fn run(self) {
        let Some(bank) = self.bank.upgrade() else { return };
        let mut problems = Problems::default();
        let recipes = FighterSounds::load(&self.source, &self.shared, &mut problems);
        if !problems.is_empty() {
            _ = self.notices.send(format!("Some sounds cannot play: {}.", problems.summary()));
        }
        bank.get_or_init(|| FighterBank {
            effects: SampleBank::new(&recipes.effects),
            sounds: recipes.sounds.iter().map(Sample::new).collect(),
            cries: recipes.voice.as_ref().map(Sample::of_cries).unwrap_or_default(),
            recipes,
        });
    }
}

/// Where banks are synthesised.
pub(crate) enum Synthesis {
    /// At once, so that rendering into memory gives the same samples on every run.
    Inline,
    /// On another thread, so that no sound waits.
    Background(Sender<Job>),
}

impl Synthesis {
    /// Starts the thread, which ends when this is dropped.
    pub(crate) fn background() -> Synthesis {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = std::thread::Builder::new().name("fighters' sounds".into());
        match thread.spawn(move || queue.into_iter().for_each(Job::run)) {
            Ok(_) => Synthesis::Background(jobs),
            Err(_) => Synthesis::Inline,
        }
    }

    fn start(&self, job: Job) {
        match self {
            Synthesis::Inline => job.run(),
            Synthesis::Background(jobs) => _ = jobs.send(job),
        }
    }
}

/// A bank, ready or not, and the file that it is made from.
#[derive(Clone)]
struct Loaded {
    source: Source,
    bank: Arc<OnceLock<FighterBank>>,
}

pub(crate) struct Fighters {
    synthesis: Synthesis,
    notices: Sender<String>,
    files: Files,
    shared: Arc<Sounds>,
    in_play: Option<[Arc<FighterData>; 2]>,
    loaded: [Option<Loaded>; 2],
    speakers: [Speaker; 2],
}

impl Fighters {
    pub(crate) fn new(synthesis: Synthesis, notices: Sender<String>) -> Fighters {
        Fighters {
            synthesis,
            notices,
            files: Files::default(),
            shared: Arc::default(),
            in_play: None,
            loaded: Default::default(),
            speakers: Default::default(),
        }
    }

    pub(crate) fn set_files(&mut self, files: Files, shared: Arc<Sounds>) {
        // Every bank is made with the shared weights and instruments.
        if shared != self.shared {
            self.loaded = Default::default();
        }
        self.files = files;
        self.shared = shared;
        self.update_banks();
    }

    pub(crate) fn set_in_play(&mut self, fighters: [Arc<FighterData>; 2]) {
        self.in_play = Some(fighters);
        self.forget_cries();
        self.update_banks();
    }

    /// Keeps the banks that are still needed, drops the rest, and orders those that are missing.
    fn update_banks(&mut self) {
        let Some(in_play) = &self.in_play else { return };
        let before = std::mem::take(&mut self.loaded);
        for side in Side::BOTH {
            let Some(source) = self.files.get(&FighterSounds::path(&in_play[side].id)) else {
                continue;
            };
            let mut known = before.iter().chain(&self.loaded).flatten();
            let kept = known.find(|loaded| loaded.source == *source).cloned();
            self.loaded[side] = Some(kept.unwrap_or_else(|| self.order(source)));
        }
    }

    fn order(&self, source: &Source) -> Loaded {
        let bank = Arc::default();
        self.synthesis.start(Job {
            source: source.clone(),
            shared: self.shared.clone(),
            bank: Arc::downgrade(&bank),
            notices: self.notices.clone(),
        });
        Loaded { source: source.clone(), bank }
    }

    /// The move's own sound for `request`, or else its owner's version of the effect.
    pub(crate) fn sample(&self, request: &PlayEffect) -> Option<&Sample> {
        let side = request.owner?;
        let bank = self.loaded[side].as_ref()?.bank.get()?;
        let of_move = || {
            let (action, moment) = request.moment?;
            let own = bank.recipes.of_move(self.in_play.as_ref()?[side].moves.get(index(action))?);
            bank.sounds.get(match moment {
                Moment::Start => own.start?,
                Moment::Swing => own.swing?,
                Moment::Fire => own.fire?,
                Moment::Blast => own.blast?,
                Moment::Hit(number) => own.hit(number)?,
            })
        };
        of_move().or_else(|| bank.effects.get(request.effect?, request.weight))
    }

    /// What the fighter cries, if anything.
    pub(crate) fn cry(&mut self, request: &Speak) -> Option<&Sample> {
        let side = request.side;
        let bank = self.loaded[side].as_ref()?.bank.get()?;
        let action = match request.occasion {
            Occasion::Start(id) | Occasion::Attack(id) => {
                self.in_play.as_ref()?[side].moves.get(index(id))
            }
            _ => None,
        };
        let own = action.map(|action| bank.recipes.of_move(action)).unwrap_or_default();
        let voice = bank.recipes.voice.as_ref()?;
        bank.cries.get(self.speakers[side].choose(request, voice, action, own)?)
    }

    pub(crate) fn cancel(&mut self, cause: Cause) {
        for speaker in &mut self.speakers {
            speaker.cancel(cause);
        }
    }

    pub(crate) fn forget_cries(&mut self) {
        self.speakers = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use hindsight_data::shipped;
    use hindsight_data::sound::EffectId;
    use hindsight_sim::data::Weight;

    use super::*;

    const STEP: &str = "effects.step = { db = -9, layers = [{ wave = 'sine', decay_ms = 20 }] }";

    /// A full roster, whose jobs wait in a queue until the test runs them.
    fn roster() -> (Fighters, mpsc::Receiver<Job>) {
        let (jobs, queue) = mpsc::channel();
        let mut fighters = Fighters::new(Synthesis::Background(jobs), mpsc::channel().0);
        let paths: Vec<String> = (0..64).map(|id| FighterSounds::path(&id.to_string())).collect();
        let files = Files::from_texts(paths.iter().map(|path| (path.as_str(), STEP)));
        fighters.set_files(files, Arc::default());
        (fighters, queue)
    }

    fn pair(ids: [&str; 2]) -> [Arc<FighterData>; 2] {
        let body = shipped().fighters()[0].clone();
        ids.map(|id| Arc::new(FighterData { id: id.into(), ..(*body).clone() }))
    }

    fn has_own_step(fighters: &Fighters) -> bool {
        let shared = PlayEffect::shared(EffectId::Step, Weight::Medium);
        fighters.sample(&PlayEffect { owner: Some(Side::P1), ..shared }).is_some()
    }

    #[test]
    fn only_the_fighters_in_play_are_synthesised_and_each_only_once() {
        let (mut fighters, queue) = roster();
        assert_eq!(queue.try_iter().count(), 0);
        for (ids, jobs) in [(["1", "2"], 2), (["2", "1"], 0), (["2", "3"], 1), (["4", "4"], 1)] {
            fighters.set_in_play(pair(ids));
            assert_eq!(queue.try_iter().count(), jobs, "{ids:?}");
        }
    }

    #[test]
    fn the_bank_of_a_fighter_who_has_left_is_dropped() {
        let (mut fighters, queue) = roster();
        fighters.set_in_play(pair(["1", "2"]));
        fighters.set_in_play(pair(["2", "3"]));
        let is_held = queue.try_iter().map(|job| job.bank.upgrade().is_some());
        assert_eq!(Vec::from_iter(is_held), [false, true, true]);
    }

    #[test]
    fn nothing_waits_for_a_bank_and_it_is_used_once_it_is_ready() {
        let (mut fighters, queue) = roster();
        fighters.set_in_play(pair(["1", "2"]));
        assert!(!has_own_step(&fighters));
        fighters.synthesis = Synthesis::background();
        for job in queue.try_iter() {
            fighters.synthesis.start(job);
        }
        fighters.loaded[Side::P1].as_ref().unwrap().bank.wait();
        assert!(has_own_step(&fighters));
    }
}

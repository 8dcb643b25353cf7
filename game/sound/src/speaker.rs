//! Decides whether a fighter cries out, and with which cry. A voice that answered every blow would
//! soon grate, so most chances are passed over.

use hindsight_data::sound::{FighterVoice, MoveSounds};
use hindsight_sim::data::{Class, Move, Weight};
use hindsight_sim::{FRAMES_PER_SECOND, Frame};
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::command::{Cause, Occasion, Speak};

/// No cry is heard twice in this long, so a stream of fireballs is not a stream of shouts.
const REPEAT_GAP: Frame = 8 * FRAMES_PER_SECOND;
/// The silence that must come before a move's own cry, unless the move is a super.
const MOVE_GAP: Frame = 5 * FRAMES_PER_SECOND / 2;
/// The silence that must come before a cry of effort or of pain.
const GRUNT_GAP: Frame = 4 * FRAMES_PER_SECOND;
/// One in this many heavy attacks and medium blows gets a cry.
const GRUNT_ODDS: u32 = 3;
/// Keeps these random numbers apart from those that vary the sample, which have the same seed.
const RANDOM_STREAM: u64 = 1;

/// A cry that was heard.
struct Said {
    cry: usize,
    frame: Frame,
    cause: Option<Cause>,
}

/// What one fighter has said lately.
#[derive(Default)]
pub(crate) struct Speaker {
    recent: Vec<Said>,
}

impl Speaker {
    /// The cry to play, if any. `action` is the occasion's move, if it has one, and `own` its sounds.
    pub(crate) fn choose(
        &mut self,
        request: &Speak,
        voice: &FighterVoice,
        action: Option<&Move>,
        own: MoveSounds,
    ) -> Option<usize> {
        // A deferred cue can be older than the last cry, and a new match starts its frames again.
        let age = |said: &Said| said.frame.abs_diff(request.frame);
        self.recent.retain(|said| age(said) < REPEAT_GAP);
        let silence = self.recent.iter().map(age).min().unwrap_or(Frame::MAX);
        let mut random = Pcg32::new(request.playback.seed, RANDOM_STREAM);
        let is_lucky = random.next_u32().is_multiple_of(GRUNT_ODDS);
        let may_grunt = silence >= GRUNT_GAP;
        let may_shout =
            silence >= MOVE_GAP || action.is_some_and(|action| action.class == Class::Super);
        let is_heavy = action.is_some_and(|action| action.weight == Weight::Heavy);

        let cries: &[usize] = match request.occasion {
            Occasion::Ko => &voice.ko,
            Occasion::Win => &voice.win,
            // This may cut another cry short, as when a special is cancelled into a super.
            Occasion::Start(_) => own.start_cry.as_slice(),
            Occasion::Attack(_) if own.cry.is_some() && may_shout => own.cry.as_slice(),
            Occasion::Attack(_) if is_heavy && may_grunt && is_lucky => &voice.effort,
            Occasion::Hurt if may_grunt && is_lucky => &voice.pain,
            Occasion::BadlyHurt if may_grunt => &voice.pain,
            Occasion::Attack(_) | Occasion::Hurt | Occasion::BadlyHurt => &[],
        };
        let ends_round = matches!(request.occasion, Occasion::Ko | Occasion::Win);
        let is_fresh = |cry: &usize| ends_round || self.recent.iter().all(|said| said.cry != *cry);
        let fresh: Vec<usize> = cries.iter().copied().filter(is_fresh).collect();
        let cry = fresh[(random.next_u32() as usize).checked_rem(fresh.len())?];

        self.recent.retain(|said| said.cry != cry);
        self.recent.push(Said { cry, frame: request.frame, cause: request.playback.cause });
        Some(cry)
    }

    /// A cry that a rollback has taken back does not hold up the next one.
    pub(crate) fn cancel(&mut self, cause: Cause) {
        self.recent.retain(|said| said.cause != Some(cause));
    }
}

//! The names that release 0.1.0 used, so that programs written against it keep compiling.

use std::sync::Arc;

use crate::sound::{Sounds, Track};
use crate::{FILE_KINDS, Files, Library, Problems};
pub use crate::{FileKind as Kind, ScenarioSide as Part, inputs_for as spell};

/// The kinds of file that 0.1.0 had. Their number is part of the type, so it cannot grow.
pub const KINDS: [Kind; 8] = *FILE_KINDS.first_chunk().expect("no kind is ever removed");

/// The old names in [`crate::look`].
pub(crate) mod in_look {
    pub use crate::look::{
        AnimationState as State, BodyPart as Part, Bounded as Within, Fraction as Share,
        LimbSide as Flank, OpenHands as Open, StrikingPart as Strike,
    };
}

/// The old names in [`crate::sound`].
pub(crate) mod in_sound {
    pub use crate::sound::EffectVoice as Strike;
}

impl Library {
    #[doc(hidden)]
    pub fn load_whole(files: Files) -> Result<Library, Problems> {
        Library::load_all(files)
    }
}

impl Sounds {
    #[doc(hidden)]
    pub fn stand_in_track(&self) -> Option<&Arc<Track>> {
        self.fallback_track()
    }
}

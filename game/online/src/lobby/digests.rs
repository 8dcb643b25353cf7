//! Hashes of the gameplay data, by which two games find out whether they can play each other.

use std::collections::BTreeMap;
use std::fmt;

use hindsight_data::{Library, printable};

use super::FighterChoice;

/// The hashes of this side's rules and fighters.
#[derive(Clone)]
pub(crate) struct Digests {
    pub(crate) rules: u64,
    fighters: BTreeMap<String, u64>,
}

impl Digests {
    pub(crate) fn of(library: &Library) -> Self {
        let fighters = library.roster_digests().map(|(id, digest)| (id.to_owned(), digest));
        Self { rules: library.rules_digest(), fighters: fighters.collect() }
    }

    /// The fighter called `id`, as this side has it.
    pub(crate) fn choice(&self, id: &str) -> FighterChoice {
        FighterChoice { id: id.to_owned(), digest: self.fighters.get(id).copied() }
    }

    pub(crate) fn of_fighter(&self, id: &str) -> Option<u64> {
        self.fighters.get(id).copied()
    }

    /// Whether this side has the very fighter that was chosen, move for move.
    pub(crate) fn has(&self, choice: &FighterChoice) -> bool {
        choice.digest.is_some() && *choice == self.choice(&choice.id)
    }
}

/// Why two games would compute different frames. It displays as a sentence for a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DataMismatch {
    RulesVersion,
    Rules,
    FighterMissingHere(String),
    FighterMissingThere(String),
    FighterDiffers(String),
}

impl DataMismatch {
    /// Compares this side's copy of one fighter with the other side's.
    pub(crate) fn of_fighter(local: &FighterChoice, remote: &FighterChoice) -> Option<Self> {
        let id = || local.id.clone();
        match (local.digest, remote.digest) {
            (None, _) => Some(Self::FighterMissingHere(id())),
            (_, None) => Some(Self::FighterMissingThere(id())),
            (Some(local), Some(remote)) if local != remote => Some(Self::FighterDiffers(id())),
            _ => None,
        }
    }

    /// The path of the file that differs, safe to show.
    pub(crate) fn file(&self) -> Option<String> {
        match self {
            Self::RulesVersion => None,
            Self::Rules => {
                Some(format!("{} or {}", Library::RULES_PATH, Library::SHARED_MOVES_PATH))
            }
            Self::FighterMissingHere(id)
            | Self::FighterMissingThere(id)
            | Self::FighterDiffers(id) => Some(printable(&Library::moves_path(id))),
        }
    }

    /// Whether another choice of fighters would help.
    pub(crate) fn is_avoidable(&self) -> bool {
        !matches!(self, Self::RulesVersion | Self::Rules)
    }
}

impl fmt::Display for DataMismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = self.file().unwrap_or_default();
        match self {
            Self::RulesVersion => write!(f, "Your opponent has another version of the rules."),
            Self::Rules | Self::FighterDiffers(_) => {
                write!(f, "Your frame data differs from your opponent's in {file}.")
            }
            Self::FighterMissingHere(_) => {
                write!(f, "Your opponent chose a fighter that you do not have: {file}.")
            }
            Self::FighterMissingThere(_) => {
                write!(f, "Your opponent does not have your fighter: {file}.")
            }
        }
    }
}

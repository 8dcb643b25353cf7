//! Hashes of the gameplay data, by which two games find out whether they can play each other.

use std::collections::BTreeMap;
use std::fmt;

use hindsight_data::Library;

use super::FighterChoice;
use crate::sharing::describe_files;

/// The hashes of this side's rules and fighters.
#[derive(Clone)]
pub(crate) struct Digests {
    pub(crate) rules: u64,
    /// The player's own, who alone can be picked.
    fighters: BTreeMap<String, u64>,
    /// Those that have arrived, each with the id that it has on this side.
    received: Vec<(FighterChoice, String)>,
}

impl Digests {
    pub(crate) fn of(library: &Library) -> Self {
        let fighters = library.roster_digests().map(|(id, digest)| (id.to_owned(), digest));
        Self { rules: library.rules_digest(), fighters: fighters.collect(), received: Vec::new() }
    }

    pub(crate) fn add_received(&mut self, choice: FighterChoice, local_id: &str) {
        self.received.push((choice, local_id.to_owned()));
    }

    /// The player's own fighter called `id`.
    pub(crate) fn choice(&self, id: &str) -> FighterChoice {
        FighterChoice { id: id.to_owned(), digest: self.fighters.get(id).copied() }
    }

    /// This side's id for the very fighter that was chosen, move for move.
    pub(crate) fn local_id(&self, choice: &FighterChoice) -> Result<&str, DataMismatch> {
        let own = self.fighters.get_key_value(&choice.id);
        let received = self.received.iter().find(|(received, _)| received == choice);
        match (own, received) {
            (Some((id, &digest)), _) if choice.digest == Some(digest) => Ok(id),
            (_, Some((_, local_id))) => Ok(local_id),
            (Some(_), None) => Err(DataMismatch::FighterDiffers(choice.id.clone())),
            (None, None) => Err(DataMismatch::FighterMissingHere(choice.id.clone())),
        }
    }

    pub(crate) fn has(&self, choice: &FighterChoice) -> bool {
        self.local_id(choice).is_ok()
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
    FighterDeclinedThere(String),
}

impl DataMismatch {
    /// The path of the file that differs, safe to show.
    pub(crate) fn file(&self) -> Option<String> {
        match self {
            Self::RulesVersion => None,
            Self::Rules => Some(describe_files(None)),
            Self::FighterMissingHere(id)
            | Self::FighterMissingThere(id)
            | Self::FighterDiffers(id)
            | Self::FighterDeclinedThere(id) => Some(describe_files(Some(id))),
        }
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
            Self::FighterDeclinedThere(_) => {
                write!(f, "Your opponent did not take your fighter: {file}.")
            }
        }
    }
}

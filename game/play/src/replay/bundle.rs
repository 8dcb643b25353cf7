//! The data, look and stage files that travel inside a replay.

use std::collections::BTreeMap;

use hindsight_data::{Files, Library, Source};
use hindsight_sim::data::GameData;

use super::{Header, ReplayError};

/// A replay has seven files at most. The rest is room for later releases.
const MAX_FILES: usize = 32;

/// The files that a match is played and drawn with.
pub(super) fn select(files: &Files, header: &Header) -> Files {
    let shared = [
        Library::RULES_PATH.to_owned(),
        "generic-look.toml".to_owned(),
        format!("stages/{}.toml", header.stage),
    ];
    let fighters = header.players.iter().map(|player| &player.fighter);
    let own = fighters.flat_map(|id| [Library::moves_path(id), format!("fighters/{id}/look.toml")]);
    let paths: Vec<String> = shared.into_iter().chain(own).collect();
    Files::from_texts(
        paths.iter().filter_map(|path| Some((path.as_str(), files.get(path)?.text()))),
    )
}

pub(super) fn encode(files: &Files) -> Vec<u8> {
    let texts: BTreeMap<_, _> = files.iter().map(|(path, source)| (path, source.text())).collect();
    serde_json::to_vec(&texts).expect("files are only text")
}

/// The paths are only names in memory. Nothing in a replay is ever written out.
pub(super) fn decode(bytes: &[u8]) -> Option<Files> {
    let texts: BTreeMap<String, String> = serde_json::from_slice(bytes).ok()?;
    let within_limits =
        texts.len() <= MAX_FILES && texts.values().all(|text| text.len() <= 2 * Source::MAX_BYTES);
    within_limits
        .then(|| Files::from_texts(texts.iter().map(|(path, text)| (path.as_str(), text.as_str()))))
}

/// The tables of the match that `header` describes, as `files` have them.
pub(super) fn game_data(files: &Files, header: &Header) -> Result<GameData, ReplayError> {
    let library =
        Library::load(files.clone()).map_err(|problems| ReplayError::Data(problems.summary()))?;
    header.setup().game_data(&library).map_err(|unknown| ReplayError::Data(unknown.to_string()))
}

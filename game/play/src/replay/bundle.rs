//! The data, look and stage files that are stored inside a replay.

use std::collections::BTreeMap;

use hindsight_data::{Files, Library, Source, standalone_rules};
use hindsight_sim::data::MatchData;

use super::{Header, ReplayError};

/// A replay has eight files at most. The rest is room for later releases.
const MAX_FILES: usize = 32;
/// Twice what the loader takes from a file, so that a later release can raise that limit.
const MAX_TEXT_BYTES: usize = 2 * Source::MAX_BYTES;

/// The files that a match is played and drawn with.
pub(super) fn select(files: &Files, header: &Header) -> Files {
    let mut paths = vec![
        Library::SHARED_MOVES_PATH.to_owned(),
        "generic-look.toml".to_owned(),
        format!("stages/{}.toml", header.stage),
    ];
    for player in &header.players {
        paths.push(Library::moves_path(&player.fighter));
        paths.push(format!("fighters/{}/look.toml", player.fighter));
    }
    let texts = paths.iter().filter_map(|path| Some((path.as_str(), files.get(path)?.text())));
    // The keys that the rules leave out may have other values in a later release.
    let rules = files.get(Library::RULES_PATH).map(standalone_rules);
    Files::from_texts(texts.chain(rules.as_deref().map(|text| (Library::RULES_PATH, text))))
}

pub(super) fn encode(files: &Files) -> Vec<u8> {
    let texts: BTreeMap<_, _> = files.iter().map(|(path, source)| (path, source.text())).collect();
    serde_json::to_vec(&texts).expect("files are only text")
}

/// The paths are only names in memory. Nothing in a replay is ever written out.
pub(super) fn decode(bytes: &[u8]) -> Option<Files> {
    let texts: BTreeMap<String, String> = serde_json::from_slice(bytes).ok()?;
    if texts.len() > MAX_FILES || texts.values().any(|text| text.len() > MAX_TEXT_BYTES) {
        return None;
    }
    Some(Files::from_texts(texts.iter().map(|(path, text)| (path.as_str(), text.as_str()))))
}

/// The tables of the match that `header` describes, as `files` have them.
pub(super) fn match_data(files: &Files, header: &Header) -> Result<MatchData, ReplayError> {
    let library =
        Library::load(files.clone()).map_err(|problems| ReplayError::Data(problems.summary()))?;
    let data = header.setup().match_data(&library);
    let data = data.map_err(|unknown| ReplayError::Data(unknown.to_string()))?;
    Ok(if header.closed_tables { data.game_data().into() } else { data })
}

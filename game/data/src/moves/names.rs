//! Finds the moves and gauges that a key names.

use hindsight_sim::data::{Gauge, Move, MoveId, MoveSet};

use super::version::MoveVersion;
use crate::suggest;

/// All of a fighter that one of its moves can refer to.
pub(super) struct Names<'a> {
    pub(super) versions: &'a [MoveVersion<'a>],
    /// The body of each of `versions`.
    pub(super) moves: &'a [Move],
    pub(super) gauges: &'a [Gauge],
    /// The text of a file that had errors. A name may be there, in a table too broken to read.
    pub(super) broken_text: Option<&'a str>,
}

impl Names<'_> {
    pub(super) fn each_move(&self) -> impl Iterator<Item = (MoveId, &MoveVersion<'_>, &Move)> {
        let ids = (0..).map(MoveId);
        ids.zip(self.versions).zip(self.moves).map(|((id, version), built)| (id, version, built))
    }

    /// The move called `name`, or each of its versions.
    pub(super) fn find(&self, name: &str) -> Vec<MoveId> {
        let named =
            self.each_move().filter(|(_, version, built)| version.key == name || built.id == name);
        named.map(|(id, ..)| id).collect()
    }

    /// As [`find`](Names::find). If there is none, that is an error in the `key` of `from`.
    pub(super) fn all(&self, from: &MoveVersion, key: &'static str, name: &str) -> Vec<MoveId> {
        let found = self.find(name);
        if found.is_empty() {
            self.report_unknown(from, key, name, &[]);
        }
        found
    }

    pub(super) fn set(&self, from: &MoveVersion, key: &'static str, names: &[String]) -> MoveSet {
        names.iter().flat_map(|name| self.all(from, key, name)).collect()
    }

    /// The one move that `name` means: of several versions, that with the button of `from`, or else
    /// the middle one.
    pub(super) fn one(&self, from: &MoveVersion, key: &'static str, name: &str) -> Option<MoveId> {
        let found = self.all(from, key, name);
        let has_same_button = |id: &&MoveId| self.versions[usize::from(id.0)].button == from.button;
        found.iter().find(has_same_button).or(found.get(found.len() / 2)).copied()
    }

    /// `words` are what the key takes besides the ids of moves.
    pub(super) fn report_unknown(
        &self,
        from: &MoveVersion,
        key: &'static str,
        name: &str,
        words: &[&str],
    ) {
        if self.was_too_broken("moves", name) {
            return;
        }
        let mut keys: Vec<&str> = self.versions.iter().map(|version| version.key).collect();
        keys.dedup();
        let hint = suggest(name, words.iter().copied().chain(keys));
        let purpose = if key == "cancel" { " to cancel into" } else { "" };
        from.error(key, format!("there is no move `{name}`{purpose}; {hint}"));
    }

    /// The index of the gauge called `name`.
    pub(super) fn gauge(&self, from: &MoveVersion, key: &'static str, name: &str) -> Option<u8> {
        let index = self.gauges.iter().position(|gauge| gauge.id == name);
        if index.is_none() && !self.was_too_broken("gauges", name) {
            let hint = match self.gauges {
                [] => format!("add a table [gauges.{name}]"),
                known => suggest(name, known.iter().map(|gauge| gauge.id.as_str())),
            };
            from.error(key, format!("there is no gauge `{name}`; {hint}"));
        }
        Some(index? as u8)
    }

    /// If so, it has had its own error.
    fn was_too_broken(&self, table: &str, name: &str) -> bool {
        self.broken_text.is_some_and(|text| text.contains(&format!("{table}.{name}]")))
    }
}

//! What can be changed in one move: its parts, which have boxes and windows, and its numbers.

mod change;
mod numbers;
mod parts;
mod range;
mod written;

use std::rc::Rc;
use std::sync::Arc;

pub use change::{MoveChange, NewPart};
use hindsight_sim::data::{FighterData, Move, MoveId, MoveRules, MoveTable};
pub use numbers::Number;
pub use parts::{Area, Part, PartView, Timing};
use range::Phases;
use written::WrittenMove;

use crate::document::Document;

/// One version of one move, both as it is written and as it was loaded.
#[derive(Clone, Debug)]
pub struct MoveSheet {
    fighter: Arc<FighterData>,
    table: Arc<MoveTable>,
    id: MoveId,
    written: WrittenMove,
    /// The fighter's own file, and then the shared one, each with its path.
    files: Vec<(String, Rc<Document>)>,
    /// Whether a change to a value that serves several versions or hits is for this one alone.
    splits: bool,
}

impl MoveSheet {
    pub(crate) fn new(
        fighter: Arc<FighterData>,
        table: Arc<MoveTable>,
        files: Vec<(String, Rc<Document>)>,
        id: &str,
        splits: bool,
    ) -> Option<MoveSheet> {
        let written = find_written(&files, &fighter, id)?;
        Some(MoveSheet { id: fighter.find_move(id)?, fighter, table, written, files, splits })
    }

    /// The fighter whose move it is.
    pub fn fighter(&self) -> &Arc<FighterData> {
        &self.fighter
    }

    /// The fighter's move table.
    pub fn table(&self) -> &Arc<MoveTable> {
        &self.table
    }

    /// Its place among the fighter's moves.
    pub fn id(&self) -> MoveId {
        self.id
    }

    /// The move as it was loaded.
    pub fn built(&self) -> &Move {
        &self.fighter[self.id]
    }

    /// The path of the file that it is written in.
    pub fn file(&self) -> &str {
        &self.written.file
    }

    /// Its id in that file, which all its versions share.
    pub fn key(&self) -> &str {
        &self.written.key
    }

    /// Whether one of its values can serve several versions or hits.
    pub fn can_split(&self) -> bool {
        self.written.version.is_some() || self.built().hits.len() > 1
    }

    fn rules(&self) -> &MoveRules {
        &self.table[self.id]
    }

    fn phases(&self) -> Phases {
        Phases::of(self.built())
    }

    fn other(&self, id: MoveId) -> Option<WrittenMove> {
        find_written(&self.files, &self.fighter, &self.fighter.moves.get(usize::from(id.0))?.id)
    }
}

fn find_written(
    files: &[(String, Rc<Document>)],
    fighter: &FighterData,
    id: &str,
) -> Option<WrittenMove> {
    files.iter().find_map(|(file, document)| WrittenMove::find(file, document, fighter, id))
}

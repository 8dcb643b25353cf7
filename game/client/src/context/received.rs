//! The fighters that a connection has brought. They are drawn and heard for as long as it lasts, and
//! reach the disk only if the player keeps them.

use std::sync::Arc;

use hindsight_art::ArtAssets;
use hindsight_data::{Library, SameId};
use hindsight_online::ReceivedFighter;

use super::Context;

/// A fighter that has arrived, with all that it takes to offer it once its connection has gone.
pub(crate) struct Received {
    pub(crate) fighter: ReceivedFighter,
    pub(crate) art: ArtAssets,
    /// The id under which the player has installed it, if they have.
    pub(crate) kept_as: Option<String>,
}

impl Context {
    /// Draws and sounds matches with a connection's `library`, which holds the `fighters` that it has
    /// brought. Returns the index in [`Context::received`] of the first that is new.
    pub(crate) fn use_connection_data(
        &mut self,
        library: Arc<Library>,
        fighters: Vec<ReceivedFighter>,
    ) -> Option<usize> {
        if fighters.is_empty() {
            self.drop_connection_data();
            return None;
        }
        self.mixer.reload(library.files());
        self.assets.set_connection_data(library);
        let is_same = |known: &Received, fighter: &ReceivedFighter| {
            Arc::ptr_eq(&known.fighter.pack, &fighter.pack)
        };
        // A connection holds only so many, and forgets the oldest.
        self.received.retain(|known| fighters.iter().any(|fighter| is_same(known, fighter)));
        let known_count = self.received.len();
        for fighter in fighters {
            if !self.received.iter().any(|known| is_same(known, &fighter)) {
                let art = self.assets.art().clone();
                self.received.push(Received { fighter, art, kept_as: None });
            }
        }
        (self.received.len() > known_count).then_some(known_count)
    }

    /// Goes back to the player's own looks, sounds and stories.
    pub(crate) fn drop_connection_data(&mut self) {
        if self.assets.clear_connection_data() {
            self.mixer.reload(self.assets.files());
        }
    }

    /// Installs the fighter at `index` in [`Context::received`], beside any that has its id.
    pub(crate) fn keep_received(&mut self, index: usize) {
        let pack = self.received[index].fighter.pack.clone();
        self.received[index].kept_as = self.install_fighter(&pack, SameId::KeepBoth);
    }

    pub(crate) fn unkept_fighters(&self) -> impl Iterator<Item = &ReceivedFighter> {
        let unkept = self.received.iter().filter(|received| received.kept_as.is_none());
        unkept.map(|received| &received.fighter)
    }
}

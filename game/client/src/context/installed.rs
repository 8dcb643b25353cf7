//! Installs and removes fighters, and tells the player what came of it.

use std::path::Path;

use hindsight_data::{InstalledFighter, InstalledStatus, Pack, SameId, install};

use super::Context;

impl Context {
    /// Installs the pack at `path`, as `data install` does. Returns the fighter's id.
    pub(crate) fn install_file(&mut self, path: &Path) -> Option<String> {
        match Pack::read(path) {
            Ok(pack) => self.install_fighter(&pack, SameId::Replace),
            Err(error) => {
                self.ui.notices.warn(format!("That file cannot be installed: {error}."));
                None
            }
        }
    }

    /// Returns the id that the fighter now has. It joins the roster once no connection is open.
    pub(crate) fn install_fighter(&mut self, pack: &Pack, same_id: SameId) -> Option<String> {
        let folder = self.home.installed_fighters();
        match install(pack, self.assets.library(), &folder, same_id) {
            Ok(installation) => {
                self.ui.notices.info(installation.to_string());
                self.assets.read_installed(&folder);
                Some(installation.id)
            }
            Err(error) => {
                self.ui.notices.warn(format!("{} was not installed: {error}.", pack.name()));
                None
            }
        }
    }

    pub(crate) fn remove_fighter(&mut self, fighter: &InstalledFighter) {
        match fighter.remove() {
            Ok(()) => self.ui.notices.info(format!("Removed {}.", fighter.name)),
            Err(why) => self.ui.notices.warn(format!("{} was not removed: {why}.", fighter.name)),
        }
        self.assets.read_installed(&self.home.installed_fighters());
    }

    pub(super) fn warn_of_broken_fighters(&mut self) {
        let installed = self.assets.installed().iter();
        let broken =
            installed.filter(|fighter| matches!(fighter.status, InstalledStatus::Broken(_)));
        let names: Vec<&str> = broken.map(|fighter| fighter.name.as_str()).collect();
        if !names.is_empty() {
            let names = names.join(", ");
            self.ui.notices.warn(format!("Cannot load {names}. See Settings, Installed fighters."));
        }
    }
}

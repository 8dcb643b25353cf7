//! Fighters are installed and removed while the game runs.

use hindsight_data::Pack;

use super::*;
use crate::dropped::Dropped;

impl Game {
    /// Drops a pack of Gale, under the id `frost`, on the window.
    fn drop_frost(&mut self) -> &mut Game {
        let pack = Pack::of_fighter(shipped().files(), "gale").unwrap().renamed("frost").unwrap();
        let path = self.home.path().join("download.hsfighter");
        fs::write(&path, pack.to_bytes()).unwrap();
        self.app.open_dropped(Dropped::File(path));
        self.step()
    }

    fn has_frost(&self) -> bool {
        self.app.context.assets.roster_index("frost").is_some()
    }
}

#[test]
fn a_dropped_pack_joins_the_roster_at_once_and_is_removed_only_after_a_question() {
    let mut game = Game::title();
    game.drop_frost().assert_on("Installed fighters");
    assert!(game.has_frost() && game.has_notice("Installed Gale as `frost`"));
    assert_eq!(game.app.context.assets.roster().last().unwrap().id, "frost");
    game.wait(2.0).check_now("installed");

    game.press("Enter").assert_on("Remove fighter").press("Enter").assert_on("Installed");
    assert!(game.has_frost());
    game.plug(0).press("Enter").press_pad(0, &[PadButton::Down, PadButton::South]).step();
    assert!(!game.has_frost());
    assert_eq!(game.app.context.home.installed_fighters().read_dir().unwrap().count(), 0);
    assert!(game.wait(2.0).check_now("installed-none").shows("NONE YET"));
}

#[test]
fn a_pack_that_is_dropped_on_a_match_does_not_interrupt_it() {
    let mut game = Game::versus();
    let screen = game.wait(1.0).screen();
    assert!(game.drop_frost().assert_on(&screen).has_frost());
}

#[test]
fn a_broken_fighter_is_listed_with_the_cause_and_can_be_removed() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("cut.hsfighter");
    fs::write(&path, "hello").unwrap();
    let library = Arc::new(shipped().with_installed(folder.path()));
    let mut game = Game::with_library(library, SHORT_MATCH, Start::Title);
    assert!(game.has_notice("Cannot load cut"));

    game.open(SETTINGS).press("Up Enter").assert_on("Installed fighters").wait(2.0);
    assert!(game.check_now("installed-broken").text().join(" ").contains("not a Hindsight pack"));
    game.press("Enter Down Enter");
    assert!(!path.exists());
}

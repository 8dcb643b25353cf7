//! The fighters and stages that are loaded, and their pictures for menus.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hindsight_art::{ArtAssets, Canvas, MenuAnimation, Quality, Rect, Vec2, vec2};
use hindsight_data::look::Looks;
use hindsight_data::story::Stories;
use hindsight_data::{DataSource, Files, InstalledFighter, Library, Problems};
use hindsight_sim::data::FighterData;
use hindsight_sim::{Facing, Side};
use hindsight_workshop::{Edit, Watcher};

use crate::ui::Notices;
use crate::ui::theme::INK;

/// A fighter standing in a menu.
pub(crate) struct MenuFighter<'a> {
    pub(crate) fighter: &'a FighterData,
    pub(crate) side: Side,
    pub(crate) palette: u8,
    pub(crate) animation: MenuAnimation,
    /// How long the animation has been playing.
    pub(crate) seconds: f32,
}

/// The player's data together with the fighters that a connection has brought, each under a free id.
struct ConnectionData {
    library: Arc<Library>,
    art: ArtAssets,
    stories: Stories,
}

/// The game's data and art, kept up to date with the data folder if there is one.
pub(crate) struct Assets {
    library: Arc<Library>,
    art: ArtAssets,
    stories: Stories,
    /// Matches are drawn with it. Only the player's own `library` is ever offered to pick from.
    connection: Option<ConnectionData>,
    watcher: Option<Watcher>,
    /// The library after a fighter was installed or removed, until [`Assets::poll`] takes it in.
    next_library: Option<Arc<Library>>,
    /// Why the last edit to the data folder could not be loaded. The next good edit clears it.
    data_error: Option<String>,
}

/// Any errors in them were reported when the library was loaded.
fn stories_of(library: &Library) -> Stories {
    Stories::load(library.files(), &mut Problems::default())
}

impl Assets {
    pub(crate) fn new(library: Arc<Library>, watcher: Option<Watcher>) -> Result<Assets, Problems> {
        let art = ArtAssets::load(library.files())?;
        Ok(Assets {
            art,
            stories: stories_of(&library),
            library,
            connection: None,
            watcher,
            next_library: None,
            data_error: None,
        })
    }

    /// Takes in edits to the data folder. Returns whether the data has changed.
    pub(crate) fn poll(&mut self, notices: &mut Notices) -> bool {
        let installed =
            self.next_library.take().map(|library| Edit::Applied { library, notes: Vec::new() });
        let loaded = match installed.or_else(|| self.watcher.as_ref()?.poll()) {
            None => return false,
            Some(Edit::Broken(problems)) => Err(problems),
            Some(Edit::Applied { library, notes }) => {
                ArtAssets::load(library.files()).map(|art| (library, art, notes))
            }
        };
        match loaded {
            Ok((library, art, notes)) => {
                self.stories = stories_of(&library);
                self.library = library;
                self.art = art;
                // Only an edit to the folder has notes, and only that can have mended its error.
                if !notes.is_empty() {
                    self.data_error = None;
                    notices.info(notes.join("\n"));
                }
                true
            }
            Err(problems) => {
                self.data_error = Some(problems.summary());
                false
            }
        }
    }

    /// Reads the installed fighters again. The roster changes at the next [`Assets::poll`].
    pub(crate) fn read_installed(&mut self, folder: &Path) {
        self.next_library = Some(Arc::new(self.library.with_installed(folder)));
    }

    pub(crate) fn set_connection_data(&mut self, library: Arc<Library>) {
        // The looks were checked when the library was loaded.
        let looks = Looks::load(library.files());
        let art = looks.map_or_else(|_| self.art.clone(), |looks| self.art.with_looks(looks));
        self.connection = Some(ConnectionData { art, stories: stories_of(&library), library });
    }

    /// Returns whether there was any.
    pub(crate) fn clear_connection_data(&mut self) -> bool {
        self.connection.take().is_some()
    }

    pub(crate) fn installed(&self) -> &[InstalledFighter] {
        self.next_library.as_ref().unwrap_or(&self.library).installed()
    }

    /// The data folder, if the game has one.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.watcher.as_ref().map(Watcher::folder)
    }

    /// Goes on as if the game, which has no data folder, had been started with this one.
    pub(crate) fn use_folder(&mut self, folder: PathBuf) {
        let built_in = self.library.without_installed().files().clone();
        self.watcher =
            Watcher::start(&DataSource::new(built_in, Some(folder)), self.library.clone());
    }

    pub(crate) fn data_error(&self) -> Option<&str> {
        self.data_error.as_deref()
    }

    pub(crate) fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub(crate) fn art(&self) -> &ArtAssets {
        self.connection.as_ref().map_or(&self.art, |connection| &connection.art)
    }

    pub(crate) fn stories(&self) -> &Stories {
        self.connection.as_ref().map_or(&self.stories, |connection| &connection.stories)
    }

    pub(crate) fn files(&self) -> &Files {
        self.library.files()
    }

    /// Every fighter. The loader refuses data that has none, so this is never empty.
    pub(crate) fn roster(&self) -> &[Arc<FighterData>] {
        self.library.fighters()
    }

    pub(crate) fn roster_index(&self, id: &str) -> Option<usize> {
        self.roster().iter().position(|fighter| fighter.id == id)
    }

    /// A fighter can vanish from the data folder at any moment, and menus must still show someone.
    pub(crate) fn fighter_or_first(&self, id: &str) -> &Arc<FighterData> {
        &self.roster()[self.roster_index(id).unwrap_or(0)]
    }

    /// The fighter with this id that a connection has brought, if it is not one of the player's own.
    pub(crate) fn received_fighter(&self, id: &str) -> Option<&Arc<FighterData>> {
        let connection = self.connection.as_ref().filter(|_| self.roster_index(id).is_none())?;
        connection.library.fighters().iter().find(|fighter| fighter.id == id)
    }

    /// As [`Assets::fighter_or_first`], for a match, which may be online.
    pub(crate) fn fighter_in_match(&self, id: &str) -> &Arc<FighterData> {
        self.received_fighter(id).unwrap_or_else(|| self.fighter_or_first(id))
    }

    pub(crate) fn stages(&self) -> Vec<String> {
        self.art.stages().map(|stage| stage.id.clone()).collect()
    }

    /// The ids of the stages that are not for training, or of the default one if there is no other.
    pub(crate) fn scenic_stages(&self) -> Vec<String> {
        let scenic = self.art.stages().filter(|stage| !stage.training);
        let ids: Vec<String> = scenic.map(|stage| stage.id.clone()).collect();
        if ids.is_empty() { vec![self.art.stage("").id.clone()] } else { ids }
    }

    pub(crate) fn random_stage(&self) -> String {
        fastrand::choice(self.scenic_stages()).expect("there is always a stage")
    }

    /// The plain stage for practice, or any stage if the data has none.
    pub(crate) fn training_stage(&self) -> String {
        let training = self.art.stages().find(|stage| stage.training);
        training.map_or_else(|| self.random_stage(), |stage| stage.id.clone())
    }

    pub(crate) fn stage_name(&self, id: &str) -> String {
        self.art.stage(id).name.clone()
    }

    /// Draws the stage over the whole canvas.
    pub(crate) fn draw_stage(&self, canvas: &mut Canvas, id: &str, seconds: f32, quality: Quality) {
        self.art.draw_stage(canvas, id, seconds, quality);
    }

    /// `height` is how tall the roster's tallest fighter would be drawn, so that sizes stay in
    /// proportion.
    pub(crate) fn draw_fighter(
        &self,
        canvas: &mut Canvas,
        menu_fighter: &MenuFighter,
        feet: Vec2,
        height: f32,
    ) {
        // A received fighter is not in the roster, and may be taller than all of it.
        let fighters = self.roster().iter().map(AsRef::as_ref).chain([menu_fighter.fighter]);
        let tallest = fighters.map(|fighter| fighter.body.height().to_num()).fold(1.0, f32::max);
        canvas.ellipse(feet, vec2(0.3, 0.035) * height, INK.fade(0.4));
        let model = self.art().model(&menu_fighter.fighter.id, menu_fighter.palette.into());
        model.draw(
            canvas,
            feet,
            height / tallest,
            menu_fighter.side.starting_facing(),
            menu_fighter.animation,
            menu_fighter.seconds,
        );
    }

    pub(crate) fn draw_portrait(
        &self,
        canvas: &mut Canvas,
        fighter: &FighterData,
        palette: u8,
        area: Rect,
    ) {
        self.art().model(&fighter.id, palette.into()).portrait(canvas, area, Facing::Right);
    }
}

//! The fighters and stages that are loaded, and their pictures for menus.

use std::sync::Arc;

use hindsight_art::{Canvas, Gallery, Quality, Rect, Vec2, vec2};
use hindsight_data::{Files, Library, Problems};
use hindsight_sim::data::FighterData;
use hindsight_sim::{Facing, Side};
use hindsight_workshop::{Edit, Watcher};

use crate::ui::Notices;
use crate::ui::theme::INK;

pub(crate) use hindsight_art::Showcase as Mood;

/// A fighter standing in a menu.
pub(crate) struct Posed<'a> {
    pub(crate) fighter: &'a FighterData,
    pub(crate) side: Side,
    /// Player 2 then wears the second palette.
    pub(crate) is_mirror: bool,
    pub(crate) mood: Mood,
    /// Since the mood began.
    pub(crate) seconds: f32,
}

pub(crate) struct Assets {
    library: Arc<Library>,
    gallery: Gallery,
    watcher: Option<Watcher>,
    /// What is wrong with the data folder, for as long as something is.
    flaw: Option<String>,
}

impl Assets {
    pub(crate) fn new(library: Arc<Library>, watcher: Option<Watcher>) -> Result<Assets, Problems> {
        Ok(Assets { gallery: Gallery::load(library.files())?, library, watcher, flaw: None })
    }

    /// Takes in edits to the data folder. Returns whether the data has changed.
    pub(crate) fn poll(&mut self, notices: &mut Notices) -> bool {
        let loaded = match self.watcher.as_ref().and_then(Watcher::poll) {
            None => return false,
            Some(Edit::Broken(problems)) => Err(problems),
            Some(Edit::Applied { library, notes }) => {
                Gallery::load(library.files()).map(|gallery| (library, gallery, notes))
            }
        };
        self.flaw = loaded.as_ref().err().map(Problems::summary);
        let Ok((library, gallery, notes)) = loaded else { return false };
        (self.library, self.gallery) = (library, gallery);
        notices.tell(notes.join("\n"));
        true
    }

    pub(crate) fn flaw(&self) -> Option<&str> {
        self.flaw.as_deref()
    }

    pub(crate) fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub(crate) fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    pub(crate) fn files(&self) -> &Files {
        self.library.files()
    }

    /// Never empty.
    pub(crate) fn roster(&self) -> &[Arc<FighterData>] {
        self.library.fighters()
    }

    pub(crate) fn place_of(&self, id: &str) -> Option<usize> {
        self.roster().iter().position(|fighter| fighter.id == id)
    }

    /// A fighter can vanish from the data folder at any moment, and menus must still show someone.
    pub(crate) fn fighter_or_first(&self, id: &str) -> &Arc<FighterData> {
        &self.roster()[self.place_of(id).unwrap_or(0)]
    }

    pub(crate) fn stages(&self) -> Vec<String> {
        self.gallery.stages().map(|stage| stage.id.clone()).collect()
    }

    /// Any but a training room, unless there is nothing else.
    pub(crate) fn random_stage(&self) -> String {
        let scenic: Vec<_> = self.gallery.stages().filter(|stage| !stage.training).collect();
        fastrand::choice(scenic).unwrap_or(self.gallery.stage("")).id.clone()
    }

    pub(crate) fn stage_name(&self, id: &str) -> String {
        self.gallery.stage(id).name.clone()
    }

    /// Fills the canvas.
    pub(crate) fn draw_stage(&self, canvas: &mut Canvas, id: &str, seconds: f32, quality: Quality) {
        self.gallery.draw_stage(canvas, id, seconds, quality);
    }

    /// `height` is that of the roster's tallest, so that fighters keep their sizes beside each other.
    pub(crate) fn draw_fighter(&self, canvas: &mut Canvas, posed: &Posed, feet: Vec2, height: f32) {
        let tallest =
            self.roster().iter().map(|fighter| fighter.body.height().to_num()).fold(1.0, f32::max);
        let palette = usize::from(posed.is_mirror && posed.side == Side::P2);
        canvas.ellipse(feet, vec2(0.3, 0.035) * height, INK.fade(0.4));
        let model = self.gallery.model(&posed.fighter.id, palette);
        model.draw(
            canvas,
            feet,
            height / tallest,
            posed.side.starting_facing(),
            posed.mood,
            posed.seconds,
        );
    }

    pub(crate) fn draw_portrait(&self, canvas: &mut Canvas, fighter: &FighterData, area: Rect) {
        self.gallery.model(&fighter.id, 0).portrait(canvas, area, Facing::Right);
    }
}

//! What is worked out from the chosen move once for each change, and not for each drawn frame.

use std::sync::Arc;

use hindsight_art::{ArtAssets, KeyPose, Model, MoveKeys};
use hindsight_data::look::Looks;
use hindsight_editor::{Editor, MoveSheet, Part, PartView};
use hindsight_sim::data::Move;
use hindsight_workshop::{Measured, measure};

use crate::context::Context;

pub(super) struct Shown {
    pub(super) sheet: MoveSheet,
    pub(super) parts: Vec<PartView>,
    /// The game's stages, with the editor's looks.
    pub(super) art: ArtAssets,
    pub(super) model: Model,
    pub(super) keys: Option<MoveKeys>,
    pub(super) measured: Measured,
    /// The same for the move as the game has it, which is as it was last saved.
    pub(super) measured_before: Option<Measured>,
    /// For each of the fighter's moves, whether it has unsaved changes.
    pub(super) unsaved: Vec<bool>,
    looks: Arc<Looks>,
}

impl Shown {
    /// The move `id`, or else the first. The figure of `old` is kept if the look is the same.
    pub(super) fn new(
        editor: &Editor,
        id: &str,
        palette: u8,
        old: Option<Shown>,
        context: &Context,
    ) -> Option<Shown> {
        let library = editor.library();
        let fighter = library.fighters().first()?;
        let sheet = editor.sheet(id).or_else(|| editor.sheet(&fighter.moves.first()?.id))?;
        let looks = editor.looks().clone();
        let art = match old {
            Some(old) if Arc::ptr_eq(&old.looks, &looks) => old.art,
            _ => context.assets.art().with_looks(Looks::clone(&looks)),
        };
        let model = art.model(&fighter.id, palette.into()).with_move_table(sheet.table().clone());
        let saved = context.assets.library();
        let measured_before = saved.fighter(&fighter.id).ok().and_then(|fighter| {
            Some(measure(saved, fighter, fighter.find_move(&sheet.built().id)?))
        });
        let is_unsaved = |listed: &Move| {
            editor.is_unsaved(&listed.id) || editor.is_unsaved(listed.unversioned_id())
        };
        Some(Shown {
            parts: sheet.parts(),
            keys: model.move_keys(fighter, sheet.id()),
            measured: measure(library, fighter, sheet.id()),
            measured_before,
            unsaved: fighter.moves.iter().map(is_unsaved).collect(),
            sheet,
            art,
            model,
            looks,
        })
    }

    pub(super) fn index(&self) -> usize {
        self.sheet.id().0.into()
    }

    pub(super) fn move_count(&self) -> usize {
        self.sheet.fighter().moves.len()
    }

    pub(super) fn total(&self) -> u16 {
        self.sheet.built().total()
    }

    pub(super) fn view(&self, part: Part) -> Option<&PartView> {
        self.parts.iter().find(|view| view.part == part)
    }

    /// Every key of the animation, with the `base` pose at each end that has none.
    pub(super) fn key_poses(&self) -> &[KeyPose] {
        self.keys.as_ref().map_or(&[], MoveKeys::keys)
    }

    /// The key with this index in the file.
    pub(super) fn key(&self, index: usize) -> Option<&KeyPose> {
        self.key_poses().iter().find(|key| key.index() == Some(index))
    }

    pub(super) fn nearest_key(&self, frame: f32) -> Option<usize> {
        let distance = |key: &&KeyPose| (key.frame() - frame).abs();
        let written = self.key_poses().iter().filter(|key| key.index().is_some());
        written.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.index()
    }

    /// The frame that shows the most of `key`.
    pub(super) fn frame_of(&self, key: &KeyPose) -> u16 {
        (key.frame().round() as u16).clamp(1, self.total())
    }

    pub(super) fn key_on(&self, frame: u16) -> Option<usize> {
        let is_on_it =
            |&index: &usize| self.key(index).map(|key| self.frame_of(key)) == Some(frame);
        self.nearest_key(frame.into()).filter(is_on_it)
    }
}

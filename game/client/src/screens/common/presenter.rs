//! Presents a match: its picture, its sound and its rumble. Every mode has a presenter, and gives
//! it a render frame and the cues once for each drawn frame.

use std::sync::Arc;

use hindsight_art::{ArtAssets, Canvas, MatchView, Rect, ViewOptions};
use hindsight_play::replay::Playback;
use hindsight_play::{Cue, MatchSetup, RenderFrame};
use hindsight_sim::data::{FighterData, MatchData, Weight};
use hindsight_sim::{EventDetail, EventKind, Frame, Side};

use super::Margins;
use crate::context::Context;
use crate::input::InputSource;
use crate::ui::{Hint, PAGE, footer};

/// The controls are shown for this long as a match begins.
const HINT_SECONDS: f32 = 3.5;

/// Then they take this long to slide away, while the match's picture grows.
const HINT_EXIT_SECONDS: f32 = 0.6;

pub(crate) struct MatchPresenter {
    /// The devices of each side that is played here, for rumble and for hints.
    pub(crate) sources: [Option<InputSource>; 2],
    /// Whether it plays sounds and music, and rumbles pads.
    pub(crate) is_audible: bool,
    /// Whether the screen stays awake while it runs.
    pub(crate) keeps_awake: bool,
    pub(crate) shows_boxes: bool,
    /// Whether the last confirmed frame is drawn faintly over the predicted one.
    pub(crate) shows_ghost: bool,
    view: MatchView,
    is_mirrored: bool,
    art: ArtAssets,
    data: MatchData,
    stage: String,
    names: [String; 2],
    palettes: [u8; 2],
    /// Seconds of game time since it was made.
    age: f32,
    shown_frame: Frame,
}

impl MatchPresenter {
    pub(crate) fn new(
        data: &MatchData,
        stage: &str,
        names: [String; 2],
        palettes: [u8; 2],
        context: &Context,
    ) -> MatchPresenter {
        let mut view = MatchView::new(stage);
        view.set_palettes(palettes.map(usize::from));
        MatchPresenter {
            sources: [None; 2],
            is_audible: true,
            keeps_awake: true,
            shows_boxes: false,
            shows_ghost: false,
            view,
            is_mirrored: false,
            art: context.assets.art().clone(),
            data: data.clone(),
            stage: stage.into(),
            names,
            palettes,
            age: 0.0,
            shown_frame: 0,
        }
    }

    pub(crate) fn of_setup(
        data: &MatchData,
        setup: &MatchSetup,
        context: &Context,
    ) -> MatchPresenter {
        MatchPresenter::new(data, &setup.stage, setup.names.clone(), setup.worn_palettes(), context)
    }

    /// Uses the art that the replay was recorded with, if that can still be loaded.
    pub(crate) fn of_replay(playback: &Playback, context: &Context) -> MatchPresenter {
        let setup = playback.replay().header().setup();
        let presenter = MatchPresenter::of_setup(playback.match_data(), &setup, context);
        MatchPresenter {
            art: ArtAssets::load(playback.files()).unwrap_or(presenter.art),
            ..presenter
        }
    }

    pub(crate) fn with_art(self, art: ArtAssets) -> MatchPresenter {
        MatchPresenter { art, ..self }
    }

    pub(crate) fn with_sources(self, sources: [Option<InputSource>; 2]) -> MatchPresenter {
        MatchPresenter { sources, ..self }
    }

    /// Swaps left and right in the picture and in the sound, if `is_mirrored`.
    pub(crate) fn mirrored(mut self, is_mirrored: bool) -> MatchPresenter {
        self.view.set_mirrored(is_mirrored);
        MatchPresenter { is_mirrored, ..self }
    }

    /// Switches to `data`, and to the art that `context` now has.
    pub(crate) fn reload(&mut self, data: &MatchData, context: &Context) {
        self.data = data.clone();
        self.art = context.assets.art().clone();
    }

    pub(crate) fn fighters(&self) -> [Arc<FighterData>; 2] {
        self.data.fighters.clone()
    }

    /// The colours that the fighters wear.
    pub(crate) fn palettes(&self) -> [u8; 2] {
        self.palettes
    }

    /// Moves on by a frame of real time.
    pub(crate) fn update(&mut self, frame: &RenderFrame, cues: &[Cue], context: &mut Context) {
        self.update_by(context.seconds(), frame, cues, context);
    }

    /// Moves on by `seconds` of the game's own time, which a pause stops and slow motion stretches.
    pub(crate) fn update_by(
        &mut self,
        seconds: f32,
        frame: &RenderFrame,
        cues: &[Cue],
        context: &mut Context,
    ) {
        self.age += seconds;
        context.has_match_advanced |= self.keeps_awake && frame.scene.frame != self.shown_frame;
        self.shown_frame = frame.scene.frame;
        self.view.show(&self.art, &self.data, frame, cues, seconds);
        if !self.is_audible {
            return;
        }
        let track = self.art.stage(&self.stage).music.as_deref().unwrap_or(&self.stage);
        context.mixer.music(Some(track));
        context.mixer.set_mirrored(self.is_mirrored);
        context.mixer.follow(&self.data, frame, cues, self.view.camera_x());
        for cue in cues {
            for (side, strength) in rumble_strengths(cue) {
                if let Some(source) = self.sources[side] {
                    context.rumble(source, strength);
                }
            }
        }
    }

    /// Stops all sparks and sounds. Call it after a jump in time, such as a seek or a reset.
    pub(crate) fn reset_effects(&mut self, context: &mut Context) {
        self.view.reset();
        context.mixer.stop_effects();
    }

    fn options(&self, context: &Context) -> ViewOptions<'_> {
        let video = &context.settings.video;

        ViewOptions {
            quality: context.quality(),
            shake: video.screen_shake,
            flashes: video.flashes,
            boxes: self.shows_boxes.then_some(context.box_colors()),
            ghost: self.shows_ghost,
            names: self.names.each_ref().map(String::as_str),
            ..ViewOptions::default()
        }
    }

    /// Draws the match over the whole canvas.
    pub(crate) fn draw(&self, canvas: &mut Canvas, context: &Context) {
        #[cfg(test)]
        if let Some(draw) = context.match_stand_in {
            return draw(canvas);
        }
        self.view.draw(canvas, &self.options(context));
    }

    /// Draws the match inside `margins`, and returns the area that it has.
    pub(crate) fn draw_within(
        &self,
        canvas: &mut Canvas,
        margins: Margins,
        context: &Context,
    ) -> Rect {
        let picture = margins.draw(canvas);
        canvas.viewport(picture, |canvas| self.draw(canvas, context));
        picture
    }

    /// Draws the match without health bars or call-outs.
    pub(crate) fn draw_without_hud(&self, canvas: &mut Canvas, context: &Context) {
        self.view.draw(canvas, &ViewOptions { hud: false, ..self.options(context) });
    }

    /// As [`MatchPresenter::draw_within`], for a match that has no footer. Its controls show under
    /// `margins` for a moment as it begins: each player's own, and then `hints`.
    pub(crate) fn draw_with_hints(
        &self,
        canvas: &mut Canvas,
        margins: Margins,
        hints: &[Hint],
        context: &Context,
    ) -> Rect {
        let left = 1.0 - ((self.age - HINT_SECONDS) / HINT_EXIT_SECONDS).clamp(0.0, 1.0);
        let rows = if left > 0.0 { self.hint_rows(hints, context) } else { Vec::new() };
        // It starts and stops gently, as the camera does.
        let eased = left * left * (3.0 - 2.0 * left);
        let height = rows.len() as f32 * footer::HEIGHT * eased;
        let margins = Margins { bottom: margins.bottom + height, ..margins };
        let picture = self.draw_within(canvas, margins, context);
        for (index, row) in rows.iter().enumerate() {
            footer::draw_row(canvas, row, PAGE.h - height + index as f32 * footer::HEIGHT);
        }
        picture
    }

    /// A row for each player here. The last also has `hints`.
    fn hint_rows(&self, hints: &[Hint], context: &Context) -> Vec<Vec<Hint>> {
        let mut rows: Vec<Vec<Hint>> =
            self.sources.into_iter().flatten().map(|source| context.button_hints(source)).collect();
        if let [first, second] = &mut rows[..] {
            for (row, player) in [(first, "Player 1:"), (second, "Player 2:")] {
                row.insert(0, Hint { glyphs: Vec::new(), label: player.into(), event: None });
            }
        }
        match rows.last_mut() {
            Some(row) => row.extend_from_slice(hints),
            None => rows.push(hints.to_vec()),
        }
        rows
    }
}

/// How hard a cue rumbles each side's pad, from 0 to 1. An attacker gets half of what the victim
/// does.
fn rumble_strengths(cue: &Cue) -> Vec<(Side, f32)> {
    let Cue::Start { event, .. } = cue else { return Vec::new() };
    let weight = match event.weight {
        Weight::Light => 0.4,
        Weight::Medium => 0.65,
        Weight::Heavy => 0.9,
    };
    match (event.detail(), event.by) {
        // Whoever did these is also the one who feels them.
        (Some(EventDetail::Parried), Some(by)) => return vec![(by, weight / 2.0)],
        (Some(EventDetail::Bounce(_)), Some(by)) => return vec![(by, weight)],
        _ => {}
    }
    let strength = match event.kind {
        EventKind::Ko => 1.0,
        EventKind::Hit { .. } | EventKind::Slam { .. } => weight,
        EventKind::Block { .. } | EventKind::Armor { .. } | EventKind::ThrowBreak => weight / 2.0,
        _ => return Vec::new(),
    };
    Side::BOTH
        .map(|side| (side, if event.by == Some(side) { strength / 2.0 } else { strength }))
        .into()
}

//! Presents a match: its picture, its sound and its rumble. Every mode has a presenter, and gives
//! it a render frame and the cues once for each drawn frame.

use std::sync::Arc;

use hindsight_art::{ArtAssets, Canvas, MatchView, Rect, ViewOptions, vec2};
use hindsight_play::replay::Playback;
use hindsight_play::{Cue, MatchSetup, RenderFrame};
use hindsight_sim::data::{FighterData, MatchData, Weight};
use hindsight_sim::{EventDetail, EventKind, Outcome, Side};

use super::{ResultCard, Score};
use crate::context::Context;
use crate::input::InputSource;
use crate::ui::theme::NIGHT;
use crate::ui::{Hint, footer};

/// The controls are shown for this long as a match begins.
const HINT_SECONDS: f32 = 3.5;

/// How far each player's controls are shown from the middle of the screen.
const HINT_OFFSET: f32 = 315.0;

pub(crate) struct MatchPresenter {
    /// The devices of each side that is played here, for rumble and for hints.
    pub(crate) sources: [Option<InputSource>; 2],
    /// Whether it plays sounds and music, and rumbles pads.
    pub(crate) is_audible: bool,
    pub(crate) shows_boxes: bool,
    /// Whether the last confirmed frame is drawn faintly over the predicted one.
    pub(crate) shows_ghost: bool,
    view: MatchView,
    art: ArtAssets,
    data: MatchData,
    stage: String,
    names: [String; 2],
    palettes: [u8; 2],
    /// The newest round score.
    rounds: [u8; 2],
    /// Seconds of game time since it was made.
    age: f32,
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
            shows_boxes: false,
            shows_ghost: false,
            view,
            art: context.assets.art().clone(),
            data: data.clone(),
            stage: stage.into(),
            names,
            palettes,
            rounds: [0; 2],
            age: 0.0,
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

    pub(crate) fn with_sources(self, sources: [Option<InputSource>; 2]) -> MatchPresenter {
        MatchPresenter { sources, ..self }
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
    #[allow(dead_code)]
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
        self.view.show(&self.art, &self.data, frame, cues, seconds);
        self.rounds = frame.scene.round.wins;
        if !self.is_audible {
            return;
        }
        let track = self.art.stage(&self.stage).music.as_deref().unwrap_or(&self.stage);
        context.mixer.music(Some(track));
        context.mixer.follow(&self.data, &frame.confirmed, cues, self.view.camera_x());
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

    /// The card for a match that has ended. It shows the score of the `set`, or else the rounds
    /// won.
    pub(crate) fn result_card(&self, outcome: Outcome, set: Option<[u32; 2]>) -> ResultCard {
        let score = match set {
            Some(wins) => Score { caption: "THE SET", wins },
            None => Score { caption: "ROUNDS", wins: self.rounds.map(u32::from) },
        };
        ResultCard {
            outcome,
            fighters: self.data.fighters.each_ref().map(|fighter| fighter.name.clone()),
            players: self.names.clone(),
            score,
            is_winner_on_left: matches!(outcome, Outcome::Win(side) if self.view.is_in_left_half(side)),
        }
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
        self.view.draw(canvas, &self.options(context));
    }

    /// Draws the match above the height `bottom`. The plain strip below is for tools, which would
    /// otherwise hide the fighters' feet and meters.
    pub(crate) fn draw_above(&self, canvas: &mut Canvas, bottom: f32, context: &Context) {
        let all = canvas.bounds();
        canvas.viewport(Rect { h: bottom, ..all }, |canvas| self.draw(canvas, context));
        canvas.tile(Rect { y: bottom, h: all.h - bottom, ..all }, NIGHT);
    }

    /// Draws the match without health bars or call-outs.
    pub(crate) fn draw_without_hud(&self, canvas: &mut Canvas, context: &Context) {
        self.view.draw(canvas, &ViewOptions { hud: false, ..self.options(context) });
    }

    /// A match has no footer, so its controls show for a moment as it begins: each player's own,
    /// and under them `hints`.
    pub(crate) fn draw_hints(&self, canvas: &mut Canvas, hints: &[Hint], context: &Context) {
        if self.age > HINT_SECONDS {
            return;
        }
        let middle = canvas.width() / 2.0;
        canvas.faded((HINT_SECONDS - self.age) * 2.0, |canvas| {
            for (source, aside) in self.sources.into_iter().zip([-HINT_OFFSET, HINT_OFFSET]) {
                let buttons = source.map_or(Vec::new(), |source| context.button_hints(source));
                footer::draw_floating(canvas, &buttons, vec2(middle + aside, 592.0));
            }
            footer::draw_floating(canvas, hints, vec2(middle, 640.0));
        });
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

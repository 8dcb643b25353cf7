//! A match as the player meets it: its picture, its sound and its rumble. Every mode has one, and
//! feeds it a moment and the cues once a frame.

use std::sync::Arc;

use hindsight_art::{BoxColors, Canvas, Gallery, MatchView, Rect, ViewOptions, vec2};
use hindsight_play::replay::Playback;
use hindsight_play::{Cue, RenderFrame};
use hindsight_sim::data::{FighterData, GameData, Weight};
use hindsight_sim::{EventKind, Outcome, Side};

use super::Verdict;
use crate::input::Seat;
use crate::shell::Shell;
use crate::ui::theme::NIGHT;
use crate::ui::{Hint, footer};

/// The controls are shown for this long as a match begins.
const HINT_SECONDS: f32 = 3.5;

pub(crate) struct Arena {
    /// Whose pads rumble.
    pub(crate) seats: [Option<Seat>; 2],
    pub(crate) is_heard: bool,
    pub(crate) shows_boxes: bool,
    /// Whether the last confirmed frame is drawn faintly over the predicted one.
    pub(crate) shows_ghost: bool,
    view: MatchView,
    gallery: Gallery,
    data: GameData,
    stage: String,
    names: [String; 2],
    /// The newest round score.
    rounds: [u8; 2],
    age: f32,
}

impl Arena {
    pub(crate) fn new(data: &GameData, stage: &str, names: [String; 2], shell: &Shell) -> Arena {
        Arena {
            seats: [None; 2],
            is_heard: true,
            shows_boxes: false,
            shows_ghost: false,
            view: MatchView::new(stage),
            gallery: shell.assets.gallery().clone(),
            data: data.clone(),
            stage: stage.into(),
            names,
            rounds: [0; 2],
            age: 0.0,
        }
    }

    /// In the looks that the replay was recorded with, if they can still be read.
    pub(crate) fn of_replay(playback: &Playback, shell: &Shell) -> Arena {
        let header = playback.replay().header();
        let names = header.players.each_ref().map(|player| player.name.clone());
        let arena = Arena::new(playback.data(), &header.stage, names, shell);
        Arena { gallery: Gallery::load(playback.files()).unwrap_or(arena.gallery), ..arena }
    }

    pub(crate) fn seated(self, seats: [Option<Seat>; 2]) -> Arena {
        Arena { seats, ..self }
    }

    /// Takes up `data` and the looks that `shell` now has.
    pub(crate) fn reload(&mut self, data: &GameData, shell: &Shell) {
        (self.data, self.gallery) = (data.clone(), shell.assets.gallery().clone());
    }

    pub(crate) fn fighters(&self) -> [Arc<FighterData>; 2] {
        self.data.fighters.clone()
    }

    /// Moves on by a frame of real time.
    pub(crate) fn update(&mut self, moment: &RenderFrame, cues: &[Cue], shell: &mut Shell) {
        self.update_by(shell.seconds(), moment, cues, shell);
    }

    /// Moves on by `seconds` of the game's own time, which a pause stops and slow motion stretches.
    pub(crate) fn update_by(
        &mut self,
        seconds: f32,
        moment: &RenderFrame,
        cues: &[Cue],
        shell: &mut Shell,
    ) {
        self.age += seconds;
        self.view.update(&self.gallery, &self.data, moment, cues, seconds);
        self.rounds = moment.scene.round.wins;
        if !self.is_heard {
            return;
        }
        shell
            .mixer
            .music(Some(self.gallery.stage(&self.stage).music.as_deref().unwrap_or(&self.stage)));
        for cue in cues {
            shell.mixer.cue(cue, self.view.camera_x());
            for (side, strength) in jolts(cue) {
                self.seats[side].into_iter().for_each(|seat| shell.rumble(seat, strength));
            }
        }
    }

    /// Drops the sparks and sounds of a time that has been jumped from.
    pub(crate) fn cut(&mut self, shell: &mut Shell) {
        self.view.reset();
        shell.mixer.stop_effects();
    }

    /// With the score of the set, or else that of the rounds.
    pub(crate) fn verdict(&self, outcome: Outcome, set: Option<[u32; 2]>) -> Verdict {
        Verdict {
            outcome,
            fighters: self.data.fighters.each_ref().map(|fighter| fighter.name.clone()),
            players: self.names.clone(),
            score: set.map_or(("ROUNDS", self.rounds.map(u32::from)), |set| ("THE SET", set)),
            is_winner_on_left: matches!(outcome, Outcome::Win(side) if self.view.is_in_left_half(side)),
        }
    }

    fn options(&self, shell: &Shell) -> ViewOptions<'_> {
        let video = &shell.settings.video;
        let colors =
            if video.color_blind_boxes { BoxColors::ColorBlind } else { BoxColors::Standard };
        ViewOptions {
            quality: shell.quality(),
            shake: video.screen_shake,
            flashes: video.flashes,
            boxes: self.shows_boxes.then_some(colors),
            ghost: self.shows_ghost,
            names: self.names.each_ref().map(String::as_str),
            ..ViewOptions::default()
        }
    }

    /// Fills the canvas.
    pub(crate) fn draw(&self, canvas: &mut Canvas, shell: &Shell) {
        self.view.draw(canvas, &self.options(shell));
    }

    /// Ends at the height `bottom`, leaving a plain strip for tools that would hide feet and meters.
    pub(crate) fn draw_above(&self, canvas: &mut Canvas, bottom: f32, shell: &Shell) {
        let all = canvas.bounds();
        canvas.viewport(Rect { h: bottom, ..all }, |canvas| self.draw(canvas, shell));
        canvas.tile(Rect { y: bottom, h: all.h - bottom, ..all }, NIGHT);
    }

    /// Without health bars or call-outs.
    pub(crate) fn draw_bare(&self, canvas: &mut Canvas, shell: &Shell) {
        self.view.draw(canvas, &ViewOptions { hud: false, ..self.options(shell) });
    }

    /// A match has no footer, so its controls show for a moment as it begins: each player's own,
    /// and under them `hints`.
    pub(crate) fn draw_hints(&self, canvas: &mut Canvas, hints: &[Hint], shell: &Shell) {
        if self.age > HINT_SECONDS {
            return;
        }
        let middle = canvas.width() / 2.0;
        canvas.faded((HINT_SECONDS - self.age) * 2.0, |canvas| {
            for (seat, aside) in self.seats.into_iter().zip([-315.0, 315.0]) {
                let buttons = seat.map_or(Vec::new(), |seat| shell.button_hints(seat));
                footer::draw_floating(canvas, &buttons, vec2(middle + aside, 592.0));
            }
            footer::draw_floating(canvas, hints, vec2(middle, 640.0));
        });
    }
}

/// How hard each side feels a cue. A contact is felt by both, and more by its victim.
fn jolts(cue: &Cue) -> Vec<(Side, f32)> {
    let Cue::Start { event, .. } = cue else { return Vec::new() };
    let weight = match event.weight {
        Weight::Light => 0.4,
        Weight::Medium => 0.65,
        Weight::Heavy => 0.9,
    };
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

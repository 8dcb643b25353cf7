//! Banners: large words across the middle of the screen, such as "ROUND 1" and "K.O.".

use glam::{Affine2, Vec2, vec2};
use hindsight_sim::data::MatchData;
use hindsight_sim::{Event, EventKind, Outcome, Scene};

use crate::math::{ease_out, lerp, ramp};
use crate::theme::{AMBER, CREAM, CYAN, GOLD, INK, RED, lettering};
use crate::{Align, Canvas, Color};

/// How long these banners stay. The rest last as long as their phase of the round, and at least the
/// minimum.
const FIGHT_FRAMES: u16 = 34;
const KO_FRAMES: u16 = 90;
const TIME_UP_FRAMES: u16 = 70;
const MIN_FRAMES: u16 = 30;
/// How long a banner takes to move in, to fade in and to leave.
const ENTER_FRAMES: f32 = 11.0;
const FADE_IN_FRAMES: f32 = 4.0;
const EXIT_FRAMES: f32 = 9.0;
/// Text is no wider than this many halves of the HUD.
const MAX_WIDTH_IN_HALVES: f32 = 1.7;
/// The offset of the drop shadow, and half the height of the band, in ems.
const SHADOW_OFFSET: f32 = 0.045;
const BAND_HALF_HEIGHT: f32 = 0.62;
const BAND_EDGE_WIDTH: f32 = 3.0;
/// A sliding banner comes from this far, and drifts this far while it stays.
const SLIDE_DISTANCE: f32 = 420.0;
const SLIDE_DRIFT: f32 = 24.0;
/// A zooming banner starts at this scale. Then it grows by this much in a frame, and this much as
/// it leaves.
const ZOOM_START: f32 = 2.0;
const ZOOM_DRIFT: f32 = 0.0012;
const ZOOM_EXIT: f32 = 0.5;
/// Its tilt, in radians.
const ZOOM_TILT: f32 = -0.05;
/// A subtitle zooms in between these ages, this far under the band.
const SUBTITLE_START: f32 = 14.0;
const SUBTITLE_SETTLED: f32 = 24.0;
const SUBTITLE_DROP: f32 = 42.0;
const SUBTITLE_SIZE: f32 = 54.0;

#[derive(Clone, Copy, Debug)]
enum Entrance {
    /// From the left, on a dark band.
    Slide,
    /// From large to its own size, with no band.
    Zoom,
}

#[derive(Clone, Debug)]
pub(super) struct Banner {
    pub(super) text: String,
    subtitle: Option<&'static str>,
    size: f32,
    /// At the top and at the bottom.
    colors: [Color; 2],
    entrance: Entrance,
    duration: f32,
    age: f32,
}

impl Banner {
    pub(super) fn for_event(event: &Event, data: &MatchData, confirmed: &Scene) -> Option<Self> {
        let rules = &data.rules.round;
        let rounds = data.options.rounds;
        let is_final_round = rounds > 1 && confirmed.round.wins == [rounds - 1; 2];
        let is_double_ko = confirmed.fighters.iter().all(|fighter| fighter.health == 0);
        Some(match event.kind {
            EventKind::RoundStart { .. } | EventKind::Fight if data.options.practice => {
                return None;
            }
            EventKind::RoundStart { .. } if is_final_round => {
                Self::sliding("FINAL ROUND", rules.intro)
            }
            EventKind::RoundStart { number } => {
                Self::sliding(&format!("ROUND {number}"), rules.intro)
            }
            EventKind::Fight => Self::zooming("FIGHT!", 150.0, [CREAM, AMBER], FIGHT_FRAMES),
            EventKind::Ko if is_double_ko => {
                Self::zooming("DOUBLE K.O.", 140.0, [GOLD, RED], KO_FRAMES)
            }
            EventKind::Ko => Self::zooming("K.O.", 180.0, [GOLD, RED], KO_FRAMES),
            EventKind::TimeUp => Self::zooming("TIME", 160.0, [Color::WHITE, CYAN], TIME_UP_FRAMES),
            EventKind::RoundEnd { outcome: Outcome::Draw, .. } => {
                Self::sliding("DRAW", rules.result)
            }
            EventKind::RoundEnd { outcome: Outcome::Win(side), perfect } => {
                let text = format!("{} WINS", data.fighters[side].name.to_uppercase());
                let subtitle = perfect.then_some("PERFECT");
                Self { subtitle, size: 72.0, ..Self::sliding(&text, rules.result) }
            }
            _ => return None,
        })
    }

    fn sliding(text: &str, frames: u16) -> Self {
        Self {
            text: text.to_owned(),
            subtitle: None,
            size: 88.0,
            colors: [Color::WHITE, GOLD],
            entrance: Entrance::Slide,
            duration: f32::from(frames.max(MIN_FRAMES)),
            age: 0.0,
        }
    }

    fn zooming(text: &str, size: f32, colors: [Color; 2], frames: u16) -> Self {
        Self { size, colors, entrance: Entrance::Zoom, ..Self::sliding(text, frames) }
    }

    pub(super) fn advance(&mut self, frames: f32) {
        self.age += frames;
    }

    pub(super) fn is_over(&self) -> bool {
        self.age > self.duration
    }

    /// Here x = 0 is the middle of the screen, and y = 0 the middle of the words.
    pub(super) fn draw(&self, canvas: &mut Canvas, half_width: f32) {
        let entered = ease_out(ramp(self.age, 0.0, ENTER_FRAMES));
        let exited = ramp(self.age, self.duration - EXIT_FRAMES, self.duration);
        let transform = match self.entrance {
            Entrance::Slide => {
                self.draw_band(canvas, half_width, entered, exited);
                let slide = (entered - 1.0 + exited * exited) * SLIDE_DISTANCE;
                let drift = (self.age / self.duration - 0.5) * SLIDE_DRIFT;
                Affine2::from_translation(Vec2::X * (slide + drift))
            }
            Entrance::Zoom => {
                let scale =
                    lerp(ZOOM_START, 1.0, entered) + self.age * ZOOM_DRIFT + exited * ZOOM_EXIT;
                Affine2::from_scale_angle_translation(Vec2::splat(scale), ZOOM_TILT, Vec2::ZERO)
            }
        };
        let [top, bottom] = self.colors;
        let style = lettering(self.size)
            .gradient(top, bottom)
            .align(Align::Center)
            .fit(half_width * MAX_WIDTH_IN_HALVES);
        // The fade starts a frame early, so that the banner shows on its first frame.
        let opacity = ramp(self.age, -1.0, FADE_IN_FRAMES) * (1.0 - exited);
        canvas.faded(opacity, |canvas| {
            canvas.transformed(transform, |canvas| {
                canvas.text(&self.text, Vec2::splat(self.size * SHADOW_OFFSET), style.color(INK));
                canvas.text(&self.text, Vec2::ZERO, style);
            });
            self.draw_subtitle(canvas);
        });
    }

    /// A dark band with a bright line along each edge, which fades out toward both sides of the screen.
    fn draw_band(&self, canvas: &mut Canvas, half_width: f32, entered: f32, exited: f32) {
        let reach = self.size * BAND_HALF_HEIGHT * entered * (1.0 - exited);
        let edge_color = self.colors[1].fade(1.0 - exited);
        let strips = [
            (-reach, reach, INK.fade(0.8)),
            (-reach - BAND_EDGE_WIDTH, -reach, edge_color),
            (reach, reach + BAND_EDGE_WIDTH, edge_color),
        ];
        for far in [-half_width, half_width] {
            for (top, bottom, color) in strips {
                canvas.shaded_quad([
                    (vec2(0.0, top), color),
                    (vec2(far, top), Color::CLEAR),
                    (vec2(far, bottom), Color::CLEAR),
                    (vec2(0.0, bottom), color),
                ]);
            }
        }
    }

    fn draw_subtitle(&self, canvas: &mut Canvas) {
        if let Some(text) = self.subtitle
            && self.age > SUBTITLE_START
        {
            let entered = ease_out(ramp(self.age, SUBTITLE_START, SUBTITLE_SETTLED));
            let at = Vec2::Y * (self.size * BAND_HALF_HEIGHT + SUBTITLE_DROP);
            let style =
                lettering(SUBTITLE_SIZE).gradient(CREAM, AMBER).align(Align::Center).spacing(0.12);
            canvas.placed(at, lerp(ZOOM_START, 1.0, entered), |canvas| {
                canvas.text(text, Vec2::ZERO, style)
            });
        }
    }
}

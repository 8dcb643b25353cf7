//! The card that announces an opponent. It takes the presses that were meant for whatever it
//! interrupted, so that they ready nobody up.

use hindsight_art::{Align, Canvas, Paint, Rect, vec2};
use hindsight_data::sound::EffectId;
use hindsight_sim::data::Weight;

use super::net_overlay::ping_color;
use crate::context::Context;
use crate::input::UiEvent;
use crate::ui::shapes::{slanted_rect, tag};
use crate::ui::theme::*;
use crate::ui::{self, PAGE, Ui, backdrop};

const MIN_SECONDS: f32 = 1.6;
/// It stays until nothing has been pressed for this long.
const QUIET_SECONDS: f32 = 0.4;
/// The opponent is waiting, so it goes after this long whatever is pressed.
const MAX_SECONDS: f32 = 3.5;
const BANNER: Rect = Rect::new(0.0, 250.0, PAGE.w, 150.0);

/// Whom the card announces.
pub(super) struct Challenger {
    /// In large letters, such as "A NEW CHALLENGER".
    pub(super) headline: &'static str,
    pub(super) name: String,
    /// `None` until it has been measured.
    pub(super) ping_ms: Option<f64>,
}

pub(super) struct Challenge {
    /// The [`Ui::time`] at which it appeared, and that of the last press.
    shown_at: f32,
    pressed_at: f32,
    has_sounded: bool,
}

/// Calls a player who may be looking at another window.
pub(super) fn play_challenger_sound(context: &mut Context) {
    context.mixer.effect(EffectId::Challenger, Weight::Medium);
}

impl Challenge {
    pub(super) const NAME: &str = "Challenger";

    pub(super) fn new(ui: &Ui) -> Challenge {
        Challenge { shown_at: ui.time, pressed_at: ui.time, has_sounded: false }
    }

    pub(super) fn handle(&mut self, event: &UiEvent, ui: &Ui) {
        if matches!(event, UiEvent::Nav(..) | UiEvent::Click(_)) {
            self.pressed_at = ui.time;
        }
    }

    /// Returns whether the card stays. Call it from the frame after the one that made it: a match
    /// stops all sounds as it closes.
    pub(super) fn update(&mut self, context: &mut Context) -> bool {
        if !self.has_sounded {
            self.has_sounded = true;
            play_challenger_sound(context);
        }
        let age = context.ui.time - self.shown_at;
        let is_mashing = context.ui.time - self.pressed_at < QUIET_SECONDS;
        age < MIN_SECONDS || (is_mashing && age < MAX_SECONDS)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, challenger: &Challenger, context: &Context) {
        let time = context.ui.time;
        let ui = Ui { time, age: time - self.shown_at, ..Ui::default() };
        backdrop::sky(canvas, &ui);
        canvas.tile(canvas.bounds(), INK.fade(0.55));
        let bleed = ui::margin(canvas) + 60.0;
        let middle = PAGE.w / 2.0;
        ui::page(canvas, |canvas| {
            ui::slide(canvas, ui.entrance(0), -PAGE.w, |canvas| {
                let banner = Rect { x: -bleed, w: PAGE.w + 2.0 * bleed, ..BANNER };
                let paint = Paint::horizontal(0.0, RED.mix(INK, 0.45), PAGE.w, RED);
                slanted_rect(canvas, banner, paint);
                slanted_rect(canvas, Rect { y: banner.y - 14.0, h: 6.0, ..banner }, GOLD);
                slanted_rect(canvas, Rect { y: banner.bottom() + 8.0, h: 6.0, ..banner }, GOLD);
            });
            ui::slide(canvas, ui.entrance(2), -400.0, |canvas| {
                let style = DISPLAY.size(76.0).align(Align::Center);
                canvas.text(challenger.headline, vec2(middle, 170.0), style);
            });
            ui::slide(canvas, ui.entrance(5), 600.0, |canvas| {
                let style = HEADING.size(88.0).align(Align::Center).fit(PAGE.w - 120.0);
                canvas.text(&challenger.name, BANNER.center(), style);
            });
            canvas.faded(ui.entrance(10), |canvas| {
                let (words, color) = match challenger.ping_ms {
                    Some(ping) => (format!("PING {ping:.0} ms"), ping_color(ping)),
                    None => ("CONNECTING".into(), MUTED),
                };
                tag(canvas, &words, vec2(middle, 474.0), 32.0, color);
            });
        });
    }
}

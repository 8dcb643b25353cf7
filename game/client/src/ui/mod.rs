//! The theme and the widgets that every screen shares.
//!
//! Screens are laid out on a page of 1280 by 720 units, centred in the window. Backdrops run on to
//! the window's edges.

pub(crate) mod app_icon;
pub(crate) mod backdrop;
mod band;
mod button_row;
pub(crate) mod command_view;
pub(crate) mod crash_note;
pub(crate) mod footer;
pub(crate) mod graph;
pub(crate) mod icons;
pub(crate) mod logo;
mod menu;
pub(crate) mod notation;
mod notices;
mod row;
pub(crate) mod shapes;
#[cfg(test)]
mod tests;
mod text_box;
pub(crate) mod theme;

pub(crate) use band::Band;
pub(crate) use button_row::ButtonRow;
pub(crate) use command_view::CommandView;
pub(crate) use footer::Hint;
use hindsight_art::{Canvas, Rect, Vec2, vec2};
pub(crate) use hindsight_sound::MenuSound;
pub(crate) use menu::{Menu, MenuAction};
pub(crate) use notices::Notices;
pub(crate) use row::Row;
pub(crate) use text_box::TextBox;

pub(crate) const PAGE: Rect = Rect::new(0.0, 0.0, 1280.0, Canvas::HEIGHT);

/// How long one part of a screen takes to slide in.
const ENTRANCE_SECONDS: f32 = 0.3;
/// How long after one part the next begins to slide in.
const ENTRANCE_STAGGER_SECONDS: f32 = 0.03;
const PULSE_RADIANS_PER_SECOND: f32 = 5.0;

/// The clock that widgets animate by, and their requests to the mixer and the clipboard.
#[derive(Debug, Default)]
pub(crate) struct Ui {
    /// Seconds since the window opened.
    pub(crate) time: f32,
    /// Seconds since the screen being drawn appeared.
    pub(crate) age: f32,
    pub(crate) notices: Notices,
    /// Sounds to play at the end of this frame.
    pub(crate) sounds: Vec<MenuSound>,
    /// Text for the window to put on the clipboard.
    pub(crate) copied: Option<String>,
    /// Whether the window should send the clipboard's text as an event.
    pub(crate) wants_paste: bool,
}

impl Ui {
    pub(crate) fn play(&mut self, sound: MenuSound) {
        self.sounds.push(sound);
    }

    /// Puts `text` on the clipboard, and tells the player so.
    pub(crate) fn copy(&mut self, text: String) {
        self.notices.info(format!("Copied {text}"));
        self.copied = Some(text);
    }

    /// From 0 to 1 as a screen's parts slide in, each a little after the one before.
    pub(crate) fn entrance(&self, order: usize) -> f32 {
        ease_out((self.age - ENTRANCE_STAGGER_SECONDS * order as f32) / ENTRANCE_SECONDS)
    }

    /// Between 0 and 1, and back, about once a second.
    pub(crate) fn pulse(&self) -> f32 {
        0.5 + 0.5 * (self.time * PULSE_RADIANS_PER_SECOND).sin()
    }
}

/// From 0 to 1, fast at first.
pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// The part of the window that is drawn in: all of it, unless it is narrower than the page.
pub(crate) fn letterbox(window: &Canvas) -> Rect {
    let height = PAGE.h * (window.width() / PAGE.w).min(1.0);
    Rect::new(0.0, (PAGE.h - height) / 2.0, window.width(), height)
}

/// Where a pixel of the window is on the page.
pub(crate) fn page_point(window: &Canvas, pixel: Vec2) -> Vec2 {
    let area = letterbox(window);
    (window.from_pixels(pixel) - area.center()) * PAGE.h / area.h + PAGE.center()
}

/// What is left of `area` under a band along its top. A screen shrinks to fit it.
pub(crate) fn below(area: Rect, band_height: f32) -> Rect {
    Rect { y: area.y + band_height, h: area.h - band_height, ..area }
}

/// Where a `point` of the full-sized page is on one that has shrunk to fit [`below`] a band.
pub(crate) fn point_below(point: Vec2, band_height: f32) -> Vec2 {
    let area = below(PAGE, band_height);
    (point - area.center()) * (PAGE.h / area.h) + PAGE.center()
}

/// How far the window reaches beyond the page, on each side.
pub(crate) fn margin(canvas: &Canvas) -> f32 {
    (canvas.width() - PAGE.w) / 2.0
}

/// Runs `draw` with the origin at the page's top left corner.
pub(crate) fn page<R>(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas) -> R) -> R {
    canvas.placed(vec2(margin(canvas), 0.0), 1.0, draw)
}

/// Draws something that slides and fades in. It starts `distance` to the right of its place when
/// `shown` is 0, and is in place when `shown` is 1.
pub(crate) fn slide(
    canvas: &mut Canvas,
    shown: f32,
    distance: f32,
    draw: impl FnOnce(&mut Canvas),
) {
    canvas.faded(shown, |canvas| canvas.placed(vec2((1.0 - shown) * distance, 0.0), 1.0, draw));
}

/// The index `step` places on from `index`, going round.
pub(crate) fn wrap(index: usize, step: i32, count: usize) -> usize {
    (index as i64 + i64::from(step)).rem_euclid(count.max(1) as i64) as usize
}

/// The option `step` places on from `current`, going round.
pub(crate) fn cycle<T: Clone + PartialEq>(options: &[T], current: &T, step: i32) -> T {
    let index = options.iter().position(|option| option == current);
    let next = index.map_or(0, |index| wrap(index, step, options.len()));
    options.get(next).unwrap_or(current).clone()
}

/// A length of time, as "1 frame" or "3 frames".
pub(crate) fn frames(count: impl Into<u32>) -> String {
    let count = count.into();
    format!("{count} frame{}", if count == 1 { "" } else { "s" })
}

//! What the browser can do, and the buttons for it. They are beside the list, so that the mouse can
//! reach them without passing over another replay.

use hindsight_art::{Canvas, Rect, Vec2, vec2};

use crate::context::Context;
use crate::input::{Key, Nav, PadButton};
use crate::screens::Shortcut;
use crate::screens::replays::REVIEW;
use crate::ui::shapes::{highlight, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{icons, wrap};

pub(super) const SEARCH_BOX: Rect = Rect::new(54.0, 104.0, 750.0, 40.0);
const STARRED_ONLY: Rect = Rect::new(840.0, 104.0, 388.0, 40.0);
/// The first of the buttons that act on one replay.
const FIRST_BUTTON: Rect = Rect::new(856.0, 516.0, 174.0, 38.0);
const BUTTON_PITCH: Vec2 = vec2(184.0, 46.0);
const COLUMNS: usize = 2;
const PADDING: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Search,
    StarredOnly,
    Watch,
    Review,
    Star,
    Rename,
    CopyPath,
    Delete,
}

impl Command {
    /// Row by row, as they are on the screen.
    const ALL: [Command; 8] = {
        use Command::*;
        [Search, StarredOnly, Watch, Review, Star, Rename, CopyPath, Delete]
    };

    /// Those that can be used: only the first row, unless a replay is chosen.
    pub(super) fn offered(has_replay: bool) -> &'static [Command] {
        if has_replay { &Command::ALL } else { &Command::ALL[..COLUMNS] }
    }

    pub(super) fn shortcut(self) -> Option<Shortcut> {
        let (key, button) = match self {
            Command::Review => return Some(REVIEW),
            Command::Search => (Key::F3, Some(PadButton::RightBumper)),
            Command::StarredOnly => (Key::F4, Some(PadButton::LeftTrigger)),
            Command::Star => (Key::Space, Some(PadButton::LeftBumper)),
            Command::Rename => (Key::F2, None),
            Command::Delete => (Key::Delete, None),
            Command::Watch | Command::CopyPath => return None,
        };
        Some(Shortcut { key, button })
    }

    /// The button that a step in the direction `nav` leads to, going round.
    pub(super) fn neighbour(self, nav: Nav, offered: &[Command]) -> Command {
        let step = match nav {
            Nav::Up => -(COLUMNS as i32),
            Nav::Down => COLUMNS as i32,
            Nav::Left => -1,
            _ => 1,
        };
        offered[wrap(self as usize, step, offered.len())]
    }

    pub(super) fn area(self) -> Rect {
        match self {
            Command::Search => SEARCH_BOX,
            Command::StarredOnly => STARRED_ONLY,
            _ => {
                let place = self as usize - Command::Watch as usize;
                let offset =
                    vec2((place % COLUMNS) as f32, (place / COLUMNS) as f32) * BUTTON_PITCH;
                Rect { x: FIRST_BUTTON.x + offset.x, y: FIRST_BUTTON.y + offset.y, ..FIRST_BUTTON }
            }
        }
    }

    /// Draws its button, with its shortcut on the device last used.
    pub(super) fn draw(self, canvas: &mut Canvas, label: &str, has_focus: bool, context: &Context) {
        let area = self.area();
        if has_focus {
            highlight(canvas, area);
        } else {
            slanted_rect(canvas, area, SURFACE);
        }
        let taken = self.draw_shortcut(canvas, context);
        let style = LABEL.size(19.0).color(if has_focus { INK } else { PAPER });
        let at = vec2(area.x + PADDING, area.center().y);
        canvas.text(label, at, style.fit(area.w - taken - 2.0 * PADDING));
    }

    /// Draws its key or pad button at the right end of its area, and returns the width taken.
    pub(super) fn draw_shortcut(self, canvas: &mut Canvas, context: &Context) -> f32 {
        let Some(hint) = self.shortcut().and_then(|shortcut| shortcut.hint("", context)) else {
            return 0.0;
        };
        let area = self.area();
        let width = icons::glyphs_width(&hint.glyphs);
        let at = vec2(area.right() - PADDING / 2.0 - width, area.center().y);
        icons::glyphs(canvas, &hint.glyphs, at)
    }
}

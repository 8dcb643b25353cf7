//! Fighters posed on a stage, over a dark band for their words. Results and Arcade's screens are
//! built on it.

use hindsight_art::{Canvas, Color, MenuAnimation, Paint, Rect, TextStyle, vec2};
use hindsight_sim::Side;

use crate::assets::MenuFighter;
use crate::context::Context;
use crate::ui::shapes::fitted_tag;
use crate::ui::theme::*;
use crate::ui::{self, PAGE};

/// Where the stage ends and the band begins.
pub(crate) const BAND_TOP: f32 = 562.0;
const FEET_Y: f32 = 524.0;
/// The stage is moved up by this much, so that its floor is under the fighters' feet, and its
/// foreground behind the band.
const STAGE_LIFT: f32 = 100.0;
/// A close shot is enlarged about this height, so that heads stay where they are.
const HEAD_Y: f32 = 180.0;
/// The height of the tallest fighter, which leaves room above for a raised arm or weapon.
const FIGHTER_HEIGHT: f32 = 370.0;

/// The part of the band's height that text may fill: below a name's tag, and above the footer.
const WORDS_TOP: f32 = 584.0;
const WORDS_HEIGHT: f32 = 88.0;
/// Words are drawn at the first of these sizes at which they fit.
const WORD_SIZES: [f32; 5] = [27.0, 24.0, 21.0, 17.0, 13.0];
const LEADING: f32 = 1.3;

/// A fighter to draw.
#[derive(Clone, Copy)]
pub(crate) struct Posed<'a> {
    pub(crate) id: &'a str,
    pub(crate) palette: u8,
    /// Player 1 faces right, and player 2 left.
    pub(crate) facing_as: Side,
    pub(crate) animation: MenuAnimation,
    /// How long the animation has been playing.
    pub(crate) seconds: f32,
}

impl Posed<'_> {
    /// Draws the fighter standing at `x` on the page.
    pub(crate) fn draw(self, canvas: &mut Canvas, x: f32, context: &Context) {
        let menu_fighter = MenuFighter {
            fighter: context.assets.fighter_in_match(self.id),
            side: self.facing_as,
            palette: self.palette,
            animation: self.animation,
            seconds: self.seconds,
        };
        context.assets.draw_fighter(canvas, &menu_fighter, vec2(x, FEET_Y), FIGHTER_HEIGHT);
    }
}

/// How near the camera is.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    /// From 1, which shows the fighters whole.
    pub(crate) zoom: f32,
    /// The x on the page that stays where it is.
    pub(crate) x: f32,
}

impl Shot {
    pub(crate) const WIDE: Shot = Shot { zoom: 1.0, x: 0.0 };
}

/// Covers the whole canvas with the stage and the empty band. `draw_fighters` draws on the page.
pub(crate) fn draw(
    canvas: &mut Canvas,
    stage: &str,
    shot: Shot,
    context: &Context,
    draw_fighters: impl FnOnce(&mut Canvas),
) {
    let width = canvas.width();
    let fixed_point = vec2(ui::margin(canvas) + shot.x, HEAD_Y);
    canvas.placed(fixed_point * (1.0 - shot.zoom), shot.zoom, |canvas| {
        canvas.placed(vec2(0.0, -STAGE_LIFT), 1.0, |canvas| {
            context.assets.draw_stage(canvas, stage, context.ui.time, context.quality());
        });
        // A little shade sets the fighters apart from the scenery.
        canvas.tile(Rect::new(0.0, 0.0, width, BAND_TOP), INK.fade(0.22));
        ui::page(canvas, draw_fighters);
    });
    let band = Rect::new(0.0, BAND_TOP, width, PAGE.h - BAND_TOP);
    canvas.tile(band, Paint::vertical(BAND_TOP, NIGHT, PAGE.h, INK));
    canvas.tile(Rect { h: 3.0, ..band }, GOLD);
}

/// Draws a name on the band's upper edge, centred on `x`.
pub(crate) fn draw_name(canvas: &mut Canvas, name: &str, x: f32, color: Color) {
    const MAX_WIDTH: f32 = 320.0;
    fitted_tag(canvas, name, vec2(x, BAND_TOP + 1.0), 21.0, color, MAX_WIDTH);
}

/// Draws the first `shown` characters of `words` in the band. They are laid out as the whole would
/// be, centred on `x` and within `width`, so that nothing moves as more appear.
pub(crate) fn draw_words(
    canvas: &mut Canvas,
    words: &str,
    shown: usize,
    x: f32,
    width: f32,
    style: TextStyle,
) {
    let (size, lines) = fit_words(words, width, style);
    let style = style.size(size);
    let leading = size * LEADING;
    let mut y = WORDS_TOP + (WORDS_HEIGHT - (lines.len() - 1) as f32 * leading) / 2.0;
    let mut left_to_show = shown;
    for line in lines {
        let visible: String = line.chars().take(left_to_show).collect();
        canvas.text(&visible, vec2(x - style.measure(line) / 2.0, y), style);
        left_to_show = left_to_show.saturating_sub(line.chars().count());
        y += leading;
    }
}

/// The largest size at which `words` fit the band, and their lines. There is at least one.
fn fit_words(words: &str, width: f32, style: TextStyle) -> (f32, Vec<&str>) {
    let count = |size: f32, width: f32| style.size(size).wrap(words, width).len();
    let fits = |&size: &f32| count(size, width) as f32 * size * LEADING <= WORDS_HEIGHT;
    let size = WORD_SIZES.into_iter().find(fits).unwrap_or(WORD_SIZES[WORD_SIZES.len() - 1]);
    // The narrowest width that needs no more lines makes them even, with no word left alone.
    let needed = count(size, width);
    let mut narrower = (50..100).step_by(5).map(|percent| width * percent as f32 / 100.0);
    let width = narrower.find(|&narrow| count(size, narrow) == needed).unwrap_or(width);
    let lines = style.size(size).wrap(words, width);
    (size, if lines.is_empty() { vec![""] } else { lines })
}

#[cfg(test)]
mod tests {
    use hindsight_data::story::Line;

    use super::*;
    use crate::screens::common::result_card::QUOTE_WIDTH;

    #[test]
    fn the_widest_line_that_a_story_may_have_fits_the_narrowest_band_whole() {
        for unit in ["W", "WWWWWWWWWWWWWWWWWWWWWWWW ", "i "] {
            let words: String = unit.chars().cycle().take(Line::MAX_CHARS).collect();
            let (size, lines) = fit_words(&words, QUOTE_WIDTH, LABEL);
            assert!(lines.len() as f32 * size * LEADING <= WORDS_HEIGHT, "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), words.replace(' ', ""));
        }
    }
}

//! One side's named gauges, such as the burst, in rows under the fighter's name.

use hindsight_sim::data::Gauge;

use super::layout::{CLOCK_MARGIN, Half, PORTRAIT_MARGIN};
use super::slanted_bar::SlantedBar;
use crate::theme::{MIST, PAPER, SLATE, label};
use crate::{Canvas, Color};

const FIRST_ROW_Y: f32 = 119.0;
const ROW_SPACING: f32 = 21.0;
/// Two rows hold the most gauges that a fighter can have, and end above the combo count.
const PER_ROW: usize = Gauge::MAX_COUNT.div_ceil(2);
const PORTRAIT_GAP: f32 = 8.0;
/// Between a name and its pips or bar, and between two gauges.
const NAME_GAP: f32 = 9.0;
const GAUGE_GAP: f32 = 20.0;
const NAME_SIZE: f32 = 14.0;
const HALF_HEIGHT: f32 = 5.0;
/// A gauge that holds more than this is a bar.
const MAX_PIPS: u16 = 6;
/// From one pip to the next, and the share of that which a pip fills.
const PIP_SPACING: f32 = 25.0;
const PIP_SHARE: f32 = 0.72;
const BAR_LENGTH: f32 = 110.0;

/// `values` go with `gauges`. A gauge with no name is left out.
pub(super) fn draw(
    canvas: &mut Canvas,
    half: Half,
    gauges: &[Gauge],
    values: &[u16],
    color: Color,
) {
    let named: Vec<(&Gauge, u16)> = (gauges.iter().zip(values.iter().copied()))
        .filter(|(gauge, _)| !gauge.name.is_empty())
        .collect();
    let outer = half.width - PORTRAIT_MARGIN - PORTRAIT_GAP;
    for (row, gauges) in named.chunks(PER_ROW).enumerate() {
        let y = FIRST_ROW_Y + row as f32 * ROW_SPACING;
        // The name and the pips or bar may each take half of a gauge's room.
        let room = (outer - CLOCK_MARGIN) / gauges.len() as f32 - GAUGE_GAP - NAME_GAP;
        let mut x = outer;
        for &(gauge, value) in gauges {
            let text_color = if value > 0 { PAPER } else { MIST.mix(SLATE, 0.35) };
            let style = label(NAME_SIZE).color(text_color).align(half.align()).fit(room / 2.0);
            x -= canvas.text(&gauge.name.to_uppercase(), half.at(x, y), style) + NAME_GAP;
            let bar = SlantedBar { half, top: y - HALF_HEIGHT, bottom: y + HALF_HEIGHT };
            x -= draw_value(canvas, bar, x, room / 2.0, [value, gauge.max], color) + GAUGE_GAP;
        }
    }
}

/// Draws inward from `outer`, and returns the length that it took, which is at most `room`.
fn draw_value(
    canvas: &mut Canvas,
    bar: SlantedBar,
    outer: f32,
    room: f32,
    [value, max]: [u16; 2],
    color: Color,
) -> f32 {
    let colors = [color.mix(Color::WHITE, 0.5), color];
    if max > MAX_PIPS {
        let length = BAR_LENGTH.min(room);
        bar.draw_thin_background(canvas, outer - length, outer);
        if value > 0 {
            let filled = length * f32::from(value.min(max)) / f32::from(max);
            bar.draw_fill(canvas, outer - filled, outer, colors);
        }
        return length;
    }
    let length = (PIP_SPACING * f32::from(max)).min(room);
    for pip in 0..max {
        let spacing = length / f32::from(max);
        let from = outer - spacing * f32::from(pip);
        let to = from - spacing * PIP_SHARE;
        bar.draw_thin_background(canvas, to, from);
        if pip < value {
            bar.draw_fill(canvas, to, from, colors);
        }
    }
    length
}

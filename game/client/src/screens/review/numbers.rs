//! The match in numbers: a table of both sides, which says what each line means.

use hindsight_art::{Align, Canvas, Rect, vec2};
use hindsight_review::{Figures, OpeningKind, SideFigures};
use hindsight_sim::Side;

use super::analysis::Summary;
use crate::screens::tag_color;
use crate::ui::theme::*;

const PITCH: f32 = 25.0;
const HEADER_HEIGHT: f32 = 30.0;
const MEANING_X: f32 = 140.0;
const COLUMN_WIDTH: f32 = 150.0;
/// The kinds of opening are listed under their total, this far in.
const INDENT: f32 = 14.0;

const KINDS: [(OpeningKind, &str, &str); 6] = [
    (OpeningKind::Punish, "Punishes", "as their move was ending"),
    (OpeningKind::CounterHit, "Counter hits", "as their move was starting"),
    (OpeningKind::JumpIn, "Jump-ins", "attacks from a jump"),
    (OpeningKind::AntiAir, "Anti-airs", "their jumps hit, out of all"),
    (OpeningKind::Throw, "Throws", "those landed, out of all"),
    (OpeningKind::Other, "Other hits", "they were not blocking"),
];

struct Line {
    name: &'static str,
    meaning: &'static str,
    is_kind: bool,
    /// For each side, a figure and a fainter remark after it.
    cells: [(String, String); 2],
}

fn lines(figures: &Figures) -> Vec<Line> {
    let line = |name, meaning, cell: &dyn Fn(&SideFigures) -> (String, String)| Line {
        name,
        meaning,
        is_kind: false,
        cells: Side::BOTH.map(|side| cell(figures.side(side))),
    };
    let stocks = |meter: i32| format!("{:.1}", figures.stocks(meter));
    let mut lines = vec![
        line("Damage", "health taken from them", &|side| (side.damage.to_string(), String::new())),
        line("Openings", "times a hit got through", &|side| {
            let each =
                (!side.openings.is_empty()).then(|| format!("{} each", side.damage_per_opening));
            (side.openings.len().to_string(), each.unwrap_or_default())
        }),
    ];
    for (kind, name, meaning) in KINDS {
        lines.push(Line { is_kind: true, ..line(name, meaning, &|side| kind_cell(side, kind)) });
    }
    lines.extend([
        line("Blocks", "hits stopped by holding back", &|side| {
            (side.blocks.to_string(), String::new())
        }),
        line("Parries", "hits turned aside", &|side| (side.parries.to_string(), String::new())),
        line("Meter spent", "stocks, out of those earned", &|side| {
            (stocks(side.meter_spent), format!("of {}", stocks(side.meter_gained)))
        }),
        line("Meter unused", "most stocks left in a lost round", &|side| {
            let most = side.meter_unspent.iter().max();
            (most.map_or("-".into(), |&meter| stocks(meter)), String::new())
        }),
    ]);
    lines
}

/// How many openings of a kind there were, out of how many chances, and their damage.
fn kind_cell(side: &SideFigures, kind: OpeningKind) -> (String, String) {
    let count = side.openings_by(kind).count();
    let damage: i32 = side.openings_by(kind).map(|opening| opening.damage).sum();
    let figure = match kind {
        OpeningKind::AntiAir => format!("{count}/{}", side.jumps_faced),
        OpeningKind::Throw => format!("{count}/{}", count + side.throws_broken as usize),
        _ => count.to_string(),
    };
    (figure, if count > 0 { format!("{damage} damage") } else { String::new() })
}

pub(super) fn draw(canvas: &mut Canvas, summary: &Summary, area: Rect) {
    let source = &summary.source;
    // A column's figures end at this x, and its remarks begin just after it.
    let middle = |side| area.right() - [1.68, 0.68][source.place(side)] * COLUMN_WIDTH;
    let header = area.y + HEADER_HEIGHT / 2.0 - 4.0;
    canvas.text("THE MATCH IN NUMBERS", vec2(area.x, header), CAPTION);
    for side in Side::BOTH {
        let style = CENTERED.size(18.0).color(tag_color(source.place(side)));
        let at = vec2(middle(side) + 10.0, header);
        canvas.text(source.subject(side), at, style.fit(COLUMN_WIDTH - 10.0));
    }
    for (index, line) in lines(&summary.figures).iter().enumerate() {
        let row = Rect { y: area.y + HEADER_HEIGHT + index as f32 * PITCH, h: PITCH, ..area };
        if index % 2 == 0 {
            canvas.tile(Rect { x: row.x - 8.0, w: row.w + 16.0, ..row }, SURFACE.fade(0.6));
        }
        let y = row.center().y;
        let (indent, color) = if line.is_kind { (INDENT, MUTED) } else { (0.0, PAPER) };
        canvas.text(line.name, vec2(row.x + indent, y), STRONG.size(16.0).color(color));
        let room = row.w - MEANING_X - 2.0 * COLUMN_WIDTH;
        canvas.text(line.meaning, vec2(row.x + MEANING_X, y), BODY.size(15.0).fit(room));
        for side in Side::BOTH {
            let (figure, remark) = &line.cells[side];
            let style = STRONG.size(17.0).align(Align::Right).fit(0.32 * COLUMN_WIDTH);
            canvas.text(figure, vec2(middle(side), y), style);
            let style = BODY.size(15.0).fit(0.68 * COLUMN_WIDTH - 8.0);
            canvas.text(remark, vec2(middle(side) + 7.0, y), style);
        }
    }
}

//! The panel on the right: what the move measures, its numbers, and those of the chosen part or key.

use hindsight_art::{Align, Canvas, Color, Joint, Rect, vec2};
use hindsight_editor::{Number, Part, Timing};
use hindsight_sim::data::{EffectKind, FighterData, MoveId, MoveTable, StartStates};
use hindsight_workshop::Measured;

use super::pointer::Target;
use super::posing::{joint_color, value_text};
use super::stage::color_of;
use super::status::{animation_notes, title};
use super::timeline::PHASE_STYLES;
use super::{Mode, MoveViewerScreen, Shown};
use crate::context::Context;
use crate::ui::shapes::paragraph;
use crate::ui::theme::*;

const PANEL_AREA: Rect = Rect::new(968.0, 50.0, 300.0, 566.0);
const INSIDE: Rect = Rect { x: PANEL_AREA.x + 10.0, w: PANEL_AREA.w - 20.0, ..PANEL_AREA };
const MEASURED_TOP: f32 = 138.0;
const NUMBERS_TOP: f32 = 210.0;
const PART_TOP: f32 = 442.0;
/// From the top of the part's section to its cells.
const PART_HEADING: f32 = 54.0;
const PITCH: f32 = 27.0;
const COLUMN_GAP: f32 = 6.0;
const VALUE_WIDTH: f32 = 50.0;

/// A number, with its name and its value in `area`.
pub(super) struct Cell {
    pub(super) area: Rect,
    pub(super) number: Number,
}

/// Lays `numbers` out in two columns.
fn in_columns(numbers: Vec<Number>, top: f32) -> impl Iterator<Item = Cell> {
    let width = (INSIDE.w - COLUMN_GAP) / 2.0;
    numbers.into_iter().enumerate().map(move |(index, number)| {
        let x = INSIDE.x + (index % 2) as f32 * (width + COLUMN_GAP);
        Cell { area: Rect::new(x, top + (index / 2) as f32 * PITCH, width, PITCH - 3.0), number }
    })
}

/// Each measurement's name, its value if it has one, and its colour.
fn readings(measured: Measured) -> [(&'static str, String, Color); 3] {
    let signed = |frames: Option<i32>| match frames {
        Some(frames) => (format!("{frames:+}"), advantage_color(frames)),
        None => ("–".into(), FAINT),
    };
    let hit_name = if measured.on_knockdown.is_some() { "KNOCKDOWN" } else { "ON HIT" };
    let (hit, block) =
        (signed(measured.on_hit.or(measured.on_knockdown)), signed(measured.on_block));
    let damage =
        measured.damage.map_or(("–".into(), FAINT), |damage| (damage.to_string(), PAPER));
    [(hit_name, hit.0, hit.1), ("ON BLOCK", block.0, block.1), ("DAMAGE", damage.0, damage.1)]
}

impl MoveViewerScreen {
    pub(super) fn cells(&self, shown: &Shown) -> Vec<Cell> {
        let part = self.part.filter(|_| self.mode == Mode::Boxes);
        let of_part = part.map_or(Vec::new(), |part| shown.sheet.part_numbers(part));
        let of_move = in_columns(shown.sheet.numbers(part), NUMBERS_TOP);
        of_move.chain(in_columns(of_part, PART_TOP + PART_HEADING)).collect()
    }

    pub(super) fn draw_panel(
        &self,
        canvas: &mut Canvas,
        shown: &Shown,
        target: Option<Target>,
        context: &Context,
    ) {
        canvas.tile(PANEL_AREA, PANEL);
        self.draw_title(canvas, shown);
        draw_measured(canvas, shown);
        for (index, cell) in self.cells(shown).iter().enumerate() {
            self.draw_cell(canvas, index, cell, target == Some(Target::Number(index)), context);
        }
        canvas.tile(Rect { y: PART_TOP, h: 1.0, ..INSIDE }, EDGE);
        match (self.mode, self.part) {
            (Mode::Poses, _) => self.draw_key_values(canvas, shown, target),
            (Mode::Boxes, Some(part)) => draw_part_heading(canvas, shown, part, context),
            (Mode::Boxes, None) => {
                draw_note(canvas, "Click a box or a window for its numbers.", PART_TOP + 8.0)
            }
        }
    }

    fn draw_title(&self, canvas: &mut Canvas, shown: &Shown) {
        let (sheet, built) = (&shown.sheet, shown.sheet.built());
        let line = |row: f32| vec2(INSIDE.x, INSIDE.y + row);
        canvas.text(&built.name, line(22.0), HEADING.size(28.0).outline(2.0, INK).fit(INSIDE.w));
        let (key, value) = start(sheet.fighter(), sheet.table(), sheet.id());
        let starts = value.map(|value| format!("{key} {value}")).unwrap_or_default();
        let facts = [built.id.as_str(), &built.input, &starts];
        let facts: Vec<&str> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        canvas.text(&facts.join(" · "), line(50.0), SMALL.size(14.0).fit(INSIDE.w));
        let frame = self.current_frame();
        let (phase, color) = PHASE_STYLES[built.phase(frame) as usize];
        let text = format!("Frame {frame} of {}: {phase}", built.total());
        canvas.text(&text, line(70.0), SMALL.color(color));
    }

    fn draw_cell(
        &self,
        canvas: &mut Canvas,
        index: usize,
        cell: &Cell,
        is_hovered: bool,
        context: &Context,
    ) {
        let Cell { area, number } = cell;
        let typed = self.typing.as_ref().filter(|typing| typing.cell == index);
        let field = Rect { x: area.right() - VALUE_WIDTH, w: VALUE_WIDTH, ..*area };
        canvas.rounded(*area, 4.0, if is_hovered { SURFACE.mix(EDGE, 0.6) } else { SURFACE });
        let label = SMALL.size(13.0).color(if is_hovered { PAPER } else { MUTED });
        canvas.text(
            number.label,
            vec2(area.x + 6.0, area.center().y),
            label.fit(field.x - area.x - 8.0),
        );
        canvas.rounded(field.inset(2.0), 3.0, INK);
        let style = SMALL.color(PAPER).align(Align::Right).fit(VALUE_WIDTH - 11.0);
        let end = vec2(field.right() - 7.0, field.center().y);
        let Some(typing) = typed else {
            canvas.text(&number.text(), end, style);
            return;
        };
        canvas.border(field.inset(1.0), 3.0, 1.5, SUN);
        if typing.text.is_empty() {
            canvas.text(&number.text(), end, style.color(FAINT));
        } else {
            canvas.text(&typing.text, end, style.color(SUN));
        }
        canvas.tile(Rect::new(end.x + 1.0, end.y - 7.0, 1.5, 14.0), SUN.fade(context.ui.pulse()));
    }

    fn draw_key_values(&self, canvas: &mut Canvas, shown: &Shown, target: Option<Target>) {
        let Some(key) = self.chosen_key(shown) else {
            return draw_note(
                canvas,
                "This frame has no key. Click one in the timeline, or add one here.",
                PART_TOP + 8.0,
            );
        };
        let number = key.index().unwrap_or(0) + 1;
        let heading = format!("key {number}, at = {}", key.at());
        canvas.text(&heading, vec2(INSIDE.x, PART_TOP + 17.0), STRONG.size(17.0).color(SUN));
        let width = INSIDE.w / 2.0;
        for (index, joint) in Joint::ALL.into_iter().enumerate() {
            let at = vec2(
                INSIDE.x + (index % 2) as f32 * width,
                PART_TOP + 42.0 + (index / 2) as f32 * 21.0,
            );
            let color = if target == Some(Target::Joint(joint)) { SUN } else { joint_color(joint) };
            let text = format!("{} {}", joint.key(), value_text(key, joint));
            canvas.text(&text, at, SMALL.size(13.0).color(color).fit(width - 6.0));
        }
        draw_note(canvas, &animation_notes(shown).join(" "), PART_TOP + 102.0);
    }
}

fn draw_note(canvas: &mut Canvas, text: &str, top: f32) {
    paragraph(
        canvas,
        text,
        Rect { y: top, h: PANEL_AREA.bottom() - top, ..INSIDE },
        BODY.size(14.0),
        18.0,
    );
}

/// What running the move gave, and under each figure that has changed, what it gives as it is saved.
fn draw_measured(canvas: &mut Canvas, shown: &Shown) {
    let width = INSIDE.w / 3.0;
    let before = readings(shown.measured_before.unwrap_or(shown.measured));
    canvas.tile(Rect { y: MEASURED_TOP - 3.0, h: 1.0, ..INSIDE }, EDGE);
    for (index, (name, value, color)) in readings(shown.measured).into_iter().enumerate() {
        let at = |down: f32| vec2(INSIDE.x + (index as f32 + 0.5) * width, MEASURED_TOP + down);
        canvas.text(name, at(11.0), CAPTION.size(11.0).color(MUTED).align(Align::Center));
        canvas.text(&value, at(35.0), CENTERED.size(27.0).color(color).fit(width - 6.0));
        if before[index].1 != value {
            let style = SMALL.size(13.0).align(Align::Center).fit(width - 6.0);
            canvas.text(&format!("was {}", before[index].1), at(59.0), style);
        }
    }
}

fn draw_part_heading(canvas: &mut Canvas, shown: &Shown, part: Part, context: &Context) {
    let Some(view) = shown.view(part) else { return };
    let style = STRONG.size(17.0).color(color_of(part, context).mix(PAPER, 0.25)).fit(INSIDE.w);
    canvas.text(&title(view), vec2(INSIDE.x, PART_TOP + 17.0), style);
    let frames = match (view.window.first, view.window.last) {
        (first, last) if first > last => "no frame of the move".into(),
        (first, last) if first == last => format!("frame {first}"),
        (first, last) => format!("frames {first} to {last}"),
    };
    let range = shown.sheet.range(part).filter(|_| view.timing != Timing::Fixed);
    let text = range.map_or(frames.clone(), |range| {
        format!("\"{}\": {frames}", hindsight_data::printable(&range))
    });
    canvas.text(&text, vec2(INSIDE.x, PART_TOP + 39.0), SMALL.size(14.0).fit(INSIDE.w));
}

/// Whether the move `earlier` allows `id`, turns into it, or fires its projectile.
fn leads_to(fighter: &FighterData, table: &MoveTable, earlier: MoveId, id: MoveId) -> bool {
    let rules = &table[earlier];
    fighter[earlier].cancels.iter().any(|cancel| cancel.into.contains(id))
        || rules.cancels.iter().any(|rule| rule.into.contains(id))
        || rules.branches.iter().any(|branch| branch.to == id)
        || rules.effects.iter().any(|effect| effect.kind == EffectKind::Fire(id))
        || rules.projectile.then == Some(id)
}

/// How the move starts, in the words of its file: the states that allow it, or else the moves that
/// lead to it.
fn start(fighter: &FighterData, table: &MoveTable, id: MoveId) -> (&'static str, Option<String>) {
    let states = table[id].conditions.states;
    let (key, words): (_, Vec<&str>) = if states == StartStates::NONE {
        let earlier = fighter.each_move().filter(|&(other, _)| leads_to(fighter, table, other, id));
        ("after", earlier.map(|(_, earlier)| earlier.id.as_str()).collect())
    } else {
        let named = StartStates::NAMES.iter().filter(|(state, _)| states.contains(*state));
        ("while", named.map(|&(_, name)| name).collect())
    };
    let value = match words[..] {
        [] => None,
        [first, _, _, ..] => Some(format!("{first} and {} more", words.len() - 1)),
        _ => Some(words.join(", ")),
    };
    (key, value)
}

//! The move viewer's timeline of a move's frames, and its table of the move's numbers.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_sim::data::{
    EffectKind, FighterData, Move, MoveId, MoveRules, MoveTable, Phase, StartStates,
};
use hindsight_workshop::Measured;

use crate::ui::shapes::{panel, paragraph};
use crate::ui::theme::*;

pub(super) const TIMELINE: Rect = Rect::new(40.0, 624.0, 840.0, 36.0);
const NUMBERS: Rect = Rect::new(904.0, 112.0, 336.0, 548.0);

/// A phase's name and colour, which are the frame meter's.
fn phase_style(phase: Phase) -> (&'static str, Color) {
    match phase {
        Phase::Startup => ("startup", GREEN),
        Phase::Active => ("active", RED),
        Phase::Recovery => ("recovery", BLUE),
    }
}

/// Draws a cell for each frame, with marks where the move is invulnerable, parries or can be
/// cancelled.
pub(super) fn draw_timeline(canvas: &mut Canvas, shown: &Move, rules: &MoveRules, current: u16) {
    let pitch = TIMELINE.w / f32::from(shown.total());
    for frame in 1..=shown.total() {
        let cell = Rect {
            x: TIMELINE.x + f32::from(frame - 1) * pitch,
            w: pitch - (pitch * 0.2).min(2.0),
            ..TIMELINE
        };
        let (_, color) = phase_style(shown.phase(frame));
        canvas.tile(cell, if frame == current { color.mix(PAPER, 0.6) } else { color.fade(0.75) });
        if shown.immunity.iter().any(|timed| timed.window.contains(frame)) {
            canvas.tile(Rect { h: 7.0, ..cell }, PAPER);
        }
        if rules.parry.is_some_and(|parry| parry.window.contains(frame)) {
            canvas.tile(Rect { y: cell.center().y - 3.5, h: 7.0, ..cell }, CYAN);
        }
        if shown.cancels.iter().any(|cancel| cancel.window.contains(frame))
            || rules.cancels.iter().any(|rule| rule.window.contains(frame))
        {
            canvas.tile(Rect { y: cell.bottom() - 7.0, h: 7.0, ..cell }, SUN);
        }
    }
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

/// The table's rows, each a name and a value if the move has one. The hitbox is that of `frame`, or
/// else the move's first.
fn numbers(
    fighter: &FighterData,
    table: &MoveTable,
    id: MoveId,
    frame: u16,
    measured: Measured,
) -> [(&'static str, Option<String>); 13] {
    let shown = &fighter[id];
    let signed = |frames: i32| format!("{frames:+}");
    // A throw cannot be blocked, so it has no stun or guard to show.
    let attack = if shown.throw.is_none() { shown.attacks().next() } else { None };
    let stun = attack.map(|attack| format!("{}, {}", attack.hitstun, attack.blockstun));
    let guard = attack.map(|attack| format!("{:?}", attack.guard).to_lowercase());
    let knockdown = measured.on_knockdown.map(|frames| format!("down, {frames:+}"));
    let hit = shown.hits.iter().find(|hit| hit.window.contains(frame)).or(shown.hits.first());
    let hitbox = hit.map(|hit| {
        let area = hit.area;
        format!("[{}, {}, {}, {}]", area.left, area.right, area.bottom, area.top)
    });
    [
        ("id", Some(shown.id.clone())),
        ("input", Some(shown.input.clone()).filter(|input| !input.is_empty())),
        start(fighter, table, id),
        ("cost", (shown.cost > 0).then(|| shown.cost.to_string())),
        ("startup", Some(shown.startup.to_string())),
        ("active", Some(shown.active.to_string())),
        ("recovery", Some(shown.recovery.to_string())),
        ("damage", measured.damage.map(|damage| damage.to_string())),
        ("hitstun, blockstun", stun),
        ("guard", guard),
        ("on hit", measured.on_hit.map(signed).or(knockdown)),
        ("on block", measured.on_block.map(signed)),
        ("hitbox", hitbox),
    ]
}

pub(super) fn draw_numbers(
    canvas: &mut Canvas,
    fighter: &FighterData,
    table: &MoveTable,
    id: MoveId,
    frame: u16,
    measured: Measured,
) {
    let shown = &fighter[id];
    panel(canvas, NUMBERS, GOLD);
    let (left, right) = (NUMBERS.x + 24.0, NUMBERS.right() - 24.0);
    let (phase, color) = phase_style(shown.phase(frame));
    canvas.text(&shown.name, vec2(left, NUMBERS.y + 40.0), HEADING.size(30.0).fit(right - left));
    canvas.text(
        &format!("Frame {frame} of {}: {phase}", shown.total()),
        vec2(left, NUMBERS.y + 78.0),
        STRONG.color(color),
    );
    for (place, (key, value)) in numbers(fighter, table, id, frame, measured).iter().enumerate() {
        let value = value.as_deref().unwrap_or("–");
        let y = NUMBERS.y + 116.0 + place as f32 * 29.0;
        let taken = canvas.text(key, vec2(left, y), BODY);
        canvas.text(
            value,
            vec2(right, y),
            STRONG.align(Align::Right).fit(right - left - taken - 12.0),
        );
    }
    let legend = "On the bar, white is invulnerable, cyan parries, and yellow can be cancelled.";
    let area = Rect::new(left, NUMBERS.bottom() - 58.0, right - left, 44.0);
    paragraph(canvas, legend, area, SMALL.size(14.0), 20.0);
}

//! Draws a moment: its words above the match, and its inputs below. Nothing covers the match.

use hindsight_art::{Align, Canvas, Color, Rect, vec2};
use hindsight_review::MatchRecord;
use hindsight_sim::{Facing, Frame, Input};

use super::finding_card;
use super::input_track::{self, InputTrack, Lane};
use super::moment::{Mode, Moment, TryMenu};
use super::run::as_seen;
use crate::context::Context;
use crate::screens::Margins;
use crate::ui::shapes::{paragraph, slanted_rect, tick_box};
use crate::ui::theme::*;
use crate::ui::{self, Menu, PAGE, backdrop};

const INDENT: f32 = 48.0;
const BAND_HEIGHT: f32 = 112.0;
const HEADING_Y: f32 = 28.0;
pub(super) const MODE_BUTTONS: Rect = Rect::new(672.0, 11.0, 560.0, 34.0);
/// Says in a word or two what is going on. The sentence is beside it.
const CUE: Rect = Rect::new(INDENT + 4.0, 57.0, 190.0, 44.0);
const WORDS: Rect = Rect::new(266.0, 55.0, PAGE.w - 266.0 - INDENT, 48.0);
/// The height of the lines above and below the match, which have the cue's colour in a try.
const CUE_LINE: f32 = 4.0;
/// The line of time goes on for this long after the last input, to show a press that came late.
const FRAMES_AFTER_INPUTS: Frame = 30;
const BESIDE_MENU: Rect = Rect::new(560.0, 150.0, 672.0, 440.0);

/// The cursor of the menu that interrupts a try.
pub(super) fn menu() -> Menu {
    Menu::new(Rect::new(130.0, 170.0, 390.0, 400.0), 58.0).leaning()
}

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment, context: &Context) {
    if let Some(open) = &moment.menu {
        return draw_menu(canvas, moment, open, context);
    }
    let margins = Margins { top: BAND_HEIGHT, ..Margins::below(input_track::TOP) };
    let picture = moment.presenter.draw_within(canvas, margins, context);
    let (cue, color) = cue(moment);
    if moment.mode == Mode::Try {
        for y in [picture.y - CUE_LINE, picture.bottom()] {
            canvas.tile(Rect { y, h: CUE_LINE, ..picture }, color);
        }
    }
    ui::page(canvas, |canvas| {
        draw_heading(canvas, moment);
        slanted_rect(canvas, CUE, color);
        canvas.text(cue, CUE.center(), CENTERED.size(26.0).color(INK).fit(CUE.w - 20.0));
        draw_words(canvas, moment);
        draw_inputs(canvas, moment, context);
    });
}

fn cue(moment: &Moment) -> (&'static str, Color) {
    match moment.run.verdict() {
        Some(verdict) if verdict.is_pass() => ("GOT IT!", GREEN),
        Some(_) => ("NOT YET", SUN),
        None if moment.is_players_turn() => ("YOUR TURN", GREEN),
        None if moment.mode == Mode::Try => ("GET READY", MUTED),
        None if moment.run.frame() + 1 >= moment.chance() => ("THE CHANCE", GOLD),
        None => ("WATCH", MUTED),
    }
}

fn draw_heading(canvas: &mut Canvas, moment: &Moment) {
    let finding = &moment.point.finding;
    tick_box(canvas, vec2(INDENT + 12.0, HEADING_Y), moment.source.is_passed(finding));
    let title = format!("{}  {}", moment.index + 1, finding.kind.title().to_uppercase());
    let style = HEADING.size(30.0).outline(2.5, INK).fit(420.0);
    canvas.text(&title, vec2(INDENT + 36.0, HEADING_Y), style);
    if moment.is_slow() {
        let at = vec2(MODE_BUTTONS.x - 20.0, HEADING_Y);
        canvas.text(moment.speed_name(), at, STRONG.size(17.0).color(CYAN).align(Align::Right));
    }
    finding_card::draw_buttons(canvas, moment.mode, MODE_BUTTONS);
}

fn draw_words(canvas: &mut Canvas, moment: &Moment) {
    let (source, finding) = (&moment.source, &moment.point.finding);
    let subject = source.subject(finding.by);
    let fighter = source.fighter_name(finding.by);
    // The player looks for their fighter as the run-up begins, and the two may change sides in it.
    let is_on_left = moment.point.happened.start.fighter(finding.by).toward == Facing::Right;
    let place = if is_on_left != source.is_mirrored { "left" } else { "right" };
    let when = if moment.counted_verdict().is_none() { "Last try: " } else { "" };
    let (words, color) = match (moment.mode, &moment.verdict) {
        (Mode::Happened, _) => (
            format!("Watch {fighter}, who starts on the {place}. {}", finding.kind.explanation()),
            PAPER,
        ),
        (Mode::WouldWork, _) => (finding.text(subject), PAPER),
        (Mode::Try, Some(verdict)) if verdict.is_pass() => (verdict.to_string(), GREEN),
        (Mode::Try, Some(verdict)) if moment.should_slow_down() => {
            (format!("{when}{verdict} It is easier to learn at a slower speed."), SUN)
        }
        (Mode::Try, Some(verdict)) => (format!("{when}{verdict}"), SUN),
        (Mode::Try, None) => {
            let task = if finding.moves.is_empty() {
                "From there, hold the keys shown, and do not attack."
            } else {
                "Then press the keys shown, as the white line reaches each."
            };
            let words = format!(
                "You are {fighter}, and start on the {place}. The match plays itself up to the green \
                 line below. {task}"
            );
            (words, PAPER)
        }
    };
    let (style, leading) = finding_card::fitted(&words, WORDS);
    let style = style.color(color);
    let spare = (WORDS.h - style.wrap(&words, WORDS.w).len() as f32 * leading).max(0.0);
    paragraph(canvas, &words, Rect { y: WORDS.y + spare / 2.0, ..WORDS }, style, leading);
}

fn draw_inputs(canvas: &mut Canvas, moment: &Moment, context: &Context) {
    let (point, source) = (&moment.point, &moment.source);
    let finding = &point.finding;
    let held_in = |record: &MatchRecord, frames: std::ops::Range<Frame>| -> Vec<Input> {
        frames
            .map(|frame| as_seen(record.inputs_on(frame)[finding.by], source.is_mirrored))
            .collect()
    };
    let steps =
        if moment.mode == Mode::Happened { Vec::new() } else { finding_card::steps(finding) };
    let first_frame = point.happened.start.frame() + 1;
    // What is held after a combo's last press does not matter.
    let last_press = finding.inputs.iter().rposition(|held| held.buttons() != Input::NEUTRAL);
    let end = finding.frame + last_press.map_or(finding.inputs.len(), |index| index + 1) as Frame;
    let last_frame = match moment.mode {
        Mode::Happened => point.happened.last_frame(),
        Mode::WouldWork | Mode::Try => end + FRAMES_AFTER_INPUTS,
    };

    let played = held_in(&point.happened, first_frame..point.happened.last_frame());
    let played = Lane::new("Played", first_frame, &played);
    let better = held_in(&point.would_work, finding.frame..end);
    let better = |label| Lane::new(label, finding.frame, &better);
    let lanes = match moment.mode {
        Mode::Happened => vec![played],
        Mode::WouldWork => vec![better("Better"), played],
        Mode::Try => {
            let first_frame = point.attempt.state().frame() + 1;
            let own = Lane::new("You", first_frame, &moment.run.held);
            vec![better("To do"), Lane { earlier: &moment.last_try, ..own }]
        }
    };
    let track = InputTrack {
        span: [first_frame, last_frame],
        now: moment.run.frame(),
        chance: moment.chance(),
        steps: &steps,
        lanes,
        held: lit_keys(&moment.run.held),
    };
    track.draw(canvas, &source.command_view(finding, context));
}

/// The directions that are held, and the buttons of the last few frames: a press of one frame would
/// be too short to see.
fn lit_keys(held: &[Input]) -> Input {
    const FRAMES: usize = 6;
    let directions = held.last().map_or(Input::NEUTRAL, |last| last.directions());
    held.iter().rev().take(FRAMES).fold(directions, |lit, earlier| lit | earlier.buttons())
}

fn draw_menu(canvas: &mut Canvas, moment: &Moment, open: &TryMenu, context: &Context) {
    moment.presenter.draw_within(canvas, Margins::around(BESIDE_MENU), context);
    let finding = &moment.point.finding;
    let pass = moment.pass();
    let title = if pass.is_some() { "Got it!" } else { "Try it" };
    backdrop::heading(canvas, &context.ui, title, finding.kind.title());
    let (words, color) = match pass {
        Some(verdict) => (verdict.to_string(), GREEN),
        None => (finding.kind.explanation().into(), PAPER),
    };
    ui::page(canvas, |canvas| {
        open.menu.draw(canvas, &moment.rows(), &context.ui);
        let style = STRONG.size(21.0).color(color).fit(PAGE.w - 2.0 * INDENT);
        canvas.text(&words, vec2(INDENT, 634.0), style);
    });
}

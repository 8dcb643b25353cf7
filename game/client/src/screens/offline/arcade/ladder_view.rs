//! The picture between fights: the ladder, with the player on one side and their next opponent on
//! the other.

use hindsight_art::{Align, Canvas, Paint, Rect, Vec2, vec2};
use hindsight_play::{ArcadeRun, FightKind};
use hindsight_sim::Side;
use hindsight_sim::data::Options;

use super::cast::Cast;
use super::tallies::clock;
use crate::context::Context;
use crate::screens::posed_scene::{self, Shot};
use crate::screens::{tag_color, with_commas};
use crate::ui::shapes::{captioned_value, slanted_rect};
use crate::ui::theme::*;
use crate::ui::{self, Menu, PAGE, backdrop, ease_out};

/// The ladder and the menu are in a leaning column down the middle of the page.
const COLUMN_WIDTH: f32 = 380.0;
const ROW_WIDTH: f32 = 330.0;
/// The middle of the first fight's row. Later fights are above it.
const FIRST_ROW_Y: f32 = 428.0;
const ROW_PITCH: f32 = 74.0;
const ROW_HEIGHT: f32 = 64.0;
const MENU_TOP: f32 = 488.0;
const MENU_PITCH: f32 = 46.0;
const FIGHTER_X: [f32; 2] = [205.0, 1075.0];
/// After a win, the highlight waits this long on the fight that was won, and then takes this long
/// to climb.
const CLIMB_DELAY_SECONDS: f32 = 0.45;
const CLIMB_SECONDS: f32 = 0.35;

/// The middle of the column at the height `y`.
fn column_point(y: f32) -> Vec2 {
    vec2(PAGE.w / 2.0 + (PAGE.h / 2.0 - y) * LEAN, y)
}

pub(super) fn menu() -> Menu {
    let left = column_point(MENU_TOP + MENU_PITCH / 2.0).x - ROW_WIDTH / 2.0;
    Menu::new(Rect::new(left, MENU_TOP, ROW_WIDTH, 4.0 * MENU_PITCH), MENU_PITCH).leaning()
}

/// `options` are the player's usual ones, and `is_climbing` says that a fight has just been won.
pub(super) fn draw(
    canvas: &mut Canvas,
    run: &ArcadeRun,
    cast: &Cast,
    options: Options,
    is_climbing: bool,
    context: &Context,
) {
    let ui = &context.ui;
    posed_scene::draw(canvas, &cast.stage, Shot::WIDE, context, |_| {});
    ui::page(canvas, |canvas| {
        draw_ladder(canvas, run, cast, is_climbing, context);
        // The fighters come after the ladder, which would cut off the tip of a long weapon.
        for side in Side::BOTH {
            ui::slide(canvas, ui.entrance(0), [-120.0, 120.0][side], |canvas| {
                cast.draw(canvas, side, FIGHTER_X[side], context);
            });
            let name = cast.name(side, context);
            posed_scene::draw_name(canvas, name, FIGHTER_X[side], tag_color(side));
        }
        let place = context.assets.stage_name(&cast.stage).to_uppercase();
        let style = HEADING.size(30.0).outline(3.0, INK).align(Align::Right).fit(300.0);
        canvas.text(&place, vec2(PAGE.w - 36.0, 56.0), style);
        draw_progress(canvas, run);
        let briefing = briefing(run, cast, options, context);
        posed_scene::draw_words(canvas, &briefing, usize::MAX, 1045.0, 430.0, LABEL);
    });
    backdrop::heading(canvas, ui, "Arcade", "");
}

fn draw_progress(canvas: &mut Canvas, run: &ArcadeRun) {
    let figures = [
        ("SCORE", with_commas(run.score()), 85.0, SUN),
        ("TIME", clock(run.fight_frames()), 208.0, PAPER),
        ("CONTINUES", run.ladder().continues().to_string(), 316.0, PAPER),
    ];
    for (caption, value, x, color) in figures {
        captioned_value(canvas, caption, &value, vec2(x, 612.0), color);
    }
}

/// What the player should know about the next fight.
fn briefing(run: &ArcadeRun, cast: &Cast, options: Options, context: &Context) -> String {
    match cast.kind {
        FightKind::Aggressive => "This one never waits.\nBlock, and then hit back.".into(),
        FightKind::Defensive => "This one waits and blocks.\nTry a throw.".into(),
        FightKind::OneRound => "One round decides it.".into(),
        FightKind::ShortClock => {
            let seconds = run.options(options).round_seconds;
            format!("Rounds last {seconds} seconds.\nGet ahead, and stay there.")
        }
        FightKind::Rival => "You two have something\nto settle.".into(),
        FightKind::Double => what_the_double_knows(run, cast, context),
        _ => "Win to climb.\nSomething waits at the top.".into(),
    }
}

fn what_the_double_knows(run: &ArcadeRun, cast: &Cast, context: &Context) -> String {
    let moves = &context.assets.fighter_or_first(&cast.fighters[Side::P1]).moves;
    let habit = run.favourite_attack().and_then(|(id, count)| {
        let name = &moves.get(usize::from(id.0))?.name;
        (count > 1).then(|| format!("\nIt saw you use {name} {count} times."))
    });
    format!("It has watched every fight.{}", habit.unwrap_or_default())
}

fn title(kind: FightKind) -> &'static str {
    match kind {
        FightKind::Aggressive => "ALL-OUT ATTACK",
        FightKind::Defensive => "IRON GUARD",
        FightKind::OneRound => "SUDDEN DEATH",
        FightKind::ShortClock => "AGAINST THE CLOCK",
        FightKind::Rival => "YOUR RIVAL",
        FightKind::Double => "THE LAST FIGHT",
        _ => "WARM-UP",
    }
}

/// Where the row of fight number `place` is. A fraction is between two rows.
fn row_area(place: f32) -> Rect {
    let middle = column_point(FIRST_ROW_Y - place * ROW_PITCH);
    let half = vec2(ROW_WIDTH, ROW_HEIGHT) / 2.0;
    Rect::between(middle - half, middle + half)
}

fn draw_ladder(
    canvas: &mut Canvas,
    run: &ArcadeRun,
    next: &Cast,
    is_climbing: bool,
    context: &Context,
) {
    let column = Rect::new((PAGE.w - COLUMN_WIDTH) / 2.0, -2.0, COLUMN_WIDTH, PAGE.h + 4.0);
    slanted_rect(canvas, column, Paint::vertical(0.0, DUSK.mix(INK, 0.4), 480.0, INK));
    for (x, color) in [column.x - 6.0, column.right()].into_iter().zip(SIDES) {
        slanted_rect(canvas, Rect { x, w: 6.0, ..column }, color);
    }

    let ladder = run.ladder();
    for index in 0..ladder.fights().len() {
        let color = if index < ladder.wins() { SURFACE.fade(0.4) } else { SURFACE };
        slanted_rect(canvas, row_area(index as f32), color);
    }
    let climbed = ease_out((context.ui.age - CLIMB_DELAY_SECONDS) / CLIMB_SECONDS);
    let place = ladder.wins() as f32 - if is_climbing { 1.0 - climbed } else { 0.0 };
    // It is in the opponent's colour, since gold is the menu's cursor.
    let next_row = row_area(place);
    slanted_rect(canvas, next_row.inset(-2.5), PAPER);
    slanted_rect(
        canvas,
        next_row,
        Paint::horizontal(next_row.x, BLUE.mix(INK, 0.35), next_row.right(), BLUE),
    );
    let (fighter, palette) = (&next.fighters[Side::P1], next.palettes[Side::P1]);
    for index in 0..ladder.fights().len() {
        let row = LadderRow {
            cast: Cast::of_fight(fighter, palette, ladder, index, context),
            is_highlighted: index == place.round() as usize,
            is_beaten: index < ladder.wins(),
            is_reached: index <= ladder.wins(),
        };
        row.draw(canvas, row_area(index as f32), context);
    }
}

struct LadderRow {
    cast: Cast,
    is_highlighted: bool,
    is_beaten: bool,
    is_reached: bool,
}

impl LadderRow {
    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let cell = Rect::new(area.x + 16.0, area.y + 4.0, area.h - 8.0, area.h - 8.0);
        canvas.rect(cell, Paint::vertical(cell.y, INK, cell.bottom(), EDGE));
        let is_secret = self.cast.kind == FightKind::Double && !self.is_reached;
        if is_secret {
            canvas.text("?", cell.center(), DISPLAY.size(44.0).align(Align::Center));
        } else {
            let fighter = context.assets.fighter_or_first(&self.cast.fighters[Side::P2]);
            context.assets.draw_portrait(canvas, fighter, self.cast.palettes[Side::P2], cell);
        }
        if self.is_beaten {
            canvas.rect(cell, INK.fade(0.4));
            let [a, b, c, d] = cell.inset(8.0).corners();
            canvas.line(a, c, 6.0, RED);
            canvas.line(b, d, 6.0, RED);
        }
        canvas.border(cell, 0.0, 2.0, INK);

        let [strong, weak] = match (self.is_highlighted, self.is_beaten) {
            (true, _) => [PAPER, SUN],
            (false, true) => [FAINT; 2],
            (false, false) => [PAPER, GOLD],
        };
        let name = if is_secret { "? ? ?" } else { self.cast.name(Side::P2, context) };
        let left = cell.right() + 16.0;
        let style = LABEL.size(24.0).color(strong).fit(area.right() - left - 12.0);
        canvas.text(name, vec2(left, area.y + 22.0), style);
        let caption = CAPTION.size(13.0).color(weak);
        canvas.text(title(self.cast.kind), vec2(left - 4.0, area.y + 47.0), caption);
    }
}

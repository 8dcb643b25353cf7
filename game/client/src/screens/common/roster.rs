//! The pieces of a character select: a grid of faces for any number of fighters, and the big
//! picture of each player's choice.

use hindsight_art::{Align, Canvas, Color, Paint, Rect, Vec2, vec2};
use hindsight_sim::Side;
use hindsight_sim::data::{Class, FighterData};

use crate::assets::{Mood, Posed};
use crate::shell::Shell;
use crate::ui::shapes::{paragraph, pointer, slab, tag};
use crate::ui::theme::*;
use crate::ui::{self, PAGE, ease_out};

const WIDEST_CELL: f32 = 164.0;
const MOST_COLUMNS: usize = 6;
const SHOWCASE_WIDTH: f32 = 400.0;

/// Where the faces go. It scrolls to keep one of them in sight.
pub(crate) struct Grid {
    area: Rect,
    count: usize,
    pub(crate) columns: usize,
    pitch: f32,
    /// The first row in sight, and how many are.
    rows: (usize, usize),
}

impl Grid {
    pub(crate) fn new(area: Rect, count: usize, in_sight: usize) -> Grid {
        let pitch_of = |columns: usize| (area.w / columns as f32).min(WIDEST_CELL).min(area.h);
        let fits = |&columns: &usize| count.div_ceil(columns) as f32 * pitch_of(columns) <= area.h;
        let columns = (2..MOST_COLUMNS).find(fits).unwrap_or(MOST_COLUMNS).min(count.max(1));
        let pitch = pitch_of(columns);
        let rows = ((area.h / pitch) as usize).min(count.div_ceil(columns)).max(1);
        let first = (in_sight / columns + 1).saturating_sub(rows);
        Grid { area, count, columns, pitch, rows: (first, rows) }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, Rect)> {
        let (first, rows) = self.rows;
        (first * self.columns..self.count).take(rows * self.columns).map(move |index| {
            let (row, column) = (index / self.columns, index % self.columns);
            let in_row = (self.count - row * self.columns).min(self.columns);
            let place =
                vec2(column as f32 - in_row as f32 / 2.0, (row - first) as f32 - rows as f32 / 2.0);
            let corner = self.area.center() + place * self.pitch;
            (index, Rect::between(corner, corner + self.pitch).inset(5.0))
        })
    }

    pub(crate) fn cell_at(&self, point: Vec2) -> Option<usize> {
        self.cells().find(|(_, cell)| cell.contains(point)).map(|(index, _)| index)
    }

    /// A cell past the roster's end is the random choice. Each cursor has a cell and a label.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        cursors: [Option<(usize, &str)>; 2],
        shell: &Shell,
    ) {
        for (index, cell) in self.cells() {
            ui::slide(canvas, shell.ui.entrance(1 + index % 12), 40.0, |canvas| {
                let owner =
                    cursors.iter().position(|cursor| cursor.is_some_and(|(at, _)| at == index));
                draw_cell(
                    canvas,
                    cell,
                    shell.assets.roster().get(index).map(|one| &**one),
                    owner,
                    shell,
                );
            });
        }
        let placed = cursors.into_iter().enumerate().filter_map(|(side, cursor)| {
            let (index, label) = cursor?;
            Some((side, label, self.cells().find(|cell| cell.0 == index)?))
        });
        for (side, _, (index, cell)) in placed.clone() {
            let is_shared = side == 1 && cursors[0].is_some_and(|(other, _)| other == index);
            let frame = cell.inset(if is_shared { 1.0 } else { -3.0 });
            canvas.frame(frame, 3.0, 4.0, SIDES[side].mix(PAPER, 0.5 * shell.ui.pulse()));
        }
        // After both frames, so that neither crosses a label.
        for (side, label, (_, cell)) in placed {
            let x = [cell.x + 18.0, cell.right() - 18.0][side];
            tag(canvas, label, vec2(x, cell.y - 2.0), 14.0, SIDES[side].mix(PAPER, 0.25));
        }
        let (first, rows) = self.rows;
        if first > 0 {
            pointer(canvas, vec2(self.area.center().x, self.area.y - 12.0), vec2(0.0, -8.0), GOLD);
        }
        if (first + rows) * self.columns < self.count {
            pointer(
                canvas,
                vec2(self.area.center().x, self.area.bottom() + 8.0),
                vec2(0.0, 8.0),
                GOLD,
            );
        }
    }
}

/// A face with its name, tinted for the side that `owner` names.
pub(crate) fn draw_cell(
    canvas: &mut Canvas,
    cell: Rect,
    fighter: Option<&FighterData>,
    owner: Option<usize>,
    shell: &Shell,
) {
    let glow = owner.map_or(EDGE, |side| SIDES[side]);
    canvas.rect(cell, Paint::vertical(cell.y, SLAB, cell.bottom(), glow));
    match fighter {
        Some(fighter) => shell.assets.draw_portrait(canvas, fighter, cell),
        None => {
            _ = canvas.text(
                "?",
                cell.center() - vec2(0.0, cell.h * 0.08),
                DISPLAY.size(cell.h * 0.6).align(Align::Center),
            )
        }
    }
    let plate = Rect::new(cell.x, cell.bottom() - cell.h * 0.2, cell.w, cell.h * 0.2);
    canvas.rect(plate, INK.fade(0.9));
    let name = fighter.map_or("RANDOM".into(), |fighter| fighter.name.to_uppercase());
    canvas.text(&name, plate.center(), CENTERED.size(plate.h * 0.68).fit(plate.w - 6.0));
    canvas.frame(cell, 0.0, 2.0, INK);
}

/// One player's half of the screen.
pub(crate) struct Showcase<'a> {
    pub(crate) side: Side,
    pub(crate) player: &'a str,
    /// Nobody, for a random choice or an unknown fighter.
    pub(crate) fighter: Option<&'a FighterData>,
    pub(crate) is_mirror: bool,
    /// Seconds since the choice last changed.
    pub(crate) age: f32,
    /// A word across the fighter, who then strikes a pose.
    pub(crate) badge: Option<&'a str>,
}

impl Showcase<'_> {
    /// Draws the side's colour out to the window's edge, so it takes the whole canvas.
    pub(crate) fn draw(&self, canvas: &mut Canvas, shell: &Shell) {
        let (index, bleed) = (self.side.index(), ui::margin(canvas) + 120.0);
        let (color, outward) = (SIDES[index], [-1.0, 1.0][index]);
        let middle = PAGE.w / 2.0 + outward * (PAGE.w - SHOWCASE_WIDTH) / 2.0;
        let band = Rect::new(middle - 170.0, -2.0, 340.0, PAGE.h + 4.0);
        ui::page(canvas, |canvas| {
            ui::slide(canvas, shell.ui.entrance(0), outward * bleed, |canvas| {
                let lit = if self.badge.is_some() { 0.85 } else { 0.5 };
                slab(canvas, band, Paint::vertical(40.0, color.fade(0.05), 520.0, color.fade(lit)));
                slab(
                    canvas,
                    Rect { x: middle - outward * 182.0 - 2.5, w: 5.0, ..band },
                    color.fade(0.7),
                );
                ui::slide(canvas, ease_out(0.3 + self.age / 0.22), outward * 70.0, |canvas| {
                    self.draw_figure(canvas, vec2(middle, 545.0), shell);
                });
                self.draw_card(
                    canvas,
                    Rect::new(middle - 165.0, 528.0, 330.0, 138.0),
                    color,
                    shell,
                );
                tag(canvas, self.player, vec2(middle, 120.0), 18.0, color.mix(PAPER, 0.3));
                if let Some(badge) = self.badge {
                    tag(
                        canvas,
                        badge,
                        vec2(middle, 440.0),
                        34.0 + 30.0 * (1.0 - ease_out(self.age / 0.2)),
                        SUN,
                    );
                }
            });
        });
    }

    fn draw_figure(&self, canvas: &mut Canvas, feet: Vec2, shell: &Shell) {
        let Some(fighter) = self.fighter else {
            canvas.text("?", feet - vec2(0.0, 210.0), DISPLAY.size(260.0).align(Align::Center));
            return;
        };
        let mood = if self.badge.is_some() { Mood::Win } else { Mood::Idle };
        let posed =
            Posed { fighter, side: self.side, is_mirror: self.is_mirror, mood, seconds: self.age };
        shell.assets.draw_fighter(canvas, &posed, feet, 380.0);
    }

    fn draw_card(&self, canvas: &mut Canvas, card: Rect, color: Color, shell: &Shell) {
        slab(canvas, card, INK.fade(0.92));
        let name = self.fighter.map_or("RANDOM".into(), |fighter| fighter.name.to_uppercase());
        canvas.text(
            &name,
            vec2(card.center().x + 12.0, card.y - 2.0),
            DISPLAY.size(52.0).align(Align::Center).fit(card.w),
        );
        let Some(fighter) = self.fighter else { return };
        let about = Rect::new(card.x + 26.0, card.y + 28.0, card.w - 40.0, 40.0);
        paragraph(canvas, &fighter.about, about, BODY.size(15.0).color(PAPER), 20.0);
        for (row, (name, measure)) in TRAITS.into_iter().enumerate() {
            let best = shell
                .assets
                .roster()
                .iter()
                .map(|other| measure(other))
                .fold(f32::EPSILON, f32::max);
            let at = vec2(card.x + 18.0 - row as f32 * 4.5, card.y + 84.0 + row as f32 * 18.0);
            canvas.text(name, at, CAPTION.size(12.0).color(MUTED));
            // Squared, so that the differences within one roster are plain to see.
            let filled = ((measure(fighter) / best).powi(2)
                * 10.0
                * ease_out(self.age / 0.3 + f32::from(self.badge.is_some())))
            .round();
            for pip in (0..10).map(|pip| pip as f32) {
                let area = Rect::new(at.x + 76.0 + pip * 21.5, at.y - 5.0, 18.0, 10.0);
                slab(canvas, area, if pip < filled { color.mix(PAPER, 0.2) } else { SLAB });
            }
        }
    }
}

type Trait = (&'static str, fn(&FighterData) -> f32);

const TRAITS: [Trait; 3] = [
    ("HEALTH", |fighter| fighter.health as f32),
    ("POWER", |fighter| {
        let normals = || fighter.moves.iter().filter(|one| one.class == Class::Normal);
        let damage: i32 = normals().flat_map(|one| one.attacks()).map(|attack| attack.damage).sum();
        damage as f32 / normals().count().max(1) as f32
    }),
    ("SPEED", |fighter| fighter.walk_forward.to_num()),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_shows_any_fighter_of_any_roster_inside_its_area() {
        let area = Rect::new(440.0, 200.0, 400.0, 380.0);
        for count in 1..=260 {
            for chosen in [0, count / 2, count - 1] {
                let grid = Grid::new(area, count, chosen);
                let (_, cell) = grid.cells().find(|cell| cell.0 == chosen).expect("it is in sight");
                assert_eq!(grid.cell_at(cell.center()), Some(chosen));
                assert!(
                    grid.cells()
                        .all(|(_, cell)| area.contains(cell.min()) && area.contains(cell.max()))
                );
            }
        }
    }
}

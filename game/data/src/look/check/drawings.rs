//! The checks on a look's elements, projectiles and effects.

use super::{Checker, OVAL_CORNERS};
use crate::look::{Piece, screens};

/// The most corners in one drawing, counting each copy of a stream. A hit draws its debris several
/// times, so this bounds the time that a frame takes to build.
const MAX_DRAWING_CORNERS: usize = 2000;
/// The most screens that one drawing may fill at its own size, which a slow graphics driver pays for.
const MAX_DRAWING_SCREENS: f32 = 6.0;
/// How many corners a flame counts as: it has up to 16 tongues.
const FLAME_CORNERS: usize = 300;

impl Checker<'_> {
    pub(super) fn check_drawings(&mut self) {
        let look = self.look;
        if let Some(id) = &look.element_id {
            let known = look.elements.keys().chain(self.generic.elements.keys());
            let known: Vec<&str> = known.map(String::as_str).collect();
            if !known.contains(&id.as_str()) {
                self.report_unknown(
                    &["element"],
                    format!("there is no element `{id}`"),
                    id,
                    &known,
                );
            }
        }
        for (id, element) in &look.elements {
            self.check_drawing(["elements", id, "aura"], &element.aura);
            self.check_drawing(["elements", id, "projectile"], &element.projectile);
            self.check_drawing(["elements", id, "debris"], &element.debris);
            self.check_drawing(["elements", id, "column"], &element.column);
        }
        for (id, projectile) in &look.projectiles {
            self.check_drawing(["projectiles", id, "flying"], &projectile.flying);
            self.check_drawing(["projectiles", id, "waiting"], &projectile.waiting);
        }
        for (id, effect) in &look.effects {
            self.check_drawing(["effects", id, "behind"], &effect.behind);
            self.check_drawing(["effects", id, "front"], &effect.front);
        }
    }

    fn check_drawing(&mut self, [table, id, key]: [&str; 3], pieces: &[Piece]) {
        if pieces.iter().map(corner_count).sum::<usize>() > MAX_DRAWING_CORNERS {
            let message = format!(
                "this drawing has more than the limit of {MAX_DRAWING_CORNERS} corners, counting \
                 each copy of a stream"
            );
            self.report(&[table, id, key], &message);
        }
        if pieces.iter().map(screens_filled).sum::<f32>() > MAX_DRAWING_SCREENS {
            let message = format!(
                "this drawing fills more than the limit of {MAX_DRAWING_SCREENS} screens, counting \
                 each copy of a stream"
            );
            self.report(&[table, id, key], &message);
        }
        for (index, piece) in pieces.iter().enumerate() {
            let index = index.to_string();
            if let Some(color) = &piece.color {
                self.check_color(&[table, id, key, &index, "color"], color);
            }
            let forms = [
                piece.points.is_some(),
                piece.oval.is_some(),
                piece.glow.is_some(),
                piece.arc.is_some(),
                piece.flame.is_some(),
                piece.rock.is_some(),
            ];
            if forms.iter().filter(|&&given| given).count() != 1 {
                let message = "a piece needs exactly one of `points`, `oval`, `glow`, `arc`, \
                               `flame` and `rock`";
                self.report(&[table, id, key, &index], message);
            }
            let is_line = piece.points.is_some() && piece.line.is_some();
            if !is_line && (piece.jitter.is_some() || piece.paint.is_some()) {
                let message = "`jitter` and `paint` are for `points` that have a `line`";
                self.report(&[table, id, key, &index], message);
            }
        }
    }
}

fn corner_count(piece: &Piece) -> usize {
    let corners = match &piece.points {
        Some(points) => points.len(),
        None if piece.flame.is_some() => FLAME_CORNERS,
        None => OVAL_CORNERS,
    };
    corners * copies(piece)
}

fn screens_filled(piece: &Piece) -> f32 {
    let of_round = piece.oval.or(piece.glow).or(piece.flame).map(screens::of_oval);
    let of_rock = piece.rock.map(|rock| screens::of_size(rock[2].get() * 2.0, rock[2].get() * 2.0));
    // A line fills little of its bounds.
    let of_polygon =
        piece.points.as_ref().filter(|_| piece.line.is_none()).map(screens::of_corners);
    of_round.or(of_rock).or(of_polygon).unwrap_or(0.0) * copies(piece) as f32
}

fn copies(piece: &Piece) -> usize {
    piece.stream.as_ref().map_or(1, |stream| stream.count.get() as usize)
}

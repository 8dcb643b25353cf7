//! Bounding rectangles, by which scenery that is off the screen is skipped.

use glam::{Affine2, Vec2};

use crate::Rect;

/// The least rectangle that holds every point.
pub(super) fn around(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    let (min, max) =
        points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
    Rect::between(min, max)
}

/// The least rectangle that holds all of these.
pub(super) fn union(areas: impl IntoIterator<Item = Rect>) -> Rect {
    around(areas.into_iter().flat_map(|area| [area.min(), area.max()]))
}

pub(super) fn transformed(area: Rect, transform: Affine2) -> Rect {
    let center = transform.transform_point2(area.center());
    let axes = transform.matrix2;
    let half = (axes.x_axis.abs() * area.w + axes.y_axis.abs() * area.h) / 2.0;
    Rect::new(center.x - half.x, center.y - half.y, half.x * 2.0, half.y * 2.0)
}

pub(super) fn overlap(a: Rect, b: Rect) -> bool {
    a.min().cmple(b.max()).all() && b.min().cmple(a.max()).all()
}

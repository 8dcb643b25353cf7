//! Finds lines of text that are drawn over each other, for tests of layout.

use glam::Vec2;

use super::{Canvas, Rect};

/// Fainter text is on its way in or out.
const MIN_OPACITY: f32 = 0.9;

#[doc(hidden)]
impl Canvas {
    /// Keeps a list of the text that is drawn, until the next [`Canvas::begin`].
    pub fn list_text(&mut self) {
        self.listed_text = Some(Vec::new());
    }

    /// Each line that has been listed, and the pixels that its capitals cover.
    pub fn listed_text(&self) -> &[(String, Rect)] {
        self.listed_text.as_deref().unwrap_or_default()
    }

    /// The listed lines that overlap. A line over a copy of itself, which is its shadow, does not count.
    pub fn text_collisions(&self) -> Vec<[&str; 2]> {
        let lines = self.listed_text();
        let mut collisions = Vec::new();
        for (index, (first, area)) in lines.iter().enumerate() {
            for (second, other_area) in &lines[index + 1..] {
                let shared = area.intersection(*other_area);
                if first != second && shared.w > 0.0 && shared.h > 0.0 {
                    collisions.push([first.as_str(), second.as_str()]);
                }
            }
        }
        collisions
    }

    pub(super) fn note_text(&mut self, text: &str, corners: [Vec2; 2]) {
        let state = self.state;
        if let Some(lines) = &mut self.listed_text
            && state.opacity >= MIN_OPACITY
        {
            let [a, b] = corners.map(|corner| state.to_pixels.transform_point2(corner));
            lines.push((text.to_owned(), Rect::between(a, b).intersection(state.clip)));
        }
    }
}

//! Here the system's fonts are those of `tests/fonts`: a few characters of Noto Sans CJK.

use std::fs;

use fontdb::Database;
use glam::vec2;

use super::*;
use crate::canvas::polygon::signed_area;
use crate::{Canvas, Font, TextStyle};

const REGULAR: &str = "tests/fonts/cjk-regular.otf";

fn drawn(text: &str, font: Font) -> Vec<[f32; 2]> {
    let mut canvas = Canvas::default();
    canvas.begin(1280, 720);
    canvas.text(text, vec2(100.0, 100.0), TextStyle::new(font, 40.0));
    canvas.batches().flat_map(|batch| batch.vertices).map(|vertex| vertex.position).collect()
}

/// The share of its em square that a character's triangles cover.
fn ink(character: char, is_bold: bool) -> f32 {
    let Lookup::Found(glyph) = look_up(Request { character, is_bold }) else { return 0.0 };
    let polygon = glyph.outline.polygon(0.0005);
    let corners = |triangle: &[u16]| [0, 1, 2].map(|at| polygon.points[usize::from(triangle[at])]);
    polygon.triangles.chunks(3).map(|triangle| signed_area(&corners(triangle)).abs() / 2.0).sum()
}

#[test]
fn japanese_and_korean_letters_each_have_their_own_shape_in_every_font() {
    for font in [Font::Regular, Font::Bold, Font::BoldItalic, Font::Display] {
        let shapes = ["の", "龍", "한", "\u{10fffd}"].map(|letter| drawn(letter, font));
        for (index, shape) in shapes.iter().enumerate() {
            assert!(!shape.is_empty() && !shapes[..index].contains(shape), "{font:?} {index}");
        }
    }
}

/// The areas are those that fontTools computes from the curves.
#[test]
fn curves_and_holes_are_filled_as_the_font_has_them() {
    for (character, is_bold, area) in [
        ('の', false, 0.2082),
        ('の', true, 0.3328),
        ('回', false, 0.3228),
        ('한', true, 0.3695),
        ('龍', true, 0.5486),
    ] {
        let ink = ink(character, is_bold);
        assert!((ink / area - 1.0).abs() < 0.005, "{character}: {ink}");
    }
}

#[test]
fn a_wide_space_is_empty() {
    assert!(drawn("\u{3000}", Font::Bold).is_empty());
    assert_eq!(TextStyle::new(Font::Bold, 40.0).measure("\u{3000}"), 40.0);
}

#[test]
fn a_letter_that_no_font_has_is_a_box_and_is_noted() {
    assert_eq!(drawn("ก", Font::Bold), drawn("\u{10fffd}", Font::Bold));
    assert!(has_missed_letter());
}

#[test]
fn a_window_leaves_a_letters_place_empty_until_it_has_been_found() {
    let window = thread::spawn(|| {
        search_fonts_in_background();
        // No other test asks for this one.
        let request = Request { character: '글', is_bold: true };
        assert_eq!(look_up(request), Lookup::Searching);
        while look_up(request) == Lookup::Searching {
            thread::yield_now();
        }
        drawn("글", Font::Bold)
    });
    let in_window = window.join().unwrap();
    assert!(!in_window.is_empty() && in_window != drawn("\u{10fffd}", Font::Bold));
}

#[test]
fn a_damaged_font_does_no_harm() {
    let whole = fs::read(REGULAR).unwrap();
    let requests = ['の', '龍', '한'].map(|character| Request { character, is_bold: false });
    let mut found = 0;
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        let mut database = Database::new();
        database.load_font_data(damaged);
        for glyph in InstalledFonts::rank(database).glyphs(&requests).into_iter().flatten() {
            let polygon = glyph.outline.polygon(0.01);
            assert!(polygon.triangles.iter().all(|&at| usize::from(at) < polygon.points.len()));
            found += 1;
        }
    }
    assert!((1..whole.len() * requests.len()).contains(&found));
}

//! The canvas, judged by the pixels that it gives.

use hindsight_art::{Align, Canvas, Color, Font, Picture, Rect, TextStyle, Vec2, vec2};

/// How many pixels' worth of white there is.
fn coverage(canvas: &Canvas) -> f32 {
    Picture::of(canvas).pixels().iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
}

fn drawn(draw: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(720, 720);
    draw(&mut canvas);
    canvas
}

const LABEL: TextStyle = TextStyle::new(Font::Bold, 40.0);

#[test]
fn a_concave_polygon_covers_its_area_whichever_way_it_winds() {
    let mut dart = [vec2(10.3, 10.0), vec2(110.3, 60.0), vec2(10.3, 110.0), vec2(50.3, 60.0)];
    for _ in 0..2 {
        assert!(
            (coverage(&drawn(|canvas| canvas.fill(&dart, Color::WHITE))) - 3000.0).abs() < 15.0
        );
        dart.reverse();
    }
}

#[test]
fn a_translucent_shape_has_smooth_edges_and_no_seams() {
    let picture = Picture::of(&drawn(|canvas| {
        canvas.circle(vec2(100.0, 100.0), 80.0, Color::WHITE.fade(0.5))
    }));
    let count =
        |wanted: fn(u8) -> bool| picture.pixels().iter().filter(|pixel| wanted(pixel[0])).count();
    assert_eq!(count(|red| red > 128), 0);
    assert!(
        (400..600).contains(&count(|red| red > 0 && red < 128)),
        "only the fringe is partly covered"
    );
}

#[test]
fn a_hairline_fades_instead_of_breaking_up() {
    let line = drawn(|canvas| canvas.line(vec2(0.0, 10.0), vec2(400.0, 310.0), 0.25, Color::WHITE));
    assert!((coverage(&line) - 125.0).abs() < 5.0);
}

#[test]
fn a_viewport_is_a_whole_canvas_that_cannot_be_drawn_outside() {
    let canvas = drawn(|canvas| {
        canvas.viewport(Rect::new(100.0, 100.0, 200.0, 100.0), |view| {
            assert_eq!(view.width().round(), 1440.0);
            view.rect(view.bounds().inset(-500.0), Color::WHITE);
        });
        assert_eq!(canvas.width(), 720.0);
    });
    assert_eq!(coverage(&canvas), 20_000.0);
}

#[test]
fn text_keeps_its_weight_at_any_size() {
    let per_em = |size: f32| {
        coverage(&drawn(|c| _ = c.text("Bog8", vec2(9.0, 300.0), LABEL.size(size)))) / (size * size)
    };
    for size in [11.0, 23.5, 64.0] {
        assert!((per_em(size) / per_em(250.0) - 1.0).abs() < 0.08, "at {size}");
    }
}

#[test]
fn control_characters_draw_nothing_and_unknown_ones_draw_a_box() {
    let text =
        |text: &str| coverage(&drawn(|canvas| _ = canvas.text(text, vec2(9.0, 99.0), LABEL)));
    assert_eq!(text("a\u{1b}\0\u{202e}b"), text("ab"));
    assert!(text("\u{10fffd}") > 50.0);
}

#[test]
fn fitted_and_wrapped_text_stays_within_its_width() {
    let text = "Zoë presses every button, Supercalifragilisticexpialidocious\nand wins";
    for width in [60.0, 200.0, 900.0] {
        assert!(LABEL.align(Align::Right).fit(width).measure(text) <= width + 0.01);
        let lines = LABEL.wrap(text, width);
        assert!(lines.iter().all(|line| LABEL.measure(line) <= width));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }
}

#[test]
fn shapes_that_are_not_numbers_draw_nothing() {
    let canvas = drawn(|canvas| {
        canvas.fill(&[Vec2::NAN, Vec2::X, Vec2::Y], Color::WHITE);
        canvas.fill(&[], Color::WHITE);
        canvas.circle(Vec2::ZERO, f32::INFINITY, Color::WHITE);
        canvas.stroke(&[Vec2::ONE], 3.0, Color::WHITE);
        canvas.text("x", Vec2::ONE, LABEL.size(0.0));
    });
    assert_eq!(canvas.triangles(), 0);
}

#[test]
fn a_long_drawing_is_split_into_batches_within_the_limits() {
    let canvas = drawn(|canvas| {
        for _ in 0..2000 {
            canvas.circle(vec2(99.0, 99.0), 50.0, Color::WHITE);
        }
    });
    assert!(canvas.batches().count() > 1);
    for batch in canvas.batches() {
        assert!(
            batch.vertices.len() <= Canvas::BATCH_VERTICES
                && batch.indices.len() <= Canvas::BATCH_INDICES
        );
        assert!(batch.indices.iter().all(|&index| usize::from(index) < batch.vertices.len()));
    }
}

#[test]
fn the_display_face_falls_back_for_characters_that_it_lacks() {
    let ink = |font: Font, text: &str| {
        coverage(&drawn(|c| _ = c.text(text, vec2(9.0, 99.0), TextStyle::new(font, 40.0))))
    };
    assert_ne!(ink(Font::Display, "K.O."), ink(Font::BoldItalic, "K.O."));
    assert_eq!(ink(Font::Display, "Жук"), ink(Font::BoldItalic, "Жук"));
}

#[test]
fn only_lines_that_overlap_are_reported_as_collisions() {
    let canvas = drawn(|canvas| {
        canvas.list_text();
        canvas.text("first", vec2(10.0, 50.0), LABEL);
        canvas.text("over it", vec2(60.0, 70.0), LABEL);
        canvas.text("clear", vec2(10.0, 110.0), LABEL);
    });
    assert_eq!(canvas.text_collisions(), [["first", "over it"]]);
}

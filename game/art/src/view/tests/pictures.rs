//! Options and stages, judged by the pixels that they give.

use hindsight_data::shipped;
use hindsight_play::RenderFrame;
use hindsight_sim::{Action, Side, data::MoveId};

use super::{FRAME_SECONDS, assets, game, live, watch};
use crate::{
    BoxColors, Canvas, Color, MatchView, Picture, Quality, Rect, ViewOptions, contact_sheet,
};

const BACKGROUND: Color = Color::hex(0x00ff00);

fn picture(view: &MatchView, [width, height]: [u32; 2], options: ViewOptions) -> Picture {
    let mut canvas = Canvas::new(width, height);
    canvas.tile(canvas.bounds(), BACKGROUND);
    view.draw(&mut canvas, &options);
    Picture::of(&canvas)
}

/// How many pixels still show the background.
fn uncovered(picture: &Picture) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == [0, 255, 0]).count()
}

/// Just after a heavy kick has knocked player 2 out.
fn knockout() -> MatchView {
    let data = game(["ember", "ember"]);
    let mut start = live(&data, 0);
    data.set_health(&mut start, Side::P2, 1);
    watch(&data, start, ["5H", "5"], 11, |_| {})
}

#[test]
fn every_stage_covers_a_screen_of_any_shape_while_it_shakes() {
    let assets = assets();
    let mut view = knockout();
    for stage in assets.stages() {
        view.shown.as_mut().unwrap().scenery = assets.scenery(&stage.id).clone();
        view.since_ko = None;
        for size in [[160, 180], [320, 180], [640, 180]] {
            for quality in [Quality::Low, Quality::High] {
                assert_eq!(
                    uncovered(&picture(
                        &view,
                        size,
                        ViewOptions { quality, ..ViewOptions::default() }
                    )),
                    0,
                    "{}",
                    stage.id
                );
            }
        }
    }
}

#[test]
fn each_option_changes_the_picture() {
    let mut view = knockout();
    let all = ViewOptions::default();
    view.shown.as_mut().unwrap().frame.confirmed.fighters[0].position.x -=
        hindsight_sim::Fx::from_num(40);
    let choices = [
        all,
        ViewOptions { quality: Quality::Low, ..all },
        ViewOptions { shake: false, ..all },
        ViewOptions { flashes: false, ..all },
        ViewOptions { hud: false, ..all },
        ViewOptions { ghost: true, ..all },
        ViewOptions { boxes: Some(BoxColors::Standard), ..all },
        ViewOptions { boxes: Some(BoxColors::ColorBlind), ..all },
        ViewOptions { names: ["Zoë", "\u{1b}[2J龍"], ..all },
    ];
    let pictures = choices.map(|options| picture(&view, [320, 180], options));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture), "choice {index}");
    }
}

#[test]
fn with_flashes_off_a_knockout_does_not_light_up_the_screen() {
    let brightness = |view: &MatchView, flashes| {
        let picture = picture(view, [160, 90], ViewOptions { flashes, ..ViewOptions::default() });
        picture.pixels().as_flattened().iter().map(|&channel| f32::from(channel)).sum::<f32>()
    };
    let data = game(["ember", "ember"]);
    let before = brightness(&watch(&data, live(&data, 0), ["5", "5"], 1, |_| {}), true);
    assert!(brightness(&knockout(), true) > before * 1.4);
    assert!(brightness(&knockout(), false) < before * 1.15);
}

#[test]
fn a_view_in_a_viewport_leaves_the_rest_of_the_canvas_alone() {
    let mut canvas = Canvas::new(320, 180);
    canvas.tile(canvas.bounds(), BACKGROUND);
    canvas.viewport(Rect::new(0.0, 0.0, 640.0, 720.0), |half| {
        knockout().draw(half, &ViewOptions::default())
    });
    assert_eq!(uncovered(&Picture::of(&canvas)), 160 * 180);
}

#[test]
fn a_window_squashed_flat_is_still_a_bounded_drawing() {
    let view = knockout();
    for (width, height) in [(8000, 1), (1, 2000), (0, 0)] {
        let mut canvas = Canvas::new(width, height);
        view.draw(&mut canvas, &ViewOptions::default());
        canvas.viewport(Rect::new(0.0, 0.0, 500.0, 0.0), |flat| {
            view.draw(flat, &ViewOptions::default())
        });
        assert!(canvas.triangles() < 200_000);
    }
}

#[test]
fn after_a_reset_the_view_shows_what_a_new_one_would() {
    let assets = assets();
    let data = game(["ember", "ember"]);
    let render_frame = RenderFrame::still(data.scene(&live(&data, 400), Default::default()));
    let (mut used, mut new) = (knockout(), MatchView::new("temple"));
    new.time = used.time;
    used.reset();
    let [used, new] = [used, new].map(|mut view| {
        view.show(&assets, &data, &render_frame, &[], 0.0);
        picture(&view, [320, 180], ViewOptions::default())
    });
    assert!(used == new);
}

#[test]
fn a_scene_that_names_a_vanished_move_and_a_broken_clock_are_still_drawn() {
    let assets = assets();
    let data = game(["ember", "gale"]);
    let mut view = MatchView::new("no such stage");
    for (action, seconds) in [
        (Action::Move(MoveId(250)), f32::NAN),
        (Action::Throwing(MoveId(250)), f32::INFINITY),
        (Action::Thrown, -FRAME_SECONDS),
    ] {
        let mut scene = data.scene(&live(&data, 200), Default::default());
        scene.fighters[0].action = action;
        view.show(&assets, &data, &RenderFrame::still(scene), &[], seconds);
        assert!(view.fighters[0].placement.pose.hip.is_finite());
        assert_eq!(uncovered(&picture(&view, [160, 90], ViewOptions::default())), 0);
    }
}

#[test]
fn a_contact_sheet_shows_hitboxes_and_is_a_png() {
    let sheet = contact_sheet(&assets(), shipped().fighter("gale").unwrap());
    assert!(sheet.pixels().iter().filter(|&&pixel| pixel == [0xff, 0x7a, 0]).count() > 2000);
    assert!(sheet.png().starts_with(b"\x89PNG"));
}

#[test]
fn the_move_viewer_draws_a_moves_own_hurt_box_in_place_of_the_bodys() {
    let library = shipped();
    let gale = library.fighter("gale").unwrap();
    let slide = gale.find_move("crouch_heavy").unwrap();
    let top_row = |model: crate::Model| {
        let mut canvas = Canvas::new(640, 360);
        let overlay = crate::Overlay { boxes: Some(BoxColors::ColorBlind), skeleton: false };
        let frame = gale[slide].startup;
        model.draw_move(&mut canvas, crate::vec2(640.0, 700.0), 4.0, gale, slide, frame, overlay);
        let pixels = Picture::of(&canvas);
        pixels.pixels().iter().position(|&pixel| pixel == [0x2c, 0x8c, 0xff]).unwrap() / 640
    };
    let model = assets().model("gale", 0);
    let table = library.move_table("gale").unwrap().clone();
    assert!(top_row(model.clone().with_move_table(table)) > top_row(model) + 20);
}

//! How long a frame takes to build: `cargo bench -p hindsight-art`.

use divan::Bencher;
use divan::counter::ItemsCount;
use hindsight_art::{ArtAssets, Canvas, MatchView, Quality, ViewOptions};
use hindsight_data::{parse_inputs, shipped};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::{Fx, Input, RoundPhase, Side};

fn main() {
    divan::main();
}

/// Updates and draws the fourth hit of a super against the largest fighter, on the busiest stage,
/// with sparks, a combo count and the whole HUD. An item is a triangle.
#[divan::bench(args = [(Quality::Low, 720), (Quality::High, 720), (Quality::High, 1080), (Quality::High, 2160)], min_time = 1)]
fn busy_frame(bencher: Bencher, (quality, height): (Quality, u32)) {
    let library = shipped();
    let assets = ArtAssets::load(library.files()).unwrap();
    let data = library.match_data(["ember", "basalt"], library.rules().options).unwrap();
    let mut state = data.start(1);
    while state.round().phase != RoundPhase::Fight {
        data.step(&mut state, [Input::default(); 2]);
    }
    data.place(&mut state, Fx::from_num(220), None);
    data.set_meter(&mut state, Side::P1, i32::MAX);

    let mut local = LocalMatch::new(Match::with_data(data.clone(), state), [None, None]);
    let mut presses = parse_inputs("2S").unwrap().into_iter();
    let mut view = MatchView::new("harbour");
    let mut render_frame = local.render_frame();
    while render_frame.scene.fighters[1].combo_hits < 4 {
        assert!(render_frame.scene.frame < 600, "the super did not connect");
        local.tick(|_| presses.next().unwrap_or_default());
        render_frame = local.render_frame();
        view.show(&assets, &data, &render_frame, &local.cues(), 1.0 / 60.0);
    }

    let options =
        ViewOptions { quality, names: ["Player 1", "Player 2"], ..ViewOptions::default() };
    let mut canvas = Canvas::default();
    let mut frame = || {
        view.show(&assets, &data, &render_frame, &[], 0.0);
        canvas.begin(height * 16 / 9, height);
        view.draw(&mut canvas, &options);
        canvas.triangles()
    };
    bencher.counter(ItemsCount::new(frame())).bench_local(frame);
}

/// Reads every look and stage, and builds three fighters: what the title screen waits for.
#[divan::bench]
fn load() -> ArtAssets {
    let library = shipped();
    let assets = ArtAssets::load(library.files()).unwrap();
    for fighter in library.fighters() {
        assets.model(&fighter.id, 0);
    }
    assets
}

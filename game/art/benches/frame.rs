//! How long a frame takes to build: `cargo bench -p hindsight-art`.

use std::sync::OnceLock;

use divan::Bencher;
use divan::counter::ItemsCount;
use hindsight_art::{ArtAssets, Canvas, MatchView, Quality, ViewOptions};
use hindsight_data::{command_inputs, shipped};
use hindsight_play::{LocalMatch, Match, RenderFrame};
use hindsight_sim::data::{MatchData, MoveId};
use hindsight_sim::{Fx, Input, Side};

/// Longer than any super.
const SUPER_FRAMES: usize = 300;
/// The search looks at one frame in this many.
const SEARCH_STEP: usize = 3;

fn main() {
    divan::main();
}

/// One frame of a match, ready to be shown again.
struct BusyFrame {
    name: String,
    data: MatchData,
    frame: RenderFrame,
    view: MatchView,
    triangles: usize,
}

fn options(quality: Quality) -> ViewOptions<'static> {
    ViewOptions { quality, names: ["Player 1", "Player 2"], ..ViewOptions::default() }
}

/// The frame with the most triangles, while the first fighter's move `id` hits the second.
fn busiest_of(
    assets: &ArtAssets,
    data: &MatchData,
    id: MoveId,
    stage: &str,
    quality: Quality,
) -> Option<BusyFrame> {
    let presses = command_inputs(data.move_tables[Side::P1].command_of(id)?);

    let mut state = data.start_without_intro(1);
    data.place(&mut state, Fx::from_num(90), None);
    data.set_meter(&mut state, Side::P1, i32::MAX);
    let mut local = LocalMatch::new(Match::with_data(data.clone(), state), [None, None]);
    let mut view = MatchView::new(stage);
    let mut canvas = Canvas::default();
    let mut busiest: Option<BusyFrame> = None;
    for number in 0..SUPER_FRAMES {
        let press = presses.get(number).copied().unwrap_or_default();
        local.tick(|side| if side == Side::P1 { press } else { Input::NEUTRAL });
        let frame = local.render_frame();
        view.show(assets, data, &frame, &local.cues(), 1.0 / 60.0);
        if !number.is_multiple_of(SEARCH_STEP) {
            continue;
        }
        canvas.begin(1280, 720);
        view.draw(&mut canvas, &options(quality));
        let triangles = canvas.triangles();
        if busiest.as_ref().is_none_or(|busiest| triangles > busiest.triangles) {
            let [own, other] = &data.fighters;
            let name = format!("frame {number} of {} on {}, at {stage}", own[id].id, other.id);
            busiest =
                Some(BusyFrame { name, data: data.clone(), frame, view: view.clone(), triangles });
        }
    }
    busiest
}

/// Tries every super and enhanced special on every fighter, and then the busiest of those on every stage.
fn busiest(assets: &ArtAssets, quality: Quality) -> BusyFrame {
    let library = shipped();
    let mut tries = Vec::new();
    for fighter in library.fighters() {
        for opponent in library.fighters() {
            let data =
                library.match_data([&fighter.id, &opponent.id], library.rules().options).unwrap();
            let moves = fighter.each_move().filter(|(_, listed)| listed.cost > 0);
            tries.extend(moves.map(|(id, _)| (data.clone(), id)));
        }
    }
    let triangles = |(data, id): &(MatchData, MoveId)| {
        busiest_of(assets, data, *id, "training", quality).map(|moment| moment.triangles)
    };
    let (data, id) = tries.into_iter().max_by_key(triangles).unwrap();
    let on_stages =
        assets.stages().filter_map(|stage| busiest_of(assets, &data, id, &stage.id, quality));
    on_stages.max_by_key(|moment| moment.triangles).unwrap()
}

/// Updates and draws the busiest frame that the search finds, with the whole HUD. An item is a triangle.
#[divan::bench(args = [(Quality::Low, 720), (Quality::High, 720), (Quality::High, 1080), (Quality::High, 2160)], min_time = 1)]
fn busy_frame(bencher: Bencher, (quality, height): (Quality, u32)) {
    static BUSIEST: [OnceLock<BusyFrame>; 2] = [const { OnceLock::new() }; 2];
    let assets = ArtAssets::load(shipped().files()).unwrap();
    let moment = BUSIEST[usize::from(quality == Quality::High)].get_or_init(|| {
        let moment = busiest(&assets, quality);
        eprintln!("the busiest on {quality:?} is {}", moment.name);
        moment
    });
    let mut view = moment.view.clone();
    let mut canvas = Canvas::default();
    let mut frame = || {
        view.show(&assets, &moment.data, &moment.frame, &[], 0.0);
        canvas.begin(height * 16 / 9, height);
        view.draw(&mut canvas, &options(quality));
        canvas.triangles()
    };
    bencher.counter(ItemsCount::new(frame())).bench_local(frame);
}

/// Reads every look and stage, and builds every fighter: the most that the title screen waits for.
#[divan::bench]
fn load() -> ArtAssets {
    let library = shipped();
    let assets = ArtAssets::load(library.files()).unwrap();
    for fighter in library.fighters() {
        assets.model(&fighter.id, 0);
    }
    assets
}

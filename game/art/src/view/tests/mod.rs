//! Whole matches, watched through a view.

mod budget;
mod mechanics;
mod mirror;
mod mispredictions;
mod modded;
mod pictures;
mod readability;
mod rollback;
mod rounds;

use hindsight_data::{parse_inputs, shipped};
use hindsight_play::{LocalMatch, Match};
use hindsight_sim::data::{MatchData, Options};
use hindsight_sim::{Fx, Input, RoundPhase, Side, State};

use crate::{ArtAssets, Canvas, MatchView, Picture, ViewOptions};

const FRAME_SECONDS: f32 = 1.0 / 60.0;

fn assets() -> ArtAssets {
    ArtAssets::load(shipped().files()).unwrap()
}

fn game(fighters: [&str; 2]) -> MatchData {
    let library = shipped();
    library
        .match_data(fighters, Options { rounds: 2, round_seconds: 30, ..library.rules().options })
        .unwrap()
}

/// A round that is live, with the fighters this far apart.
fn live(data: &MatchData, distance: i32) -> State {
    let mut state = data.start(1);
    while state.round().phase != RoundPhase::Fight {
        data.step(&mut state, [Input::default(); 2]);
    }
    data.place(&mut state, Fx::from_num(distance), None);
    state
}

/// The same, with full meters.
fn live_with_meter(data: &MatchData, distance: i32) -> State {
    let mut state = live(data, distance);
    for side in Side::BOTH {
        data.set_meter(&mut state, side, data.rules.meter.max);
    }
    state
}

fn snapshot(view: &MatchView, options: ViewOptions) -> Picture {
    let mut canvas = Canvas::new(320, 180);
    view.draw(&mut canvas, &options);
    Picture::of(&canvas)
}

fn pixels_that_differ(a: &Picture, b: &Picture) -> usize {
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

/// Plays the inputs, which are written as for the left side, and passes the view to `inspect` after
/// each frame.
fn watch(
    data: &MatchData,
    start: State,
    inputs: [&str; 2],
    frames: usize,
    inspect: impl FnMut(&MatchView),
) -> MatchView {
    watch_with(&assets(), data, start, inputs, frames, inspect)
}

fn watch_with(
    assets: &ArtAssets,
    data: &MatchData,
    start: State,
    inputs: [&str; 2],
    frames: usize,
    mut inspect: impl FnMut(&MatchView),
) -> MatchView {
    let inputs = inputs.map(|text| parse_inputs(text).unwrap());
    let mut local = LocalMatch::new(Match::with_data(data.clone(), start), [None, None]);
    let mut view = MatchView::new("temple");
    for frame in 0..frames {
        local.tick(|side| {
            inputs[side].get(frame).copied().unwrap_or_default().facing(side.starting_facing())
        });
        view.show(assets, data, &local.render_frame(), &local.cues(), FRAME_SECONDS);
        inspect(&view);
    }
    view
}

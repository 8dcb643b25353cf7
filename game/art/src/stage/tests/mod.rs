//! Stages, judged by their pixels and their triangles.

mod format;
mod mood;
mod shipped;

use hindsight_data::stage::Stages;
use hindsight_data::{Files, Problems, shipped};
use hindsight_play::RenderFrame;
use hindsight_sim::RoundPhase;
use hindsight_sim::data::{MatchData, Options};

use super::{MAX_ZOOM, Mood, Projection, Scenery};
use crate::{Canvas, Picture, Quality};

const MIDDLE: Projection =
    Projection { x: 0.0, lift: 0.0, zoom: MAX_ZOOM, width: Canvas::WIDESCREEN_WIDTH };

fn load(text: &str) -> Result<Scenery, Problems> {
    let stages = Stages::load(&Files::from_texts([("stages/yard.toml", text)]))?;
    let (_, stage) = stages.iter().next().unwrap();
    Ok(Scenery::new(stage))
}

/// The whole stage from the middle, with one pixel to a unit of a layer.
fn picture(scenery: &Scenery, time: f32, mood: &Mood, quality: Quality) -> Picture {
    let mut canvas = Canvas::new(640, 360);
    scenery.draw(&mut canvas, &MIDDLE, time, mood, quality);
    scenery.draw_foreground(&mut canvas, &MIDDLE, time, mood, quality);
    Picture::of(&canvas)
}

fn pixels_that_differ(a: &Picture, b: &Picture) -> usize {
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a != b).count()
}

/// A match that takes `rounds` to win, and the first frame of its fight.
fn fight(rounds: u8) -> (MatchData, RenderFrame) {
    let library = shipped();
    let options = Options { rounds, ..library.rules().options };
    let data = library.match_data(["ember", "gale"], options).unwrap();
    let mut scene = data.scene(&data.start(1), Default::default());
    scene.round.phase = RoundPhase::Fight;
    (data, RenderFrame::still(scene))
}

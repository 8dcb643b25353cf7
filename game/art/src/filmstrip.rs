//! A filmstrip: pieces of a match, drawn frame by frame on one picture, for designers.

use std::fmt;
use std::ops::RangeInclusive;

use glam::{Vec2, vec2};
use hindsight_play::Match;
use hindsight_sim::data::MatchData;
use hindsight_sim::{EventKind, Input, Side, State};

use crate::convert::FPS;
use crate::theme::{GOLD, INK, PAPER};
use crate::{
    Align, ArtAssets, BoxColors, Canvas, Font, MatchView, Picture, Rect, TextStyle, ViewOptions,
};

/// A row holds as many pictures as fit in this many pixels.
const ROW_WIDTH: u32 = 2048;
/// The most pixels in a strip.
const MAX_PIXELS: u64 = 64_000_000;
/// A picture's width over its height, without the HUD and with it.
const CROPPED_SHAPE: f32 = 1.06;
const SCREEN_SHAPE: f32 = 16.0 / 9.0;
/// When pictures are spread over a clip, a frame of hitstop or of a freeze counts as this much of one.
const STILL_FRAME_WEIGHT: f32 = 0.3;
const LABEL: TextStyle = TextStyle::new(Font::Bold, 14.0);
const LABEL_HEIGHT: f32 = 18.0;

/// A piece of a match.
#[derive(Clone, Debug)]
pub struct Clip {
    title: String,
    data: MatchData,
    start: State,
    inputs: Vec<[Input; 2]>,
}

impl Clip {
    /// It lasts one frame for each of `inputs`.
    pub fn new(title: &str, data: MatchData, start: State, inputs: Vec<[Input; 2]>) -> Clip {
        Clip { title: title.to_owned(), data, start, inputs }
    }

    /// The frames to draw, counted from 1.
    fn chosen_frames(&self, options: &StripOptions) -> Vec<usize> {
        let frames = (1..=self.inputs.len()).filter(|frame| options.frames.contains(frame));
        match options.every {
            Some(every) => frames.step_by(every.max(1)).collect(),
            None => self.spread_frames(options),
        }
    }

    /// Spreads the pictures evenly, and then moves the nearest one onto each hit.
    fn spread_frames(&self, options: &StripOptions) -> Vec<usize> {
        let mut state = self.start.clone();
        let mut times: Vec<(usize, f32)> = Vec::new();
        let mut hits = Vec::new();
        let mut time = 0.0;
        for (frame, &inputs) in (1..).zip(&self.inputs) {
            let is_still = state.is_frozen() || state.fighter(Side::P1).hitstop > 0;
            let events = self.data.step(&mut state, inputs);
            if !options.frames.contains(&frame) {
                continue;
            }
            time += if is_still { STILL_FRAME_WEIGHT } else { 1.0 };
            times.push((frame, time));
            let is_hit = |kind| matches!(kind, EventKind::Hit { .. } | EventKind::Slam { .. });
            if events.iter().any(|event| is_hit(event.kind)) {
                hits.push(frame);
            }
        }

        let frame_at = |picture: usize| {
            // Squaring in part crowds them toward the start, since a recovery shows the least.
            let even = (picture as f32 + 0.5) / options.pictures as f32;
            let wanted = time * even * (0.55 + 0.45 * even);
            times.iter().find(|&&(_, time)| time >= wanted).map(|&(frame, _)| frame)
        };
        let mut frames: Vec<usize> = (0..options.pictures).filter_map(frame_at).collect();
        for &hit in &hits {
            let movable = frames.iter_mut().filter(|frame| !hits.contains(frame) || **frame == hit);
            if let Some(nearest) = movable.min_by_key(|frame| frame.abs_diff(hit)) {
                *nearest = hit;
            }
        }
        frames.sort_unstable();
        frames.dedup();
        frames
    }

    /// Plays the clip, and calls `draw` with the view on each of `frames`.
    fn play(
        &self,
        assets: &ArtAssets,
        options: &StripOptions,
        frames: &[usize],
        mut draw: impl FnMut(usize, &MatchView),
    ) {
        let mut view = MatchView::new(&options.stage);
        view.set_palettes([options.palette, 0]);
        let mut state = self.start.clone();
        let mut game = Match::with_data(self.data.clone(), state.clone());
        view.show(assets, &self.data, &game.render_frame(0.0), &[], 0.0);
        for (frame, &inputs) in (1..=frames.last().copied().unwrap_or(0)).zip(&self.inputs) {
            game.simulate(&mut state, inputs);
            game.confirm(inputs, &state);
            view.show(assets, &self.data, &game.render_frame(0.0), &game.cues(), 1.0 / FPS);
            if frames.binary_search(&frame).is_ok() {
                draw(frame, &view);
            }
        }
    }
}

/// Which frames of each clip are drawn, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StripOptions {
    /// How many pictures are spread over each clip.
    pub pictures: usize,
    /// Draws one frame in this many instead.
    pub every: Option<usize>,
    /// The frames to choose from, counted from 1.
    pub frames: RangeInclusive<usize>,
    /// The height of each picture, in pixels.
    pub height: u32,
    /// Draws a 16:9 screen with its HUD, and not only the fighters.
    pub whole_screen: bool,
    /// Draws hit and hurt boxes.
    pub boxes: bool,
    /// Player 1's palette, counted from 0.
    pub palette: usize,
    /// The stage's id.
    pub stage: String,
}

impl Default for StripOptions {
    fn default() -> Self {
        Self {
            pictures: 8,
            every: None,
            frames: 1..=usize::MAX,
            height: 240,
            whole_screen: false,
            boxes: false,
            palette: 0,
            stage: String::new(),
        }
    }
}

/// Why there is no strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StripError {
    /// No clip has a frame in the range.
    Empty,
    /// It would have too many pixels.
    TooLarge,
}

impl fmt::Display for StripError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StripError::Empty => write!(f, "there is no frame to draw in that range"),
            StripError::TooLarge => write!(
                f,
                "the strip would be over {} million pixels; draw fewer frames, or smaller ones",
                MAX_PIXELS / 1_000_000
            ),
        }
    }
}

impl std::error::Error for StripError {}

/// Draws each clip from the start of a row, with the number of each frame.
pub fn filmstrip(
    assets: &ArtAssets,
    clips: &[Clip],
    options: &StripOptions,
) -> Result<Picture, StripError> {
    let shape = if options.whole_screen { SCREEN_SHAPE } else { CROPPED_SHAPE };
    let cell = (vec2(shape, 1.0) * options.height as f32).round().max(Vec2::ONE);
    let frames: Vec<Vec<usize>> = clips.iter().map(|clip| clip.chosen_frames(options)).collect();
    let longest = frames.iter().map(Vec::len).max().unwrap_or(0);
    let columns = ((ROW_WIDTH / cell.x as u32) as usize).max(1).min(longest);
    if columns == 0 {
        return Err(StripError::Empty);
    }
    let rows: usize = frames.iter().map(|frames| frames.len().div_ceil(columns)).sum();
    let size = vec2(columns as f32, rows as f32) * cell;
    if size.x * size.y > MAX_PIXELS as f32 {
        return Err(StripError::TooLarge);
    }

    let view_options = ViewOptions {
        hud: options.whole_screen,
        boxes: options.boxes.then_some(BoxColors::ColorBlind),
        ..ViewOptions::default()
    };
    let mut canvas = Canvas::new(size.x as u32, size.y as u32);
    canvas.tile(canvas.bounds(), INK);
    canvas.placed(Vec2::ZERO, Canvas::HEIGHT / size.y, |canvas| {
        let mut index: usize = 0;
        for (clip, frames) in clips.iter().zip(&frames) {
            index = index.next_multiple_of(columns);
            clip.play(assets, options, frames, |frame, view| {
                let corner = vec2((index % columns) as f32, (index / columns) as f32) * cell;
                let area = Rect::new(corner.x, corner.y, cell.x - 1.0, cell.y - 1.0);
                canvas.viewport(area, |canvas| view.draw(canvas, &view_options));
                let title = if index.is_multiple_of(columns) { &clip.title } else { "" };
                draw_label(canvas, area, title, frame);
                index += 1;
            });
        }
    });
    Ok(Picture::of(&canvas))
}

fn draw_label(canvas: &mut Canvas, area: Rect, title: &str, frame: usize) {
    let band = Rect::new(area.x, area.bottom() - LABEL_HEIGHT, area.w, LABEL_HEIGHT);
    let middle = band.center().y;
    canvas.tile(band, INK.fade(0.6));
    canvas.text(title, vec2(band.x + 4.0, middle), LABEL.color(GOLD).fit(band.w * 0.75));
    let style = LABEL.color(PAPER).align(Align::Right);
    canvas.text(&frame.to_string(), vec2(band.right() - 4.0, middle), style);
}

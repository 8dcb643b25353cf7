//! Plays a stretch of a replay as the viewer does, and gives its pictures or its sound.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::thread;

use hindsight_art::{ArtAssets, Canvas, MatchView, Picture, ViewOptions};
use hindsight_play::replay::{Playback, Replay};
use hindsight_play::{Cue, CueId, RenderFrame};
use hindsight_sim::{FRAMES_PER_SECOND, Frame};
use hindsight_sound::{Mixer, Volumes};

use crate::error::EncodeError;
use crate::job::Progress;
use crate::{ClipError, ClipRequest};

/// Play begins this long before the clip, so that the camera has settled by its first frame, and
/// the sparks and sounds of earlier hits are under way.
const RUN_UP: Frame = 2 * FRAMES_PER_SECOND;
const FRAME_SECONDS: f64 = 1.0 / FRAMES_PER_SECOND as f64;
/// More threads than this would only wait for the encoder.
const MAX_THREADS: usize = 8;

pub(crate) struct Stretch<'a> {
    request: &'a ClipRequest,
    playback: Playback,
    art: ArtAssets,
    frames: RangeInclusive<Frame>,
    /// The width and height of the clip, in pixels.
    pub(crate) size: [u32; 2],
}

/// One frame, just played.
struct Played<'a> {
    view: &'a MatchView,
    frame: &'a RenderFrame,
    cues: &'a [Cue],
    /// How many frames of the clip come before it, or `None` in the run-up.
    index: Option<Frame>,
}

impl<'a> Stretch<'a> {
    pub(crate) fn open(request: &'a ClipRequest) -> Result<Stretch<'a>, ClipError> {
        let unreadable = |why| ClipError::Replay { path: request.replay.clone(), why };
        let size = request.size()?;
        let replay = Replay::open(&request.replay).map_err(unreadable)?;
        let frames = request.frames(replay.frames())?;
        let playback = Playback::new(replay, &request.installed).map_err(unreadable)?;
        // As in the viewer, the installed looks stand in for any that this release cannot read.
        let art = ArtAssets::load(playback.files())
            .or_else(|_| ArtAssets::load(&request.installed))
            .map_err(|problems| ClipError::Art(problems.summary()))?;
        Ok(Stretch { request, playback, art, frames, size })
    }

    /// How many frames it has.
    pub(crate) fn length(&self) -> Frame {
        self.frames.end() - self.frames.start() + 1
    }

    /// Gives `take` the picture of the first frame, and of one in `every` after it.
    pub(crate) fn pictures(
        &mut self,
        every: Frame,
        [width, height]: [u32; 2],
        progress: &Progress,
        mut take: impl FnMut(Picture) -> Result<(), EncodeError>,
    ) -> Result<(), EncodeError> {
        let names = self.playback.replay().header().setup().names;
        let options = ViewOptions {
            boxes: self.request.boxes,
            shake: self.request.shake,
            flashes: self.request.flashes,
            names: names.each_ref().map(String::as_str),
            ..ViewOptions::default()
        };
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        let mut canvases = Vec::new();
        self.play(progress, |played| {
            if played.index.is_some_and(|index| index.is_multiple_of(every)) {
                let mut canvas = Canvas::new(width, height);
                played.view.draw(&mut canvas, &options);
                canvases.push(canvas);
            }
            if canvases.len() == threads {
                rasterise(&canvases).into_iter().try_for_each(&mut take)?;
                canvases.clear();
            }
            Ok(())
        })?;
        rasterise(&canvases).into_iter().try_for_each(take)
    }

    /// Gives `take` the left and right samples of each frame: effects, voices and music.
    pub(crate) fn sound(
        &mut self,
        progress: &Progress,
        mut take: impl FnMut(&[[f32; 2]]) -> Result<(), EncodeError>,
    ) -> Result<(), EncodeError> {
        let (mut mixer, mut renderer) = Mixer::offline(&self.request.installed, Volumes::default());
        let stage = &self.playback.replay().header().stage;
        mixer.music(Some(self.art.stage(stage).music.as_deref().unwrap_or(stage)));
        let data = self.playback.match_data().clone();
        self.play(progress, |played| {
            mixer.follow(&data, played.frame, played.cues, played.view.camera_x());
            let samples = renderer.render(FRAME_SECONDS);
            if played.index.is_some() { take(&samples) } else { Ok(()) }
        })
    }

    /// Plays each frame of the run-up and of the clip.
    fn play(
        &mut self,
        progress: &Progress,
        mut on_frame: impl FnMut(Played) -> Result<(), EncodeError>,
    ) -> Result<(), EncodeError> {
        let setup = self.playback.replay().header().setup();
        let mut view = MatchView::new(&setup.stage);
        view.set_palettes(setup.worn_palettes().map(usize::from));
        let first = self.frames.start().saturating_sub(RUN_UP).max(1);
        for number in first..=*self.frames.end() {
            progress.check()?;
            self.playback.seek(number);
            let frame = self.playback.render_frame();
            let cues = cues_of(&frame);
            view.show(&self.art, self.playback.match_data(), &frame, &cues, FRAME_SECONDS as f32);
            let index = number.checked_sub(*self.frames.start());
            on_frame(Played { view: &view, frame: &frame, cues: &cues, index })?;
        }
        Ok(())
    }
}

/// A replay cancels no cue, so their ids need not differ.
fn cues_of(frame: &RenderFrame) -> Vec<Cue> {
    let start = |&event| Cue::Start { id: CueId(0), event, late: 0 };
    frame.scene.events.iter().map(start).collect()
}

/// Filling pixels is most of the work of a clip, so each canvas gets a thread.
fn rasterise(canvases: &[Canvas]) -> Vec<Picture> {
    thread::scope(|scope| {
        let threads: Vec<_> =
            canvases.iter().map(|canvas| scope.spawn(|| Picture::of(canvas))).collect();
        threads.into_iter().map(|thread| thread.join().expect("drawing does not panic")).collect()
    })
}

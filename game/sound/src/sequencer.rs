//! Plays a track by synthesising its notes as they fall due.
//!
//! No recording is held, so music starts at once, takes no memory, and has no seam: notes ring on
//! across the end of the loop as they do across any bar line.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use hindsight_data::sound::{Note, Track};
use kira::effect::Effect;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame};

use crate::echo::Echo;
use crate::reverb::Reverb;
use crate::voice::{CHUNK_FRAMES, NoteParams, Samples, Voice};
use crate::{BLOCK_FRAMES, SAMPLE_RATE};

/// More layers than this at once are left out, so no file can overload the audio thread.
const MAX_VOICES: usize = 96;
const FADE_OUT_SECONDS: f32 = 0.5;
/// Ducking lowers the music to this gain, and keeps it there this long.
const DUCKED_GAIN: f32 = 0.4;
const DUCK_HOLD_SECONDS: f32 = 0.7;
/// How fast ducking lowers the gain and raises it again, as the time for a change of 1.
const DUCK_ATTACK_SECONDS: f32 = 0.06;
const DUCK_RELEASE_SECONDS: f32 = 1.2;
/// The echo's delay in sixteenth notes: a dotted eighth.
const ECHO_STEPS: f64 = 3.0;

/// Controls a [`Sequencer`] that is playing on the audio thread.
#[derive(Default)]
pub(crate) struct SequencerHandle {
    stop: AtomicBool,
    duck: AtomicBool,
    /// The bits of an `f64`.
    position: AtomicU64,
}

impl SequencerHandle {
    /// Seconds from the start of the score.
    pub(crate) fn position(&self) -> f64 {
        f64::from_bits(self.position.load(Relaxed))
    }

    fn set_position(&self, seconds: f64) {
        self.position.store(seconds.to_bits(), Relaxed);
    }

    pub(crate) fn fade_out(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Lowers the music briefly, so that an announcement is heard.
    pub(crate) fn duck(&self) {
        self.duck.store(true, Relaxed);
    }
}

/// A voice, and how much of it goes to the reverb and the echo.
struct ActiveVoice {
    voice: Voice,
    /// Where its next chunk belongs, in frames from the start of the block.
    next_frame: usize,
    reverb_send: f32,
    echo_send: f32,
}

/// A sum of voices over one block. A note starts on any sample, so a voice's last chunk may run past
/// the block's end, and that part is kept for the next.
struct Sum([[f32; BLOCK_FRAMES + CHUNK_FRAMES]; 2]);

impl Sum {
    const SILENT: Sum = Sum([[0.0; _]; _]);

    fn add(&mut self, at: usize, chunk: &[Samples; 2], gain: f32) {
        if gain > 0.0 {
            for (sums, samples) in self.0.iter_mut().zip(chunk) {
                for (sum, sample) in sums[at..][..CHUNK_FRAMES].iter_mut().zip(samples) {
                    *sum += sample * gain;
                }
            }
        }
    }

    /// Returns a block, of which this many frames count, and moves on past them.
    fn take(&mut self, frames: usize) -> [Frame; BLOCK_FRAMES] {
        let [left, right] = &self.0;
        let block = std::array::from_fn(|index| Frame::new(left[index], right[index]));
        for sums in &mut self.0 {
            sums.copy_within(frames..frames + CHUNK_FRAMES, 0);
            sums[CHUNK_FRAMES..].fill(0.0);
        }
        block
    }
}

pub(crate) struct Sequencer {
    track: Arc<Track>,
    handle: Arc<SequencerHandle>,
    /// Seconds from the start of the score.
    position: f64,
    next_note: usize,
    /// Seeds each new voice's noise.
    voices_started: u64,
    voices: Vec<ActiveVoice>,
    dry: Sum,
    to_reverb: Sum,
    to_echo: Sum,
    reverb: Reverb,
    echo: Echo,
    gain: f32,
    duck_seconds_left: f32,
}

impl Sequencer {
    pub(crate) fn new(track: Arc<Track>, from_seconds: f64) -> Self {
        let handle = Arc::new(SequencerHandle::default());
        handle.set_position(from_seconds);
        Self {
            echo: Echo::new((track.step_seconds * ECHO_STEPS) as f32),
            next_note: track.notes.partition_point(|note| note.at < from_seconds),
            track,
            handle,
            position: from_seconds,
            voices_started: 0,
            voices: Vec::with_capacity(MAX_VOICES),
            dry: Sum::SILENT,
            to_reverb: Sum::SILENT,
            to_echo: Sum::SILENT,
            // If the device runs at another rate, the hall only sounds a little larger or smaller.
            reverb: Reverb::for_music(SAMPLE_RATE),
            gain: 1.0,
            duck_seconds_left: 0.0,
        }
    }

    /// Starts the notes that are due at this frame of the block, and returns the seconds until the
    /// next is.
    fn start_due_notes(&mut self, frame: usize, dt: f32) -> f64 {
        loop {
            let note = self.track.notes.get(self.next_note).copied();
            let due = note.map_or(self.track.seconds, |note| note.at);
            if due > self.position {
                return due - self.position;
            }
            if let Some(note) = note {
                self.start_note(note, frame, dt);
                self.next_note += 1;
            } else {
                // The score has ended, so go back to the start of its loop.
                self.position -= self.track.seconds - self.track.loop_from;
                self.next_note =
                    self.track.notes.partition_point(|note| note.at < self.track.loop_from);
            }
        }
    }

    fn start_note(&mut self, note: Note, frame: usize, dt: f32) {
        let part = &self.track.parts[note.part];
        let gain = note.strength * Decibels(part.db).as_amplitude();
        let params = NoteParams {
            key: note.key,
            hold: note.hold,
            gain,
            pan: part.pan,
            pitch_scale: 1.0,
            time_scale: 1.0,
        };
        for layer in part.layers.iter().take(MAX_VOICES - self.voices.len()) {
            self.voices_started += 1;
            let voice = Voice::new(layer, params, self.voices_started, dt);
            self.voices.push(ActiveVoice {
                next_frame: frame + voice.delay_frames(),
                voice,
                reverb_send: part.reverb,
                echo_send: part.echo,
            });
        }
    }

    /// `out` holds at most [`BLOCK_FRAMES`].
    fn render_block(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        // Every note starts on its own sample.
        let mut frame = 0;
        while frame < out.len() {
            let until_note = (self.start_due_notes(frame, dt as f32) / dt).ceil() as usize;
            let frames = until_note.clamp(1, out.len() - frame);
            self.position += frames as f64 * dt;
            frame += frames;
        }
        self.sum_voices(out.len());

        let dry = self.dry.take(out.len());
        let mut reverberation = self.to_reverb.take(out.len());
        let mut repeats = self.to_echo.take(out.len());
        self.reverb.process(&mut reverberation[..out.len()], dt, info);
        self.echo.process(&mut repeats[..out.len()], dt as f32);

        let gain_before = self.gain;
        self.move_gain(out.len() as f32 * dt as f32);
        let slope = (self.gain - gain_before) / out.len() as f32;
        let mut gain = gain_before;
        for (index, out) in out.iter_mut().enumerate() {
            gain += slope;
            *out = (dry[index] + reverberation[index] + repeats[index]) * gain;
        }
    }

    fn sum_voices(&mut self, frames: usize) {
        for active in &mut self.voices {
            while active.next_frame < frames && !active.voice.finished() {
                let chunk = active.voice.next_chunk();
                self.dry.add(active.next_frame, &chunk, 1.0);
                self.to_reverb.add(active.next_frame, &chunk, active.reverb_send);
                self.to_echo.add(active.next_frame, &chunk, active.echo_send);
                active.next_frame += CHUNK_FRAMES;
            }
            active.next_frame = active.next_frame.saturating_sub(frames);
        }
        self.voices.retain(|active| !active.voice.finished());
    }

    fn move_gain(&mut self, seconds: f32) {
        self.duck_seconds_left = (self.duck_seconds_left - seconds).max(0.0);
        self.gain = if self.handle.stop.load(Relaxed) {
            (self.gain - seconds / FADE_OUT_SECONDS).max(0.0)
        } else if self.duck_seconds_left > 0.0 {
            (self.gain - seconds / DUCK_ATTACK_SECONDS).max(DUCKED_GAIN)
        } else {
            (self.gain + seconds / DUCK_RELEASE_SECONDS).min(1.0)
        };
    }
}

impl Sound for Sequencer {
    fn on_start_processing(&mut self) {
        if self.handle.duck.swap(false, Relaxed) {
            self.duck_seconds_left = DUCK_HOLD_SECONDS;
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        for block in out.chunks_mut(BLOCK_FRAMES) {
            self.render_block(block, dt, info);
        }
        self.handle.set_position(self.position);
    }

    fn finished(&self) -> bool {
        self.gain == 0.0
    }
}

impl SoundData for Sequencer {
    type Error = Infallible;
    type Handle = Arc<SequencerHandle>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Arc<SequencerHandle>), Infallible> {
        let handle = Arc::clone(&self.handle);
        Ok((Box::new(self), handle))
    }
}

//! Plays a track by synthesising its notes as they fall due.
//!
//! No recording is held, so music starts at once, takes no memory, and has no seam: notes ring on
//! across the end of the loop as they do across any bar line.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hindsight_data::sound::{Note, Track};
use kira::effect::Effect;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame};

use crate::echo::Echo;
use crate::reverb::Reverb;
use crate::voice::{NoteParams, Voice};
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
}

impl SequencerHandle {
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
    reverb_send: f32,
    echo_send: f32,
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
    reverb: Reverb,
    echo: Echo,
    gain: f32,
    duck_seconds_left: f32,
}

impl Sequencer {
    pub(crate) fn new(track: Arc<Track>) -> Self {
        let mut reverb = Reverb::for_music();
        // If the device runs at another rate, the hall only sounds a little larger or smaller.
        reverb.init(SAMPLE_RATE, BLOCK_FRAMES);
        Self {
            echo: Echo::new((track.step_seconds * ECHO_STEPS) as f32),
            track,
            handle: Arc::default(),
            position: 0.0,
            next_note: 0,
            voices_started: 0,
            voices: Vec::with_capacity(MAX_VOICES),
            reverb,
            gain: 1.0,
            duck_seconds_left: 0.0,
        }
    }

    /// Starts the notes that are due, and returns the seconds until the next is.
    fn start_due_notes(&mut self, dt: f32) -> f64 {
        loop {
            let note = self.track.notes.get(self.next_note).copied();
            let due = note.map_or(self.track.seconds, |note| note.at);
            if due > self.position {
                return due - self.position;
            }
            if let Some(note) = note {
                self.start_note(note, dt);
                self.next_note += 1;
            } else {
                // The score has ended, so go back to the start of its loop.
                self.position -= self.track.seconds - self.track.loop_from;
                self.next_note =
                    self.track.notes.partition_point(|note| note.at < self.track.loop_from);
            }
        }
    }

    fn start_note(&mut self, note: Note, dt: f32) {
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
            self.voices.push(ActiveVoice { voice, reverb_send: part.reverb, echo_send: part.echo });
        }
    }

    /// `out` holds at most [`BLOCK_FRAMES`].
    fn render_block(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let reverb = &mut [Frame::ZERO; BLOCK_FRAMES][..out.len()];
        let echo = &mut [Frame::ZERO; BLOCK_FRAMES][..out.len()];
        out.fill(Frame::ZERO);

        // The block is cut at each note, so that every note starts on its own sample.
        let mut from = 0;
        while from < out.len() {
            let until_note = (self.start_due_notes(dt as f32) / dt).ceil() as usize;
            let to = out.len().min(from + until_note.max(1));
            for active in &mut self.voices {
                for index in from..to {
                    let frame = active.voice.next(dt as f32);
                    out[index] += frame;
                    reverb[index] += frame * active.reverb_send;
                    echo[index] += frame * active.echo_send;
                }
            }
            self.position += (to - from) as f64 * dt;
            from = to;
        }
        self.voices.retain(|active| !active.voice.finished());

        self.reverb.process(reverb, dt, info);
        for ((out, reverb), echo) in out.iter_mut().zip(reverb).zip(echo) {
            let repeats = self.echo.next(*echo, dt as f32);
            *out = (*out + *reverb + repeats) * self.next_gain(dt as f32);
        }
    }

    fn next_gain(&mut self, dt: f32) -> f32 {
        self.duck_seconds_left = (self.duck_seconds_left - dt).max(0.0);
        self.gain = if self.handle.stop.load(Relaxed) {
            (self.gain - dt / FADE_OUT_SECONDS).max(0.0)
        } else if self.duck_seconds_left > 0.0 {
            (self.gain - dt / DUCK_ATTACK_SECONDS).max(DUCKED_GAIN)
        } else {
            (self.gain + dt / DUCK_RELEASE_SECONDS).min(1.0)
        };
        self.gain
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

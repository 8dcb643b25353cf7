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

use crate::room::{Echo, Room};
use crate::voice::{Stroke, Voice};
use crate::{BLOCK_FRAMES, SAMPLE_RATE};

/// More notes than this at once are left out, so no file can overload the audio thread.
const MAX_VOICES: usize = 96;
const FADE_OUT_SECONDS: f32 = 0.5;
const DUCKED_GAIN: f32 = 0.4;
const DUCK_HOLD_SECONDS: f32 = 0.7;
/// How long the music would take to get from silent to full, going into a dip and coming out.
const DUCK_SECONDS: (f32, f32) = (0.06, 1.2);
/// A dotted eighth.
const ECHO_STEPS: f64 = 3.0;

/// What the game can ask of a band that is playing.
#[derive(Default)]
pub(crate) struct Baton {
    stop: AtomicBool,
    duck: AtomicBool,
}

impl Baton {
    pub(crate) fn fade_out(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Dips the music for a moment, to make room for a call-out.
    pub(crate) fn duck(&self) {
        self.duck.store(true, Relaxed);
    }
}

struct Player {
    voice: Voice,
    reverb: f32,
    echo: f32,
}

pub(crate) struct Band {
    track: Arc<Track>,
    baton: Arc<Baton>,
    /// Seconds from the start of the score.
    position: f64,
    next_note: usize,
    notes_played: u64,
    players: Vec<Player>,
    room: Room,
    echo: Echo,
    gain: f32,
    duck_left: f32,
}

impl Band {
    pub(crate) fn new(track: Arc<Track>) -> Self {
        let mut room = Room::hall();
        // At another rate the hall is only a little larger or smaller.
        room.init(SAMPLE_RATE, BLOCK_FRAMES);
        Self {
            echo: Echo::new((track.step_seconds * ECHO_STEPS) as f32),
            track,
            baton: Arc::default(),
            position: 0.0,
            next_note: 0,
            notes_played: 0,
            players: Vec::with_capacity(MAX_VOICES),
            room,
            gain: 1.0,
            duck_left: 0.0,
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
                self.start(note, dt);
                self.next_note += 1;
            } else {
                self.position -= self.track.seconds - self.track.loop_from;
                self.next_note =
                    self.track.notes.partition_point(|note| note.at < self.track.loop_from);
            }
        }
    }

    fn start(&mut self, note: Note, dt: f32) {
        let part = &self.track.parts[note.part];
        let gain = note.strength * Decibels(part.db).as_amplitude();
        let stroke =
            Stroke { key: note.key, hold: note.hold, gain, pan: part.pan, pitch: 1.0, length: 1.0 };
        for layer in part.layers.iter().take(MAX_VOICES - self.players.len()) {
            self.notes_played += 1;
            let voice = Voice::new(layer, stroke, self.notes_played, dt);
            self.players.push(Player { voice, reverb: part.reverb, echo: part.echo });
        }
    }

    fn play(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let mut sends = [[Frame::ZERO; BLOCK_FRAMES]; 2];
        let [reverb, echo] = sends.each_mut().map(|send| &mut send[..out.len()]);
        out.fill(Frame::ZERO);

        // The block is cut at each note, so that every note starts on its own sample.
        let mut from = 0;
        while from < out.len() {
            let until_note = (self.start_due_notes(dt as f32) / dt).ceil() as usize;
            let to = out.len().min(from + until_note.max(1));
            for player in &mut self.players {
                for index in from..to {
                    let frame = player.voice.next(dt as f32);
                    out[index] += frame;
                    reverb[index] += frame * player.reverb;
                    echo[index] += frame * player.echo;
                }
            }
            self.position += (to - from) as f64 * dt;
            from = to;
        }
        self.players.retain(|player| !player.voice.finished());

        self.room.process(reverb, dt, info);
        for ((out, reverb), echo) in out.iter_mut().zip(reverb).zip(echo) {
            *out = (*out + *reverb + self.echo.next(*echo, dt as f32)) * self.next_gain(dt as f32);
        }
    }

    fn next_gain(&mut self, dt: f32) -> f32 {
        self.duck_left = (self.duck_left - dt).max(0.0);
        self.gain = if self.baton.stop.load(Relaxed) {
            (self.gain - dt / FADE_OUT_SECONDS).max(0.0)
        } else if self.duck_left > 0.0 {
            (self.gain - dt / DUCK_SECONDS.0).max(DUCKED_GAIN)
        } else {
            (self.gain + dt / DUCK_SECONDS.1).min(1.0)
        };
        self.gain
    }
}

impl Sound for Band {
    fn on_start_processing(&mut self) {
        if self.baton.duck.swap(false, Relaxed) {
            self.duck_left = DUCK_HOLD_SECONDS;
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        for block in out.chunks_mut(BLOCK_FRAMES) {
            self.play(block, dt, info);
        }
    }

    fn finished(&self) -> bool {
        self.gain == 0.0
    }
}

impl SoundData for Band {
    type Error = Infallible;
    type Handle = Arc<Baton>;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Arc<Baton>), Infallible> {
        let baton = Arc::clone(&self.baton);
        Ok((Box::new(self), baton))
    }
}

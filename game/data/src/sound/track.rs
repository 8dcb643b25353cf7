//! `sounds/music/<id>.toml`: a piece of music, and how its sections unfold into a list of notes.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::layer::Layer;
use super::notation::{Chord, Key, STEPS_PER_BAR};
use super::value::{Bounded, Chords, Db, Fraction, Line, NoteName, Pan};
use super::{Fault, Instruments};

const MAX_PARTS: usize = 32;
const MAX_SECTIONS: usize = 256;
const MAX_BARS: u32 = 1024;
const MAX_NOTES: usize = 50_000;
const MIDDLE_C: Key = 60;

/// A piece of music.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TrackFile {
    /// Beats a minute. A beat is four steps, and a bar sixteen.
    tempo: Bounded<40, 300>,
    /// How late every second step comes, as a share of a step.
    #[serde(default)]
    swing: Bounded<0, 1, 2>,
    /// Sections that play once, first.
    #[serde(default)]
    intro: Vec<String>,
    /// Sections that then repeat for ever.
    #[serde(rename = "loop")]
    repeated: Vec<String>,
    /// Who plays.
    parts: IndexMap<String, PartFile>,
    /// What they play.
    sections: IndexMap<String, Section>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PartFile {
    /// An instrument from `instruments.toml`.
    instrument: String,
    /// The level, in decibels.
    db: Db,
    /// From -1 (left) to 1 (right).
    #[serde(default)]
    pan: Pan,
    /// How much goes to the reverb, from 0 to 1.
    #[serde(default)]
    reverb: Fraction,
    /// How much goes to the echo, from 0 to 1.
    #[serde(default)]
    echo: Fraction,
    /// The share of its length for which a note is held.
    #[serde(default)]
    hold: Bounded<0, 100, 100, 95>,
    /// The lowest note that chords and their tones use, and the note of a drum. The default is `c4`.
    low: Option<NoteName>,
    /// Moves every note, in semitones.
    #[serde(default)]
    transpose: Bounded<-36, 36>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Section {
    /// An earlier section, whose chords and lines this one keeps unless it gives its own.
    like: Option<String>,
    /// The harmony, which also sets the section's length.
    chords: Option<Chords>,
    /// Moves every note, in semitones.
    #[serde(default)]
    transpose: Bounded<-12, 12>,
    /// A line for each part that plays. It repeats to fill the section; an empty one silences the part.
    #[serde(default)]
    play: IndexMap<String, Line>,
}

/// A piece of music, ready to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Track {
    /// Who plays.
    pub parts: Vec<Part>,
    /// Every note, in order of time.
    pub notes: Vec<Note>,
    /// The length of a sixteenth note.
    pub step_seconds: f64,
    /// Where the music goes back to at its end, in seconds. It is at least a bar before the end.
    pub loop_from: f64,
    /// Where it ends.
    pub seconds: f64,
}

/// An instrument and its place in the mix.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Its name in the file.
    pub name: String,
    /// The instrument.
    pub layers: Vec<Layer>,
    /// The level, in decibels.
    pub db: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// How much goes to the reverb.
    pub reverb: f32,
    /// How much goes to the echo.
    pub echo: f32,
}

/// One note of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// When it starts, in seconds.
    pub at: f64,
    /// How long it is held, in seconds.
    pub hold: f32,
    /// Who plays it: an index into the track's parts.
    pub part: usize,
    /// The MIDI note.
    pub key: f32,
    /// How hard, up to 1.
    pub strength: f32,
}

/// A section, with what it takes from the one it is like filled in.
#[derive(Clone, Default)]
struct Passage<'a> {
    chords: &'a [Chord],
    transpose: f32,
    lines: IndexMap<usize, &'a Line>,
}

impl TrackFile {
    pub(super) fn resolve(&self, instruments: &Instruments, faults: &mut Vec<Fault>) -> Track {
        let step_seconds = 15.0 / f64::from(*self.tempo);
        let mut track = Track {
            parts: Vec::new(),
            notes: Vec::new(),
            step_seconds,
            loop_from: 0.0,
            seconds: 0.0,
        };
        let order = self.intro.len() + self.repeated.len();
        if self.parts.len() > MAX_PARTS || self.sections.len().max(order) > MAX_SECTIONS {
            faults.push(Fault::new(format!(
                "a track has at most {MAX_PARTS} parts and {MAX_SECTIONS} sections"
            )));
            return track;
        }
        if self.repeated.is_empty() {
            faults.push(Fault::new("the loop needs at least one section").under(["loop"]));
        }
        track.parts =
            self.parts.iter().map(|(name, part)| part.resolve(name, instruments, faults)).collect();
        let passages = self.passages(faults);

        let mut step = 0;
        for (key, order) in [("intro", &self.intro), ("loop", &self.repeated)] {
            track.loop_from = track.seconds;
            for (index, name) in order.iter().enumerate() {
                let Some(passage) = passages.get(name.as_str()) else {
                    faults.push(
                        Fault::unknown("section", name, self.sections.keys())
                            .under([key, &index.to_string()]),
                    );
                    continue;
                };
                self.unfold(passage, step, &mut track);
                step += passage.chords.len() as u32;
                track.seconds = f64::from(step) * step_seconds;
                if step > MAX_BARS * STEPS_PER_BAR || track.notes.len() > MAX_NOTES {
                    faults.push(
                        Fault::new(format!(
                            "a track has at most {MAX_BARS} bars and {MAX_NOTES} notes"
                        ))
                        .under([key]),
                    );
                    return track;
                }
            }
        }
        track.notes.sort_by(|a, b| a.at.total_cmp(&b.at));
        track
    }

    fn passages(&self, faults: &mut Vec<Fault>) -> IndexMap<&str, Passage<'_>> {
        let mut passages = IndexMap::<&str, Passage>::new();
        for (name, section) in &self.sections {
            let mut fault = |fault: Fault| faults.push(fault.under(["sections", name]));
            let mut passage = Passage::default();
            if let Some(like) = &section.like {
                match passages.get(like.as_str()) {
                    Some(earlier) => passage = earlier.clone(),
                    None => fault(
                        Fault::unknown("earlier section", like, passages.keys()).under(["like"]),
                    ),
                }
            }
            passage.transpose = *section.transpose;
            passage.chords = section.chords.as_ref().map_or(passage.chords, |chords| &chords.0);
            if passage.chords.is_empty() && (section.like.is_none() || section.chords.is_some()) {
                fault(Fault::new(
                    "a section needs at least one bar of `chords`, or to be `like` another",
                ));
            }
            for (part, line) in &section.play {
                match self.parts.get_index_of(part) {
                    Some(index) => _ = passage.lines.insert(index, line),
                    None => {
                        fault(Fault::unknown("part", part, self.parts.keys()).under(["play", part]))
                    }
                }
                if line.0.steps as usize > passage.chords.len() && !passage.chords.is_empty() {
                    fault(
                        Fault::new("this line is longer than the section's chords")
                            .under(["play", part]),
                    );
                }
            }
            passages.insert(name, passage);
        }
        passages
    }

    /// Adds the notes of a passage that begins on step `start`.
    fn unfold(&self, passage: &Passage, start: u32, track: &mut Track) {
        let time = |step: u32| {
            (f64::from(start + step) + f64::from(step % 2) * f64::from(*self.swing))
                * track.step_seconds
        };
        let steps = passage.chords.len() as u32;
        for (&index, Line(pattern)) in passage.lines.iter().filter(|(_, line)| line.0.steps > 0) {
            let part = &self.parts[index];
            let low = part.low.as_ref().map_or(MIDDLE_C, |low| low.0);
            let repeats = (0..steps).step_by(pattern.steps as usize);
            for (step, mark) in repeats
                .flat_map(|from| pattern.marks.iter().map(move |mark| (from + mark.step, mark)))
            {
                let Some(chord) =
                    passage.chords.get(step as usize).filter(|_| track.notes.len() <= MAX_NOTES)
                else {
                    break;
                };
                let at = time(step);
                let hold = (time(step + mark.steps) - at) as f32 * *part.hold;
                track.notes.extend(chord.keys(&mark.pitch, low).into_iter().map(|key| {
                    let key = key as f32 + *part.transpose + passage.transpose;
                    Note { at, hold, part: index, key, strength: mark.strength }
                }));
            }
        }
    }
}

impl PartFile {
    fn resolve(&self, name: &str, instruments: &Instruments, faults: &mut Vec<Fault>) -> Part {
        let layers = instruments.find(&self.instrument).unwrap_or_else(|fault| {
            faults.push(fault.under(["parts", name]));
            &[]
        });
        let (db, pan, reverb, echo) = (*self.db, *self.pan, *self.reverb, *self.echo);
        Part { name: name.to_owned(), layers: layers.to_vec(), db, pan, reverb, echo }
    }
}

//! `sounds/music/<id>.toml`: a piece of music, and how its sections become a list of notes.

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::layer::Layer;
use super::notation::{Chord, Key, STEPS_PER_BAR};
use super::value::{Bounded, Chords, Db, Fraction, Line, NoteName, Pan};
use super::{Instruments, KeyError};

const MAX_PARTS: usize = 32;
const MAX_SECTIONS: usize = 256;
const MAX_BARS: u32 = 1024;
const MAX_NOTES: usize = 50_000;
const MIDDLE_C: Key = 60;
const SECONDS_PER_MINUTE: f64 = 60.0;
const STEPS_PER_BEAT: f64 = 4.0;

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
    /// What plays in the round that decides a match, in place of the intro and the loop.
    last_round: Option<LastRound>,
    /// The instruments, and their places in the mix.
    parts: IndexMap<String, PartFile>,
    /// What the parts play, by the name of the section.
    sections: IndexMap<String, Section>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LastRound {
    /// Beats a minute. The default is the track's.
    tempo: Option<Bounded<40, 300>>,
    /// Sections that play once, first.
    #[serde(default)]
    intro: Vec<String>,
    /// Sections that then repeat.
    #[serde(rename = "loop")]
    repeated: Vec<String>,
}

/// An order in which to play the sections, and how fast.
struct Arrangement<'a> {
    tempo: f32,
    intro: &'a [String],
    repeated: &'a [String],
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
    /// The instruments, and their places in the mix.
    pub parts: Vec<Part>,
    /// Every note, in order of time.
    pub notes: Vec<Note>,
    /// The length of a sixteenth note.
    pub step_seconds: f64,
    /// Where the music goes back to at its end, in seconds. It is at least a bar before the end.
    pub loop_from: f64,
    /// Its length, in seconds.
    pub seconds: f64,
    /// What plays in its place in the round that decides a match.
    pub last_round: Option<Arc<Track>>,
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

/// A section, with whatever it inherits through `like` filled in.
#[derive(Clone, Default)]
struct ResolvedSection<'a> {
    chords: &'a [Chord],
    transpose: f32,
    /// By the index of the part that plays it.
    lines: IndexMap<usize, &'a Line>,
}

impl TrackFile {
    /// Builds the track, unless it has errors, which it adds to `errors`.
    pub(super) fn resolve(
        &self,
        instruments: &Instruments,
        errors: &mut Vec<KeyError>,
    ) -> Option<Track> {
        if self.parts.len() > MAX_PARTS || self.sections.len() > MAX_SECTIONS {
            let message =
                format!("a track has at most {MAX_PARTS} parts and {MAX_SECTIONS} sections");
            errors.push(KeyError::new(message));
            return None;
        }
        let parts: Vec<Part> =
            self.parts.iter().map(|(name, part)| part.resolve(name, instruments, errors)).collect();
        let sections = self.resolve_sections(errors);

        let usual =
            Arrangement { tempo: *self.tempo, intro: &self.intro, repeated: &self.repeated };
        let mut track = self.arrange(&usual, &parts, &sections, errors);
        if let Some(LastRound { tempo, intro, repeated }) = &self.last_round {
            let last = Arrangement { tempo: *tempo.unwrap_or(self.tempo), intro, repeated };
            let mut in_last = Vec::new();
            track.last_round = Some(Arc::new(self.arrange(&last, &parts, &sections, &mut in_last)));
            errors.extend(in_last.into_iter().map(|error| error.under(["last_round"])));
        }
        errors.is_empty().then_some(track)
    }

    /// Lays the sections end to end, as far as it can.
    fn arrange(
        &self,
        arrangement: &Arrangement,
        parts: &[Part],
        sections: &IndexMap<&str, ResolvedSection>,
        errors: &mut Vec<KeyError>,
    ) -> Track {
        let Arrangement { tempo, intro, repeated } = *arrangement;
        let step_seconds = SECONDS_PER_MINUTE / STEPS_PER_BEAT / f64::from(tempo);
        let mut track = Track {
            parts: parts.to_vec(),
            notes: Vec::new(),
            step_seconds,
            loop_from: 0.0,
            seconds: 0.0,
            last_round: None,
        };
        if intro.len() + repeated.len() > MAX_SECTIONS {
            let message = format!("a track plays at most {MAX_SECTIONS} sections");
            errors.push(KeyError::new(message).under(["loop"]));
            return track;
        }
        if repeated.is_empty() {
            errors.push(KeyError::new("the loop needs at least one section").under(["loop"]));
        }

        let mut step = 0;
        for (key, names) in [("intro", intro), ("loop", repeated)] {
            // The loop comes last, so this is left at its start.
            track.loop_from = track.seconds;
            for (index, name) in names.iter().enumerate() {
                let Some(section) = sections.get(name.as_str()) else {
                    let error = KeyError::unknown("section", name, self.sections.keys());
                    errors.push(error.under([key, &index.to_string()]));
                    continue;
                };
                self.add_notes(section, step, &mut track);
                step += section.chords.len() as u32;
                track.seconds = f64::from(step) * step_seconds;
                if step > MAX_BARS * STEPS_PER_BAR || track.notes.len() > MAX_NOTES {
                    let message =
                        format!("a track has at most {MAX_BARS} bars and {MAX_NOTES} notes");
                    errors.push(KeyError::new(message).under([key]));
                    return track;
                }
            }
        }
        track.notes.sort_by(|a, b| a.at.total_cmp(&b.at));
        track
    }

    fn resolve_sections(&self, errors: &mut Vec<KeyError>) -> IndexMap<&str, ResolvedSection<'_>> {
        let mut sections = IndexMap::<&str, ResolvedSection>::new();
        for (name, written) in &self.sections {
            let mut report = |error: KeyError| errors.push(error.under(["sections", name]));
            let mut section = ResolvedSection::default();
            if let Some(like) = &written.like {
                if let Some(earlier) = sections.get(like.as_str()) {
                    section = earlier.clone();
                } else {
                    let error = KeyError::unknown("earlier section", like, sections.keys());
                    report(error.under(["like"]));
                }
            }
            section.transpose = *written.transpose;
            if let Some(Chords(chords)) = &written.chords {
                section.chords = chords;
            }
            // If it inherits no chords, the error is in the other section.
            let inherits_chords = written.like.is_some() && written.chords.is_none();
            if section.chords.is_empty() && !inherits_chords {
                let message =
                    "a section needs at least one bar of `chords`, or to be `like` another";
                report(KeyError::new(message));
            }
            for (part, line) in &written.play {
                if let Some(index) = self.parts.get_index_of(part) {
                    section.lines.insert(index, line);
                } else {
                    report(
                        KeyError::unknown("part", part, self.parts.keys()).under(["play", part]),
                    );
                }
                if !section.chords.is_empty() && line.0.steps as usize > section.chords.len() {
                    let error = KeyError::new("this line is longer than the section's chords");
                    report(error.under(["play", part]));
                }
            }
            sections.insert(name, section);
        }
        sections
    }

    /// Adds the notes of a section that begins on step `start`.
    fn add_notes(&self, section: &ResolvedSection, start: u32, track: &mut Track) {
        let step_seconds = track.step_seconds;
        let seconds_at = |step: u32| {
            let swing = if step % 2 == 1 { f64::from(*self.swing) } else { 0.0 };
            (f64::from(start + step) + swing) * step_seconds
        };
        let section_steps = section.chords.len() as u32;
        for (&index, Line(pattern)) in &section.lines {
            // An empty line silences the part.
            if pattern.steps == 0 {
                continue;
            }
            let part = &self.parts[index];
            let low = part.low.as_ref().map_or(MIDDLE_C, |low| low.0);
            for repeat_start in (0..section_steps).step_by(pattern.steps as usize) {
                for note in &pattern.notes {
                    if track.notes.len() > MAX_NOTES {
                        return;
                    }
                    // The last repeat is cut off at the end of the section.
                    let step = repeat_start + note.step;
                    let Some(chord) = section.chords.get(step as usize) else { break };
                    let at = seconds_at(step);
                    let hold = (seconds_at(step + note.steps) - at) as f32 * *part.hold;
                    for key in chord.keys(&note.pitch, low) {
                        let key = key as f32 + *part.transpose + section.transpose;
                        let strength = note.strength;
                        track.notes.push(Note { at, hold, part: index, key, strength });
                    }
                }
            }
        }
    }
}

impl PartFile {
    fn resolve(&self, name: &str, instruments: &Instruments, errors: &mut Vec<KeyError>) -> Part {
        let layers = instruments.find(&self.instrument).unwrap_or_else(|error| {
            errors.push(error.under(["parts", name]));
            &[]
        });
        Part {
            name: name.to_owned(),
            layers: layers.to_vec(),
            db: *self.db,
            pan: *self.pan,
            reverb: *self.reverb,
            echo: *self.echo,
        }
    }
}

//! The text in which music is written: notes, chords, bars and drum grids.

/// A bar has sixteen steps.
pub(super) const STEPS_PER_BAR: u32 = 16;

/// The longest note, in steps.
const MAX_STEPS: u32 = 64;
/// The most notes in one token, as in `c4+e4+g4`.
const MAX_JOINED_NOTES: usize = 6;
/// The length of a line's notes until it gives one: a beat.
const DEFAULT_NOTE_STEPS: u32 = 4;

/// The strengths of `X`, `x` and `o` in a drum grid.
const HARD_STROKE: f32 = 1.0;
const MEDIUM_STROKE: f32 = 0.75;
const SOFT_STROKE: f32 = 0.36;

/// Semitones in an octave.
const OCTAVE: Key = 12;
/// Degrees of the scale in an octave: degree 8 is degree 1, an octave higher.
const DEGREES_PER_OCTAVE: u8 = 7;

/// A pitch, as a MIDI note number: 60 is middle C, written `c4`.
pub(super) type Key = i32;

/// Which note or notes a token sounds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pitch {
    Keys(Vec<Key>),
    /// A tone of the current chord, counted from its root.
    Degree(u8),
    /// The whole of the current chord.
    Chord,
    /// A stroke in a drum grid: the part's lowest note.
    Drum,
}

/// One sounding token, placed in time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PatternNote {
    /// When it starts, counted from the start of the line.
    pub step: u32,
    /// How long it lasts.
    pub steps: u32,
    pub pitch: Pitch,
    pub strength: f32,
}

/// A line of music, which repeats every `steps`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pattern {
    pub notes: Vec<PatternNote>,
    pub steps: u32,
}

/// A root and the semitones of its third, fifth and any further tones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chord {
    root: Key,
    tones: &'static [Key],
}

/// What may follow a chord's root, each with the semitones of its tones above that root.
const QUALITIES: [(&str, &[Key]); 13] = [
    ("", &[4, 7]),
    ("m", &[3, 7]),
    ("6", &[4, 7, 9]),
    ("m6", &[3, 7, 9]),
    ("7", &[4, 7, 10]),
    ("m7", &[3, 7, 10]),
    ("maj7", &[4, 7, 11]),
    ("m7b5", &[3, 6, 10]),
    ("dim", &[3, 6]),
    ("aug", &[4, 8]),
    ("sus2", &[2, 7]),
    ("sus4", &[5, 7]),
    ("7sus4", &[5, 7, 10]),
];

/// The degrees that are tones of a chord, over two octaves.
const DEGREES: [u8; 8] = [1, 3, 5, 7, 8, 10, 12, 15];

impl Chord {
    fn read(text: &str) -> Result<Self, String> {
        if let Some((root, quality)) = pitch_class(text)
            && let Some(&(_, tones)) = QUALITIES.iter().find(|(name, _)| *name == quality)
        {
            return Ok(Self { root, tones });
        }
        // The first quality is the major chord, which has no suffix.
        let suffixes: Vec<&str> = QUALITIES[1..].iter().map(|(name, _)| *name).collect();
        let suffixes = suffixes.join(", ");
        Err(format!("`{text}` is not a chord; write a root such as `Bb`, alone or with {suffixes}"))
    }

    /// The keys that `pitch` stands for over this chord, none of them below `low`.
    pub(super) fn keys(self, pitch: &Pitch, low: Key) -> Vec<Key> {
        let in_lowest_octave = |key: Key| low + (key - low).rem_euclid(OCTAVE);
        match *pitch {
            Pitch::Keys(ref keys) => keys.clone(),
            Pitch::Drum => vec![low],
            // Folding each tone into one octave picks the inversion nearest to the last chord.
            Pitch::Chord => {
                let tones = std::iter::once(&0).chain(self.tones);
                tones.map(|tone| in_lowest_octave(self.root + tone)).collect()
            }
            Pitch::Degree(degree) => vec![in_lowest_octave(self.root) + self.semitones_to(degree)],
        }
    }

    /// How far one of [`DEGREES`] is above the root. A chord with no seventh has its octave there.
    fn semitones_to(self, degree: u8) -> Key {
        let octaves = Key::from((degree - 1) / DEGREES_PER_OCTAVE);
        // The root, third, fifth and seventh are every second degree.
        let position = usize::from((degree - 1) % DEGREES_PER_OCTAVE / 2);
        let semitones = match position {
            0 => 0,
            _ => self.tones.get(position - 1).copied().unwrap_or(OCTAVE),
        };
        semitones + OCTAVE * octaves
    }
}

/// Splits a leading note name, such as `F#` or `bb`, from what follows it. The note is given in
/// semitones above C.
fn pitch_class(text: &str) -> Option<(Key, &str)> {
    let mut characters = text.chars();
    let natural = match characters.next()?.to_ascii_lowercase() {
        'c' => 0,
        'd' => 2,
        'e' => 4,
        'f' => 5,
        'g' => 7,
        'a' => 9,
        'b' => 11,
        _ => return None,
    };
    let rest = characters.as_str();
    if let Some(rest) = rest.strip_prefix('#') {
        Some((natural + 1, rest))
    } else if let Some(rest) = rest.strip_prefix('b') {
        Some((natural - 1, rest))
    } else {
        Some((natural, rest))
    }
}

/// Reads a note such as `f#4`.
pub(super) fn key(text: &str) -> Result<Key, String> {
    match pitch_class(text).map(|(class, octave)| (class, octave.as_bytes())) {
        Some((class, &[octave @ b'0'..=b'8'])) => {
            // MIDI's numbers start at octave -1.
            Ok(class + OCTAVE * (Key::from(octave - b'0') + 1))
        }
        _ => Err(format!(
            "`{text}` is not a note; write a letter, perhaps # or b, and an octave from 0 to 8, as in `f#4`"
        )),
    }
}

/// Calls `read` on each bar, with `%` replaced by the bar before it, and names the bar in its error.
fn each_bar(text: &str, mut read: impl FnMut(&str) -> Result<(), String>) -> Result<(), String> {
    let mut last = None;
    for (index, bar) in text.split('|').map(str::trim).filter(|bar| !bar.is_empty()).enumerate() {
        if bar != "%" {
            last = Some(bar);
        }
        let bar = last.ok_or("the first bar cannot be `%`, which repeats the bar before it")?;
        read(bar).map_err(|error| format!("bar {}: {error}", index + 1))?;
    }
    Ok(())
}

/// Reads a progression such as `Am | F G`, giving the chord on each step.
pub(super) fn chords(text: &str) -> Result<Vec<Chord>, String> {
    let mut steps = Vec::new();
    each_bar(text, |bar| {
        let chords = bar.split_whitespace().map(Chord::read).collect::<Result<Vec<_>, _>>()?;
        if ![1, 2, 4].contains(&chords.len()) {
            return Err(format!("a bar holds 1, 2 or 4 chords, not {}", chords.len()));
        }
        let steps_each = STEPS_PER_BAR as usize / chords.len();
        for chord in chords {
            steps.extend(std::iter::repeat_n(chord, steps_each));
        }
        Ok(())
    })?;
    Ok(steps)
}

impl Pattern {
    /// Reads either kind of line. No note starts with one of a drum grid's signs.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with(['X', 'x', 'o', '.']) {
            Self::grid(text)
        } else {
            Self::melody(text)
        }
    }

    /// Reads a drum grid such as `X...o.x.`.
    fn grid(text: &str) -> Result<Self, String> {
        Self::in_bars(text, |pattern, bar| {
            for sign in bar.chars().filter(|sign| !sign.is_whitespace()) {
                let strength = match sign {
                    'X' => Some(HARD_STROKE),
                    'x' => Some(MEDIUM_STROKE),
                    'o' => Some(SOFT_STROKE),
                    '.' => None,
                    _ => {
                        return Err(format!(
                            "`{sign}` is not a stroke; write X (hard), x, o (soft) or . (none)"
                        ));
                    }
                };
                if let Some(strength) = strength {
                    let step = pattern.steps;
                    pattern.notes.push(PatternNote {
                        step,
                        steps: 1,
                        pitch: Pitch::Drum,
                        strength,
                    });
                }
                pattern.steps += 1;
            }
            Ok(())
        })
    }

    /// Reads notes such as `a4:2 c5 r:4 e5:8`.
    fn melody(text: &str) -> Result<Self, String> {
        let mut steps = DEFAULT_NOTE_STEPS;
        Self::in_bars(text, |pattern, bar| {
            for token in bar.split_whitespace() {
                let mut name = token;
                if let Some((before, length)) = token.split_once(':') {
                    name = before;
                    let length =
                        length.parse().ok().filter(|steps| (1..=MAX_STEPS).contains(steps));
                    steps = length.ok_or_else(|| {
                        format!("`{token}` needs a length from 1 to {MAX_STEPS} steps")
                    })?;
                }
                pattern.add(name, steps)?;
            }
            Ok(())
        })
    }

    /// A line with bar lines must fill each bar exactly, which catches most typing mistakes.
    fn in_bars(
        text: &str,
        mut read: impl FnMut(&mut Self, &str) -> Result<(), String>,
    ) -> Result<Self, String> {
        let mut pattern = Self::default();
        let has_bar_lines = text.contains('|');
        each_bar(text, |bar| {
            let start = pattern.steps;
            read(&mut pattern, bar)?;
            let steps = pattern.steps - start;
            if has_bar_lines && steps != STEPS_PER_BAR {
                return Err(format!("it has {steps} steps, not {STEPS_PER_BAR}"));
            }
            Ok(())
        })?;
        Ok(pattern)
    }

    /// Adds a note, a rest or a tie that lasts for `steps`.
    fn add(&mut self, name: &str, steps: u32) -> Result<(), String> {
        let step = self.steps;
        self.steps += steps;
        let pitch = match (name, name.parse()) {
            ("r" | "R", _) => return Ok(()),
            ("-", _) => {
                let held = self.notes.last_mut().filter(|note| note.step + note.steps == step);
                let held = held.ok_or("`-` holds a note on, but no note comes just before it")?;
                held.steps += steps;
                return Ok(());
            }
            ("*", _) => Pitch::Chord,
            (_, Ok(degree)) if DEGREES.contains(&degree) => Pitch::Degree(degree),
            (_, Ok(_)) => {
                return Err(format!("`{name}` is not a tone of a chord; write one of {DEGREES:?}"));
            }
            (_, Err(_)) => {
                if name.split('+').count() > MAX_JOINED_NOTES {
                    return Err(format!("at most {MAX_JOINED_NOTES} notes can be joined"));
                }
                Pitch::Keys(name.split('+').map(key).collect::<Result<_, _>>()?)
            }
        };
        self.notes.push(PatternNote { step, steps, pitch, strength: 1.0 });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(pattern: &Pattern) -> Vec<(u32, u32)> {
        pattern.notes.iter().map(|note| (note.step, note.steps)).collect()
    }

    #[test]
    fn notes_are_numbered_as_in_midi() {
        let keys = ["c4", "A4", "bb3", "b3", "f#1", "Eb5"].map(|name| key(name).unwrap());
        assert_eq!(keys, [60, 69, 58, 59, 30, 75]);
    }

    #[test]
    fn a_length_lasts_until_the_next_and_a_dash_ties_over_the_bar() {
        let pattern = Pattern::melody("a4:2 b4 r:8 c5:4 | -:6 d5:10").unwrap();
        assert_eq!(timing(&pattern), [(0, 2), (2, 2), (12, 10), (22, 10)]);
    }

    #[test]
    fn a_percent_sign_repeats_the_bar() {
        let pattern = Pattern::grid("X.......o....... | %").unwrap();
        assert_eq!(timing(&pattern), [(0, 1), (8, 1), (16, 1), (24, 1)]);
    }

    #[test]
    fn degrees_and_whole_chords_follow_the_harmony() {
        let steps = chords("Am7 F").unwrap();
        let over_a_minor = DEGREES.map(|degree| steps[7].keys(&Pitch::Degree(degree), 55)[0]);
        assert_eq!(over_a_minor, [57, 60, 64, 67, 69, 72, 76, 81]);
        assert_eq!(steps[8].keys(&Pitch::Chord, 55), [65, 57, 60]);
    }

    #[test]
    fn a_mistake_is_named_with_its_bar() {
        assert_eq!(
            Pattern::melody("a4:16 | a4:8 b4:7").unwrap_err(),
            "bar 2: it has 15 steps, not 16"
        );
        for mistake in ["h4", "a9", "a4:0", "a4:999", "2", "-", "r -", "%", "é4", "a4+", ":4"] {
            assert!(Pattern::melody(mistake).is_err(), "{mistake}");
        }
        assert!(chords("Am | Hm").unwrap_err().starts_with("bar 2: `Hm` is not a chord"));
    }
}

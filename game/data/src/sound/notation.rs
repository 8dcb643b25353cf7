//! The text in which music is written: notes, chords, bars and drum grids.

/// A bar has sixteen steps.
pub(super) const STEPS_PER_BAR: u32 = 16;

/// The longest note, in steps.
const MAX_STEPS: u32 = 64;
/// The most notes in one token, as in `c4+e4+g4`.
const MAX_STACK: usize = 6;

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
pub(super) struct Mark {
    pub step: u32,
    pub steps: u32,
    pub pitch: Pitch,
    pub strength: f32,
}

/// A line of music, which repeats every `steps`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Pattern {
    pub marks: Vec<Mark>,
    pub steps: u32,
}

/// A root and the semitones of its third, fifth and any further tones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chord {
    root: Key,
    tones: &'static [Key],
}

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

const DEGREES: [u8; 8] = [1, 3, 5, 7, 8, 10, 12, 15];

impl Chord {
    fn read(text: &str) -> Result<Self, String> {
        let chord = pitch_class(text).and_then(|(root, quality)| {
            QUALITIES
                .iter()
                .find(|(name, _)| *name == quality)
                .map(|&(_, tones)| Self { root, tones })
        });
        chord.ok_or_else(|| {
            let endings: Vec<_> = QUALITIES[1..].iter().map(|(name, _)| *name).collect();
            format!(
                "`{text}` is not a chord; write a root such as `Bb`, alone or with {}",
                endings.join(", ")
            )
        })
    }

    /// The keys that `pitch` stands for over this chord, none of them below `low`.
    pub(super) fn keys(self, pitch: &Pitch, low: Key) -> Vec<Key> {
        let from_low = |key: Key| low + (key - low).rem_euclid(12);
        match *pitch {
            Pitch::Keys(ref keys) => keys.clone(),
            Pitch::Drum => vec![low],
            // Folding each tone into one octave picks the inversion nearest to the last chord.
            Pitch::Chord => {
                [0].iter().chain(self.tones).map(|tone| from_low(self.root + tone)).collect()
            }
            Pitch::Degree(degree) => {
                let tone = match (degree - 1) % 7 {
                    0 => 0,
                    place => self.tones.get(usize::from(place / 2 - 1)).copied().unwrap_or(12),
                };
                vec![from_low(self.root) + tone + 12 * Key::from((degree - 1) / 7)]
            }
        }
    }
}

/// Splits a leading note name, such as `F#` or `bb`, from what follows it.
fn pitch_class(text: &str) -> Option<(Key, &str)> {
    let mut rest = text.chars();
    let natural = "c d ef g a b"
        .find(rest.next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase())?
        as Key;
    let rest = rest.as_str();
    Some(match (rest.strip_prefix('#'), rest.strip_prefix('b')) {
        (Some(rest), _) => (natural + 1, rest),
        (_, Some(rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

/// Reads a note such as `f#4`.
pub(super) fn key(text: &str) -> Result<Key, String> {
    match pitch_class(text).map(|(class, octave)| (class, octave.as_bytes())) {
        Some((class, &[octave @ b'0'..=b'8'])) => Ok(class + 12 * (Key::from(octave - b'0') + 1)),
        _ => Err(format!(
            "`{text}` is not a note; write a letter, perhaps # or b, and an octave from 0 to 8, as in `f#4`"
        )),
    }
}

/// Calls `read` on each bar, with `%` replaced by the bar before it, and names the bar in its error.
fn each_bar(text: &str, mut read: impl FnMut(&str) -> Result<(), String>) -> Result<(), String> {
    let mut last = None;
    for (index, bar) in text.split('|').map(str::trim).filter(|bar| !bar.is_empty()).enumerate() {
        last = if bar == "%" { last } else { Some(bar) };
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
        steps.extend(
            chords.iter().flat_map(|&chord| vec![chord; STEPS_PER_BAR as usize / chords.len()]),
        );
        Ok(())
    })?;
    Ok(steps)
}

impl Pattern {
    /// Reads either kind of line. No note is written with a grid's signs.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with(['X', 'x', 'o', '.']) {
            Self::grid(text)
        } else {
            Self::notes(text)
        }
    }

    /// Reads a drum grid such as `X...o.x.`.
    fn grid(text: &str) -> Result<Self, String> {
        Self::in_bars(text, |pattern, bar| {
            for sign in bar.chars().filter(|sign| !sign.is_whitespace()) {
                let strength = match sign {
                    'X' => Some(1.0),
                    'x' => Some(0.75),
                    'o' => Some(0.36),
                    '.' => None,
                    _ => {
                        return Err(format!(
                            "`{sign}` is not a stroke; write X (hard), x, o (soft) or . (none)"
                        ));
                    }
                };
                let step = pattern.steps;
                pattern.marks.extend(strength.map(|strength| Mark {
                    step,
                    steps: 1,
                    pitch: Pitch::Drum,
                    strength,
                }));
                pattern.steps += 1;
            }
            Ok(())
        })
    }

    /// Reads notes such as `a4:2 c5 r:4 e5:8`.
    fn notes(text: &str) -> Result<Self, String> {
        let mut steps = 4;
        Self::in_bars(text, |pattern, bar| {
            for token in bar.split_whitespace() {
                let (name, length) = token
                    .split_once(':')
                    .map_or((token, None), |(name, length)| (name, Some(length)));
                if let Some(length) = length {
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

    /// A line with bar lines must fill each bar exactly, which catches most slips of the pen.
    fn in_bars(
        text: &str,
        mut read: impl FnMut(&mut Self, &str) -> Result<(), String>,
    ) -> Result<Self, String> {
        let mut pattern = Self::default();
        let barred = text.contains('|');
        each_bar(text, |bar| {
            let start = pattern.steps;
            read(&mut pattern, bar)?;
            match pattern.steps - start {
                steps if barred && steps != STEPS_PER_BAR => {
                    Err(format!("it has {steps} steps, not {STEPS_PER_BAR}"))
                }
                _ => Ok(()),
            }
        })?;
        Ok(pattern)
    }

    fn add(&mut self, name: &str, steps: u32) -> Result<(), String> {
        let step = self.steps;
        self.steps += steps;
        let pitch = match (name, name.parse()) {
            ("r" | "R", _) => return Ok(()),
            ("-", _) => {
                let held = self.marks.last_mut().filter(|mark| mark.step + mark.steps == step);
                held.ok_or("`-` holds a note on, but no note comes just before it")?.steps += steps;
                return Ok(());
            }
            ("*", _) => Pitch::Chord,
            (_, Ok(degree)) if DEGREES.contains(&degree) => Pitch::Degree(degree),
            (_, Ok(_)) => {
                return Err(format!("`{name}` is not a tone of a chord; write one of {DEGREES:?}"));
            }
            _ if name.split('+').count() > MAX_STACK => {
                return Err(format!("at most {MAX_STACK} notes can be joined"));
            }
            _ => Pitch::Keys(name.split('+').map(key).collect::<Result<_, _>>()?),
        };
        self.marks.push(Mark { step, steps, pitch, strength: 1.0 });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(pattern: &Pattern) -> Vec<(u32, u32)> {
        pattern.marks.iter().map(|mark| (mark.step, mark.steps)).collect()
    }

    #[test]
    fn notes_are_numbered_as_in_midi() {
        let keys = ["c4", "A4", "bb3", "b3", "f#1", "Eb5"].map(|name| key(name).unwrap());
        assert_eq!(keys, [60, 69, 58, 59, 30, 75]);
    }

    #[test]
    fn a_length_lasts_until_the_next_and_a_dash_ties_over_the_bar() {
        let pattern = Pattern::notes("a4:2 b4 r:8 c5:4 | -:6 d5:10").unwrap();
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
    fn a_slip_is_named_with_its_bar() {
        assert_eq!(
            Pattern::notes("a4:16 | a4:8 b4:7").unwrap_err(),
            "bar 2: it has 15 steps, not 16"
        );
        for slip in ["h4", "a9", "a4:0", "a4:999", "2", "-", "r -", "%", "é4", "a4+", ":4"] {
            assert!(Pattern::notes(slip).is_err(), "{slip}");
        }
        assert!(chords("Am | Hm").unwrap_err().starts_with("bar 2: `Hm` is not a chord"));
    }
}

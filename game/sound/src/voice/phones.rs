//! The sounds of speech that a cry is spelt with, and how a syllable's time is shared among them.

use hindsight_data::sound::Syllable;

use super::MS_PER_SECOND;

/// A consonant lasts this long, unless its syllable is very short or has no vowel.
const CONSONANT_SECONDS: f32 = 0.045;
/// Consonants take no more than this share of a syllable that has a vowel.
const MAX_CONSONANT_SHARE: f32 = 0.5;

/// The time in which the mouth covers two thirds of the way to a new shape.
const GLIDE_SECONDS: f32 = 0.022;
/// From one vowel to the next, as in "ow", it takes this share of the second vowel instead.
const DIPHTHONG_SHARE: f32 = 0.35;

/// One sound of speech.
#[derive(Clone, Copy)]
pub(super) struct Phone {
    /// The first three resonances of a man's mouth, in hertz. With none, the mouth keeps the shape
    /// of the sounds around it.
    pub formants: Option<[f32; 3]>,
    /// The level of the vocal folds' buzz.
    pub voicing: f32,
    /// The level of the breath that goes through the whole mouth, as in "h".
    pub aspiration: f32,
    /// The level of the hiss at the tongue or the teeth, as in "s", and its frequency.
    pub hiss: f32,
    pub hiss_hz: f32,
    /// How slowly the mouth moves to its shape.
    pub glide_seconds: f32,
    is_vowel: bool,
}

impl Phone {
    pub(super) const SILENCE: Phone = Phone {
        formants: None,
        voicing: 0.0,
        aspiration: 0.0,
        hiss: 0.0,
        hiss_hz: 3000.0,
        glide_seconds: GLIDE_SECONDS,
        is_vowel: false,
    };

    fn of(letter: char) -> Phone {
        let voiced =
            |formants, voicing| Phone { formants: Some(formants), voicing, ..Self::SILENCE };
        let vowel = |formants| Phone { is_vowel: true, ..voiced(formants, 1.0) };
        let unvoiced =
            |aspiration, hiss, hiss_hz| Phone { aspiration, hiss, hiss_hz, ..Self::SILENCE };
        match letter {
            // A shout opens the jaw, so each first formant is higher than in speech.
            'a' => vowel([790.0, 1240.0, 2600.0]),
            'e' => vowel([590.0, 1820.0, 2550.0]),
            'i' => vowel([370.0, 2200.0, 2900.0]),
            'o' => vowel([560.0, 880.0, 2500.0]),
            'u' => vowel([390.0, 850.0, 2300.0]),
            'r' => vowel([560.0, 1280.0, 2200.0]),
            'w' => voiced([320.0, 640.0, 2200.0], 0.7),
            'y' => voiced([290.0, 2150.0, 3000.0], 0.7),
            'l' => voiced([350.0, 1150.0, 2800.0], 0.6),
            'm' => voiced([260.0, 1000.0, 2200.0], 0.55),
            'n' => voiced([270.0, 1550.0, 2600.0], 0.55),
            'h' => unvoiced(1.0, 0.0, 1500.0),
            's' => unvoiced(0.0, 1.0, 6000.0),
            'f' => unvoiced(0.25, 0.35, 4200.0),
            'k' => unvoiced(0.5, 1.6, 1900.0),
            't' => unvoiced(0.3, 1.3, 4000.0),
            _ => Self::SILENCE,
        }
    }
}

/// A syllable's phones, each with the seconds that it lasts. A pause is one silent phone.
pub(super) fn spell(syllable: &Syllable) -> Vec<(Phone, f32)> {
    let seconds = *syllable.ms / MS_PER_SECOND;
    let mut phones: Vec<Phone> = syllable.say.chars().map(Phone::of).collect();
    if phones.is_empty() {
        return vec![(Phone::SILENCE, seconds)];
    }
    // The "h" of "ha" is already shaped as an "a".
    let mut next_formants = None;
    for phone in phones.iter_mut().rev() {
        phone.formants = phone.formants.or(next_formants);
        next_formants = phone.formants;
    }

    let vowels = phones.iter().filter(|phone| phone.is_vowel).count() as f32;
    let consonants = phones.len() as f32 - vowels;
    let in_consonants = if vowels == 0.0 {
        seconds
    } else {
        (consonants * CONSONANT_SECONDS).min(seconds * MAX_CONSONANT_SHARE)
    };
    let mut spelt = Vec::new();
    let mut follows_vowel = false;
    for mut phone in phones {
        let length = if phone.is_vowel {
            (seconds - in_consonants) / vowels
        } else {
            in_consonants / consonants
        };
        if phone.is_vowel && follows_vowel {
            phone.glide_seconds = GLIDE_SECONDS.max(length * DIPHTHONG_SHARE);
        }
        follows_vowel = phone.is_vowel;
        spelt.push((phone, length));
    }
    spelt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_that_a_file_may_use_makes_a_sound() {
        for letter in Syllable::LETTERS.chars() {
            let phone = Phone::of(letter);
            assert!(phone.voicing + phone.aspiration + phone.hiss > 0.0, "{letter}");
        }
    }
}

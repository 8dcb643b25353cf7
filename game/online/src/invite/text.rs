//! Writes digits of five bits as a text that survives a chat, and finds them again.
//!
//! ```text
//! HS+ 09 2QV-QJ812-G GVF1
//!     │  │           └ four check digits
//!     │  └ the payload
//!     └ how many digits the payload has
//! ```
//!
//! Only letters and digits count, so quotes, dashes and line breaks do no harm, and the length says
//! where the words that follow begin. No host name has a `+`, which keeps the two apart.

use hindsight_data::trim_invisible;

use super::InviteError;
use crate::Address;

/// Twice the longest message of most chat programs, and over five times the longest invite.
const MAX_TEXT_BYTES: usize = 4096;
pub(super) const DIGIT_BITS: u32 = 5;
pub(super) const MAX_PAYLOAD_DIGITS: usize = (1 << (DIGIT_BITS * LENGTH_DIGITS as u32)) - 1;

const MARKER: &str = "HS+";
const MARKER_LETTERS: &[u8] = b"HS";
/// Crockford's base 32. It has no I, L or O, which are read as 1 and 0, and no U.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const BASE: u32 = 1 << DIGIT_BITS;
const LENGTH_DIGITS: usize = 2;
const CHECK_DIGITS: usize = 4;
const GROUP_DIGITS: usize = 5;
/// As in an IBAN, the check digits make the whole number leave 1 when it is divided by a prime. This
/// is the largest that four digits hold. No two places have the same weight modulo it, so one wrong
/// digit, or a swap of any two, always changes the remainder.
const CHECK_MODULUS: u32 = 1_048_573;
const CHECK_REMAINDER: u32 = 1;

pub(super) fn write(payload: &[u8]) -> String {
    assert!(payload.len() <= MAX_PAYLOAD_DIGITS, "each field has a bound");
    let mut digits: Vec<u8> = to_digits(payload.len() as u32, LENGTH_DIGITS).collect();
    digits.extend(payload);
    let without_check = remainder(&[&digits[..], &[0; CHECK_DIGITS]].concat());
    let check = (CHECK_MODULUS + CHECK_REMAINDER - without_check) % CHECK_MODULUS;
    digits.extend(to_digits(check, CHECK_DIGITS));

    let spell = |&digit: &u8| char::from(ALPHABET[usize::from(digit)]);
    let groups: Vec<String> =
        digits.chunks(GROUP_DIGITS).map(|group| group.iter().map(spell).collect()).collect();
    format!("{MARKER}{}", groups.join("-"))
}

/// The first payload in `text` that is undamaged, as `unpack` reads it.
pub(super) fn find<T>(
    text: &str,
    unpack: impl Fn(&[u8]) -> Result<T, InviteError>,
) -> Result<Option<T>, InviteError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(InviteError::TooLong);
    }
    let text = trim_invisible(text).trim_end_matches('.');
    if text.contains(['.', ':']) && text.parse::<Address>().is_ok() {
        return Ok(None);
    }

    let letters = letters_of(text);
    let mut damage = None;
    for start in 0..letters.len() {
        let is_marked = letters[..start].ends_with(MARKER_LETTERS);
        match read_payload(&letters[start..]).and_then(|payload| unpack(&payload)) {
            Ok(found) if is_marked => return Ok(Some(found)),
            Ok(_) => damage = Some(InviteError::Typo),
            Err(InviteError::Newer) if is_marked => return Err(InviteError::Newer),
            Err(_) => {}
        }
    }
    match damage.or_else(|| damage_after_marker(text)) {
        Some(error) => Err(error),
        None => Ok(None),
    }
}

fn letters_of(text: &str) -> Vec<u8> {
    let letters = text.bytes().filter(u8::is_ascii_alphanumeric);
    letters.map(|letter| letter.to_ascii_uppercase()).collect()
}

/// The payload at the start of `letters`, if its check digits are right.
fn read_payload(letters: &[u8]) -> Result<Vec<u8>, InviteError> {
    let first_digits = |count: usize| -> Result<Vec<u8>, InviteError> {
        let letters = letters.get(..count).ok_or(InviteError::CutShort)?;
        letters.iter().map(|&letter| digit_of(letter).ok_or(InviteError::Typo)).collect()
    };
    // A number of two digits is below the modulus, and so is its own remainder.
    let length = remainder(&first_digits(LENGTH_DIGITS)?) as usize;
    let digits = first_digits(LENGTH_DIGITS + length + CHECK_DIGITS)?;
    if remainder(&digits) != CHECK_REMAINDER {
        return Err(InviteError::Typo);
    }
    Ok(digits[LENGTH_DIGITS..][..length].to_vec())
}

/// What is wrong with the invite that follows the marker, if `text` has one.
fn damage_after_marker(text: &str) -> Option<InviteError> {
    let visible = text.chars().filter(char::is_ascii_graphic);
    let visible = visible.collect::<String>().to_ascii_uppercase();
    let (_, rest) = visible.split_once(MARKER)?;
    Some(read_payload(&letters_of(rest)).err().unwrap_or(InviteError::Typo))
}

/// Whether `text`, which could be a host name, has an invite's groups. Words nearly always have a
/// letter that the alphabet lacks, or no digit.
pub(crate) fn is_rest_of_invite(text: &str) -> bool {
    let text = text.to_ascii_uppercase();
    let groups: Vec<&str> = text.split('-').collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let letters = groups.concat();
    first.len() <= MARKER.len() + GROUP_DIGITS
        && middle.iter().all(|group| group.len() == GROUP_DIGITS)
        && last.len() <= GROUP_DIGITS
        && letters.len() >= 2 * GROUP_DIGITS
        && (!middle.is_empty() || first.len() == GROUP_DIGITS)
        && letters.bytes().all(|letter| ALPHABET.contains(&letter))
        && letters.bytes().any(|letter| letter.is_ascii_digit())
}

fn digit_of(letter: u8) -> Option<u8> {
    let letter = match letter {
        b'O' => b'0',
        b'I' | b'L' => b'1',
        other => other,
    };
    ALPHABET.iter().position(|&each| each == letter).map(|digit| digit as u8)
}

/// The last `count` digits of `number`, the highest first.
fn to_digits(number: u32, count: usize) -> impl Iterator<Item = u8> {
    (0..count as u32).rev().map(move |place| (number / BASE.pow(place) % BASE) as u8)
}

fn remainder(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |number, &digit| (number * BASE + u32::from(digit)) % CHECK_MODULUS)
}

//! Lets a word that must be one of a few, such as `guard = "Low"`, be written in any letter case.
//!
//! Only serde knows which strings are such words, so it is done when serde refuses one. That way no
//! enum of any file needs code of its own, and a name such as `name = "Low"` is never touched.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The word that serde's `message` refuses, and the known one that differs from it only in case.
pub(super) fn misspelt_word(message: &str) -> Option<(&str, &str)> {
    let mut quoted = message.strip_prefix("unknown variant ")?.split('`').skip(1).step_by(2);
    let word = quoted.next()?;
    let known = quoted.find(|known| *known != word && known.eq_ignore_ascii_case(word.trim()))?;
    Some((word, known))
}

/// Changes the `word` at `span` to `known`. Returns whether it was found.
///
/// Each refusal costs another reading of the document, so the word is changed at once wherever it
/// has the same role: under the same key, and as deep.
pub(super) fn respell(
    document: &mut DeTable,
    span: &Range<usize>,
    word: &str,
    known: &str,
) -> bool {
    let is_at_span = |own: Range<usize>| span.start <= own.start && own.end <= span.end;
    let mut role = None;
    each_string(document, 0, &mut |key, depth, value| {
        if is_at_span(value.span()) && value.get_ref().as_str() == Some(word) {
            role = Some((key.to_owned(), depth));
        }
    });
    let Some((role_key, role_depth)) = role else {
        return respell_key(document, span, word, known);
    };
    each_string(document, 0, &mut |key, depth, value| {
        if key == role_key && depth == role_depth && value.get_ref().as_str() == Some(word) {
            *value.get_mut() = DeValue::String(known.to_owned().into());
        }
    });
    true
}

/// Takes a string's key, its depth, and the string.
type Visitor<'a> = dyn FnMut(&str, usize, &mut Spanned<DeValue>) + 'a;

fn each_string(table: &mut DeTable, depth: usize, visit: &mut Visitor) {
    for (key, value) in table.iter_mut() {
        each_string_within(key.get_ref(), value, depth, visit);
    }
}

fn each_string_within(key: &str, value: &mut Spanned<DeValue>, depth: usize, visit: &mut Visitor) {
    match value.get_mut() {
        DeValue::Table(table) => each_string(table, depth + 1, visit),
        DeValue::Array(items) => {
            for item in items.iter_mut() {
                each_string_within(key, item, depth + 1, visit);
            }
        }
        DeValue::String(_) => visit(key, depth, value),
        _ => {}
    }
}

/// The same for a word that is a key, as in `[effects.Whoosh]`. It keeps its place in its table.
fn respell_key(table: &mut DeTable, span: &Range<usize>, word: &str, known: &str) -> bool {
    let is_it = |key: &Spanned<_>| key.span() == *span;
    if table.get_key_value(word).is_some_and(|(key, _)| is_it(key)) {
        // With both spellings in one table, neither may silently win.
        if table.contains_key(known) {
            return false;
        }
        let entries = std::mem::take(table).into_iter();
        let respelt = Spanned::new(span.clone(), known.to_owned().into());
        table.extend(
            entries.map(|(key, value)| (if is_it(&key) { respelt.clone() } else { key }, value)),
        );
        return true;
    }
    table.iter_mut().any(|(_, value)| respell_key_within(value.get_mut(), span, word, known))
}

fn respell_key_within(value: &mut DeValue, span: &Range<usize>, word: &str, known: &str) -> bool {
    match value {
        DeValue::Table(table) => respell_key(table, span, word, known),
        DeValue::Array(items) => {
            items.iter_mut().any(|item| respell_key_within(item.get_mut(), span, word, known))
        }
        _ => false,
    }
}

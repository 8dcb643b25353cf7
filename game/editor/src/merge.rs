//! A three-way merge, value by value: makes our changes to a file in another copy of it.
//!
//! It works on meaning and not on lines, so two changes in one inline table merge, and so does a
//! change to a move that the other copy has moved or reformatted.

use hindsight_data::printable;

use crate::EditError;
use crate::document::{Document, Step, Table, Value, dotted, joined};

/// Whose value stands, where both have changed it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Winner {
    Ours,
    Theirs,
}

pub(crate) struct Merged {
    pub(crate) document: Document,
    /// For each value that both changed, what each made of it.
    pub(crate) clashes: Vec<String>,
}

/// `theirs`, with the changes that lead from `base` to `ours`.
pub(crate) fn merge(
    base: &Document,
    ours: &Document,
    theirs: &Document,
    winner: Winner,
) -> Result<Merged, EditError> {
    if theirs.text() == base.text() {
        return Ok(Merged { document: ours.clone(), clashes: Vec::new() });
    }
    let mut merged = Merged { document: theirs.clone(), clashes: Vec::new() };
    merged.value(&[], [base, ours, theirs].map(|document| document.get(&[])), winner)?;
    Ok(merged)
}

impl Merged {
    fn value(
        &mut self,
        path: &[Step],
        [base, ours, theirs]: [Option<&Value>; 3],
        winner: Winner,
    ) -> Result<(), EditError> {
        if ours == base || ours == theirs {
            return Ok(());
        }
        match (base, ours, theirs) {
            (
                None | Some(Value::Table(_)),
                Some(Value::Table(ours)),
                Some(Value::Table(theirs)),
            ) => {
                let empty = Table::new();
                let base = base.and_then(Value::as_table).unwrap_or(&empty);
                for key in ours.keys().chain(base.keys().filter(|key| !ours.contains_key(*key))) {
                    let values = [base, ours, theirs].map(|table| table.get(key));
                    self.value(&joined(path, key.as_str()), values, winner)?;
                }
                return Ok(());
            }
            (Some(Value::List(base)), Some(Value::List(ours)), Some(Value::List(theirs)))
                if base.iter().chain(ours).all(|entry| entry.as_table().is_some()) =>
            {
                return self.entries(path, [base, ours, theirs], winner);
            }
            _ => {}
        }
        if theirs != base {
            self.clash(path, ours, theirs);
            if winner == Winner::Theirs {
                return Ok(());
            }
        }
        match ours {
            Some(value) => self.document.set(path, value.clone()),
            None => self.document.remove(path),
        }
    }

    /// Merges a list of tables, to which either side may have added, or from which it took.
    fn entries(
        &mut self,
        path: &[Step],
        [base, ours, theirs]: [&[Value]; 3],
        winner: Winner,
    ) -> Result<(), EditError> {
        let (in_ours, in_theirs) = (places(base, ours), places(base, theirs));
        // For each entry of the merged list as it stands, its index in ours, if it has one.
        let mut standing: Vec<Option<usize>> = vec![None; theirs.len()];
        let mut removed = Vec::new();
        let mut is_wanted = vec![true; ours.len()];
        for (index, entry) in base.iter().enumerate() {
            match (in_ours[index], in_theirs[index]) {
                (Some(our), Some(their)) => {
                    standing[their] = Some(our);
                    let values = [Some(entry), Some(&ours[our]), Some(&theirs[their])];
                    self.value(&joined(path, their), values, winner)?;
                }
                (None, Some(their)) => {
                    let is_clash = theirs[their] != *entry;
                    if is_clash {
                        self.clash(&joined(path, their), None, Some(&theirs[their]));
                    }
                    if !is_clash || winner == Winner::Ours {
                        removed.push(their);
                    }
                }
                (Some(our), None) => {
                    let is_clash = ours[our] != *entry;
                    if is_clash {
                        self.clash(&joined(path, index), Some(&ours[our]), None);
                    }
                    is_wanted[our] = is_clash && winner == Winner::Ours;
                }
                (None, None) => {}
            }
        }
        removed.sort_unstable();
        for &index in removed.iter().rev() {
            self.document.remove(&joined(path, index))?;
            standing.remove(index);
        }
        let mut next = 0;
        for (our, entry) in ours.iter().enumerate().filter(|&(our, _)| is_wanted[our]) {
            if let Some(index) = standing.iter().position(|&found| found == Some(our)) {
                next = index;
            } else {
                self.document.insert(path, next, entry.clone())?;
                standing.insert(next, Some(our));
            }
            next += 1;
        }
        Ok(())
    }

    fn clash(&mut self, path: &[Step], ours: Option<&Value>, theirs: Option<&Value>) {
        let [ours, theirs] = [ours, theirs].map(|value| match value {
            None => "removed".into(),
            Some(Value::Table(_)) => "changed".into(),
            Some(value) => value.to_string(),
        });
        let clash = format!("`{}` is {theirs} in the file, and was {ours} here", dotted(path));
        self.clashes.push(printable(&clash));
    }
}

/// Where each entry of `old` is in `new`: an equal one, or else the most alike, or else, if the list
/// has kept its length, whatever is in its place.
fn places(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut pairs = Vec::new();
    for (from, before) in old.iter().enumerate() {
        for (to, after) in new.iter().enumerate() {
            let likeness = if before == after { usize::MAX } else { shared_values(before, after) };
            if likeness > 0 || (from == to && old.len() == new.len()) {
                pairs.push((std::cmp::Reverse(likeness), from.abs_diff(to), from, to));
            }
        }
    }
    pairs.sort_unstable();
    let mut places = vec![None; old.len()];
    for (_, _, from, to) in pairs {
        if places[from].is_none() && !places.contains(&Some(to)) {
            places[from] = Some(to);
        }
    }
    places
}

fn shared_values(first: &Value, second: &Value) -> usize {
    let (Some(first), Some(second)) = (first.as_table(), second.as_table()) else { return 0 };
    first.iter().filter(|&(key, value)| second.get(key) == Some(value)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(texts: [&str; 3], winner: Winner) -> (String, usize) {
        let [base, ours, theirs] = texts.map(|text| Document::parse(text.into()).unwrap());
        let merged = merge(&base, &ours, &theirs, winner).unwrap();
        (merged.document.text().into(), merged.clashes.len())
    }

    #[test]
    fn changes_to_different_values_of_one_line_merge() {
        let texts = ["t = { a = 1, b = 1 }", "t = { a = 2, b = 1 }", "[t] # new\nb = 3\na = 1"];
        assert_eq!(merged(texts, Winner::Theirs), ("[t] # new\nb = 3\na = 2".into(), 0));
    }

    #[test]
    fn an_entry_is_followed_to_its_new_place_in_a_list() {
        let texts = [
            "l = [{ at = 1, x = 0 }, { at = 2 }]",
            "l = [{ at = 1, x = 5 }, { at = 3 }, { at = 2 }]",
            "l = [{ at = 0, x = 0 }, { at = 1, x = 0 }, { at = 2 }]",
        ];
        let both = "l = [{ at = 0, x = 0 }, { at = 1, x = 5 }, { at = 3 }, { at = 2 }]";
        assert_eq!(merged(texts, Winner::Theirs), (both.into(), 0));
    }

    #[test]
    fn a_clash_is_reported_and_goes_to_the_winner() {
        let changed_and_removed = ["l = [{ a = 1, b = 1 }]", "l = [{ a = 1, b = 2 }]", "l = []"];
        let removed_and_changed = ["l = [{ a = 1, b = 1 }]", "l = []", "l = [{ a = 1, b = 2 }]"];
        for texts in [["a = 1", "a = 2", "a = 3"], changed_and_removed, removed_and_changed] {
            assert_eq!(merged(texts, Winner::Ours), (texts[1].into(), 1));
            assert_eq!(merged(texts, Winner::Theirs), (texts[2].into(), 1));
        }
    }
}

//! Edits files as the move viewer does, and looks at their text and at what the game loads.

mod moves;
mod poses;
mod properties;
mod saving;

use hindsight_data::{Files, shipped};
use hindsight_editor::{Change, EditError, Editor, MoveChange, Part};

const EMBER: &str = "fighters/ember/moves.toml";
const BOXER: &str = "fighters/boxer/moves.toml";

fn ember() -> Editor {
    Editor::new(shipped().files(), None, "ember").unwrap()
}

/// An editor of a fighter whose file is `text`.
fn boxer(text: &str) -> Editor {
    let files = shipped().files().overlaid(&Files::from_texts([(BOXER, text)]));
    Editor::new(&files, None, "boxer").unwrap()
}

fn text(editor: &Editor, path: &str) -> String {
    editor.files().get(path).unwrap().text().into()
}

fn built_in(path: &str) -> String {
    shipped().files().get(path).unwrap().text().into()
}

/// The lines that only `before` has, and those that only `after` has, between their common ends.
fn difference<'a>(before: &'a str, after: &'a str) -> [Vec<&'a str>; 2] {
    let [mut old, mut new] = [before, after].map(|text| text.split('\n').collect::<Vec<_>>());
    while !old.is_empty() && old.last() == new.last() {
        old.pop();
        new.pop();
    }
    let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    [old.split_off(same), new.split_off(same)]
}

/// The lines that are new in a built-in file.
fn new_lines(editor: &Editor, path: &str) -> Vec<String> {
    let [_, new] = difference(&built_in(path), &text(editor, path)).map(|lines| lines.join("\n"));
    new.lines().map(String::from).collect()
}

fn change(editor: &mut Editor, id: &str, change: MoveChange) -> Result<Option<Part>, EditError> {
    editor.apply(id, &Change::Move(change))
}

fn set_number(editor: &mut Editor, id: &str, label: &str, value: f64) -> Result<(), EditError> {
    let numbers = editor.sheet(id).unwrap().numbers(None);
    let number = numbers.into_iter().find(|number| number.label == label).unwrap();
    change(editor, id, MoveChange::Number(number, value)).map(drop)
}

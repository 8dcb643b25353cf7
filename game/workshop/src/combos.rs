//! The combos that are listed beside each fighter's data, and whether they still work.

use hindsight_data::{Expectation, Library, Problems, Scenario, UnknownFighter};
use hindsight_sim::Side;

/// The longest unbroken combo that P1 lands in `scenario`.
pub fn longest_combo(
    library: &Library,
    scenario: &Scenario,
) -> Result<Expectation, UnknownFighter> {
    let (data, mut state) = scenario.set_up(library)?;
    let mut longest = (0, 0);
    for inputs in scenario.inputs() {
        data.step(&mut state, inputs);
        let combo = state.fighter(Side::P2).combo;
        // Tuples compare by hits first, and then by damage.
        longest = longest.max((combo.hits, combo.damage));
    }
    let (hits, damage) = longest;
    Ok(Expectation { hits, damage })
}

/// Plays every listed combo. One that cannot be read is an error; one that has changed, a warning.
/// Returns how many there are. A built-in one is left out once a folder has replaced its data.
pub fn check_combos(library: &Library, problems: &mut Problems) -> usize {
    let listed = library
        .files()
        .iter()
        .filter(|(path, _)| is_combo_file(path) && !is_superseded(library, path, owner(path)));
    let mut count = 0;
    for (path, source) in listed {
        let scenario = match Scenario::read(source, library) {
            Ok(scenario) => scenario,
            Err(found) => {
                count += 1;
                problems.extend(found);
                continue;
            }
        };
        let [_, opponent] = &scenario.parts;
        if is_superseded(library, path, &opponent.fighter) {
            continue;
        }
        count += 1;
        let Ok(actual) = longest_combo(library, &scenario) else { continue };
        let message = match scenario.expect {
            Some(expected) if expected == actual => continue,
            Some(expected) if expected.hits == actual.hits => "this combo's damage has changed",
            Some(_) => "this combo no longer works",
            None => "this combo has no `expect`",
        };
        let hint = format!("it now gives hits = {}, damage = {}", actual.hits, actual.damage);
        problems.push(source.problem(&["expect"], message).hint(hint).warning());
    }
    count
}

/// Whether the path is like `fighters/ember/combos/corner.toml`.
fn is_combo_file(path: &str) -> bool {
    path.split('/').nth(2) == Some("combos")
}

/// Whether the combo at `path` is built in, and its fighter, the rules or the shared moves are not.
fn is_superseded(library: &Library, path: &str, fighter: &str) -> bool {
    // A file from a folder is named by its full path.
    let is_replaced =
        |path: &str| library.files().get(path).is_some_and(|file| file.name() != path);
    let moves = Library::moves_path(fighter);
    !is_replaced(path)
        && [&moves, Library::RULES_PATH, Library::SHARED_MOVES_PATH].into_iter().any(is_replaced)
}

/// The fighter in whose folder a combo is.
fn owner(path: &str) -> &str {
    path.split('/').nth(1).unwrap_or_default()
}

//! The table and the patch notes say what the data really does.

use std::collections::BTreeSet;

use hindsight_data::{Files, Library, Scenario, parse_inputs, shipped};
use hindsight_workshop::{Measured, longest_combo, measure, patch_notes};
use toml::{Table, Value};

const MOVES_PATH: &str = "fighters/x/moves.toml";
const COOKBOOK: &str = include_str!("../../../docs/cookbook/fighters/cook/moves.toml");

fn built_in(path: &str) -> String {
    shipped().files().get(path).unwrap().text().to_owned()
}

/// The built-in rules and shared moves, and a fighter `x`, with `text` for the file at `path`.
fn load(path: &str, text: &str) -> Option<Library> {
    let [rules, shared] = [Library::RULES_PATH, Library::SHARED_MOVES_PATH].map(built_in);
    let texts = [
        (Library::RULES_PATH, &*rules),
        (Library::SHARED_MOVES_PATH, &shared),
        (MOVES_PATH, ""),
        (path, text),
    ];
    Library::load(Files::from_texts(texts)).ok()
}

fn with_move(keys: &str) -> Library {
    load(MOVES_PATH, &format!("[moves.a]\ninput = '236L'\n{keys}")).unwrap()
}

fn measured(keys: &str) -> Measured {
    let library = with_move(keys);
    let fighter = library.fighter("x").unwrap();
    measure(&library, fighter, fighter.find_move("a").unwrap())
}

#[test]
fn startup_is_the_frame_on_which_the_move_really_attacks() {
    let timing = "startup = 10\nactive = 4\nrecovery = 20\n";
    for (keys, startup) in [
        ("", Some(10)),
        ("hits = [{ during = '2..3' }]", Some(2)),
        ("hits = [{ during = '12' }]", Some(12)),
        ("cost = 1000", Some(10)),
        ("hits = []", None),
        (
            "hits = []\nbranch = [{ to = 'b', during = '5' }]\n[moves.b]\nstartup = 3\nrecovery = 9",
            Some(7),
        ),
    ] {
        assert_eq!(measured(&format!("{timing}{keys}")).startup, startup, "{keys}");
    }
}

#[test]
fn a_move_that_misses_at_point_blank_range_is_measured_from_where_it_hits() {
    let timing =
        "startup = 20\nrecovery = 18\ndamage = 700\nhitstun = 20\nblockstun = 14\nhitstop = 11\n";
    let trap = measured(&format!("{timing}projectile = {{ from = [240, 20], speed = [0, 0] }}"));
    assert_eq!((trap.damage, trap.on_hit, trap.on_block), (Some(700), Some(12), Some(6)));
    assert_eq!(trap.gap, 130);

    let tip = measured(&format!("{timing}hitbox = [300, 320, 130, 170]"));
    assert_eq!((tip.damage, tip.on_hit, tip.on_block), (Some(700), Some(1), Some(-5)));

    let anti_air = measured(&format!("{timing}hitbox = [0, 120, 200, 300]"));
    assert_eq!((anti_air.damage, anti_air.on_hit), (Some(700), None));
}

#[test]
fn a_projectile_gains_its_hitstop_unless_its_stun_includes_that() {
    let advantage = |key: &str| {
        let timing = "startup = 16\nrecovery = 31\nhitstun = 34\nblockstun = 27\nhitstop = 8";
        let shot = measured(&format!(
            "{timing}\nprojectile = {{ from = [50, 110], speed = [6, 0]{key} }}"
        ));
        [shot.on_hit.unwrap(), shot.on_block.unwrap()]
    };
    assert_eq!(advantage(""), [34 - 32 + 8, 27 - 32 + 8]);
    assert_eq!(advantage(", stun_includes_hitstop = true"), [34 - 32, 27 - 32]);
}

#[test]
fn a_cancel_is_warned_of_exactly_when_it_cannot_be_done() {
    for last in 3..9 {
        let library = with_move(&format!(
            "startup = 5\nrecovery = 40\ncancel = ['b']\ncancel_during = '1..{last}'\n\
             [moves.b]\ninput = '5M'\nstartup = 3\nrecovery = 3"
        ));
        let combos = (0..20).any(|wait| {
            let mut scenario = Scenario::between(["x"; 2]);
            scenario.distance = Some(Default::default());
            let inputs = format!("2 3 6L {}5M 5*40", "5 ".repeat(wait));
            scenario.parts[0].inputs = parse_inputs(&inputs).unwrap();
            longest_combo(&library, &scenario).unwrap().hits == 2
        });
        assert_eq!(combos, library.warnings().is_empty(), "{last}");
    }
}

#[test]
fn patch_notes_quote_old_and_new_values_under_the_files_keys() {
    let notes = |old: &str, new: &str| {
        let [old, new] = [old, new].map(|keys| with_move(&format!("recovery = 9\n{keys}")));
        patch_notes(&old, &new).join("\n")
    };
    let shot =
        |speed| format!("startup = 5\nprojectile = {{ from = [50, 110], speed = [{speed}, 0] }}");
    assert_eq!(notes(&shot("6"), &shot("7.5")), "x: a: projectile.speed [6, 0] → [7.5, 0]");

    let safe = |startup, during| {
        format!("startup = {startup}\nhits = []\ninvulnerable = [{{ during = '{during}' }}]")
    };
    assert_eq!(notes(&safe(5, "startup"), &safe(6, "startup")), "x: a: startup 5 → 6");
    assert_eq!(
        notes(&safe(5, "1..3"), &safe(6, "1..8")),
        "x: a: startup 5 → 6, invulnerable to all (frames 1-3) → to all (frames 1-8)"
    );

    let specials = "[moves.b]\ninput = '214L'\nlike = 'c'\n[moves.c]\ninput = '623L'\nstartup = 3\nrecovery = 3";
    let [old, new] = ["b", "c"].map(|id| format!("startup = 5\ncancel = ['{id}']\n{specials}"));
    assert_eq!(notes(&old, &new), "x: a: cancel b → c");

    let [old, new] =
        ["", "damage.chip = 30"].map(|rules| load(Library::RULES_PATH, rules).unwrap());
    assert_eq!(patch_notes(&old, &new), ["Rules: damage.chip 25 → 30"]);
}

/// Each way to change one value within `value`: the keys that lead to it, and the changed whole.
fn edits(value: &Value) -> Vec<(Vec<String>, Value)> {
    const WORDS: [&str; 12] = [
        "2..3",
        "low",
        "mid",
        "heavy",
        "light",
        "ground",
        "wall",
        "miss",
        "projectile",
        "opponent",
        "match",
        "soft",
    ];
    let leaves = |values: Vec<Value>| values.into_iter().map(|value| (Vec::new(), value)).collect();
    match value {
        Value::Integer(number) => leaves(vec![(number + 1).into(), (number - 1).into()]),
        Value::Float(number) => leaves(vec![(number + 0.25).into()]),
        Value::Boolean(is_set) => leaves(vec![(!is_set).into()]),
        Value::String(_) => leaves(WORDS.map(Value::from).into()),
        Value::Array(items) => (items.first().map(edits).unwrap_or_default().into_iter())
            .map(|(keys, first)| (keys, [&[first], &items[1..]].concat().into()))
            .collect(),
        Value::Table(table) => (table.iter())
            .flat_map(|(key, inner)| edits(inner).into_iter().map(move |edit| (key, edit)))
            .map(|(key, (keys, inner))| {
                let mut table = table.clone();
                table[key] = inner;
                ([vec![key.clone()], keys].concat(), table.into())
            })
            .collect(),
        Value::Datetime(_) => Vec::new(),
    }
}

#[test]
fn every_key_that_changes_play_is_quoted_in_the_patch_notes() {
    let digests =
        |library: &Library| (library.rules_digest(), library.roster_digests().next().unwrap().1);
    let mut quoted = BTreeSet::new();
    for (path, text) in [
        (Library::RULES_PATH, built_in(Library::RULES_PATH)),
        (Library::SHARED_MOVES_PATH, built_in(Library::SHARED_MOVES_PATH)),
        (MOVES_PATH, include_str!("every-key.toml").to_owned()),
        (MOVES_PATH, COOKBOOK.to_owned()),
    ] {
        let old = load(path, &text).unwrap();
        for (mut keys, edited) in edits(&text.parse::<Table>().unwrap().into()) {
            if ["moves", "gauges"].contains(&&*keys[0]) {
                keys.drain(..2);
            }
            let is_name = |key: &str| {
                ["name", "about", "input", "shortcut", "like", "to", "then", "fire"].contains(&key)
            };
            let is_done = quoted.contains(&keys)
                || (path == MOVES_PATH && keys.iter().any(|key| is_name(key)));
            if is_done {
                continue;
            }
            let new = load(path, &toml::to_string(&edited).unwrap());
            let Some(new) = new.filter(|new| digests(new) != digests(&old)) else { continue };
            let notes = patch_notes(&old, &new).join("\n");
            // `after_on` shows under `after`, and `cancel_during` and `chains` under `cancel`.
            let is_named = |key: &String| {
                let key = key.replace("chains", "cancel");
                notes.contains(key.trim_end_matches("_on").trim_end_matches("_during"))
            };
            assert!(notes.contains(" → ") && keys.iter().any(is_named), "{keys:?}: {notes}");
            quoted.insert(keys);
        }
    }
    assert!(quoted.len() > 170, "{}", quoted.len());
}

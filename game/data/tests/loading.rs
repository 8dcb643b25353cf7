//! Data files, good and bad, through the real loader.

use std::fs;

use hindsight_data::{
    FILE_KINDS, FileKind, Files, Library, Problems, Scenario, Source, format_inputs, parse_inputs,
    shipped, write_atomically,
};
use hindsight_sim::data::Window;

const JAB: &str = "[moves.jab]\ninput = \"5L\"\nstartup = 4\nactive = 3\nrecovery = 7\n";

fn load(moves: &str) -> Result<Library, Problems> {
    let rules = shipped().files().get("rules.toml").unwrap().clone();
    Library::load(Files::from_texts([
        ("rules.toml", rules.text()),
        ("fighters/test/moves.toml", moves),
    ]))
}

fn errors(moves: &str) -> Vec<String> {
    let problems = load(moves).expect_err(moves);
    problems
        .iter()
        .map(|problem| problem.summary().replace("fighters/test/moves.toml", ""))
        .collect()
}

fn digest(moves: &str) -> u64 {
    Library::fighter_digest(&load(moves).unwrap().fighters()[0])
}

#[test]
fn all_the_shipped_data_loads_and_every_file_is_of_a_known_kind() {
    let library = Library::load_all(shipped().files().clone()).unwrap();
    let ids: Vec<&str> = library.fighters().iter().map(|fighter| fighter.id.as_str()).collect();
    assert_eq!(ids, ["ember", "basalt", "gale", "indigo", "volt", "briar"]);
    for (path, _) in library.files().iter() {
        assert!(FileKind::of(path).is_some(), "{path}");
    }
}

#[test]
fn an_error_shows_the_file_the_line_the_key_and_a_suggestion() {
    let shown = load(&JAB.replace("startup", "statup")).unwrap_err().to_string();
    let expected = "error: unknown key `statup`\n --> fighters/test/moves.toml:3:1\n  |\n\
        3 | statup = 4\n  | ^^^^^^ did you mean `startup`?";
    assert_eq!(shown, expected);
}

#[test]
fn every_error_in_a_file_is_reported_at_once() {
    let text = format!(
        "helth = 1\n{JAB}damage = -5\ncancel = [\"jabb\"]\n\
        [moves.twin]\ninput = \"5l\"\nstartup = 4\nrecovery = 1\nhits = [{{}}, {{}}]\n\
        [moves.instant]\ninput = \"5M\"\nstartup = 0\nrecovery = 1\n\
        [moves.vague]\ninput = \"5H\"\nrecovery = 1\nguard = \"lo\"\n"
    );
    let mut found = errors(&text);
    found.sort_by_key(|error| error.split(':').nth(1).unwrap().parse::<u32>().unwrap());
    assert_eq!(
        found,
        [
            ":1: unknown key `helth` (did you mean `health`?)",
            ":7: `damage`: -5 is out of range (use a whole number from 0 to 100000)",
            ":8: there is no move `jabb` to cancel into (did you mean `jab`?)",
            ":9: 2 hits do not fit in 1 active frames (give it at least 2)",
            ":10: `5L` already gives `jab` (change one of them)",
            ":16: `startup`: 0 is out of range (use a whole number from 1 to 240)",
            ":18: `vague`: missing key `startup`",
            ":21: unknown value `lo` (did you mean `low`?)",
        ]
    );
}

#[test]
fn each_kind_of_mistake_names_its_cause() {
    for (line, cause) in [
        ("hitstun = 4.5", "4.5 has a fraction"),
        ("hitstun = \"4\"", "expected a whole number"),
        ("pushback = nan", "out of range"),
        ("hitbox = [50, 10, 0, 10]", "this box is empty"),
        ("hitbox = [1, 2, 3]", "a box has four numbers"),
        ("passes = \"activ\"", "cannot read `activ`"),
        ("damage = { L = 1 }", "this move has no versions"),
        ("launch = [5, 0]", "upward speed"),
        ("launch = [4,5, 5]", "needs 2 numbers, and has 3"),
        ("cost = 5000", "more than a full meter"),
        ("name = “Jab”", "straight quotes"),
        ("cost\u{a0}= 5", "this is a special space"),
        ("cost = 5\u{a0}", "this is a special space"),
        ("name =\u{202f}\"Ember’s jab\"", "this is a special space"),
        ("name = \"A\u{a0}jab\" x # \u{a0}", "unexpected key or value"),
        ("motion = [{ speed = [1, 0] }]", "either `during` or `at`"),
        ("shortcut = \"2369S\"", "one of the motions"),
    ] {
        let found = errors(&format!("{JAB}{line}"));
        assert!(found.len() == 1 && found[0].contains(cause), "{line}: {found:?}");
    }
}

#[test]
fn a_file_from_a_newer_version_is_refused() {
    assert!(errors("format = 3\nunheard_of = 1")[0].contains("from a newer Hindsight"));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let text = format!("# Café\nname = \"Zoë\"\n{JAB}");
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{text}").encode_utf16().flat_map(unit).collect()
    };
    let saved = [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    for bytes in saved {
        assert_eq!(Source::decode("file", &bytes).unwrap().text(), text);
    }
    for typed in [
        JAB.replace(' ', "\t"),
        JAB.replace("5L", " 5l"),
        JAB.replace("5L", "L"),
        JAB.replace('4', "4.0"),
    ] {
        assert_eq!(digest(&typed), digest(JAB), "{typed}");
    }
}

#[test]
fn text_in_an_unknown_encoding_is_refused_with_its_line() {
    let problem = Source::decode("file", b"a = 1\nname = \"Zo\xEB\"").unwrap_err();
    assert_eq!(problem.summary(), "file is not UTF-8 text, from line 2; save it as UTF-8");
}

#[test]
fn only_what_affects_play_changes_a_fighters_digest() {
    assert_eq!(digest(&format!("name = \"Other\" # note\n{JAB}name = \"Poke\"")), digest(JAB));
    assert_ne!(digest(&format!("{JAB}damage = 301")), digest(JAB));
}

#[test]
fn windows_follow_the_phases_that_they_are_written_by() {
    for (during, first, last) in [
        ("all", 1, 13),
        ("startup", 1, 3),
        ("active-2..active+4", 2, 10),
        ("2..active", 2, 6),
        ("recovery..99", 7, 13),
    ] {
        let library = load(&format!("{JAB}passes = \"{during}\"")).unwrap();
        assert_eq!(library.fighters()[0].moves[0].passes, Some(Window { first, last }), "{during}");
    }
}

#[test]
fn a_special_is_written_once_and_has_three_versions() {
    let text = "[moves.shot]\ninput = \"236L/M/H\"\nshortcut = \"5S\"\nstartup = { L = 9, M = 8, H = 7 }\nrecovery = 20";
    let library = load(text).unwrap();
    let versions = library.fighters()[0].moves.iter();
    let versions: Vec<_> = versions
        .map(|shot| (&*shot.id, &*shot.input, shot.startup, shot.shortcut.as_deref()))
        .collect();
    assert_eq!(
        versions,
        [
            ("shot_l", "236L", 9, None),
            ("shot_m", "236M", 8, Some("5S")),
            ("shot_h", "236H", 7, None)
        ]
    );
    assert!(errors(&text.replace(", H = 7", ""))[0].contains("a value for every version"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let many: String = (0..129).map(|n| JAB.replace("jab", &format!("m{n}"))).collect();
    assert!(errors(&many)[0].contains("the limit is 128"));
    let junk: String = (0..5000).map(|n| format!("key{n} = 1\n")).collect();
    assert_eq!(errors(&junk).len(), Problems::MAX);
    assert!(
        Source::decode("file", &vec![b' '; Source::MAX_BYTES + 1])
            .unwrap_err()
            .summary()
            .contains("1 MiB")
    );
    assert!(parse_inputs("5*999999999999").unwrap_err().contains("limit"));
    assert!(load(&format!("a = {}", "[".repeat(50_000))).is_err());
}

#[test]
fn a_file_cannot_put_escape_codes_in_a_message() {
    let shown = load("\"\\u001b[2J\" = 1 # \u{202e}\n").unwrap_err().to_string();
    assert!(shown.contains("unknown key") && !shown.contains(['\u{1b}', '\u{202e}']), "{shown:?}");
}

#[test]
fn no_cut_or_changed_byte_makes_the_loader_panic() {
    let text = shipped().files().get("fighters/basalt/moves.toml").unwrap().text().to_owned();
    let outcomes = (0..text.len()).step_by(97).flat_map(|at| {
        let swapped =
            format!("{}{}{}", &text[..at], ["9", "\"", "-", "é", "]"][at % 5], &text[at + 1..]);
        [load(&text[..at]), load(&swapped)]
            .map(|loaded| loaded.map_err(|problems| problems.to_string()))
    });
    let refused: Vec<String> = outcomes.filter_map(Result::err).collect();
    assert!(refused.len() > 40 && refused.iter().all(|message| message.contains("moves.toml")));
}

#[test]
fn a_folder_is_read_with_accents_and_any_letter_case_but_no_hidden_files() {
    let folder = tempfile::tempdir().unwrap();
    write_atomically(&folder.path().join("Fighters/Zoë/Moves.TOML"), JAB.as_bytes()).unwrap();
    fs::write(folder.path().join("Fighters/Zoë/.moves.toml"), "junk").unwrap();
    let library =
        Library::load(shipped().files().overlaid(&Files::read(folder.path()).unwrap())).unwrap();
    assert_eq!(library.fighter("ZOË").unwrap().moves[0].id, "jab");
}

#[test]
fn inputs_and_scenarios_read_back_as_they_were_written() {
    assert_eq!(format_inputs(&parse_inputs("2 3\t6l 5*40, lm").unwrap()), "2 3 6L 5*40 5LM");
    assert!(parse_inputs("236L").unwrap_err().contains("`2 3 6L`"));
    for (_, source) in shipped().files().iter().filter(|(path, _)| path.contains("/combos/")) {
        let scenario = Scenario::read(source, &shipped()).unwrap();
        assert_eq!(
            Scenario::read(&Source::new("copy", &scenario.to_toml()), &shipped()),
            Ok(scenario)
        );
    }
}

#[test]
fn the_reference_names_every_key_of_a_fighters_file_and_of_a_scenario() {
    fn keys(schema: &serde_json::Value, found: &mut Vec<String>) {
        for (name, inner) in schema.as_object().into_iter().flatten() {
            if name == "properties" {
                found.extend(inner.as_object().unwrap().keys().cloned());
            }
            keys(inner, found);
        }
    }
    let reference = include_str!("../../../docs/frame-data.md");
    let mut found = Vec::new();
    for kind in FILE_KINDS.iter().filter(|kind| ["rules", "moves", "scenario"].contains(&kind.name))
    {
        keys(&kind.schema(), &mut found);
    }
    assert!(found.len() > 100);
    found.retain(|key| {
        !reference.contains(&format!("`{key}`")) && !reference.contains(&format!("[{key}]`"))
    });
    assert_eq!(found, [""; 0]);
}

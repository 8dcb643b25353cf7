//! Errors in the files of `sounds/` are reported where they are, and the manual matches the format.

use hindsight_data::sound::Sounds;
use hindsight_data::{FileKind, Files, Problems, shipped};

const MANUAL: &str = include_str!("../../../docs/sound.md");
const TRACK: &str = "sounds/music/mine.toml";

fn example() -> &'static str {
    let blocks = MANUAL.split("```toml\n").filter_map(|block| block.split("```").next());
    blocks.into_iter().find(|block| block.starts_with("tempo")).unwrap()
}

fn load(path: &str, text: &str) -> (Sounds, Problems) {
    let library = shipped();
    let instruments = library.files().get("sounds/instruments.toml").unwrap().text();
    let mut problems = Problems::default();
    let files = Files::from_texts([("sounds/instruments.toml", instruments), (path, text)]);
    (Sounds::load(&files, &mut problems), problems)
}

#[test]
fn the_manuals_track_gives_its_notes() {
    let (sounds, problems) = load(TRACK, example());
    assert!(problems.is_empty(), "{problems}");
    let track = sounds.track("mine").unwrap();
    assert_eq!((track.loop_from, track.seconds), (4.0, 12.0));
    let part = |name: &str| track.parts.iter().position(|part| part.name == name).unwrap();
    let keys = |name| {
        track
            .notes
            .iter()
            .filter(|note| note.part == part(name))
            .map(|note| note.key as u8)
            .collect::<Vec<_>>()
    };
    assert_eq!(keys("tune"), [69, 72, 76, 77, 74]);
    assert_eq!(keys("bass")[8..16], [29, 29, 36, 41, 31, 31, 38, 43]);
}

#[test]
fn the_last_round_has_its_own_sections_and_tempo() {
    let last_round = "last_round = { tempo = 240, loop = ['full'] }\nintro =";
    let (sounds, _) = load(TRACK, &example().replace("intro =", last_round));
    let track = sounds.track("mine").unwrap();
    let last = track.last_round.as_ref().unwrap();
    assert_eq!((track.seconds, last.loop_from, last.seconds), (12.0, 0.0, 2.0));
}

#[test]
fn an_instrument_that_the_file_lacks_is_the_built_in_one() {
    let mut problems = Problems::default();
    let own = "instruments.kick = [{ wave = 'sine', decay_ms = 9 }]";
    let files = Files::from_texts([("sounds/instruments.toml", own), (TRACK, example())]);
    let sounds = Sounds::load(&files, &mut problems);
    let layers = sounds.track("mine").unwrap().parts.iter().map(|part| part.layers.len());
    assert_eq!(Vec::from_iter(layers), [1, 2, 3]);
}

#[test]
fn each_mistake_in_a_track_is_named_at_its_line() {
    for (right, wrong, expected) in [
        (
            "tempo = 120",
            "tempo = 0",
            ":1: `tempo`: 0 is out of range (use a number from 40 to 300)",
        ),
        ("tempo = 120", "tempo = nan", ":1: `tempo`: NaN is out of range"),
        ("tempo = 120", "format = 3\ntempo = 120", ":1: format 3 is from a newer Hindsight"),
        ("[\"full\", \"bare\"]", "[]", ":3: the loop needs at least one section"),
        ("[\"full\",", "[\"ful\",", ":3: there is no section `ful` (did you mean `full`?)"),
        ("intro =", "last_round.loop = [\"x\"]\nintro =", ":2: there is no section `x`"),
        ("intro =", "last_round.loop = []\nintro =", ":2: the loop needs at least one section"),
        ("\"flute\"", "\"floot\"", ":8: there is no instrument `floot`"),
        ("Am | F G", "", ":10: a section needs at least one bar"),
        ("{ kick = \"X", "{ kik = \"X", ":12: there is no part `kik`"),
        ("like = \"bare\"", "like = \"full\"", ":15: there is no earlier section `full`"),
        ("f5:8 d5:4 r", "f5:8 d5:4", ":16: `tune`: bar 2: it has 12 steps, not 16"),
        ("d5:4 r", "d5:4 r | %", ":16: this line is longer than the section's chords"),
    ] {
        let (_, problems) = load(TRACK, &example().replace(right, wrong));
        assert!(problems.summary().contains(expected), "{wrong}: {}", problems.summary());
    }
}

#[test]
fn a_track_past_the_limits_is_refused() {
    let long = example().replace("Am | F G", &"Am|".repeat(1000));
    let (sounds, problems) = load(TRACK, &long);
    assert!(sounds.track("mine").is_none() && problems.summary().contains("at most 1024 bars"));
}

#[test]
fn the_manual_names_every_key_and_effect() {
    fn collect(schema: &serde_json::Value, keys: &mut Vec<String>) {
        keys.extend(
            schema["properties"]
                .as_object()
                .into_iter()
                .flat_map(|properties| properties.keys().cloned()),
        );
        keys.extend(
            schema["enum"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|name| name.as_str().map(str::to_owned)),
        );
        for (_, inner) in schema.as_object().into_iter().flatten() {
            collect(inner, keys);
        }
    }
    let mut keys = Vec::new();
    for (_, schema) in Sounds::schemas() {
        collect(schema.as_value(), &mut keys);
    }
    let mut of_fighters = FileKind::of("fighters/ember/sounds.toml").unwrap().schema();
    of_fighters["properties"].as_object_mut().unwrap().remove("format");
    collect(&of_fighters, &mut keys);
    assert!(keys.len() > 60);
    let quoted: Vec<&str> =
        MANUAL.split('`').flat_map(|text| text.split(['.', '[', ']'])).collect();
    keys.retain(|key| !quoted.contains(&key.as_str()));
    assert!(keys.is_empty(), "{keys:?}");
}

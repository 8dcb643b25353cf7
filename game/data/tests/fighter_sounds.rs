//! `fighters/<id>/sounds.toml` is checked with the rest of the data, and each mistake is named at its line.

use hindsight_data::sound::{FighterSounds, Sounds};
use hindsight_data::{Files, Library, Problems, Source, shipped};

const MANUAL: &str = include_str!("../../../docs/sound.md");
const PATH: &str = "fighters/ember/sounds.toml";

fn example() -> &'static str {
    let blocks = MANUAL.split("```toml\n").filter_map(|block| block.split("```").next());
    blocks.into_iter().find(|block| block.contains("[voice]")).unwrap()
}

fn problems_in(text: &str) -> Problems {
    let mut problems = Problems::default();
    FighterSounds::load(&Source::new(PATH, text), &Sounds::default(), &mut problems);
    problems
}

/// Ember, with as few other files as will load.
fn ember_with(files: &Files) -> Result<Library, Problems> {
    let library = shipped();
    let needed =
        ["rules.toml", "shared-moves.toml", "generic-look.toml", "fighters/ember/moves.toml"];
    let is_needed = |path: &str| needed.contains(&path) || path == "stages/training.toml";
    let base = library.files().iter().filter(|(path, _)| is_needed(path));
    Library::load_all(
        Files::from_texts(base.map(|(path, file)| (path, file.text()))).overlaid(files),
    )
}

#[test]
fn the_manuals_example_is_clean() {
    let library = ember_with(&Files::from_texts([(PATH, example())])).unwrap();
    assert!(library.warnings().is_empty(), "{}", library.warnings());
}

#[test]
fn a_table_with_a_bad_value_is_not_also_called_missing() {
    let text = "[voice]\nthroat = { hz = 5 }\ndb = -3\n[voice.cries]\nhah = [{ say = 'ha' }]";
    let problems = problems_in(text).to_string();
    assert!(problems.contains("5 is out of range") && problems.contains("missing key `ms`"));
    assert!(!problems.contains("missing key `throat`"), "{problems}");
}

#[test]
fn each_mistake_is_named_at_its_line() {
    for (right, wrong, expected) in [
        ("format = 1", "format = 2", ":1: format 2 is from a newer Hindsight"),
        ("effects.step", "effects.stepp", ":3: "),
        ("effects.step", "effects.of_move", ":3: "),
        ("effects.step", "effects.fight", ":3: no fighter makes `fight`"),
        (
            "fire = \"flame",
            "fire = \"flam",
            ":12: there is no sound `flam` (did you mean `flame`?)",
        ),
        ("cry = \"hah", "cry = \"ha", ":12: there is no cry `ha`"),
        ("{ 3 =", "{ 0 =", ":13: a hit is named by its number, from 1 to 16"),
        ("{ 3 =", "{ last =", ":13: a hit is named by its number"),
        ("hz = 200", "hz = 0", ":16: `hz`: 0 is out of range"),
        ("[\"oof\"]", "[\"of\"]", ":18: there is no cry `of`"),
        ("say = \"ha\"", "say = \"hé\"", ":21: a voice can say only the letters"),
        ("say = \"ha\"", "say = \"hahahahaha\"", ":21: a syllable has at most 8 letters"),
        (
            "hah = [",
            "hah = [{ say = '', ms = 2900 }, ",
            ":21: a cry has at most 8 syllables, and lasts",
        ),
    ] {
        let problems = problems_in(&example().replace(right, wrong));
        assert!(problems.summary().contains(expected), "{wrong}: {}", problems.summary());
    }
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let many =
        |line: &str| -> String { (0..40).map(|n| line.replace('N', &n.to_string())).collect() };
    let sounds = problems_in(&many("sounds.sN.db = -9\n"));
    assert!(sounds.summary().contains("at most 32 sounds"), "{sounds}");
    let cries = problems_in(&format!("{}{}", example(), many("cN = []\n")));
    assert!(cries.summary().contains("at most 24 cries"), "{cries}");
}

#[test]
fn an_error_fails_the_check_and_an_unknown_move_or_fighter_is_only_a_warning() {
    let check = |path, text: &str| ember_with(&Files::from_texts([(path, text)]));
    assert!(check(PATH, "sounds = 3").is_err());

    let misspelt = check(PATH, &example().replace("fireball =", "firebal =")).unwrap();
    let expected = ":12: there is no move `firebal` (did you mean `fireball`?)";
    assert!(misspelt.warnings().summary().contains(expected), "{}", misspelt.warnings());

    let misplaced = check("fighters/embre/sounds.toml", example()).unwrap();
    assert!(misplaced.warnings().summary().contains("there is no fighter `embre`"));
}

#[test]
fn the_built_in_sounds_are_not_blamed_for_moves_that_an_older_folder_lacks() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/releases/0.1.0/data");
    let old = Files::read(folder.as_ref()).unwrap();
    let library = Library::load_all(old.overlaid(&Files::from_texts([(PATH, "moves.new = {}")])));
    assert!(!library.unwrap().warnings().to_string().contains("sounds.toml"));
}

#[test]
fn every_fighter_has_a_voice_unlike_the_others_and_sounds_for_every_move_that_costs_meter() {
    let library = Library::load_all(shipped().files().clone()).unwrap();
    assert!(!library.warnings().to_string().contains("sounds.toml"), "{}", library.warnings());
    let mut problems = Problems::default();
    let shared = Sounds::load(library.files(), &mut problems);
    let mut throats: Vec<(f32, f32)> = Vec::new();
    for fighter in library.fighters() {
        let source = library.files().get(&FighterSounds::path(&fighter.id)).unwrap();
        let sounds = FighterSounds::load(source, &shared, &mut problems);
        for special in fighter.moves.iter().filter(|action| action.cost > 0) {
            let is_shared = ["rewind", "burst", "push_block"].contains(&special.family.as_str());
            assert!(is_shared || sounds.of_move(special) != Default::default(), "{}", special.id);
        }

        let voice = sounds.voice.unwrap();
        assert!([voice.effort, voice.pain, voice.ko].iter().all(|cries| !cries.is_empty()));
        let (hz, formants) = (*voice.throat.hz, *voice.throat.formants);
        let is_alike = |other: &(f32, f32)| {
            (hz / other.0 - 1.0).abs() < 0.15 && (formants - other.1).abs() < 0.08
        };
        assert!(!throats.iter().any(is_alike), "{}", fighter.id);
        throats.push((hz, formants));
    }
}

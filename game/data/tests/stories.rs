//! Story files: what they may hold, what a mistake is told, and which quote a win gets.

use std::collections::BTreeSet;

use hindsight_data::story::{Stories, Story};
use hindsight_data::{FileKind, Files, Library, Problems, shipped};

const PATH: &str = "fighters/ember/story.toml";

/// The game's files, with `text` as Ember's story.
fn with_story(text: &str) -> Files {
    shipped().files().overlaid(&Files::from_texts([(PATH, text)]))
}

fn load(files: &Files) -> (Stories, Problems) {
    let mut problems = Problems::default();
    (Stories::load(files, &mut problems), problems)
}

#[test]
fn every_fighter_has_a_whole_story_and_a_stage_of_their_own() {
    let library = shipped();
    let (stories, problems) = load(library.files());
    assert!(problems.is_empty(), "{problems}");
    let mut stages = BTreeSet::new();
    for fighter in library.fighters() {
        let Story { stage, rival, quotes, arcade, .. } = stories.of(&fighter.id);
        assert!(
            stages.insert(stage.as_ref().unwrap()) && rival.is_some() && quotes.mirror.is_some()
        );
        assert_eq!(quotes.against.len(), library.fighters().len() - 1, "{}", fighter.id);
        let lengths = [arcade.before_rival.len(), arcade.before_final.len(), arcade.ending.len()];
        assert!(quotes.general.len() >= 3 && lengths.iter().all(|&lines| lines >= 3));
    }
}

#[test]
fn each_kind_of_mistake_is_an_error_that_names_its_cause() {
    let too_long = format!("quotes.mirror = '{}'", "é".repeat(121));
    let too_many = format!("arcade.ending = {:?}", ["The end."; 6]);
    for (text, cause) in [
        (&*too_long, "1 to 120 characters, and this has 121"),
        (&too_many, "0 to 5 entries, and has 6"),
        ("quotes.general = [' ']", "and this has 0"),
        (r#"quotes.mirror = "a\nb""#, "line break"),
        (r#"quotes.mirror = "a\u001b[2J""#, "invisible character"),
        ("arcade.before_rival = [{ they = 'Hi.' }]", "did you mean `them`?"),
        ("arcade.before_final = [{ me = 'A', them = 'B' }]", "exactly one of `me` and `them`"),
        ("rivals = 'gale'", "did you mean `rival`?"),
        ("format = 2", "newer Hindsight"),
    ] {
        let (_, problems) = load(&with_story(text));
        assert!(problems.error_count() > 0 && problems.summary().contains(cause), "{problems}");
    }
    assert!(Library::load_all(with_story("format = 2")).is_err());
}

#[test]
fn a_stage_or_a_fighter_that_does_not_exist_is_a_warning() {
    let text = "stage = 'tempel'\nrival = 'ember'\nquotes.against.gail = 'Ha.'";
    let library = Library::load_all(with_story(text)).unwrap();
    let warnings = library.warnings().iter().map(|warning| warning.summary());
    let warnings: Vec<_> = warnings.filter(|warning| warning.starts_with(PATH)).collect();
    assert_eq!(warnings.len(), 3);
    assert!(warnings[0].ends_with("1: there is no stage `tempel` (did you mean `temple`?)"));
    assert!(warnings[1].contains("2: there is no other fighter `ember`"));
    assert!(warnings[2].ends_with("(did you mean `gale`?)"));
}

#[test]
fn the_seed_picks_among_the_general_quotes_and_the_one_for_that_opponent() {
    let text = "[quotes]\ngeneral = ['A', 'B', 'C']\nmirror = 'M'\nagainst = { gale = 'G' }";
    let (stories, _) = load(&with_story(text));
    let said_to = |loser| {
        let quotes = (0..100).filter_map(|seed| stories.win_quote("ember", loser, seed));
        String::from_iter(BTreeSet::from_iter(quotes))
    };
    assert_eq!(["gale", "ember", "basalt"].map(said_to), ["ABCG", "ABCM", "ABC"]);
    assert_eq!(stories.win_quote("nobody", "ember", 0), None);
}

#[test]
fn a_story_changes_no_digest() {
    let digests = |library: &Library| {
        let fighters: Vec<_> = library.roster_digests().map(|(_, digest)| digest).collect();
        (library.rules_digest(), fighters)
    };
    assert_eq!(digests(&Library::load(with_story("rival = 'gale'")).unwrap()), digests(&shipped()));
}

#[test]
fn the_manuals_example_loads_and_the_schema_has_its_keys() {
    let manual = include_str!("../../../docs/stories.md");
    let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let (stories, problems) = load(&with_story(example));
    assert!(problems.is_empty() && !stories.of("ember").arcade.ending.is_empty(), "{problems}");
    let schema = FileKind::of(PATH).unwrap().schema();
    for key in ["format", "stage", "rival", "quotes", "arcade"] {
        assert!(schema["properties"].get(key).is_some(), "{key}");
    }
}

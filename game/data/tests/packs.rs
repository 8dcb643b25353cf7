//! A fighter as one file: what survives the trip, and what is refused.

use std::io::{Cursor, Write};

use hindsight_data::{Files, Library, Pack, PackError, Scenario, shipped};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const JAB: &str = r#"moves.jab = { input = "5L", startup = 4, active = 3, recovery = 7 }"#;
const MANIFEST: (&str, &str) = ("pack.toml", "format = 1\nfighter = \"x\"");
const MOVES: (&str, &str) = ("fighters/x/moves.toml", JAB);

/// A zip file as any other program might make it.
fn zip_of(entries: &[(&str, &str)]) -> ZipWriter<Cursor<Vec<u8>>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in entries {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip
}

fn read(entries: &[(&str, &str)]) -> Result<Pack, PackError> {
    Pack::from_bytes(&zip_of(entries).finish().unwrap().into_inner())
}

fn pack_of(id: &str, texts: &[(&str, &str)]) -> Pack {
    Pack::of_fighter(&Files::from_texts(texts.iter().copied()), id).unwrap()
}

fn digests(library: &Library) -> Vec<(&str, u64)> {
    library.roster_digests().collect()
}

#[test]
fn each_built_in_fighter_comes_back_the_same_and_has_room_to_grow() {
    let library = shipped();
    for fighter in library.fighters() {
        let pack = Pack::of_fighter(library.files(), &fighter.id).unwrap();
        let bytes = pack.to_bytes();
        assert!(bytes.len() < Pack::MAX_BYTES / 3, "{}: {}", fighter.id, bytes.len());

        let received = Pack::from_bytes(&bytes).unwrap();
        assert_eq!(received, pack);
        assert_eq!(received.to_bytes(), bytes);
        assert_eq!(received.name(), fighter.name);
        let with_pack = library.with_pack(&received).unwrap();
        assert_eq!(digests(&with_pack), digests(&library));
        assert!(with_pack.warnings().is_empty(), "{}", with_pack.warnings());
    }
}

#[test]
fn adding_a_pack_gives_what_loading_all_the_files_would() {
    let moves = format!("order = 2\n{JAB}");
    let pack = pack_of("aa", &[("fighters/aa/moves.toml", &moves)]);
    let added = shipped().with_pack(&pack).unwrap();
    let loaded = Library::load(shipped().files().overlaid(pack.files())).unwrap();
    assert_eq!(digests(&added), digests(&loaded));
    assert_eq!(added.files(), loaded.files());
}

#[test]
fn a_pack_replaces_the_whole_of_its_fighters_folder() {
    let pack = pack_of("ember", &[("fighters/ember/moves.toml", JAB)]);
    let library = shipped().with_pack(&pack).unwrap();
    assert_eq!(library.fighters().len(), shipped().fighters().len());
    assert_eq!(Pack::of_fighter(library.files(), "ember").unwrap(), pack);
}

#[test]
fn a_mistake_in_any_file_of_a_pack_is_reported_by_the_loader() {
    for name in ["moves", "look", "sounds", "story", "lessons/one"] {
        let path = format!("fighters/x/{name}.toml");
        let problems = shipped().with_pack(&pack_of("x", &[MOVES, (&path, "nonsense = 1")]));
        let summary = problems.unwrap_err().summary();
        assert!(summary.contains(&format!("{path}:1: unknown key `nonsense`")), "{summary}");
    }
}

#[test]
fn a_full_roster_takes_no_more() {
    let mut library = (*shipped()).clone();
    let refusal = (0..100).find_map(|number| {
        let pack = pack_of("x", &[MOVES]).renamed(&format!("x{number}")).unwrap();
        library.with_pack(&pack).map(|larger| library = larger).err()
    });
    assert_eq!(library.fighters().len(), 64);
    assert!(refusal.unwrap().summary().contains("1 to 64 fighters"));
}

#[test]
fn the_rules_travel_with_the_shared_moves() {
    let changed = Files::from_texts([
        ("rules.toml", "format = 2\n[meter]\nmax = 2000"),
        ("shared-moves.toml", "format = 2\n[moves]"),
    ]);
    let host = Library::load(shipped().files().overlaid(&changed)).unwrap();
    let pack = Pack::from_bytes(&Pack::of_rules(host.files()).unwrap().to_bytes()).unwrap();
    assert_eq!(pack.fighter_id(), None);

    let guest = shipped().with_pack(&pack).unwrap();
    assert_ne!(guest.rules_digest(), shipped().rules_digest());
    assert_eq!(guest.rules_digest(), host.rules_digest());
    assert_eq!(digests(&guest), digests(&host));
}

#[test]
fn a_renamed_fighters_combos_and_lessons_follow_it() {
    let combo = "p2 = { fighter = 'gale' } # stays\np1.fighter = ' X'\n";
    let lesson = "opponent = 'x'\nfighter = 'x'\ntitle = 'x'\n";
    let texts = [MOVES, ("fighters/x/combos/a.toml", combo), ("fighters/x/lessons/b.toml", lesson)];
    let renamed = pack_of("x", &texts).renamed("炎").unwrap();

    let combo = renamed.files().get("fighters/炎/combos/a.toml").unwrap();
    assert_eq!(combo.text(), "p2 = { fighter = 'gale' } # stays\np1.fighter = \"炎\"\n");
    let lesson = renamed.files().get("fighters/炎/lessons/b.toml").unwrap();
    assert_eq!(lesson.text(), "opponent = \"炎\"\nfighter = \"炎\"\ntitle = 'x'\n");

    let received = Pack::from_bytes(&renamed.renamed("y").unwrap().to_bytes()).unwrap();
    let combo = received.files().get("fighters/y/combos/a.toml").unwrap();
    let library = shipped().with_pack(&pack_of("x", &[MOVES]).renamed("y").unwrap()).unwrap();
    assert_eq!(Scenario::read(combo, &library).unwrap().parts[0].fighter, "y");
}

#[test]
fn a_pack_that_another_program_zipped_is_read() {
    let moves = format!("\u{feff}{JAB}\r\n");
    let entries =
        [("fighters/", ""), ("fighters/X/", ""), ("fighters/X/Moves.TOML", &moves), MANIFEST];
    assert_eq!(read(&entries), Ok(pack_of("x", &[(MOVES.0, &format!("{JAB}\n"))])));
}

#[test]
fn a_path_that_is_not_a_data_file_of_its_own_fighter_is_refused() {
    let outside = "outside its fighter's folder";
    let unsafe_name = "not a name that every system";
    for (path, cause) in [
        ("../evil.toml", outside),
        ("../", outside),
        ("/fighters/x/look.toml", outside),
        ("c:/fighters/x/look.toml", outside),
        ("fighters\\x\\look.toml", outside),
        ("fighters/x/../ember/moves.toml", outside),
        ("fighters/x/combos/..\\..\\a.toml", outside),
        ("fighters/ember/moves.toml", outside),
        ("fighters/xy/moves.toml", outside),
        ("rules.toml", outside),
        ("fighters/x//look.toml", unsafe_name),
        ("fighters/x/combos/c:a.toml", unsafe_name),
        ("fighters/x/combos/NUL.toml", unsafe_name),
        ("fighters/x/combos/com1.a.toml", unsafe_name),
        ("fighters/x/combos/\u{1b}[2J.toml", unsafe_name),
        ("fighters/x/run.exe", "not a file that the game reads"),
        ("fighters/x/MOVES.toml", "twice"),
    ] {
        let message = read(&[MANIFEST, MOVES, (path, "")]).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains('\u{1b}'), "{path}: {message}");
    }
    let rules = [("pack.toml", "format = 1\nrules = true"), ("rules.toml", ""), MOVES];
    assert!(matches!(read(&rules), Err(PackError::BadPath { .. })));
}

#[test]
fn a_link_is_refused() {
    let mut zip = zip_of(&[MANIFEST, MOVES]);
    zip.add_symlink("fighters/x/look.toml", "elsewhere", SimpleFileOptions::default()).unwrap();
    let error = Pack::from_bytes(&zip.finish().unwrap().into_inner()).unwrap_err();
    assert_eq!(error.to_string(), "the pack names `fighters/x/look.toml`, which is a link");
}

#[test]
fn a_manifest_must_be_of_our_format_and_name_a_fighter_that_is_there() {
    let with = |manifest| read(&[("pack.toml", manifest), MOVES]).unwrap_err();
    assert_eq!(with("format = 2\nanything = 1"), PackError::NewerFormat(2));
    assert_eq!(with("format = 1\nfighter = '..'"), PackError::BadId("..".into()));
    assert_eq!(with("format = 1\nfighter = 'CON'"), PackError::BadId("con".into()));
    assert!(matches!(with("fighter = 'x'"), PackError::Damaged(_)));
    assert_eq!(read(&[MANIFEST]), Err(PackError::Missing(MOVES.0.into())));
    assert_eq!(read(&[MOVES]), Err(PackError::NotAPack));
    assert_eq!(Pack::from_bytes(JAB.as_bytes()), Err(PackError::NotAPack));
}

#[test]
fn a_pack_past_a_limit_is_refused_when_read_and_when_made() {
    let half = " ".repeat(Pack::MAX_UNPACKED_BYTES / 2);
    let swollen = vec![("fighters/x/look.toml", &*half), ("fighters/x/story.toml", &*half)];
    let paths: Vec<_> =
        (0..Pack::MAX_FILES).map(|n| format!("fighters/x/combos/{n}.toml")).collect();
    let many = paths.iter().map(|path| (path.as_str(), "")).collect();
    let noise: String = (0..20_000_u64)
        .map(|n| format!("{:x}", xxhash_rust::xxh3::xxh3_64(&n.to_le_bytes())))
        .collect();
    let large = vec![("fighters/x/look.toml", &*noise)];
    for (mut texts, expected) in [
        (swollen, PackError::TooMuchText),
        (many, PackError::TooManyFiles),
        (large, PackError::TooLarge),
    ] {
        texts.push(MOVES);
        assert_eq!(Pack::of_fighter(&Files::from_texts(texts.clone()), "x"), Err(expected.clone()));
        texts.push(MANIFEST);
        assert_eq!(read(&texts), Err(expected));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

    #[test]
    fn a_damaged_pack_is_refused_or_gives_the_same_moves(
        changes in prop::collection::vec(any::<(Index, u8)>(), 0..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        static BYTES: std::sync::LazyLock<Vec<u8>> =
            std::sync::LazyLock::new(|| pack_of("x", &[MOVES]).to_bytes());
        let mut bytes = BYTES.clone();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        if let Ok(pack) = Pack::from_bytes(&bytes) {
            prop_assert_eq!(pack.files().get(MOVES.0).unwrap().text(), JAB);
        }
    }
}

//! What a designer writes is read as it was meant, or else they are told.

use hindsight_data::{Files, Library, Problems, shipped};

const MOVES_PATH: &str = "fighters/x/moves.toml";
const TIMING: &str = "startup = 5\nactive = 2\nrecovery = 10\n";
const SHOT: &str = "projectile = { from = [50, 110], speed = [6, 0]";

fn load(path: &str, text: &str) -> Result<Library, Problems> {
    let library = shipped();
    let built_in = [Library::RULES_PATH, Library::SHARED_MOVES_PATH]
        .map(|path| (path, library.files().get(path).unwrap().text()));
    let fighter = [(MOVES_PATH, "name = 'X'"), (path, text)];
    Library::load(Files::from_texts(built_in.into_iter().chain(fighter)))
}

#[track_caller]
fn warnings(moves: &str) -> Vec<String> {
    let library = load(MOVES_PATH, moves).unwrap_or_else(|problems| panic!("{problems}"));
    library.warnings().iter().map(|warning| warning.summary()).collect()
}

/// A move `a` with `keys`, and others for it to name. It is `5L` unless `keys` has an input.
fn fighter(keys: &str) -> String {
    let input = if keys.starts_with("input") { "" } else { "input = '5L'\n" };
    format!(
        "[moves.b]\ninput = '5M'\n{TIMING}[moves.air]\ninput = 'j.M'\n{TIMING}\
         [moves.stance]\ninput = '5H'\nhits = []\n{TIMING}[moves.a]\n{TIMING}{input}{keys}"
    )
}

#[test]
fn each_key_that_does_nothing_gets_one_warning_that_says_why() {
    let throw = "throw = { range = 20 }";
    for (keys, expected) in [
        ("hits = []\ndamage = 9", "`damage` does nothing (the move has no hit"),
        ("hits = []\nhitbox = [0, 9, 0, 9]", "`hitbox` does nothing (`hits` is empty"),
        ("hits = []\non_counter.damage = 9", "`on_counter` does nothing"),
        ("hits = [{ damage = 1 }, { damage = 2 }]\ndamage = 9", "gives its own"),
        (&format!("{SHOT}, damage = 1 }}\ndamage = 9"), "gives its own"),
        (&format!("{SHOT}, harmless = true, hits = 2 }}"), "is `harmless`"),
        (&format!("{SHOT}, stun_includes_hitstop = true }}"), "leaves no stun"),
        (&format!("{throw}\nguard = 'low'"), "a throw cannot be blocked"),
        (&format!("{throw}\njuggle = 2"), "only a throw that `combos`"),
        (&format!("{throw}\ncancel = ['b']"), "`a` has no hit or projectile"),
        ("input = 'j.L'\nthrow = { range = 9, catches = ['ground'] }", "never catches"),
        ("launch = [2, 9]\nhitstun = 30", "stunned until they land"),
        ("hits = [{ launch = [2, 9], crumple = true }]", "`crumple` does nothing"),
        ("on_counter = { launch = [2, 9], hitstun = 30 }", "stunned until they land"),
        ("on_air.hitstun = 30", "a victim in the air"),
        ("knockdown = 'hard'", "only a `launch` or a `crumple`"),
        ("hits = [{ during = '2..3' }]", "hits from frame 2, but `startup` is 5"),
        ("hits = [{ during = '6' }]", "hits from frame 6"),
        ("hits = [{ during = '5..9' }]", "the active frames end at 6"),
        ("invulnerable = [{ during = '10..3' }]", "entry 1 of `invulnerable` does nothing"),
        ("invulnerable = [{ during = '1' }, { during = '40..50' }]", "entry 2 of `invulnerable`"),
        ("invulnerable = [{ during = 'all', to = [] }]", "`to` is empty"),
        ("limbs = [{ during = '40', box = [0, 9, 0, 9] }]", "outside the 16 frames of `a`"),
        ("hurtbox = [{ during = '40', box = [0, 9, 0, 9] }]", "`hurtbox` does nothing"),
        ("armor.during = '40'", "`armor` does nothing"),
        ("passes = '9..2'", "`passes` does nothing"),
        ("motion = [{ at = '40', speed = [1, 0] }]", "has ended by then"),
        (
            "motion = [{ during = 'all', speed = [1, 0] }, { at = '3', speed = [2, 0] }]",
            "earlier entries",
        ),
        ("armor.during = 'startup'\ninvulnerable = [{ during = 'all' }]", "is `invulnerable`"),
        ("parry.during = 'startup'\ninvulnerable = [{ during = 'all' }]", "is `invulnerable`"),
        ("landing = 9", "never leaves the floor"),
        ("free_in_air = true", "never leaves the floor"),
        ("when.higher_than = 9", "never holds"),
        ("when.projectile = ['b']", "`b` has no `projectile`"),
        ("input = 'j.L'\ncrouching = true", "it is an air move"),
        ("hits = []\ncancel = ['b']", "`a` has no hit or projectile"),
        ("cancel = ['b']\ncancel_during = 'startup'", "makes none until frame 5"),
        ("cancel = ['b']\ncancel_during = '40'", "`cancel_during` does nothing"),
        ("cancel_during = 'all'", "has no `cancel`"),
        ("cancel = ['b', 'air']", "`air` starts in the air"),
        ("cancel = ['super']", "has no super"),
        ("input = 'j.L'\ncancel = ['b']", "`b` starts on the floor"),
        ("input = 'j.L'\ncancel = ['jump']", "no jump in the air"),
        (
            "cancel = ['c']\n[moves.c]\nlike = 'b'\n[moves.d]\nlike = 'c'\ninput = '2L'",
            "`c` has no `input`",
        ),
        ("chains = false", "`chains` does nothing"),
        ("after = ['stance']\nafter_on = ['hit']", "`stance` has no hit"),
        ("after = ['b']\nafter_on = ['hit']\nafter_during = 'startup'", "makes none until"),
        ("input = 'j.L'\nafter = ['b']", "`b` never leaves the floor"),
        ("branch = [{ on = 'hit', during = '2..4', to = 'b' }]", "makes none until"),
        ("branch = [{ to = 'b' }, { on = 'miss', to = 'stance' }]", "always taken first"),
        ("branch = [{ on = 'landing', to = 'b' }]", "never leaves the floor"),
        (
            "input = 'j.L'\nbranch = [{ on = 'landing', during = '9', to = 'b' }]",
            "whenever it lands",
        ),
        ("effects = [{ on = ['hit'], at = 'startup', meter = 9 }]", "makes none until"),
        ("effects = [{ meter = 0 }]", "adds 0"),
        ("effects = [{ turn = true, origin = 'opponent' }]", "has no `teleport`"),
        ("effects = [{ teleport = [0, 0] }]", "there already"),
        ("effects = [{ detonate = ['b'] }]", "`b` has no `projectile`"),
        (
            &format!("effects = [{{ fire = 'c' }}]\n[moves.c]\n{TIMING}{SHOT} }}")
                .replace("active = 2", "passes = 'all'"),
            "only lends",
        ),
        ("[gauges.ammo]", "the gauge `ammo` does nothing"),
        ("input = '236L/M/H'\ndamage = { L = 100, M = 200 }", "`damage` has no value for H"),
        ("input = '236L/M/H'\nhits = [{ hitstun = { l = 9, h = 9 } }]", "no value for M"),
        ("input = '236L/M'\ndamage = { L = 1, M = 2, H = 3 }", "a value for H, but"),
        (
            "input = '236L/M'\ndamage = { L = 1, M = 2 }\n[moves.c]\nlike = 'a'\ninput = '214L/M/H'",
            "of `a` has no value for H",
        ),
    ] {
        let found = warnings(&fighter(keys));
        assert!(found.len() == 1 && found[0].contains(expected), "{keys}: {found:#?}");
    }
    for (moves, expected) in [("# To do\n", "is empty"), ("chain = 'LMH'", "`chain` does nothing")]
    {
        let found = warnings(moves);
        assert!(found.len() == 1 && found[0].contains(expected), "{moves}: {found:#?}");
    }
}

#[test]
fn a_key_that_some_version_or_some_other_move_uses_gets_no_warning() {
    for keys in [
        "input = '236L/M/H'\nhitstun = 30\nlaunch = { H = [2, 9] }",
        "input = '236L/M/H'\ninvulnerable = [{ during = { H = 'startup' } }]",
        "input = '236L/M/H'\ndamage = 9\nhits = [{}, { damage = { H = 20 } }]",
        "hitstun = 30\n[moves.c]\nlike = 'a'\ninput = '2L'\nlaunch = [2, 9]",
        "hits = []\ndamage = 9\n[moves.c]\nlike = 'a'\ninput = '2L'\nhits = [{}]",
        "hits = []\ncancel = ['b']\ncancel_on = ['miss']\ncancel_during = 'startup'",
        "cancel = ['b']\ncancel_during = 'active'",
        "cancel = ['air']\nlanding = 9\nmotion = [{ at = '2', speed = [0, 9] }]",
        "effects = [{ on = ['hit'], at = '5', meter = 9 }]",
        "throw = { range = 9 }\neffects = [{ on = ['hit'], meter = 9 }]",
        "spend = { l = 1 }\n[gauges.l]",
    ] {
        assert_eq!(warnings(&fighter(keys)), [""; 0], "{keys}");
    }
}

#[test]
fn no_number_of_warnings_hides_an_error() {
    let dead = "{ during = '40' },".repeat(Problems::MAX + 1);
    let files = Files::from_texts([
        ("fighters/a/moves.toml", &*fighter(&format!("invulnerable = [{dead}]"))),
        ("fighters/b/moves.toml", "helth = 1"),
    ]);
    let problems = Library::load(shipped().files().overlaid(&files)).unwrap_err();
    assert!(problems.summary().contains("helth"));
}

#[test]
fn a_word_of_a_move_may_be_in_any_letter_case_and_a_name_keeps_its_own() {
    let keys = "input = '236L/M/H'\nname = 'Low'\nguard = { L = 'Low', M = 'OVERHEAD', H = 'Low' }\n\
        weight = 'Heavy'\nclass = 'Special'\nwhile = ['Neutral', 'DASH']\ncancel = ['Jump', 'SPECIAL']\n\
        invulnerable = [{ during = 'ALL', to = ['Throw'] }]\nmechanic = 'Power_Up'\n\
        [moves.c]\nlike = 'a'\ninput = '2L'";
    let [mixed, lower] =
        [keys, &keys.to_lowercase()].map(|keys| load(MOVES_PATH, &fighter(keys)).unwrap());
    assert!(mixed.roster_digests().eq(lower.roster_digests()));
    assert_eq!(mixed.fighters()[0].moves[3].name, "Low L");
    let problems = load(MOVES_PATH, &fighter("guard = 'Lwo'")).unwrap_err();
    assert!(problems.summary().contains("unknown value `Lwo` (did you mean `low`?)"));
}

#[test]
fn so_may_a_word_of_any_other_file() {
    for (path, word) in [
        ("fighters/ember/look.toml", "ease = \""),
        ("fighters/ember/look.toml", "face = \""),
        ("fighters/ember/look.toml", "on = \""),
        ("fighters/ember/sounds.toml", "wave = \""),
        ("fighters/ember/sounds.toml", "[effects."),
        ("sounds/effects.toml", "pass = \""),
        ("stages/temple.toml", "when = \""),
        ("lessons/blocking.toml", "do = \""),
    ] {
        let library = shipped();
        let text = library.files().get(path).unwrap().text();
        let mut parts = text.split(word);
        let mut capitalised = parts.next().unwrap().to_owned();
        for part in parts {
            capitalised += &format!("{word}{}{}", part[..1].to_uppercase(), &part[1..]);
        }
        assert_ne!(capitalised, text, "{path} has no {word}");
        let files = library.files().overlaid(&Files::from_texts([(path, &*capitalised)]));
        Library::load_all(files).unwrap_or_else(|problems| panic!("{problems}"));
    }
}

//! What format 2 adds to the loader: its errors, `like`, partial rules and the shared moves.

use hindsight_data::{Files, Library, Problems, Scenario, Source, shipped, standalone_rules};
use hindsight_sim::data::{Class, SystemRules};

const JAB: &str = "[moves.jab]\ninput = '5L'\nstartup = 4\nactive = 3\nrecovery = 7\n";
const FORMAT_1_RULES: &str = include_str!("../../../tests/releases/0.1.0/data/rules.toml");
const COOKBOOK: &str = include_str!("../../../docs/cookbook/fighters/cook/moves.toml");

/// The built-in rules and shared moves, with `texts` over them.
fn load<const N: usize>(texts: [(&str, &str); N]) -> Result<Library, Problems> {
    let library = shipped();
    let built_in = [Library::RULES_PATH, Library::SHARED_MOVES_PATH]
        .map(|path| (path, library.files().get(path).unwrap().text()));
    let fighter = [("fighters/test/moves.toml", JAB)];
    Library::load(Files::from_texts(built_in.into_iter().chain(fighter).chain(texts)))
}

fn load_moves(moves: &str) -> Result<Library, Problems> {
    load([("fighters/test/moves.toml", moves)])
}

fn summaries(problems: &Problems) -> Vec<String> {
    problems.iter().map(|problem| problem.summary()).collect()
}

#[test]
fn each_mistake_gets_one_error_that_names_its_cause() {
    let other = "\n[moves.other]\nstartup = 1\nrecovery = 1\n";
    let shot = "projectile = { from = [0, 9], speed = [1, 0]";
    for (lines, cause) in [
        ("after = ['jabb']", "no move `jabb` (did you mean `jab`?)"),
        ("after_on = ['hit']", "needs `after`"),
        ("after = ['jab']\nafter_on = []", "`after_on` is empty"),
        ("after = ['jab']\nafter_on = ['whiff']", "unknown value `whiff`"),
        ("after = ['jab']\nafter_during = '90..99'", "can never follow `jab`"),
        ("while = []", "`while` is empty"),
        ("class = 'ultra'", "unknown value `ultra`"),
        ("when = { closer_than = 9, further_than = 9 }", "can never start"),
        ("when = { near = 9 }", "unknown key `near`"),
        ("when = { projectile = ['shot'] }", "no move `shot`"),
        ("spend = { ammo = 1 }", "no gauge `ammo`"),
        ("spend = { ammo = 4 }\n[gauges.ammo]\nmax = 3", "may hold at most 3"),
        ("[gauges.ammo]\nstart = 2", "`start` is more than `max`"),
        ("[gauges.'a b']", "cannot be a gauge's id"),
        ("cancel = ['jmup']", "did you mean `jump`?"),
        ("branch = [{ to = 'jabb' }]", "no move `jabb`"),
        ("branch = [{ to = 'jab', during = '1' }]", "can never branch"),
        ("effects = [{ on = ['hit'] }]", "an effect does nothing"),
        ("effects = [{ turn = true, at = '90' }]", "never happens"),
        ("effects = [{ fire = 'jab' }]", "has no `projectile`"),
        ("parry = { during = '90' }", "never parries"),
        ("parry = { during = 'all', then = 'x' }", "no move `x`"),
        ("parry = { during = 'all', against = ['throw'] }", "unknown value `throw`"),
        ("on_counter = { launch = [2, -9] }", "upward speed"),
        ("on_air = { bonce = 'wall' }", "did you mean `bounce`?"),
        (&format!("{shot}, limit = 5 }}"), "from 1 to 4"),
        (&format!("{shot}, then = 'jab' }}"), "leads back to it"),
        (&format!("{shot}, origin = 'move_start' }}"), "only a teleport"),
        (
            &format!("hurtbox = [{}]", "{ during = 'all', box = [0, 1, 0, 1] },".repeat(4)),
            "over 4 hurt",
        ),
        (&format!("effects = [{}]", "{ turn = true },".repeat(17)), "more than 16"),
        (other, "`other`: missing key `input`"),
        (&format!("{other}input = '236'"), "end with L, M, H or S"),
        (&format!("{other}input = 'LL'"), "end with L, M, H or S"),
        ("[moves.other]\ninput = '5M'\nlike = 'jabb'", "did you mean `jab`?"),
        ("[moves.other]\ninput = '5M'\nlike = 'other'", "goes in a circle"),
        (
            "[moves.a]\nlike = 'jab'\ninput = 'M'\nafter = ['jab']\n\
            [moves.b]\nlike = 'jab'\ninput = 'M'\nafter = ['jab']",
            "`5M` already gives `a`",
        ),
    ] {
        let found = summaries(&load_moves(&format!("{JAB}{lines}")).expect_err(lines));
        assert!(found.len() == 1 && found[0].contains(cause), "{lines}: {found:?}");
    }
    let seven_gauges: String = (0..6).map(|number| format!("gauges.g{number} = {{}}\n")).collect();
    for (lines, cause) in [
        ("chain = 'LXH'", "write buttons in order"),
        ("without = ['brust']", "did you mean `burst`?"),
        (&seven_gauges, "7 gauges, with the shared ones"),
    ] {
        let found = summaries(&load_moves(lines).expect_err(lines));
        assert!(found.len() == 1 && found[0].contains(cause), "{lines}: {found:?}");
    }
}

#[test]
fn a_key_that_can_have_no_effect_loads_with_a_warning() {
    let library =
        load_moves(&format!("{JAB}on_counter = {{ hitstun = 30, guard = 'low' }}")).unwrap();
    let warnings = summaries(library.warnings());
    assert!(warnings.len() == 1 && warnings[0].contains("`guard` does nothing in `on_counter`"));
    for keys in [
        "cancel_on = ['hit']",
        "hits = []\nbranch = [{ on = 'hit', to = 'jab' }]",
        "parry = { during = 'all', against = ['strike'], reflects = true }",
    ] {
        assert_eq!(
            summaries(load_moves(&format!("{JAB}{keys}")).unwrap().warnings()).len(),
            1,
            "{keys}"
        );
    }
    assert!(load_moves(COOKBOOK).unwrap().warnings().is_empty());
}

#[test]
fn a_move_takes_the_keys_of_the_one_that_it_is_like_but_not_how_that_starts() {
    let library = load_moves(
        "moves.shot = { input = '236L/M/H', shortcut = '5S', startup = { L = 9, M = 8, H = 7 }, recovery = 20, \
            projectile = { from = [1, 2], speed = [3, 0] } }
        moves.big = { like = 'shot', input = '236LM', class = 'special', cost = 500, projectile.hits = 2 }
        moves.bigger = { like = 'big', input = '236236L', cost = 1000, recovery = 30 }",
    );
    let library = library.unwrap();
    let fighter = &library.fighters()[0];
    let bigger = &fighter[fighter.find_move("bigger").unwrap()];
    let projectile = bigger.projectile.unwrap();
    assert_eq!(
        (bigger.startup, bigger.recovery, projectile.hits, projectile.speed.x),
        (7, 30, 2, hindsight_sim::Fx::lit("3"))
    );
    assert_eq!(
        (bigger.class, &bigger.shortcut, bigger.family.as_str()),
        (Class::Super, &None, "shot")
    );
}

#[test]
fn an_error_in_a_move_that_others_are_like_is_reported_once() {
    let text = format!("{JAB}damage = -1\n[moves.other]\nlike = 'jab'\ninput = '5M'");
    assert_eq!(summaries(&load_moves(&text).unwrap_err()).len(), 1);
}

#[test]
fn like_cannot_make_a_huge_fighter_of_a_small_file() {
    let copies = |count| -> String {
        (0..count).map(|number| format!("[moves.m{number}]\nlike = 'jab'\n")).collect()
    };
    for (text, cause) in [
        (
            format!("{JAB}hits = [{}]\n{}", "{},".repeat(5000), copies(127)),
            "copies too much of `jab`",
        ),
        (format!("{JAB}{}", copies(500)), "501 moves are too many"),
    ] {
        let found = summaries(&load_moves(&text).unwrap_err());
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn inputs_read_the_same_however_they_are_typed() {
    let digest = |input: &str| {
        let library = load_moves(&JAB.replace("5L", input)).unwrap();
        library.roster_digests().next().unwrap().1
    };
    for [clean, typed] in
        [["63214LH", "624 h+l"], ["j.66", "J66"], ["LMH", "5 H+M+L"], ["5HS", "sh"]]
    {
        assert_eq!(digest(clean), digest(typed), "{typed}");
    }
}

#[test]
fn complete_rules_of_format_1_keep_its_play_and_get_no_shared_moves() {
    for rules in [FORMAT_1_RULES, &FORMAT_1_RULES.replace("format = 1", "")] {
        let library = load([("rules.toml", rules)]).unwrap();
        assert_eq!(
            (&**library.system(), library.fighters()[0].moves.len()),
            (&SystemRules::default(), 1)
        );
        assert_eq!(standalone_rules(&Source::new("rules", rules)), rules);
    }
}

#[test]
fn the_built_in_fighters_load_under_the_rules_of_format_1() {
    let files = shipped().files().overlaid(&Files::from_texts([("rules.toml", FORMAT_1_RULES)]));
    assert!(Library::load(files).unwrap().warnings().is_empty());
}

#[test]
fn partial_rules_take_the_built_in_values_for_the_rest() {
    let partial = "[stun]\nwake_up = 30";
    let library = load([("rules.toml", partial)]).unwrap();
    assert_eq!((library.rules().stun.wake_up, library.system()), (30, shipped().system()));
    assert!(library.fighters()[0].find_move("rewind").is_some());

    let standalone = standalone_rules(&Source::new("rules", partial));
    assert!(standalone.contains("wall_bounce"));
    assert_eq!(load([("rules.toml", &standalone)]).unwrap().rules_digest(), library.rules_digest());

    let found = summaries(&load([("rules.toml", "[stun]\nwakeup = 1\nslide = 7")]).unwrap_err());
    assert!(
        found.len() == 2
            && found[0].starts_with("rules.toml:2")
            && found[1].starts_with("rules.toml:3")
    );
}

#[test]
fn an_error_in_the_shared_moves_is_reported_once_and_in_their_file() {
    let texts = [
        (
            "shared-moves.toml",
            "moves.x = { input = 'S', startup = 1, recovery = 1, cancel = ['y'] }",
        ),
        ("fighters/b/moves.toml", JAB),
    ];
    let found = summaries(&load(texts).unwrap_err());
    assert!(found.len() == 1 && found[0].starts_with("shared-moves.toml:1"), "{found:?}");
}

#[test]
fn a_fighter_without_a_shared_move_has_none_of_its_gauges() {
    let gauges = |text| load_moves(text).unwrap().move_table("test").unwrap().gauges().len();
    assert_eq!([gauges(""), gauges("without = ['burst']")], [1, 0]);
}

#[test]
fn the_digests_cover_move_rules_the_system_and_the_shared_moves() {
    let digests =
        |library: Library| (library.rules_digest(), library.roster_digests().next().unwrap().1);
    let usual = digests(load([]).unwrap());
    assert_ne!(digests(load_moves(&format!("{JAB}crumple = true")).unwrap()).1, usual.1);
    assert_ne!(digests(load([("rules.toml", "parry.stun = 9")]).unwrap()).0, usual.0);
    assert_ne!(digests(load([("shared-moves.toml", "")]).unwrap()).0, usual.0);
}

#[test]
fn a_scenario_sets_gauges_and_negative_edge() {
    let library = load([]).unwrap();
    let read = |gauges: &str| {
        let text = format!(
            "p1 = {{ fighter = 'test', gauges = {gauges}, negative_edge = true }}\np2.fighter = 'test'"
        );
        Scenario::read(&Source::new("scenario", &text), &library)
    };
    let scenario = read("{ burst = 0 }").unwrap();
    let (data, state) = scenario.set_up(&library).unwrap();
    let burst = hindsight_sim::Side::BOTH.map(|side| state.fighter(side).gauges()[0]);
    assert_eq!(
        (burst, data.input_styles.map(|style| style.negative_edge)),
        ([0, 1], [true, false])
    );
    assert_eq!(Scenario::read(&Source::new("copy", &scenario.to_toml()), &library), Ok(scenario));
    assert!(read("{ brust = 0 }").unwrap_err().summary().contains("did you mean `burst`?"));
}

#[test]
fn no_line_that_is_dropped_from_the_cookbook_or_moved_in_it_makes_the_loader_panic() {
    let lines: Vec<&str> =
        COOKBOOK.lines().filter(|line| line.contains('=') || line.starts_with('[')).collect();
    let mut refused = 0;
    for index in (0..lines.len()).step_by(5) {
        let mut changed = lines.clone();
        let line = changed.remove(index);
        if index % 2 == 0 {
            changed.insert(index * 7 % changed.len(), line);
        }
        refused += usize::from(load_moves(&changed.join("\n")).is_err());
    }
    assert!(refused > 20);
}

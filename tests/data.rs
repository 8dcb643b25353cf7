//! `script` and the `data` commands, run as a designer would.

mod workdir;

use std::fs;

use serde_json::{Value, json};
use workdir::Workdir;

const EMBER: &str = "mine/fighters/ember/moves.toml";

#[test]
fn script_prints_the_state_after_each_frame() {
    let workdir = Workdir::new();
    let sides = "[p1]\nfighter = 'ember'\ninputs = '5L 5*9'\n[p2]\nfighter = 'Ember'\ninputs = '2'\nhealth = 200";
    workdir.write("jab.toml", &format!("distance = 'touching'\n{sides}"));
    let frames = &workdir.json("script jab.toml --json")["frames"];
    assert_eq!(frames.as_array().unwrap().len(), 10);
    let first = [
        &frames[0]["frame"],
        &frames[0]["p1"]["x"],
        &frames[0]["p1"]["action"],
        &frames[0]["p2"]["action"],
    ];
    assert_eq!(json!(first), json!([1, -30.0, "jab", "crouch"]));
    let events = frames[3]["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| json!([event["kind"], event["by"]]));
    assert_eq!(events.collect::<Value>(), json!([["swing", "p1"], ["hit", "p1"], ["ko", "p1"]]));
    assert!(
        workdir
            .run("script jab.toml", 0)
            .0
            .lines()
            .nth(4)
            .unwrap()
            .ends_with("p1 swing, p1 hit 300, p1 ko")
    );
}

#[test]
fn a_bad_scenario_gets_each_cause_and_no_output() {
    let workdir = Workdir::new();
    workdir.write(
        "bad.toml",
        "distance = 9999\n[p1]\nfighter = 'embr'\n[p2]\nfighter = 'gale'\ninputs = '5X'",
    );
    let (out, error) = workdir.run("script bad.toml", 1);
    assert!(
        out.is_empty()
            && ["up to 560", "did you mean `ember`?", "`5X`"]
                .iter()
                .all(|cause| error.contains(cause)),
        "{error}"
    );
    assert!(workdir.run("script nowhere.toml", 1).1.contains("nowhere.toml cannot be read"));
}

#[test]
fn export_overwrites_nothing_unasked() {
    let workdir = Workdir::new();
    workdir.run("data export mine", 0);
    let original = workdir.read(EMBER);
    workdir.run("data export mine", 0);
    workdir.write(EMBER, "name = 'Mine'");
    assert!(workdir.run("data export mine", 1).1.contains("nothing was written"));
    assert_eq!(workdir.read(EMBER), "name = 'Mine'");
    workdir.run("data export mine --force", 0);
    assert_eq!(workdir.read(EMBER), original);
    let schema: Value = serde_json::from_str(&workdir.read("mine/schemas/moves.json")).unwrap();
    assert!(schema["$defs"]["MoveFile"]["properties"]["startup"]["description"].is_string());
    assert!(workdir.run("data check mine", 0).0.ends_with("0 warnings\n"));
}

#[test]
fn check_plays_the_lessons_and_names_those_that_a_change_has_broken() {
    let workdir = Workdir::new();
    workdir.run("data export all", 0);
    assert!(workdir.read("all/schemas/lesson.json").contains("demonstration"));
    let moves = workdir.read("all/fighters/ember/moves.toml");
    workdir.write(EMBER, &moves.replace("cost = 1000", "cost = 1500"));
    let (out, error) = workdir.run("data check mine", 0);
    assert!(out.ends_with(" 0 warnings\n") && error.ends_with("this data: supers\n"), "{error}");

    let lesson = workdir.read("all/lessons/supers.toml");
    workdir.write("mine/lessons/supers.toml", &lesson);
    let (out, error) = workdir.run("data check mine", 0);
    assert!(out.ends_with(" 1 warning\n") && error.contains("does not pass step 1"), "{error}");
    workdir.write("mine/lessons/supers.toml", &lesson.replace("{down}", "{dwon}"));
    assert!(workdir.run("data check mine", 1).1.contains("did you mean `down`?"));
}

#[test]
fn check_reports_errors_from_every_file_and_warns_of_strays() {
    let workdir = Workdir::new();
    workdir.write(EMBER, "helth = 1");
    workdir.write("mine/stages/temple.toml", "name = ");
    workdir.write("mine/rule.toml", "");
    let error = workdir.run("data check mine", 1).1;
    for part in ["moves.toml:1:1", "temple.toml:1", "did you mean `rules.toml`?", "2 errors"] {
        assert!(error.contains(part), "{part}: {error}");
    }
    assert!(workdir.run("data check mine/fighters", 1).1.contains("is not where the game looks"));
    assert!(workdir.run("data table --data nowhere", 1).1.contains("nowhere cannot be read"));
}

#[test]
fn check_warns_of_each_file_that_a_designer_might_expect_the_game_to_use() {
    let workdir = Workdir::new();
    workdir.write("mine/README.md", "");
    workdir.write("mine/schemas/moves.json", "");
    assert!(workdir.run("data check mine", 0).0.ends_with(" 0 warnings\n"));
    let cases = [
        ("fighters/x/idle.PNG", "drawn from the shapes"),
        ("sounds/hit.wav", "made from the recipes"),
        ("fighters/x/moves.toml.txt", "must end in .toml"),
        ("fighters/x/look.toml", "no such fighter"),
        ("fighters/y/moves.toml", "has no moves"),
        ("rules.toml", "changes no rule"),
        ("fighters/y/combos/old/a.toml", "this deep"),
    ];
    for (path, _) in cases {
        workdir.write(&format!("mine/{path}"), "");
    }
    let (out, error) = workdir.run("data check mine", 0);
    assert!(out.ends_with(" 7 warnings\n"), "{error}");
    assert!(cases.iter().all(|(_, hint)| error.contains(hint)), "{error}");
}

#[test]
fn the_table_has_measured_frame_data_in_every_format() {
    let workdir = Workdir::new();
    let moves = &workdir.json("data table --json")["fighters"]["ember"]["moves"];
    let keys = [
        "name",
        "input",
        "startup",
        "active",
        "recovery",
        "hitstun",
        "blockstun",
        "hitstop",
        "damage",
        "total",
        "on_hit",
        "on_block",
    ];
    assert_eq!(
        json!(keys.map(|key| &moves["jab"][key])),
        json!(["Jab", "5L", 4, 3, 7, 14, 9, 9, 300, 13, 4, -1])
    );
    assert_eq!(
        json!([moves["throw_forward"]["on_block"], moves["crouch_heavy"]["on_hit"]]),
        json!([null, null])
    );
    assert!(
        workdir
            .run("data table --format csv", 0)
            .0
            .contains("\nember,jab,Jab,5L,,4,3,7,13,14,9,9,4,-1,300,mid,cancel ")
    );
    assert!(
        workdir
            .run("data table --format markdown", 0)
            .0
            .contains("| Jab | 5L |  | 4 | 3 | 7 | 13 |")
    );
}

/// Each case is what the table must say, and the keys that are added to a plain move.
#[test]
fn every_key_of_a_moves_rules_shows_in_the_table_and_in_a_diff() {
    let shot = "projectile = { from = [0, 9], speed = [1, 0], ";
    let cases = [
        ("after other on hit", "after = ['other']\nafter_on = ['hit']"),
        ("cost 500", "cost = 500\nclass = 'special'"),
        ("while blockstun", "while = ['blockstun']"),
        ("when closer than 40", "when.closer_than = 40"),
        ("when ammo at least 1", "when.at_least.ammo = 1"),
        ("spend ammo 1", "spend.ammo = 1"),
        ("cancel dash/jump on miss", "cancel = ['jump', 'dash']\ncancel_on = ['miss']"),
        ("branch to other on hold", "branch = [{ on = 'hold', to = 'other' }]"),
        ("effects ammo +1 on hit", "effects = [{ on = ['hit'], gain.ammo = 1 }]"),
        ("hurtbox [0, 1, 2, 3]", "hurtbox = [{ during = 'all', box = [0, 1, 2, 3] }]"),
        ("parry strike/projectile", "parry = { during = 'all', then = 'other' }"),
        ("on_counter hitstun 40", "on_counter.hitstun = 40"),
        ("on_punish damage 9", "on_punish.damage = 9"),
        ("on_air launch [2, -9]", "on_air = { launch = [2, -9], bounce = 'ground' }"),
        ("bounce wall", "bounce = 'wall'"),
        ("knockdown hard", "knockdown = 'hard'"),
        ("crumple yes", "crumple = true"),
        ("force_stand yes", "force_stand = true"),
        ("miss_recovery 4", "miss_recovery = 4"),
        ("free_in_air yes", "free_in_air = true"),
        ("committed yes", "committed = true"),
        ("mechanic power_up", "mechanic = 'power_up'"),
        ("throw catches air", "throw = { range = 9, catches = ['air'] }"),
        ("projectile limit 2", &format!("{shot}limit = 2 }}")),
        ("projectile delay 5", &format!("{shot}delay = 5 }}")),
    ];
    let plain = "gauges.ammo = {}\nmoves.other = { input = '5M', startup = 3, recovery = 5 }\n\
        [moves.prod]\ninput = '5L'\nstartup = 3\nrecovery = 5\n";
    let workdir = Workdir::new();
    for (number, (_, keys)) in cases.iter().enumerate() {
        workdir.write(&format!("a/fighters/f{number}x/moves.toml"), plain);
        workdir.write(&format!("b/fighters/f{number}x/moves.toml"), &format!("{plain}{keys}"));
    }
    let (table, _) = workdir.run("data table b --format csv", 0);
    let (diff, _) = workdir.run("data diff a b", 0);
    for (number, (note, _)) in cases.iter().enumerate() {
        let has_line = |text: &str, start: String, part: &str| {
            text.lines().any(|line| line.starts_with(&start) && line.contains(part))
        };
        let (key, value) = note.split_once(' ').unwrap();
        assert!(has_line(&table, format!("f{number}x,prod,"), note), "{note}");
        let change = format!("{key} none → {value}");
        assert!(has_line(&diff, format!("f{number}x: prod: "), &change), "{change}\n{diff}");
    }
}

#[test]
fn a_built_in_combo_is_not_checked_against_a_fighter_that_has_been_replaced() {
    let workdir = Workdir::new();
    workdir.write(EMBER, "name = 'Mine'");
    assert!(workdir.run("data check mine", 0).0.ends_with(" 0 warnings\n"));
    workdir
        .write(EMBER, "moves.x = { input = 'L', startup = 3, recovery = 3, on_air.guard = 'low' }");
    assert!(workdir.run("data check mine", 0).0.ends_with(" 1 warning\n"));
}

#[test]
fn another_fighter_is_only_data() {
    let workdir = Workdir::new();
    workdir.write(
        "mine/fighters/zoë/moves.toml",
        "[moves.prod]\ninput = '5l'\nstartup = 3\nrecovery = 5\ndamage = 777",
    );
    workdir.write("prod.toml", "distance = 'touching'\np1 = { fighter = 'zoë', inputs = '5L 5*5' }\np2 = { fighter = 'gale' }");
    assert_eq!(
        workdir.json("script prod.toml --json --data mine")["frames"][5]["p2"]["health"],
        9600 - 777
    );
    workdir.run("lab --headless --bot hard --fighter zoë --opponent gale --rounds 1 --round-seconds 5 --matches 1 --seed 1 --data mine", 0);
    workdir.run("data sheet zoë --out sheet.png --data mine", 0);
    assert!(fs::read(workdir.0.path().join("sheet.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_stage_can_be_drawn_without_a_match() {
    let workdir = Workdir::new();
    workdir.write(
        "mine/stages/yard.toml",
        "name = 'Yard'\nsky = ['#102030']\nfloor = { edge = 0.7, colors = ['#405060'] }",
    );
    workdir.run("data stage yard --out yard.png --width 160 --height 90 --data mine", 0);
    assert!(fs::read(workdir.0.path().join("yard.png")).unwrap().starts_with(b"\x89PNG"));
    let (_, error) = workdir.run("data stage yard --out yard.png", 1);
    assert!(error.contains("there is no stage `yard`; expected one of `temple`, "), "{error}");
}

#[test]
fn an_audit_fails_on_an_infinite_and_script_replays_it() {
    let workdir = Workdir::new();
    workdir.write(
        "mine/fighters/loop/moves.toml",
        "[moves.jab]\ninput = '5L'\nstartup = 3\nrecovery = 3\npushback = 0\ndamage = 10",
    );
    let (out, error) = workdir.run("data audit mine --fighter loop --json", 1);
    assert!(error.contains("found 2 infinites"), "{error}");
    let report: Value = serde_json::from_str(&out).unwrap();
    let mut findings = report["fighters"]["loop"]["findings"].as_array().unwrap().iter();
    let path = findings.find(|finding| finding["kind"] == "infinite_combo").unwrap()["scenario"]
        .as_str()
        .unwrap();
    let played = workdir.json(&format!("script {path} --json --data mine"));
    assert!(
        played["frames"].as_array().unwrap().iter().any(|frame| frame["p2"]["combo_hits"] == 30)
    );
}

#[test]
fn an_audits_report_starts_with_the_faults_and_says_how_far_it_went() {
    let workdir = Workdir::new();
    let moves = "moves.sky = { input = '5H', startup = 4, recovery = 9, hitbox = [0, 9, 700, 709] }
        moves.a = { input = '5M', startup = 9, active = 2, recovery = 30, hitbox = [0, 90, 0, 99], hits = [{ guard = 'high', hitstop = 0 }, { guard = 'low' }] }";
    workdir.write("mine/fighters/x/moves.toml", moves);
    let (out, error) = workdir.run("data audit mine --fighter x --out found", 1);
    assert!(error.contains("found 1 unblockable"), "{error}");
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(lines[0], "fault: x: unblockable: a hits high and low 1 frame apart");
    assert!(workdir.read(lines[1].trim()).contains("a hits high and low"));
    assert!(lines[2].starts_with("warning: x: never hits: sky"), "{out}");
    assert!(out.contains("none to level 6") && out.contains("Not tried:"), "{out}");
}

#[test]
fn balance_prints_every_matchup_and_every_step_between_levels() {
    let rows = Workdir::new().json("data balance --matches 2 --json")["pairings"].clone();
    let played = |row: &Value| {
        ["wins", "losses", "draws"].iter().map(|key| row[key].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(rows.as_array().unwrap().iter().map(played).collect::<Vec<_>>(), [2; 15 + 3]);
}

/// In the tutorial, a `toml` block is added to the file that its first line names, and a `console`
/// block is commands with lines that they must print.
#[test]
fn the_manuals_move_lists_are_the_games() {
    let (tables, _) = Workdir::new().run("data table --format markdown", 0);
    assert!(include_str!("../docs/fighters.md").ends_with(&tables), "paste these in:\n{tables}");
}

#[test]
fn a_new_fighter_cannot_have_a_name_that_windows_keeps_for_a_device() {
    let workdir = Workdir::new();
    for id in ["CON", "nul", "Com1", "lpt9", "aux", "prn", "com²"] {
        assert!(
            workdir
                .run(&format!("data new {id} --from ember --data mine"), 1)
                .1
                .contains("Windows")
        );
    }
    for id in ["conan", "com", "com10"] {
        workdir.run(&format!("data new {id} --from ember --data mine"), 0);
    }
}

//! A fighter goes from its designer's folder to a friend's roster, by the commands that they would use.

mod workdir;

use serde_json::Value;
use workdir::Workdir;

const MOVES: &str = "mine/fighters/frost/moves.toml";

fn moves(health: u32) -> String {
    format!(
        "name = 'Frost'\nhealth = {health}\nmoves.jab = {{ input = '5L', startup = 4, recovery = 7 }}"
    )
}

/// Leaves `frost.hsfighter` in the folder, with this much health.
fn pack_frost(workdir: &Workdir, health: u32) {
    workdir.write(MOVES, &moves(health));
    workdir.run("data pack frost --data mine", 0);
}

fn health(workdir: &Workdir, id: &str, options: &str) -> Value {
    workdir.json(&format!("data table --json --fighter {id}{options}"))["fighters"][id]["health"]
        .clone()
}

fn installed(workdir: &Workdir, options: &str) -> Vec<String> {
    let listed = workdir.json(&format!("data list --json{options}"));
    let line =
        |one: &Value| format!("{} {} {}", one["id"], one["name"], one["status"]).replace('"', "");
    listed["installed"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn a_packed_fighter_is_installed_for_later_commands_until_it_is_removed() {
    let workdir = Workdir::new();
    workdir.run("data new frost --from gale --data mine", 0);
    let (_, said) = workdir.run("data pack Frost --data mine --out sent.zip", 0);
    assert!(!said.contains("warning"), "{said}");
    workdir.run("data table --fighter frost", 1);

    assert_eq!(workdir.run("data install sent.zip", 0).0, "Installed Frost as `frost`.\n");
    assert!(workdir.run("data install sent.zip", 0).0.contains("already installed"));
    assert_eq!(installed(&workdir, ""), ["frost Frost ready"]);
    workdir.write("other/rules.toml", "[meter]\non_hit = 9\n[damage]\nscaling = [90]");
    let (out, said) = workdir.run("data check other", 0);
    assert!(out.starts_with("ok: 7 fighters") && out.ends_with(" 0 warnings\n"), "{out}{said}");

    assert!(workdir.run("data remove ember", 1).1.contains("was not installed"));
    assert!(workdir.run("data remove frots", 1).1.contains("did you mean `frost`?"));
    workdir.run("data remove FROST", 0);
    workdir.run("data table --fighter frost", 1);
}

#[test]
fn another_version_replaces_the_installed_one_whose_file_is_kept() {
    let workdir = Workdir::new();
    pack_frost(&workdir, 100);
    workdir.run("data install frost.hsfighter", 0);
    pack_frost(&workdir, 200);
    assert!(workdir.run("data install frost.hsfighter", 0).0.contains("frost-v1.hsfighter"));
    assert_eq!(health(&workdir, "frost", ""), 200);

    workdir.run("data install home/installed/replaced/frost-v1.hsfighter --keep-both", 0);
    assert_eq!(installed(&workdir, ""), ["frost-2 Frost 2 ready", "frost Frost ready"]);
    assert_eq!(health(&workdir, "frost-2", ""), 100);
}

#[test]
fn a_pack_never_takes_the_place_of_a_built_in_fighter_or_a_designers_own() {
    let workdir = Workdir::new();
    workdir.run("data pack ember", 0);
    assert!(workdir.run("data install ember.hsfighter", 0).0.contains("already built in"));
    workdir.write("mod/fighters/ember/moves.toml", &moves(100));
    workdir.run("data pack ember --data mod", 0);
    assert!(workdir.run("data install ember.hsfighter", 0).0.contains("as `ember-2`"));
    assert!(workdir.run("data install ember.hsfighter", 0).0.contains("already installed"));
    assert_eq!([health(&workdir, "ember", ""), health(&workdir, "ember-2", "")], [10_000, 100]);

    pack_frost(&workdir, 100);
    workdir.run("data install frost.hsfighter --data mine", 0);
    workdir.write(MOVES, &moves(200));
    assert_eq!(health(&workdir, "frost", " --data mine"), 200);
    assert_eq!(installed(&workdir, " --data mine")[1], "frost Frost hidden");
    assert_eq!(workdir.read(MOVES), moves(200));
}

#[test]
fn a_broken_installed_fighter_is_reported_and_can_be_removed() {
    let workdir = Workdir::new();
    pack_frost(&workdir, 100);
    workdir.run("data install frost.hsfighter", 0);
    workdir.write("home/installed/cut.hsfighter", "PK\u{3}\u{4} and no more");
    let (_, said) = workdir.run("data table --fighter frost", 0);
    assert!(said.contains("`cut` is left out: the pack is damaged"), "{said}");
    assert_eq!(installed(&workdir, ""), ["cut cut broken", "frost Frost ready"]);
    workdir.run("data remove cut", 0);
    assert_eq!(installed(&workdir, ""), ["frost Frost ready"]);
}

#[test]
fn opening_a_pack_installs_it_and_anything_else_is_refused_with_the_cause() {
    let workdir = Workdir::new();
    workdir.write("notes.hsfighter", "hello");
    assert!(workdir.run("notes.hsfighter", 1).1.contains("not a Hindsight pack"));
    assert!(workdir.run("data install gone.hsfighter", 1).1.contains("cannot be read"));
    assert!(workdir.run("data install .", 1).1.contains("not a plain file"));
    assert!(installed(&workdir, "").is_empty());

    // Elsewhere there is always a display, and the window would stay open.
    if cfg!(target_os = "linux") {
        pack_frost(&workdir, 100);
        workdir.run("frost.hsfighter", 0);
        assert_eq!(installed(&workdir, ""), ["frost Frost ready"]);
    }
}

#[test]
fn pack_overwrites_an_older_pack_and_no_other_file() {
    let workdir = Workdir::new();
    workdir.run("data export mine", 0);
    workdir.write(MOVES, &moves(100));
    for _ in 0..2 {
        workdir.run("data pack frost --data mine --out frost.zip", 0);
    }
    let (_, said) = workdir.run(&format!("data pack frost --data mine --out {MOVES}"), 1);
    assert!(said.contains("moves.toml exists and is not a pack"), "{said}");
    assert_eq!(workdir.read(MOVES), moves(100));
}

#[test]
fn pack_says_what_a_friend_will_lack() {
    let workdir = Workdir::new();
    workdir.run("data export mine", 0);
    workdir.write(MOVES, &moves(100));
    assert!(!workdir.run("data pack frost --data mine", 0).1.contains("warning"));

    let shared = workdir.read("mine/shared-moves.toml");
    let taunt = "[moves.taunt]\ninput = 'LH'\nstartup = 9\nrecovery = 9\n";
    workdir.write("mine/shared-moves.toml", &(shared + taunt));
    workdir.write("mine/stages/ice.toml", &workdir.read("mine/stages/training.toml"));
    workdir.write("mine/fighters/frost/story.toml", "stage = 'ice'");
    let (_, said) = workdir.run("data pack frost --data mine", 0);
    assert!(said.contains("built-in rules and shared moves"), "{said}");
    assert!(said.contains("story.toml:1: there is no stage `ice`"), "{said}");

    workdir.write(MOVES, &moves(100).replace("7 }", "7, cancel = ['taunt'] }"));
    let (_, said) = workdir.run("data pack frost --data mine --out never.hsfighter", 1);
    assert!(said.contains("no move `taunt`") && said.contains("a friend would lack"), "{said}");
    assert!(!workdir.0.path().join("never.hsfighter").exists());
}

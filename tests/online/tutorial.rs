//! Follows `docs/tutorial.md` from an empty folder to an online match.

#[path = "../workdir/mod.rs"]
mod workdir;

use workdir::Workdir;

use crate::SHORT_MATCHES;
use crate::game::Game;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// Adds each TOML block to its file, and checks what each command prints. Returns how many it ran.
fn follow_blocks(workdir: &Workdir) -> usize {
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut commands = 0;
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        if let Some((path, text)) =
            block.strip_prefix("toml\n# ").and_then(|rest| rest.split_once('\n'))
        {
            workdir.write(path, &format!("{}\n{text}", workdir.read(path)));
        }
        for exchange in
            block.strip_prefix("console").unwrap_or_default().split("\n$ hindsight ").skip(1)
        {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let out = squeezed(&workdir.run(command, 0).0);
            for line in expected.lines().filter(|&line| line != "…") {
                assert!(
                    out.contains(&squeezed(line)),
                    "`{command}` does not print `{line}`:\n{out}"
                );
            }
            commands += 1;
        }
    }
    commands
}

/// The options that the tutorial gives to `command`.
fn options_of(command: &str) -> &'static str {
    let line =
        TUTORIAL.lines().find_map(|line| line.strip_prefix(&format!("hindsight {command} ")));
    line.unwrap().split('#').next().unwrap().trim()
}

fn assert_the_raised_hitstun_fails_the_audit(workdir: &Workdir) {
    let (_, rest) = TUTORIAL.split_once("`hitstun` to ").unwrap();
    let (raised, _) = rest.split_once(',').unwrap();
    let path = "my-data/fighters/frost/moves.toml";
    let moves = workdir.read(path);
    let (before, after) = moves.rsplit_once("hitstun = 22").unwrap();
    workdir.write(path, &format!("{before}hitstun = {raised}{after}"));
    let (report, _) = workdir.run("data audit my-data --fighter frost --out findings", 1);
    assert!(report.starts_with("fault: frost: infinite combo"), "{report}");
}

#[test]
fn the_tutorial_goes_from_nothing_to_a_fighter_with_a_follow_up_played_online() {
    let workdir = Workdir::new();
    assert!(follow_blocks(&workdir) >= 8);

    // Each process has a home of its own, so the friend has not installed her.
    let folder = workdir.0.path().join("my-data");
    let options = options_of("host").replace("my-data", folder.to_str().unwrap());
    let (mut host, address) =
        Game::host(&format!("{options} --bind 127.0.0.1 --bot hard --matches 1 {SHORT_MATCHES}"));
    let options = options_of("join").replace("192.0.2.1", &address.to_string());
    let friend = Game::start(&format!("join {options} --bot easy --matches 1")).end();
    assert_eq!(friend.results(), host.end().results());

    let replay = friend.report["matches"][0]["replay"].as_str().unwrap();
    Workdir::new().run(&format!("replay verify {replay}"), 0);
    assert!(
        Workdir::new().json(&format!("replay info {replay} --json")).to_string().contains("frost")
    );

    assert_the_raised_hitstun_fails_the_audit(&workdir);
}

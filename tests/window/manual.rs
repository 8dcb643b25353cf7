//! The README and the docs, held to what they show. The tutorial's exchanges are in `tests/data.rs`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::display::TestDisplay;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const GAME: &str = env!("CARGO_BIN_EXE_hindsight");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let readmes = ["README.md", "netcode/README.md"].map(|name| Path::new(ROOT).join(name));
    let paths = docs.map(|entry| entry.unwrap().path()).chain(readmes);
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The lines of a page's `sh` blocks.
fn shell_lines(page: &str) -> impl Iterator<Item = &str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix("sh\n")).flat_map(str::lines)
}

/// What stands between backquotes in a page's sentences and tables.
fn spans(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(|prose| prose.split('`').skip(1).step_by(2))
}

/// Runs `line` until it ends, or else opens a window or listens and is then interrupted.
fn assert_runs(display: &mut TestDisplay, line: &str) {
    let (home, folder) = (display.home().to_owned(), Path::new(GAME).parent().unwrap());
    let printed = home.join("printed");
    let file = File::create(&printed).unwrap();
    // The docs name other people's addresses, so the command gets a network with nobody on it.
    let mut shell = Command::new("unshare");
    shell.args(["--map-root-user", "--net", "sh", "-c", &format!("exec {line}")]).env_clear();
    shell.env("PATH", format!("{}:/usr/bin:/bin", folder.display())).env("HOME", &home);
    display.launch(shell.current_dir(&home).stdout(file.try_clone().unwrap()).stderr(file));
    let printed = || fs::read_to_string(&printed).unwrap();
    let has_window = !line.contains("--headless") && !line.starts_with("hindsight server");
    let is_listening = || !has_window && printed().starts_with("listening on");
    let is_up = |display: &TestDisplay| display.find_window().is_some() || is_listening();
    if display.wait(line, |display| {
        display.exit_status().map(|_| false).or(is_up(display).then_some(true))
    }) {
        display.interrupt();
    }
    let expected = i32::from(line.contains("# exits 1"));
    assert_eq!(
        display.wait(line, TestDisplay::exit_status).code(),
        Some(expected),
        "{line}\n{}",
        printed()
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_command_in_a_block_runs() {
    let isolated = Command::new("unshare").args(["--map-root-user", "--net", "true"]).status();
    if !isolated.is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this user may not make a network namespace");
    }
    let mut commands = 0;
    for (_, page) in pages() {
        let lines: Vec<_> =
            shell_lines(&page).filter(|line| line.split(' ').next() == Some("hindsight")).collect();
        if !lines.is_empty() {
            // Nor is any public server's name looked up.
            let mut display = TestDisplay::new("[online]\nstun_servers = '127.0.0.1:9'");
            let usual = display.home().join(".config/hindsight");
            fs::create_dir_all(&usual).unwrap();
            fs::copy(display.home().join("settings.toml"), usual.join("settings.toml")).unwrap();
            // The docs' examples use the folder and the fighter that the tutorial makes.
            assert_runs(&mut display, "hindsight data export my-data");
            assert_runs(&mut display, "hindsight data new frost --from ember --data my-data");
            lines.iter().for_each(|line| assert_runs(&mut display, line));
            commands += lines.len();
        }
    }
    assert!(commands >= 15, "{commands}");
}

#[test]
fn every_command_in_a_sentence_has_options_that_exist() {
    for (path, page) in pages() {
        for span in
            spans(&page).filter(|span| span.starts_with("hindsight ") && !span.contains('…'))
        {
            let words = span.split_whitespace().skip(1).map(|word| word.trim_matches(['[', ']']));
            let is_blank = |word: &str| word.bytes().all(|letter| letter.is_ascii_uppercase());
            let words = words.map(|word| if is_blank(word) { "1" } else { word });
            // `hindsight FILE` and `hindsight INVITE` are short for this command.
            let is_short = span.split_whitespace().nth(1).is_some_and(is_blank);
            let words = is_short.then_some("open").into_iter().chain(words);
            let output = Command::new(GAME).args(words).arg("--help").output().unwrap();
            assert!(output.status.success(), "{}: {span}", path.display());
        }
    }
}

#[test]
fn every_script_benchmark_and_example_that_is_named_exists() {
    let exists = |kind: &str, name: &str| {
        let games = fs::read_dir(Path::new(ROOT).join("game")).unwrap();
        let others = ["", "netcode", "tools"].map(|folder| Path::new(ROOT).join(folder));
        let mut places = games.map(|entry| entry.unwrap().path()).chain(others);
        places.any(|place| {
            let target = place.join(kind).join(name);
            target.is_dir() || target.with_extension("rs").is_file()
        })
    };
    for (path, page) in pages() {
        for command in shell_lines(&page).chain(spans(&page)) {
            let words: Vec<_> = command.split_whitespace().collect();
            let is_there = |(index, &word): (usize, &&str)| match word {
                "--bench" => exists("benches", words[index + 1]),
                "--example" => exists("examples", words[index + 1]),
                "--test" => exists("tests", words[index + 1]),
                _ if ["tools/", "game/", "netcode/"].iter().any(|top| word.starts_with(top)) => {
                    Path::new(ROOT).join(word).exists()
                }
                _ => true,
            };
            assert!(words.iter().enumerate().all(is_there), "{}: {command}", path.display());
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let leads = target.exists() && (heading.is_empty() || has_heading());
            assert!(leads, "{}: {link}", path.display());
        }
    }
}

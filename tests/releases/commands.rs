//! The commands and options that each release had.

use std::fs;

use crate::{releases_with, run};

#[test]
fn every_released_command_and_option_is_still_there() {
    for release in releases_with("commands.txt") {
        let commands = fs::read_to_string(release.join("commands.txt")).unwrap();
        assert!(commands.lines().count() > 20);
        for line in commands.lines() {
            let (options, mut command): (Vec<_>, Vec<_>) =
                line.split(' ').partition(|word| word.starts_with("--"));
            command.push("--help");
            let help = run(&release, &command.join(" "), 0);
            let starts_line =
                |line: &str, option| line.split_whitespace().take(2).any(|word| word == option);
            for option in options {
                assert!(help.lines().any(|line| starts_line(line, option)), "{command:?} {option}");
            }
        }
    }
}

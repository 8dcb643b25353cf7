//! A designer saves files under a running game.

use std::time::Instant;

use hindsight_data::DataSource;
use hindsight_data::write_atomically;
use hindsight_workshop::Watcher;

use super::*;

const EMBER: &str = "fighters/ember/moves.toml";

fn edited(path: &str, from: &str, to: &str) -> String {
    let text = shipped().files().get(path).unwrap().text().to_owned();
    assert!(text.contains(from));
    text.replacen(from, to, 1)
}

impl Game {
    fn watching(mut self) -> Game {
        fs::create_dir(self.home.path().join("data")).unwrap();
        let source =
            DataSource::new(shipped().files().clone(), Some(self.home.path().join("data")));
        self.app.context.assets =
            Assets::new(shipped(), Watcher::start(&source, shipped())).unwrap();
        self
    }

    /// Saves a file, and waits with the game's clock stopped until `is_seen`.
    fn save(&mut self, path: &str, text: &str, is_seen: impl Fn(&Game) -> bool) -> &mut Game {
        write_atomically(&self.home.path().join("data").join(path), text.as_bytes()).unwrap();
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_seen(self) {
            assert!(Instant::now() < deadline, "the edit was never noticed");
            std::thread::sleep(Duration::from_millis(10));
            self.app.update(self.app.context.now);
        }
        self
    }

    fn data_error(&self) -> &str {
        self.app.context.assets.data_error().unwrap_or("")
    }
}

#[test]
fn an_edit_applies_to_the_match_and_a_broken_file_leaves_the_old_data() {
    let renamed = edited(EMBER, "name = \"Ember\"", "name = \"Cinder\"");
    let training = Game::new(SHORT, Start::Training([Some("ember".into()), None]));
    for (game, to_move_list) in
        [(Game::versus(), "Escape Down Enter"), (training, "Escape Up Up Up Enter")]
    {
        let mut game = game.watching();
        game.save(EMBER, &renamed, |game| game.app.context.assets.roster()[0].name == "Cinder");
        game.save(EMBER, &renamed.replacen("\nstartup", "\nstatup", 1), |game| {
            game.data_error().contains("statup")
        });
        let hints = game.wait(1.0).press(to_move_list).is_on("Move list").app.hints();
        assert!(
            hints.iter().any(|hint| hint.label == "Cinder"),
            "the match has the last good data"
        );
        game.save(EMBER, &renamed, |game| game.data_error().is_empty());
    }
}

#[test]
fn the_lab_says_what_changed_and_plays_on() {
    let mut game = Game::title().watching();
    game.open(6).press("Enter Enter").until("Netcode lab").wait(1.0);
    let slower = edited(EMBER, "startup = 4\nactive = 3", "startup = 5\nactive = 3");
    game.save(EMBER, &slower, |game| game.says("startup 4 → 5"))
        .wait(1.0)
        .is_on("Netcode lab")
        .picture();
}

#[test]
fn a_broken_look_is_reported_too() {
    let mut game = Game::versus().watching();
    game.save("fighters/ember/look.toml", "nonsense = ", |game| {
        game.data_error().contains("look.toml")
    });
    game.step().is_on("Match").picture();
}

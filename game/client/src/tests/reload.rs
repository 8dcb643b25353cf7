//! A designer saves files under a running game.

use hindsight_art::{Canvas, Picture};
use hindsight_data::{DataSource, write_atomically};
use hindsight_workshop::Watcher;

use super::*;
use crate::ui::theme::RED;

const EMBER: &str = "fighters/ember/moves.toml";

fn edited(path: &str, from: &str, to: &str) -> String {
    let text = shipped().files().get(path).unwrap().text().to_owned();
    assert!(text.contains(from));
    text.replacen(from, to, 1)
}

impl Game {
    pub(super) fn with_data_folder(mut self) -> Game {
        fs::create_dir(self.home.path().join("data")).unwrap();
        let source =
            DataSource::new(shipped().files().clone(), Some(self.home.path().join("data")));
        self.app.context.assets =
            Assets::new(shipped(), Watcher::start(&source, shipped())).unwrap();
        self
    }

    /// Saves a file, and waits with the game's clock stopped until `is_seen`.
    pub(super) fn save(
        &mut self,
        path: &str,
        text: &str,
        is_seen: impl Fn(&Game) -> bool,
    ) -> &mut Game {
        write_atomically(&self.home.path().join("data").join(path), text.as_bytes()).unwrap();
        let deadline = Instant::now() + THREAD_TIMEOUT;
        while !is_seen(self) {
            assert!(Instant::now() < deadline, "the edit was never noticed");
            std::thread::sleep(Duration::from_millis(10));
            self.app.update(self.app.context.now);
        }
        self
    }

    pub(super) fn data_error(&self) -> &str {
        self.app.context.assets.data_error().unwrap_or("")
    }
}

#[test]
fn an_edit_applies_to_the_match_and_a_broken_file_leaves_the_old_data() {
    let renamed = edited(EMBER, "name = \"Ember\"", "name = \"Cinder\"");
    let training = Game::new(SHORT_MATCH, Start::Training([Some("ember".into()), None]));
    for (game, to_move_list) in
        [(Game::versus(), "Escape Down Enter"), (training, "Escape Up Up Up Enter")]
    {
        let mut game = game.with_data_folder();
        game.save(EMBER, &renamed, |game| game.app.context.assets.roster()[0].name == "Cinder");
        game.save(EMBER, &renamed.replacen("\nstartup", "\nstatup", 1), |game| {
            game.data_error().contains("statup")
        });
        let hints = game.wait(1.0).press(to_move_list).assert_on("Move list").app.hints();
        assert!(
            hints.iter().any(|hint| hint.label == "Cinder"),
            "the match has the last good data"
        );
        game.save(EMBER, &renamed, |game| game.data_error().is_empty());
    }
}

#[test]
fn the_lab_says_what_changed_and_plays_on() {
    let mut game = Game::title().with_data_folder();
    game.open(LAB).press("Enter Enter").until("Netcode lab").wait(1.0);
    let slower = edited(EMBER, "startup = 4\nactive = 3", "startup = 5\nactive = 3");
    game.save(EMBER, &slower, |game| game.has_notice("startup 4 → 5"));
    let before = game.wait(1.0).picture().region(LAB_VIEW);
    let after = game.wait(1.0).assert_on("Netcode lab").picture().region(LAB_VIEW);
    assert!(after != before, "the match moves");
}

#[test]
fn a_broken_look_is_reported_on_screen_and_the_old_one_is_still_drawn() {
    let mut game = Game::versus().with_data_folder();
    let notice = Rect::new(20.0, 4.0, 20.0, 18.0);
    let ember = |game: &Game| {
        let (assets, mut canvas) = (&game.app.context.assets, Canvas::new(64, 64));
        let area = canvas.bounds();
        assets.draw_portrait(&mut canvas, assets.fighter_or_first("ember"), 0, area);
        Picture::of(&canvas).pixels().to_vec()
    };
    let old_look = ember(&game);
    let before = game.wait(1.0).picture();
    game.save("fighters/ember/look.toml", "nonsense = ", |game| {
        game.data_error().contains("look.toml")
    });
    let after = game.assert_on("Match").picture();
    assert!(!before.has_color(notice, RED) && after.has_color(notice, RED));
    assert!(ember(&game) == old_look);
}

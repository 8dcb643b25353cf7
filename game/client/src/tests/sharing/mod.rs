//! Fighters and rules that only one of several whole games has.

mod keeping;
mod players;
mod spectators;

use super::online::{join_with, run_all_until, run_frames, start_hosting};
use super::*;

/// Frost's tunic, a colour that no built-in fighter, stage or menu has.
const TUNIC: &str = "#00ff00";
const QUOTE: &str = "Wrap up warm.";

/// The game's own data, and a copy of Gale under `id` with another name, health, tunic, super
/// and quote.
pub(super) fn with_frost_as(id: &str, name: &str) -> Arc<Library> {
    let library = shipped();
    let gale = |file: &str| library.files().get(&format!("fighters/gale/{file}")).unwrap().text();
    let moves = gale("moves.toml").replace("\"Gale\"", &format!("\"{name}\""));
    // Her projectile must hurt enough to be a turning point in a review.
    let moves = moves.replace("damage = 430", "damage = 2000");
    let files = [
        ("moves.toml", moves.replace("\"Tempest\"", "\"Icicle\"").replace("= 9600", "= 9700")),
        ("look.toml", gale("look.toml").replace("#35c4a0", TUNIC)),
        ("story.toml", format!("format = 1\n[quotes]\ngeneral = [\"{QUOTE}\"]\n")),
    ]
    .map(|(file, text)| (format!("fighters/{id}/{file}"), text));
    let files = Files::from_texts(files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    Arc::new(Library::load(library.files().overlaid(&files)).unwrap())
}

pub(super) fn with_frost() -> Arc<Library> {
    with_frost_as("frost", "Frost")
}

fn settings(name: &str, fighter: &str) -> String {
    format!("name = \"{name}\"\n{}", SHORT_MATCH.replace("ember", fighter))
}

/// Ada hosts with `library` and `fighter`. Bo, who has only the built-in data, has begun to join.
fn hosted_by_ada(library: Arc<Library>, fighter: &str) -> ([Game; 2], String) {
    let host = Game::with_library(library, &settings("Ada", fighter), Start::Title);
    let (host, address) = start_hosting(host);
    ([host, join_with(&settings("Bo", "gale"), &address)], address)
}

/// Ada is ready with Frost, and Bo has been asked for long enough to answer.
fn offered() -> ([Game; 2], String) {
    let (mut games, address) = hosted_by_ada(with_frost(), "frost");
    run_all_until(games.each_mut(), ["Lobby"; 2]);
    games[0].press("Enter");
    wait_for_screen(&mut games, 1, "A new fighter");
    (games, address)
}

/// Both are in a lobby in which Bo has accepted Frost, and Ada is ready.
fn accepted() -> ([Game; 2], String) {
    let (mut games, address) = offered();
    games[1].press("Left Enter");
    run_until(&mut games, |games| games[1].has_notice("You have Ada's Frost"));
    (games, address)
}

/// Packing, loading and comparing are on threads, so the games' clock must not outrun the real one.
#[track_caller]
pub(super) fn run_until(games: &mut [Game], is_done: impl Fn(&mut [Game]) -> bool) {
    const STEP: Duration = Duration::from_millis(2);
    let deadline = Instant::now() + THREAD_TIMEOUT;
    while !is_done(games) {
        let screens: Vec<String> = games.iter().map(Game::screen).collect();
        assert!(Instant::now() < deadline, "gave up on {screens:?}");
        std::thread::sleep(STEP);
        for game in games.iter_mut() {
            game.app.update(game.app.context.now + STEP);
        }
    }
}

/// Runs until one of `games` is on the screen `name`, and then until a question there takes an answer.
#[track_caller]
pub(super) fn wait_for_screen(games: &mut [Game], index: usize, name: &str) {
    run_until(games, |games| games[index].screen().starts_with(name));
    settle(games);
}

/// Runs for a second.
pub(super) fn settle(games: &mut [Game]) {
    for _ in 0..60 {
        games.iter_mut().for_each(|game| _ = game.step());
    }
}

impl Game {
    /// Whether Frost's tunic is on the screen, in any light.
    pub(super) fn shows_tunic(&mut self) -> bool {
        let pixels = self.picture().region(crate::ui::PAGE);
        pixels.iter().filter(|&&[red, green, blue]| green > 170 && red.max(blue) < 50).count() > 5
    }

    fn installed_files(&self) -> usize {
        self.app.context.home.installed_fighters().read_dir().map_or(0, Iterator::count)
    }
}

//! A party of whole games on one machine, joined over loopback and worked by key presses.

mod hosting;
mod layout;
mod leaving;
mod review;
mod rotation;
mod sharing;
mod sides;

use hindsight_online::{Destination, NetSession, Party, PeerSettings};
use hindsight_sim::Input;

use super::online::{host_with, join_with};
use super::*;

const ADA: usize = 0;
const BO: usize = 1;
const CY: usize = 2;
/// Long enough for any change to reach every member.
const SETTLE_FRAMES: usize = 40;

/// The settings of a player whose matches are short, and who hosts a party as the menus do by default.
fn settings_of(name: &str) -> String {
    format!("name = \"{name}\"\n{}", SHORT_MATCH.replace("players = 2\n", ""))
}

/// The games of a party, the host's first.
struct Evening {
    games: Vec<Game>,
    /// Members who have no window, and only fill the party.
    extras: Vec<NetSession<Party>>,
    address: String,
}

impl Evening {
    fn hosted_with(settings: &str) -> Evening {
        let (host, address) = host_with(settings);
        Evening { games: vec![host], extras: Vec::new(), address }
    }

    /// Ada hosts. She and Bo are in their lobby, and Cy is next.
    fn of_three() -> Evening {
        let mut evening = Evening::hosted_with(&settings_of("Ada"));
        evening.join("Bo").until(&["Lobby"; 2]);
        evening.join("Cy").until(&["Lobby", "Lobby", "Party of 3"]).run(SETTLE_FRAMES);
        evening
    }

    /// Bo and Cy are in their lobby, and Ada, the host, sits out.
    fn with_the_host_out() -> Evening {
        let mut evening = Evening::of_three();
        evening.games[ADA].press("Escape").choose("GIVE UP MY TURN");
        evening.until(&["Party of 3", "Challenger", "Challenger"]);
        evening.until(&["Party of 3", "Lobby", "Lobby"]);
        evening
    }

    fn join(&mut self, name: &str) -> &mut Evening {
        self.games.push(join_with(&settings_of(name), &self.address));
        self
    }

    fn add_extra(&mut self, name: &str) {
        let mut settings = PeerSettings::default();
        settings.name = name.into();
        let destination = Destination::host(&self.address).unwrap();
        let party = Party::join(shipped(), settings, destination).unwrap();
        self.extras.push(NetSession::new(party, self.now(), |_| Input::NEUTRAL));
    }

    fn now(&self) -> Instant {
        self.games[0].app.context.now
    }

    fn run(&mut self, frames: usize) -> &mut Evening {
        for _ in 0..frames {
            for game in &mut self.games {
                game.step();
            }
            for extra in &self.extras {
                extra.update(self.now());
            }
        }
        self
    }

    fn is_on(&self, names: &[&str]) -> bool {
        self.games.iter().zip(names).all(|(game, name)| game.screen().starts_with(name))
    }

    /// Runs until each game's screen has its name in `names`. An empty name is any screen's.
    #[track_caller]
    fn until(&mut self, names: &[&str]) -> &mut Evening {
        // A minute is longer than any wait of a party's.
        for _ in 0..60 * 60 {
            if self.run(1).is_on(names) {
                return self;
            }
        }
        let screens: Vec<String> = self.games.iter().map(Game::screen).collect();
        panic!("expected {names:?}, but the screens are {screens:?}");
    }

    /// Readies both `players` up, and runs until their match has begun.
    #[track_caller]
    fn start_match(&mut self, players: [usize; 2]) -> &mut Evening {
        let mut names = vec![""; self.games.len()];
        for player in players {
            self.games[player].press("Enter");
            names[player] = "Online match";
        }
        self.until(&names)
    }

    /// `winner` throws fireballs at an opponent who stands still, until the match is over.
    fn win(&mut self, winner: usize) -> &mut Evening {
        while self.games[winner].screen().starts_with("Online match") {
            let key = Key::T;
            self.games[winner].send(RawEvent::KeyDown(key, Modifiers::default()));
            self.run(3).games[winner].send(RawEvent::KeyUp(key));
            self.run(7);
        }
        self
    }

    /// Lets the parts of one game's screen slide in while the party goes on, and then checks it.
    #[track_caller]
    fn check(&mut self, game: usize, name: &str) -> &mut Game {
        // Some animations start when they are first drawn.
        self.games[game].text();
        self.run(48).games[game].check_now(name)
    }
}

impl Game {
    /// Moves the cursor of the party's menu down to the row with this label, and confirms.
    #[track_caller]
    fn choose(&mut self, label: &str) -> &mut Game {
        self.move_to(label).press("Enter")
    }

    #[track_caller]
    fn move_to(&mut self, label: &str) -> &mut Game {
        const MAX_ROWS: usize = 12;
        for _ in 0..MAX_ROWS {
            if self.row_under_cursor() == label {
                return self;
            }
            self.press("Down");
        }
        panic!("{} has no row {label:?}: {:?}", self.screen(), self.text());
    }

    /// The label in the menu at the left that is indented furthest, once the cursor has settled.
    fn row_under_cursor(&mut self) -> String {
        let now = self.app.context.ui.time;
        self.app.context.ui.time += 1.0;
        let mut canvas = hindsight_art::Canvas::new(1280, 720);
        canvas.list_text();
        self.app.draw(&mut canvas);
        self.app.context.ui.time = now;
        let texts = canvas.listed_text();
        let (_, heading) = texts.iter().find(|(line, _)| line == "PARTY").unwrap();
        let labels = texts.iter().filter(|(_, area)| {
            area.x < heading.x + 10.0 && area.y > heading.bottom() && area.y < 590.0
        });
        labels.max_by(|a, b| a.1.x.total_cmp(&b.1.x)).unwrap().0.clone()
    }
}

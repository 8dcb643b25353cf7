//! Evenings with random comings and goings, in which nothing may hang and nobody may disagree.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::evening::Game;
use super::*;
use crate::MatchResult;

const EVENINGS: u64 = 500;
/// For this long something happens every few seconds. Then the party must settle, and play on.
const UNREST: f64 = 40.0;
/// The longest that the rules let a party stand still: a pair who never ready up, twice over.
const LONGEST_WAIT: f64 = 130.0;

#[derive(Debug, Default)]
struct Tally {
    matches: usize,
    no_contests: usize,
    /// The times that a member ran a match to its end itself, and got the host's result.
    agreements: u32,
    returns: u32,
}

struct Soak {
    evening: Evening,
    rng: Pcg32,
    names: u32,
    crashed: Vec<(PeerSettings, RejoinToken)>,
    /// Those who were in the party when a match was decided, and so must report it.
    witnesses: Vec<RejoinToken>,
    tally: Tally,
}

impl Soak {
    fn new(seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut below = |limit: u32| rng.next_u32() % limit;
        let mut link = Conditions::new(below(200).into(), below(20).into(), below(12).into());
        link.duplicate_percent = below(4).into();
        link.corrupt_percent = below(3).into();
        let rotation = [Rotation::WinnerStays, Rotation::RoundRobin][below(2) as usize];
        let mut rules = rules(rotation, 1 + below(2) as u8);
        rules.players = 3 + below(6) as u8;
        rules.blind_pick = below(3) == 0;
        let mut evening = Evening::new(seed, link, rules, bot("Host"));
        evening.step = Duration::from_millis(16);
        if below(3) == 0 {
            evening.open_room();
        }
        Self {
            evening,
            rng,
            names: 0,
            crashed: Vec::new(),
            witnesses: Vec::new(),
            tally: Tally::default(),
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    fn join(&mut self, settings: PeerSettings) -> &mut Game {
        let (is_by_room, is_strict) = (self.below(2) == 0, self.below(3) == 0);
        let evening = &mut self.evening;
        let has_room = evening.server.is_some();
        let destination =
            if has_room && is_by_room { evening.by_room() } else { evening.by_address() };
        let only = is_strict.then(|| vec![evening.host_address, evening.server_address()]);
        let game = evening.join(settings, destination);
        game.router.lock().unwrap().only = only;
        game
    }

    fn add_newcomer(&mut self) {
        self.names += 1;
        let name = format!("M{}", self.names);
        let mut settings = if self.below(10) == 0 { person(&name) } else { bot(&name) };
        let fighters = self.evening.library.fighters().len();
        let fighter = self.below(fighters);
        settings.fighter = Some(self.evening.library.fighters()[fighter].id.clone());
        self.join(settings);
    }

    fn disturb(&mut self) {
        let (index, span) = (self.below(self.evening.games.len()), self.below(30_000));
        let (what, now) = (self.below(11), self.evening.now);
        let game = &mut self.evening.games[index];
        let is_member = index > 0 && game.party.disconnect_reason().is_none();
        match what {
            0 if is_member => game.party.leave(),
            1 | 2 if is_member => {
                let Game { party, .. } = self.evening.games.remove(index);
                self.crashed.push((party.settings.clone(), party.token));
            }
            3 if is_member => game.wakes_at = now + Duration::from_millis(span as u64),
            3 => game.wakes_at = now + Duration::from_millis(span as u64 / 10),
            4 => game.party.set_sitting_out(span % 2 == 0),
            5 => _ = game.party.say("good game"),
            6 if is_member && span % 2 == 0 => {
                if let Some(id) = game.party.me() {
                    self.evening.games[0].party.remove(id);
                }
            }
            7 => {
                let mut rules = self.evening.state().rules;
                rules.rotation = [Rotation::WinnerStays, Rotation::RoundRobin][span % 2];
                rules.first_to = 1 + (span % 3) as u8;
                rules.blind_pick = span % 5 == 0;
                let round_seconds = 3 + (span % 7 / 4) as u16;
                let options = Options { round_seconds, ..self.evening.state().options };
                self.evening.games[0].party.set_rules(rules);
                self.evening.games[0].party.set_options(options);
            }
            _ => match self.crashed.pop() {
                Some((settings, token)) => {
                    self.tally.returns += 1;
                    self.join(settings).party.token = token;
                }
                None => self.add_newcomer(),
            },
        }
    }

    fn run(mut self) -> Tally {
        for _ in 0..2 + self.below(3) {
            self.add_newcomer();
        }
        while self.evening.now < seconds(UNREST) {
            let pause = self.below(6000) as f64 / 1000.0;
            self.evening.run(pause);
            self.disturb();
        }
        self.play_on();
        self.evening.close();
        self.compare_reports();
        self.tally
    }

    /// Whatever has happened, two who want to play get a match.
    fn play_on(&mut self) {
        let awake_at = self.evening.games.iter().map(|game| game.wakes_at).max().unwrap();
        self.evening.run(awake_at.saturating_sub(self.evening.now).as_secs_f64() + 4.0);
        self.evening.games.iter_mut().for_each(|game| {
            let is_bot = game.party.settings.headless;
            game.party.set_sitting_out(!is_bot);
        });
        let is_willing = |game: &&Game| game.party.is_joined() && game.party.settings.headless;
        if self.evening.games.iter().filter(is_willing).count() < 2 {
            let rules = PartyRules { players: 8, ..self.evening.state().rules };
            self.evening.games[0].party.set_rules(rules);
            self.evening.run(21.0);
            self.join(bot("Last"));
        }
        let decided = |evening: &Evening| evening.games[0].party.results.decided;
        let before = decided(&self.evening);
        self.evening.run_until(LONGEST_WAIT, |evening| decided(evening) > before);
        let is_in =
            |game: &&Game| game.party.is_joined() && game.party.activity() != Activity::Connecting;
        self.witnesses = self.evening.games.iter().filter(is_in).map(|it| it.party.token).collect();
        // The host leaves at any moment of what follows.
        let pause = self.below(8000) as f64 / 1000.0;
        self.evening.run(pause);
    }

    fn compare_reports(&mut self) {
        let evening = &self.evening;
        let official = evening.games[0].party.results();
        self.tally.matches += official.len();
        self.tally.no_contests += official.iter().filter(|it| it.winner.is_none()).count();
        for Game { party, notices, .. } in &evening.games {
            let context = || format!("{}\n{}", party.settings.name, evening.describe());
            assert_eq!(party.report().net.desyncs, 0, "{}", context());
            assert!(!notices.concat().contains("password"), "{}", context());
            self.tally.agreements += party.results.agreements;
            // A last match that the host never ruled on, or not in this member's time, is its own.
            let (ruled, own) = party.results().split_at(party.results.ruled);
            assert!(own.len() <= 1, "{}", context());
            let stayed = party.disconnect_reason().unwrap().kind == EndKind::PeerLeft;
            let is_run = |run: &[MatchResult]| run == ruled;
            let agrees = if stayed {
                official.ends_with(ruled)
            } else {
                ruled.is_empty() || official.windows(ruled.len()).any(is_run)
            };
            assert!(!ruled.is_empty() || !self.witnesses.contains(&party.token), "{}", context());
            assert!(agrees, "{ruled:?}\n{}", context());
            for own in own.iter().filter(|own| own.winner.is_some()) {
                let others = evening.games.iter().flat_map(|game| game.party.results());
                let mut same_match = others.filter(|it| it.checksum == own.checksum);
                assert!(same_match.all(|it| it == own), "{}", context());
            }
        }
    }
}

#[test]
fn five_hundred_evenings_have_no_hang_and_no_disagreement() {
    let mut total = Tally::default();
    let mut failed = Vec::new();
    for seed in 0..EVENINGS {
        // Each failure has printed its evening.
        let Ok(tally) = std::panic::catch_unwind(|| Soak::new(seed).run()) else {
            failed.push(seed);
            continue;
        };
        total.matches += tally.matches;
        total.no_contests += tally.no_contests;
        total.agreements += tally.agreements;
        total.returns += tally.returns;
    }
    println!("{total:?}");
    assert_eq!(failed, [0; 0], "the evenings with these seeds went wrong");
    let evenings = EVENINGS as usize;
    assert!(total.matches - total.no_contests > 2 * evenings, "{total:?}");
    assert!(total.no_contests > evenings / 5 && total.returns as usize > evenings / 2, "{total:?}");
    assert!(total.agreements as usize > 2 * total.matches, "{total:?}");
}

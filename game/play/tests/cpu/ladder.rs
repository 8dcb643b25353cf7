//! A run up the arcade ladder: its figures, its score, and how hard its opponents are.

use hindsight_data::{parse_inputs, shipped};
use hindsight_play::{
    ArcadeRun, AwardKind, Cpu, FightKind, Ladder, LocalMatch, Match, MatchStats, Skill,
};
use hindsight_sim::data::{MatchData, Options};
use hindsight_sim::{Fx, Input, Outcome, Side};

use crate::levels::NaivePlayer;

const WIN: Outcome = Outcome::Win(Side::P1);

fn mirror_match(fighter: &str, options: Options) -> MatchData {
    shipped().match_data([fighter; 2], options).unwrap()
}

/// Plays to the end. Where player 1 has no CPU, `player` is asked, given the fighters' distance.
fn play(
    game: Match,
    cpus: [Option<Cpu>; 2],
    mut player: impl FnMut(i32) -> Input,
) -> (Outcome, MatchStats) {
    let mut local = LocalMatch::new(game, cpus);
    loop {
        if let Some(outcome) = local.game().outcome() {
            return (outcome, local.game().stats().clone());
        }
        let state = local.game().state();
        let held = player(state.distance().to_num()).facing(state.fighter(Side::P1).toward);
        local.tick(|side| if side == Side::P1 { held } else { Input::NEUTRAL });
    }
}

/// A player who repeats `script`.
fn repeating(script: &str) -> impl FnMut(i32) -> Input + use<> {
    let mut inputs = parse_inputs(script).unwrap().into_iter().cycle();
    move |_| inputs.next().unwrap()
}

/// One round of ten seconds, in which Ember has a full meter and a double who stands beside him.
fn against_a_dummy(script: &str, dummy_health: i32) -> (Outcome, MatchStats) {
    let options = Options { rounds: 1, round_seconds: 10, ..shipped().rules().options };
    let data = mirror_match("ember", options);
    let mut state = data.start_without_intro(0);
    data.place(&mut state, Fx::from_num(70), None);
    data.set_meter(&mut state, Side::P1, i32::MAX);
    data.set_health(&mut state, Side::P2, dummy_health);
    play(Match::with_data(data, state), [None, None], repeating(script))
}

/// A run that has come to its first fight of this `kind`, if it has one.
fn run_at(kind: FightKind, fighter: &str, skill: Skill, seed: u64) -> Option<ArcadeRun> {
    let mut ladder = Ladder::with_skill(&shipped(), fighter, skill, seed);
    while ladder.current_kind()? != kind {
        ladder.record(true);
    }
    Some(ArcadeRun::new(ladder))
}

/// Mirror matches of each fighter in turn, against the opponent in a fight of this `kind` on a
/// ladder of `difficulty`. Player 1 is a CPU of `skill`, or else someone in their first match.
fn trial(
    skill: Option<Skill>,
    difficulty: Skill,
    kind: FightKind,
    count: usize,
) -> Vec<MatchStats> {
    let library = shipped();
    let fighters = library.fighters().iter().cycle().take(count);
    let matches = fighters.zip(0..).map(|(fighter, seed)| {
        let run = (seed..).find_map(|seed| run_at(kind, &fighter.id, difficulty, seed)).unwrap();
        let data = mirror_match(&fighter.id, library.rules().options);
        let cpus = [skill.map(|skill| Cpu::with_skill(skill, Side::P1, seed)), run.opponent(seed)];
        let start = data.start(seed);
        let mut newcomer = NaivePlayer::new(seed);
        play(Match::with_data(data, start), cpus, |distance| newcomer.next_input(distance)).1
    });
    matches.collect()
}

fn wins(matches: &[MatchStats]) -> usize {
    matches.iter().filter(|stats| stats.sides[0].rounds > stats.sides[1].rounds).count()
}

#[test]
fn the_figures_count_a_combo_and_its_damage() {
    let (outcome, stats) = against_a_dummy("5L 5*6 5M 5*999", 10_000);
    let [player, dummy] = &stats.sides;
    assert_eq!((outcome, player.longest_combo, player.rounds), (WIN, 2, 1));
    assert!(player.damage > 0 && player.damage == player.won_rounds[0].damage);
    assert_eq!((dummy.damage, dummy.longest_combo, dummy.won_rounds.len()), (0, 0, 0));
    assert!((599..=600).contains(&stats.fight_frames), "{}", stats.fight_frames);
}

#[test]
fn only_a_knockout_by_a_super_is_a_super_finish() {
    let is_super_finish = |script, health| {
        against_a_dummy(script, health).1.sides[Side::P1].won_rounds[0].is_super_finish
    };
    assert!(is_super_finish("2S 5*999", 100));
    assert!(!is_super_finish("2S 5*999", 10_000));
    assert!(!is_super_finish("5L 5*999", 100));
}

#[test]
fn a_win_scores_its_awards_and_a_loss_costs_time_and_the_bonus_for_no_continues() {
    let (_, stats) = against_a_dummy("2S 5*999", 100);
    let mut run = ArcadeRun::new(Ladder::with_skill(&shipped(), "ember", Skill::Easy, 0));
    let awards = run.record(WIN, &stats).unwrap();
    let points: Vec<_> = awards.iter().map(|award| award.points).collect();
    assert_eq!(points, [10_000, 10_000, 1_000, 0, 10_000, 5_000, 5_000]);
    assert_eq!(run.score(), 41_000);

    let bonus = |run: &mut ArcadeRun| {
        let awards = run.record(WIN, &stats).unwrap();
        awards.iter().find(|award| award.kind == AwardKind::NoContinues).unwrap().points
    };
    assert_eq!(bonus(&mut run), 10_000);
    let score = run.score();
    assert_eq!(run.record(Outcome::Draw, &stats), None);
    assert_eq!((run.score(), run.ladder().wins()), (score, 2));
    assert_eq!(bonus(&mut run), 0);
    assert_eq!(run.fight_frames(), 4 * stats.fight_frames);
}

#[test]
fn the_run_knows_which_attack_was_used_most() {
    let (outcome, stats) = against_a_dummy("5L 5*59 5L 5*59 2M 5*79", 10_000);
    let mut run = ArcadeRun::new(Ladder::with_skill(&shipped(), "ember", Skill::Easy, 0));
    run.record(outcome, &stats);
    let jab = shipped().fighter("ember").unwrap().find_move("jab").unwrap();
    assert_eq!(run.favourite_attack(), Some((jab, 6)));
}

#[test]
fn two_fights_change_the_rounds_and_the_clock() {
    let options = |kind| {
        let run = run_at(kind, "ember", Skill::Easy, 0).unwrap();
        let Options { rounds, round_seconds, .. } = run.options(shipped().rules().options);
        (rounds, round_seconds)
    };
    let kinds = [FightKind::Plain, FightKind::OneRound, FightKind::ShortClock];
    assert_eq!(kinds.map(options), [(2, 99), (1, 99), (2, 30)]);
}

#[test]
fn the_double_of_a_hard_ladder_beats_the_hard_cpu() {
    let wins = wins(&trial(Some(Skill::Hard), Skill::Hard, FightKind::Double, 36));
    assert!(wins < 18, "the hard CPU won {wins} of 36");
}

#[test]
fn the_double_of_an_easy_ladder_beats_the_easy_cpu_and_loses_to_the_normal_one() {
    let [easy, normal] = [Skill::Easy, Skill::Normal]
        .map(|skill| wins(&trial(Some(skill), Skill::Easy, FightKind::Double, 24)));
    assert!(easy < 12 && normal > 12, "of 24, easy won {easy} and normal {normal}");
}

#[test]
fn a_first_time_player_can_beat_the_double_of_a_beginners_ladder() {
    let wins = wins(&trial(None, Skill::Beginner, FightKind::Double, 24));
    assert!(wins >= 8, "they won {wins} of 24");
}

#[test]
fn only_the_double_plays_differently_for_what_it_has_seen() {
    let has_learnt = |kind| {
        let fight = |run: &ArcadeRun| {
            let data = mirror_match("ember", shipped().rules().options);
            let start = data.start(0);
            play(Match::with_data(data, start), [None, run.opponent(0)], repeating("6*10 2H 2*25"))
                .1
        };
        let mut run = run_at(kind, "ember", Skill::Normal, 0).unwrap();
        let first = fight(&run);
        run.record(Outcome::Draw, &first);
        fight(&run) != first
    };
    assert_eq!([FightKind::Rival, FightKind::Double].map(has_learnt), [false, true]);
}

#[test]
fn an_aggressive_opponent_beats_a_player_who_stands_still_sooner_than_a_defensive_one() {
    let [aggressive, defensive] = [FightKind::Aggressive, FightKind::Defensive].map(|kind| {
        let run = (0..).find_map(|seed| run_at(kind, "ember", Skill::Easy, seed)).unwrap();
        let frames = |seed| {
            let data = mirror_match("ember", shipped().rules().options);
            let start = data.start(seed);
            let cpus = [None, run.opponent(seed)];
            play(Match::with_data(data, start), cpus, repeating("5")).1.fight_frames
        };
        (0..12).map(frames).sum::<u32>()
    });
    assert!(aggressive < defensive, "{aggressive} and {defensive} frames");
}

/// Prints the table in `docs/fighters.md`.
#[test]
#[ignore = "it measures, and takes minutes"]
fn how_often_each_level_wins_on_the_ladder() {
    const MATCHES: usize = 120;
    let levels = [Skill::Beginner, Skill::Easy, Skill::Normal, Skill::Hard];
    for (step, difficulty) in levels.into_iter().enumerate() {
        let percent = |skill, kind| wins(&trial(skill, difficulty, kind, MATCHES)) * 100 / MATCHES;
        let kinds = [FightKind::Plain, FightKind::Rival, FightKind::Double];
        let own = kinds.map(|kind| percent(Some(difficulty), kind));
        let next = levels.get(step + 1).map(|&next| percent(Some(next), FightKind::Double));
        let newcomer = percent(None, FightKind::Double);
        println!("{difficulty}: {kinds:?} {own:?}");
        println!("    against the double, the next level up {next:?}, and a newcomer {newcomer}");
        assert!(own[2] < own[0], "the double is no harder than the first fight");
    }
}

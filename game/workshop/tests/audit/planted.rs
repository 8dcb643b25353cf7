//! Small fighters with one fault each. Most have a twin that is just short of it.

use hindsight_workshop::FindingKind::{self, *};
use hindsight_workshop::Severity;

use crate::{checked_audit, library_of, of_kind};

/// The name of the first finding of `kind`.
fn found(moves: &str, kind: FindingKind) -> Option<String> {
    let audit = checked_audit(&library_of(moves));
    of_kind(&audit, kind).first().map(|finding| finding.scenario.name.clone())
}

/// `moves` has an infinite whose name has `named`, and has none once `from` is changed to `to`.
#[track_caller]
fn assert_loops(moves: &str, named: &str, [from, to]: [&str; 2]) {
    let name = found(moves, InfiniteCombo).expect("an infinite");
    assert!(name.contains(named), "{name}");
    assert!(moves.contains(from));
    assert_eq!(found(&moves.replace(from, to), InfiniteCombo), None);
}

#[test]
fn a_link_into_itself_is_an_infinite_only_if_it_is_in_time() {
    let moves =
        "moves.jab = { input = '5L', startup = 4, recovery = 5, hitstun = 10, pushback = 0 }";
    assert_loops(moves, "jab, and again", ["hitstun = 10", "hitstun = 9"]);
}

#[test]
fn a_loop_that_needs_a_walk() {
    let moves =
        "moves.jab = { input = '5L', startup = 4, recovery = 5, hitstun = 14, pushback = 14 }";
    assert_loops(moves, "walk", ["pushback = 14", "pushback = 16"]);
}

#[test]
fn a_loop_that_creeps_out_of_range_is_long_but_no_infinite() {
    let moves = "moves.jab = { input = '5L', startup = 4, recovery = 5, hitstun = 10, pushback = 1, damage = 10 }";
    let audit = checked_audit(&library_of(moves));
    assert!(of_kind(&audit, InfiniteCombo).is_empty());
    assert!(of_kind(&audit, NearInfinite)[0].scenario.name.contains("jab ×"));
}

#[test]
fn a_loop_by_a_feint() {
    let moves = "moves.a = { input = '5H', startup = 8, active = 2, recovery = 30, hitstun = 22, pushback = 0, cancel = ['special'] }
        moves.feint = { input = '214L', startup = 1, recovery = 3, hits = [] }";
    assert_loops(moves, "feint", ["recovery = 3,", "recovery = 15,"]);
}

#[test]
fn a_loop_by_a_jump() {
    let moves = "moves.a = { input = 'j.L', startup = 3, active = 10, recovery = 0, hitstun = 50, pushback = 0, hitbox = [0, 100, -40, 100] }";
    assert_loops(moves, "jump", ["hitstun = 50", "hitstun = 9"]);
}

#[test]
fn a_loop_by_a_special_in_the_first_frames_of_a_jump_cancel() {
    for input in ["214L", "623L", "2S"] {
        let moves = format!(
            "moves.a = {{ input = '5H', startup = 8, active = 2, recovery = 30, hitstun = 18, pushback = 0, cancel = ['jump'] }}
            moves.feint = {{ input = '{input}', class = 'special', startup = 1, recovery = 3, hits = [] }}"
        );
        assert_loops(&moves, "jump, feint", ["recovery = 3,", "recovery = 15,"]);
    }
}

#[test]
fn a_loop_that_stays_in_the_air() {
    let moves = "moves.a = { input = 'j.L', startup = 5, recovery = 4, hitstun = 12, pushback = 0, free_in_air = true, hitbox = [0, 100, -40, 60], motion = [{ during = 'all', speed = [0, 0] }] }";
    assert_loops(moves, "a, and again", ["hitstun = 12", "hitstun = 6"]);
}

#[test]
fn a_loop_by_a_charge() {
    let moves =
        "moves.a = { input = '[4]6H', startup = 8, recovery = 10, hitstun = 42, pushback = 0 }";
    assert_loops(moves, "a, and again", ["hitstun = 42", "hitstun = 30"]);
}

#[test]
fn a_loop_from_range() {
    let moves = "moves.whip = { input = '5M', startup = 6, recovery = 6, hitstun = 13, pushback = 0, hitbox = [330, 350, 0, 100] }";
    assert_loops(moves, "whip", ["hitstun = 13", "hitstun = 12"]);
}

#[test]
fn a_loop_of_projectiles() {
    let moves = "moves.shot = { input = '236L', startup = 8, recovery = 20, hitstun = 24, pushback = 0, projectile = { from = [60, 100], speed = [9, 0] } }";
    assert_loops(moves, "shot", ["hitstun = 24", "hitstun = 12"]);
}

#[test]
fn a_super_that_repays_itself() {
    let moves = "moves.big = { input = '236236H', cost = 1000, startup = 5, recovery = 5, hitstun = 20, pushback = 0, effects = [{ meter = 1000, on = ['hit'] }] }";
    assert_loops(moves, "big", ["meter = 1000", "meter = 900"]);
}

#[test]
fn a_rewind_that_a_hit_repays() {
    let moves = "moves.a = { input = '5H', startup = 8, recovery = 30, hitstun = 20, pushback = 0, effects = [{ meter = 500, on = ['hit'] }] }";
    assert_loops(moves, "rewind", ["meter = 500", "meter = 300"]);
}

#[test]
fn a_gauge_that_two_moves_pass_back_and_forth() {
    let moves = "gauges.ammo = { max = 2, start = 1 }
        moves.fire = { input = '5L', startup = 4, recovery = 20, hitstun = 12, pushback = 0, spend = { ammo = 1 }, cancel = ['load'] }
        moves.load = { input = '5M', startup = 4, recovery = 20, hitstun = 12, pushback = 0, effects = [{ gain = { ammo = 1 } }], cancel = ['fire'] }";
    assert_loops(moves, "load", ["gain = { ammo = 1 }", "meter = 1"]);
}

#[test]
fn a_loop_that_only_a_counter_hit_opens() {
    let moves = "moves.a = { input = '5M', startup = 9, recovery = 20, hitstun = 8, pushback = 0, on_counter = { hitstun = 40 } }
        moves.slow = { input = '5H', startup = 14, recovery = 25, hitstun = 40, pushback = 0, after = ['a', 'slow'], after_on = ['hit'], after_during = 'recovery' }";
    assert_loops(moves, "who attacks", ["hitstun = 40 }", "hitstun = 9 }"]);
}

#[test]
fn a_loop_that_only_a_parry_opens() {
    let moves = "moves.poke = { input = '5M', startup = 9, recovery = 20 }
        moves.catch = { input = '22L', startup = 2, active = 20, recovery = 20, parry = { during = 'active', then = 'riposte' } }
        moves.riposte = { startup = 3, recovery = 12, hitstun = 20, pushback = 0, branch = [{ on = 'hit', during = 'recovery', to = 'again' }] }
        moves.again = { startup = 3, recovery = 12, hitstun = 21, pushback = 0, branch = [{ on = 'hit', during = 'recovery', to = 'riposte' }] }";
    assert_loops(moves, "riposte", ["to = 'riposte'", "to = 'poke'"]);
}

#[test]
fn a_loop_by_a_held_button() {
    let moves = "moves.a = { input = '5H', startup = 10, recovery = 20, branch = [{ on = 'hold', during = '8', to = 'held' }] }
        moves.held = { startup = 10, recovery = 10, hitstun = 30, pushback = 0 }";
    assert_loops(moves, "held", ["hitstun = 30", "hitstun = 25"]);
}

#[test]
fn a_move_that_turns_into_itself_loops_with_no_press() {
    let moves = "moves.drill = { input = '5L', startup = 4, recovery = 9, hitstun = 10, pushback = 0, branch = [{ on = 'hit', during = 'recovery', to = 'drill' }] }";
    assert!(found(moves, InfiniteCombo).is_some_and(|name| name.contains("drill")));
}

#[test]
fn a_loop_past_the_last_level_that_a_full_fighter_reaches_is_no_near_infinite() {
    let shipped = hindsight_data::shipped();
    let ember = shipped.files().get("fighters/ember/moves.toml").unwrap().text();
    // It spends twice before it earns anything back.
    let planted = "[moves.a]
        input = '22H'
        startup = 5
        recovery = 40
        hitstun = 30
        pushback = 0
        cost = 300
        freeze = 0
        [moves.b]
        like = 'a'
        input = '22M'
        cost = 300
        after = ['a']
        [moves.c]
        input = 'M'
        after = ['b']
        startup = 5
        recovery = 5
        hitstun = 30
        pushback = 0
        effects = [{ meter = 600, on = ['hit'] }]";
    assert!(found(&format!("{ember}\n{planted}"), InfiniteCombo).is_some());
}

#[test]
fn a_loop_by_a_dash_cancel() {
    let moves = "dash.forward = { frames = 8, distance = 60 }
        moves.a = { input = '5M', startup = 6, recovery = 30, hitstun = 16, pushback = 40, cancel = ['dash'] }";
    assert_loops(moves, "dash", ["hitstun = 16", "hitstun = 13"]);
}

#[test]
fn a_loop_that_needs_the_wall() {
    let moves = "moves.shot = { input = '5L', startup = 6, recovery = 8, hitstun = 12, pushback = 90, projectile = { from = [70, 100], speed = [1, 0], life = 4 } }";
    assert_loops(moves, "in the corner", ["hitstun = 12", "hitstun = 4"]);
}

#[test]
fn a_block_string_that_never_ends() {
    let moves = "moves.jab = { input = '5L', startup = 4, recovery = 5, hitstun = 5, blockstun = 10, pushback = 0 }";
    assert!(found(moves, InfiniteBlockString).is_some());
    assert_eq!(found(&moves.replace("blockstun = 10", "blockstun = 9"), InfiniteBlockString), None);
}

#[test]
fn two_infinites_are_both_reported() {
    let moves = "moves.a = { input = '5L', startup = 4, recovery = 5, hitstun = 10, pushback = 0 }
        moves.b = { input = '5H', startup = 14, recovery = 5, hitstun = 20, pushback = 0 }";
    let audit = checked_audit(&library_of(moves));
    let names: Vec<_> =
        of_kind(&audit, InfiniteCombo).iter().map(|each| &each.scenario.name).collect();
    assert!(names.len() == 2 && names[0] != names[1], "{names:?}");
}

#[test]
fn a_throw_loop_is_a_fault_at_mid_screen_and_a_note_in_the_corner() {
    let long = "moves.a = { input = '5S', startup = 1, active = 60, recovery = 0, launch = [0, 3], throw = { range = 400, release = 5, recovery = 0 } }";
    assert!(found(long, ThrowLoop).is_some());
    let far = "moves.a = { input = '5LM', startup = 5, recovery = 20, launch = [14, 8], throw = { range = 20, recovery = 40 } }";
    let audit = checked_audit(&library_of(far));
    assert_eq!(of_kind(&audit, CornerThrowLoop).len(), 1);
    assert!(audit.findings.iter().all(|finding| finding.kind.severity() == Severity::Note));
}

#[test]
fn a_high_and_a_low_are_unblockable_unless_there_is_time_between() {
    let moves = "moves.a = { input = '5M', startup = 10, active = 2, recovery = 10, hitbox = [0, 90, 0, 100], hits = [{ guard = 'high', during = 'active', hitstop = 0 }, { guard = 'low', during = 'active' }] }";
    assert_eq!(found(moves, Unblockable).unwrap(), "a hits high and low 1 frame apart");
    assert_eq!(found(&moves.replace("hitstop = 0", "hitstop = 8"), Unblockable), None);
}

#[test]
fn a_low_projectile_and_an_overhead_are_unblockable_together() {
    let moves = "moves.wave = { input = '236L', startup = 8, recovery = 10, guard = 'low', projectile = { from = [50, 15], speed = [2, 0] } }
        moves.chop = { input = '6M', startup = 18, recovery = 20, guard = 'high', hitbox = [0, 160, 40, 150] }";
    let audit = checked_audit(&library_of(moves));
    let names: Vec<_> = of_kind(&audit, Unblockable).iter().map(|it| &it.scenario.name).collect();
    let names_both = |name: &str| name.contains("wave") && name.contains("chop");
    assert!(matches!(names[..], [only] if names_both(only)), "{names:?}");
    assert_eq!(found(&moves.replace("guard = 'low', ", ""), Unblockable), None);
}

#[test]
fn dead_moves_are_named_with_the_reason_and_live_ones_are_not() {
    let moves = "gauges.never = { max = 3 }
        gauges.stock = { max = 3 }
        moves.jab = { input = '5L', startup = 4, recovery = 8, effects = [{ gain = { stock = 1 } }] }
        moves.sky = { input = '5M', startup = 4, recovery = 8, hitbox = [0, 60, 700, 760] }
        moves.starved = { input = '236L', startup = 4, recovery = 8, spend = { never = 1 } }
        moves.after_sky = { input = '5H', startup = 4, recovery = 8, after = ['sky'], after_on = ['hit'] }
        moves.too_high = { input = 'j.H', startup = 4, recovery = 8, when = { higher_than = 500 } }

        moves.anti_air = { input = '2H', startup = 4, recovery = 8, hitbox = [0, 90, 230, 300] }
        moves.far = { input = '6H', startup = 4, recovery = 8, hitbox = [400, 440, 0, 100] }
        moves.two_stocks = { input = '214L', startup = 4, recovery = 8, when = { at_least = { stock = 2 }, at_most = { stock = 2 } } }
        moves.on_block = { input = '4H', startup = 40, recovery = 8, after = ['jab'], after_on = ['block'] }
        moves.desperate = { input = '214M', startup = 4, recovery = 8, when = { health_at_most = 20 } }
        moves.air_grab = { input = 'j.LM', startup = 3, recovery = 8, throw = { range = 30 } }";
    let audit = checked_audit(&library_of(moves));
    let names = |kind| -> Vec<String> {
        of_kind(&audit, kind).iter().map(|finding| finding.scenario.name.clone()).collect()
    };
    assert_eq!(
        names(NeverStarts),
        [
            "starved: it needs 1 of `never`, which never rises above 0",
            "after_sky: no try met its conditions",
            "too_high: no try met its conditions",
        ]
    );
    assert!(
        matches!(&names(NeverHits)[..], [only] if only.starts_with("sky: ")),
        "{:?}",
        names(NeverHits)
    );
}

#[test]
fn a_rewind_is_not_blamed_for_a_move_that_never_starts() {
    let moves = "gauges.never = { max = 3 }
        moves.starved = { input = '3H', startup = 4, recovery = 8, spend = { never = 1 } }
        moves.taunt = { input = '5L', startup = 4, recovery = 8, hits = [] }";
    let audit = checked_audit(&library_of(moves));
    let dead: Vec<_> = of_kind(&audit, NeverStarts).iter().map(|it| &it.scenario.name).collect();
    assert!(matches!(dead[..], [only] if only.starts_with("starved")), "{dead:?}");
}

#[test]
fn a_move_that_it_could_not_try_is_listed_and_not_blamed() {
    let moves = "moves.jab = { input = '5L', startup = 4, recovery = 8 }
        moves.catch = { input = '22L', startup = 2, active = 20, recovery = 20, parry = { during = 'active', against = ['air'], then = 'riposte' } }
        moves.riposte = { startup = 3, recovery = 12 }";
    let audit = checked_audit(&library_of(moves));
    assert!(of_kind(&audit, NeverStarts).is_empty());
    assert!(audit.extent.contains("The move riposte could not be tried"), "{}", audit.extent);
}

#[test]
fn a_small_fighter_is_searched_at_every_level() {
    let audit =
        checked_audit(&library_of("moves.jab = { input = '5L', startup = 4, recovery = 8 }"));
    assert_eq!(audit.levels_done.len(), 4);
    assert!(audit.levels_done.iter().all(|&(_, done)| done == audit.levels.len()));
}

#[test]
fn an_audit_is_of_the_fighter_that_it_is_given() {
    let library = library_of("moves.jab = { input = '5L', startup = 4, recovery = 8 }");
    let mut changed = (*library.fighters()[0]).clone();
    changed.id = "changed".into();
    let findings = hindsight_workshop::audit(&library, &changed.into()).findings;
    assert!(findings.iter().any(|finding| finding.kind == BestCombo));
    assert!(findings.iter().all(|finding| finding.scenario.parts[0].fighter == "changed"));
}

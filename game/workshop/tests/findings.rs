//! Measured frame data, patch notes, listed combos and balance.

use hindsight_data::{Files, Library, Problems, shipped};
use hindsight_play::Level;
use hindsight_sim::data::Stance;
use hindsight_workshop::{
    Demonstration, Matchup, Spacing, check_combos, measure, patch_notes, play_matchup,
};

/// The shipped data, with the first `from` in Ember's file changed to `to`.
fn edited(from: &str, to: &str) -> Library {
    let files = shipped().files().clone();
    let path = Library::moves_path("ember");
    let text = files.get(&path).unwrap().text();
    assert!(text.contains(from), "{from}");
    Library::load(files.overlaid(&Files::from_texts([(&*path, &*text.replacen(from, to, 1))])))
        .unwrap()
}

#[test]
fn every_plain_strike_measures_as_the_formula_says() {
    let library = shipped();
    let mut checked = 0;
    for fighter in library.fighters() {
        for (id, listed) in fighter
            .each_move()
            .filter(|(_, each)| each.stance != Stance::Air && !each.class.is_special())
        {
            let [hit] = &listed.hits[..] else { continue };
            let measured = measure(&library, fighter, id);
            let formula = |stun: u16| i32::from(stun) - i32::from(listed.active + listed.recovery);
            let rules = &library.move_table(&fighter.id).unwrap()[id];
            // The formula is for one blow that is all there is to the move.
            if !rules.effects.is_empty() || !rules.branches.is_empty() {
                continue;
            }
            let crumples = rules.hit(0).always.crumple.is_some();
            let on_hit =
                (hit.attack.launch.is_none() && !crumples).then(|| formula(hit.attack.hitstun));
            let total = listed.total() + rules.miss_recovery;
            // An anti-air may pass over a defender who stands.
            let passes_over = hit.area.bottom >= fighter.body.height();
            let on_block = (!passes_over).then(|| formula(hit.attack.blockstun));
            let expected = (total.into(), on_hit, on_block);
            assert_eq!(
                (measured.total, measured.on_hit, measured.on_block),
                expected,
                "{} {}",
                fighter.id,
                listed.id
            );
            checked += 1;
        }
    }
    assert!(checked >= 24);
}

#[test]
fn every_shipped_attack_connects() {
    let library = shipped();
    for (fighter, table) in library.roster() {
        for (id, listed) in fighter.each_move() {
            // A trap hurts only through the projectile that it sets off.
            let is_trap = table[id].projectile.harmless && listed.hits.is_empty();
            let hurts = listed.attacks().any(|attack| attack.damage > 0);
            if hurts && !is_trap && table.command_of(id).is_some() {
                let shown = Demonstration::of(&library, [fighter; 2], id, Spacing::InRange);
                assert!(shown.damage > 0, "{} {}", fighter.id, listed.id);
            }
        }
    }
}

#[test]
fn patch_notes_say_what_changed_and_what_it_did() {
    let notes = |from, to| patch_notes(&shipped(), &edited(from, to));
    assert_eq!(
        notes("recovery = 7", "recovery = 8"),
        ["Ember: Jab: recovery 7 → 8, on hit +4 → +3, on block -1 → -2"]
    );
    assert_eq!(notes("health = 10000", "health = 9000"), ["Ember: health 10000 → 9000"]);
    assert_eq!(
        notes("[30, 96, 108, 150]", "[30, 99, 108, 150]"),
        ["Ember: Jab: hitbox [30, 96, 108, 150] → [30, 99, 108, 150], \
          limbs [30, 87.75, 108, 150] → [30, 90.375, 108, 150]"]
    );
    assert_eq!(
        notes("moves.rising_elbow]", "moves.elbow]"),
        ["Ember: Rising Elbow: new move, 4H", "Ember: Rising Elbow: removed"]
    );
    assert_eq!(notes("# Ember", "# Someone"), [""; 0]);
}

#[test]
fn every_listed_combo_works_and_one_that_an_edit_breaks_is_a_warning() {
    let mut problems = Problems::default();
    assert!(check_combos(&shipped(), &mut problems) >= 12);
    assert!(problems.is_empty(), "{problems}");
    check_combos(&edited("hitstun = 23", "hitstun = 12"), &mut problems);
    assert!(
        problems.error_count() == 0 && problems.to_string().contains("this combo no longer works")
    );
}

#[test]
fn each_level_beats_the_one_below() {
    for levels in [[Level::Hard, Level::Normal], [Level::Normal, Level::Easy]] {
        let result = play_matchup(&shipped(), Matchup { fighters: None, levels }, 36, 1, || {});
        assert!(result.percent() >= 80.0, "{levels:?} {result:?}");
    }
}

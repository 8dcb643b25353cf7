//! How the CPU spends its meter and its burst, parries, and gets up.

use hindsight_sim::ContactResult;

use crate::sparring::{BOUTS, CPU, JAB, PLAYER, Sparring, assert_often};

const FULL_METER: i32 = 1500;
/// A fighter who can only stand there, and has the shared moves but for the parry.
const HELPLESS: &str = "without = ['parry']
    walk = { forward = 0, back = 0 }
    dash = { forward = { frames = 4, distance = 0 }, back = { frames = 4, distance = 0 } }
    jump = { forward = 0, back = 0 }
    moves.a = { input = '5S', startup = 1, recovery = 0, when = { further_than = 500 } }";

#[test]
fn it_rewinds_a_hit_to_extend_the_combo() {
    let moves = "moves.a = { input = '5H', startup = 8, recovery = 34, hitstun = 30, damage = 1200, pushback = 5 }";
    let with_meter = |meter| Sparring::new(moves, JAB).with_meter(meter).against("5").hits("a", 2);
    assert_eq!(with_meter(0), 0);
    assert_often(with_meter(FULL_METER));
}

#[test]
fn it_rewinds_a_blocked_move_when_it_would_be_punished() {
    let rewinds = |recovery: u16| {
        let moves = format!(
            "moves.a = {{ input = '5H', startup = 5, recovery = {recovery}, blockstun = 16, damage = 4000, pushback = 5 }}"
        );
        let sparring = Sparring::new(&moves, JAB).placed(70, None).with_meter(1000);
        // The player lets go of the block in the air alone, so the move looks worth trying.
        let record = sparring.against("1*150 8*5 5*30");
        let before = record.starts("rewind").map(|start| start.before.fighter(CPU));
        before.filter(|cpu| cpu.contact_result() == ContactResult::Blocked).count()
    };
    // It may take back a safe move too, when it has taken the block for a hit.
    let [safe, unsafe_on_block] = [15, 50].map(rewinds);
    assert_often(unsafe_on_block);
    assert!(unsafe_on_block >= 2 * safe, "{unsafe_on_block} {safe}");
}

#[test]
fn it_pays_for_an_enhanced_special_that_is_worth_it() {
    let uses = |damage: i32| {
        let moves = format!(
            "without = ['rewind']
            moves.a = {{ input = '236L/M/H', startup = 10, recovery = 18, damage = 600 }}
            moves.b = {{ like = 'a', input = '236LM/LH/MH', class = 'special', cost = 500, damage = {damage} }}"
        );
        Sparring::new(&moves, JAB).with_meter(1000).against("5").uses("b")
    };
    // Even a weak hit is worth something when it may stop the opponent's.
    let [worth_it, weak] = [2000, 100].map(uses);
    assert_often(worth_it);
    assert!(worth_it >= 4 * weak, "{worth_it} {weak}");
}

/// A player who lands a long combo of hits for `damage` each, a few times over.
fn combo_of(damage: i32) -> Sparring {
    let moves = format!(
        "moves.a = {{ input = '5L', startup = 3, active = 60, recovery = 5, damage = {damage}, hitstun = 30, hitstop = 2, pushback = 0, hitbox = [0, 150, 0, 400], hits = [{{ guard = 'high' }}, {{ guard = 'low' }}, {{ guard = 'high' }}, {{ guard = 'low' }}, {{}}, {{}}] }}"
    );
    Sparring::new(HELPLESS, &moves)
}
const ONE_COMBO: &str = "5L 5*600 5*600";

#[test]
fn it_bursts_out_of_a_big_combo_and_not_a_small_one() {
    assert_eq!(combo_of(800).against(ONE_COMBO).uses("burst"), BOUTS);
    assert_eq!(combo_of(100).against(ONE_COMBO).uses("burst"), 0);
}

#[test]
fn it_bursts_out_of_a_small_combo_that_may_be_deadly() {
    assert_eq!(combo_of(100).with_health(550).against(ONE_COMBO).uses("burst"), BOUTS);
}

#[test]
fn it_push_blocks_under_pressure_and_sooner_in_the_corner() {
    let poke = "moves.a = { input = '5L', startup = 3, recovery = 14, blockstun = 16, damage = 10, pushback = 0 }";
    let push_blocks = |corner, script| {
        let sparring = Sparring::new(HELPLESS, poke).placed(0, corner).with_meter(1000);
        sparring.against(script).uses("push_block")
    };
    let now_and_then = "5*190 5L";
    assert_eq!(push_blocks(None, now_and_then), 0);
    assert!(push_blocks(Some(CPU), now_and_then) > 0);
    assert_often(push_blocks(None, "5L 5*2"));
}

#[test]
fn it_parries_a_slow_projectile() {
    let fireball = "moves.a = { input = '5S', startup = 12, recovery = 30, projectile = { from = [80, 110], speed = [5, 0] } }";
    let moves = HELPLESS.replace("without = ['parry']", "");
    assert_often(
        Sparring::new(&moves, fireball).placed(400, None).against("5S 5*99").count("parried"),
    );
}

#[test]
fn it_now_and_then_parries_on_a_guess() {
    let moves = HELPLESS.replace("without = ['parry']", "");
    // The player never attacks, so there is nothing to see.
    let guesses = Sparring::new(&moves, JAB).placed(0, None).against("5").uses("parry");
    assert!((1..=6 * BOUTS).contains(&guesses), "{guesses}");
}

#[test]
fn it_gets_up_in_every_way() {
    let sweep = "moves.a = { input = '5H', startup = 3, active = 12, recovery = 5, damage = 10, guard = 'high', launch = [0, 6], hitbox = [0, 600, 0, 400] }";
    let record = Sparring::new(HELPLESS, sweep).placed(100, Some(PLAYER)).against("5H 5*3");
    let [rolls, late_rises] = ["back_roll", "late_rise"].map(|id| record.uses(id));
    assert_often(rolls);
    assert_often(late_rises);
    assert_often(record.count("knockdown") - rolls - late_rises);
}

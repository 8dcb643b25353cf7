//! Finds links: pairs of moves in which the second, pressed after the first has ended, still combos.

use hindsight_sim::Action;
use hindsight_sim::data::MoveId;

use super::choices::{Choices, Node};
use super::depth_first::DepthFirst;
use super::play::Play;
use super::space::Space;
use super::start::Start;

/// Between the two moves there may be a walk or a dash, at once, or a wait.
const MAX_DETOURS: u8 = 1;

pub(super) struct Link {
    pub(super) moves: [MoveId; 2],
    /// Whether the second hits the defender in the air.
    pub(super) is_juggle: bool,
    pub(super) play: Play,
}

/// The first contact of each move that can be done at once from `start`.
pub(super) fn openers(space: &Space, start: Start) -> Vec<Node> {
    let choices = Choices::new(space);
    let roots = choices.roots(Start { allows_setups: false, ..start });
    let mut found: Vec<Node> = roots.iter().flat_map(|root| choices.successors(root)).collect();
    // A move that has only begun is run on to its contact.
    let to_contact =
        |node: Node| if node.play.contact.is_some() { Some(node) } else { choices.wait(&node) };
    found = found.into_iter().filter_map(to_contact).collect();
    found.retain(|node| node.play.contact.is_some());
    found.dedup_by_key(|node| node.play.moves_since(0));
    found
}

/// Each pair that links from `start`, once.
pub(super) fn find_links(space: &Space, start: Start) -> Vec<Link> {
    let choices = Choices::new(space);
    let mut links: Vec<Link> = Vec::new();
    for opener in openers(space, start) {
        let first = opener.play.moves_since(0)[0];
        let opened = opener.play.frame();
        let mut walk = DepthFirst::new(&choices);
        walk.add_roots(vec![opener]);
        while let Some(visit) = walk.next() {
            // A move that turns into itself may hit for ever with no press.
            if walk.cycle_to(&visit).is_some() {
                continue;
            }
            let mut successors = choices.successors(&visit.node);
            // Waiting is tried first, so that a link that needs no walk is shown without one.
            successors.reverse();
            successors.retain(|next| match pressed_since(&next.play, opened) {
                None => next.detours <= MAX_DETOURS,
                Some((second, was_free)) => {
                    let moves = [first, second];
                    if next.play.action_begun().is_some() && next.play.contact.is_none() {
                        return was_free && next.play.moves_since(opened).len() == 1;
                    }
                    let has_hit =
                        next.play.contact.is_some() && next.play.defender().combo.moves > 1;
                    if has_hit && was_free && links.iter().all(|link| link.moves != moves) {
                        let before = next.play.previous.as_ref();
                        let is_juggle = before.is_some_and(|play| play.defender().is_airborne());
                        links.push(Link { moves, is_juggle, play: choices.run_out(&next.play) });
                    }
                    false
                }
            });
            walk.descend_to(visit, successors);
        }
    }
    links.sort_by_key(|link| link.moves);
    links
}

/// The first move that was pressed after `frame`, and whether the one before it had ended.
fn pressed_since(play: &Play, frame: u32) -> Option<(MoveId, bool)> {
    play.since(frame).into_iter().find_map(|play| {
        let Some(Action::Move(id)) = play.action_begun() else { return None };
        let before = play.previous.as_ref()?;
        let was_pressed = play.attacker().held().buttons() != hindsight_sim::Input::NEUTRAL;
        let before = before.attacker();
        let was_free = !matches!(before.action, Action::Move(_)) || before.frame >= before.length;
        was_pressed.then_some((id, was_free))
    })
}

//! What a player, a spectator and a party's member all see of the fighters and rules that one side
//! lacks.
//!
//! | module | shows |
//! |---|---|
//! | `offer` | the question, and the cause of a refusal |
//! | `differences` | how what is offered differs from the player's own |
//! | `band` | each transfer's state and progress, at both ends |
//! | `keep` | the fighters that have arrived, to install |
//!
//! A screen runs its connection through [`SharingView::update_session`], and passes each frame's
//! transition through [`SharingView::follow`].

mod band;
mod differences;
mod keep;
mod offer;
mod quiet_wait;

use std::sync::Arc;

use hindsight_data::Library;
use hindsight_online::{
    Activity, NetSession, Participant, SessionGuard, Sharing, Transfer, TransferId, TransferState,
};

pub(crate) use self::keep::KeepScreen;
pub(crate) use self::offer::OfferAnswer;
use self::offer::{Choice, OfferScreen};
use self::quiet_wait::QuietWait;
use crate::context::Context;
use crate::input::{Key, PadButton, UiEvent};
use crate::screen::Transition;
use crate::ui::{Band, Hint};

/// Neither is a step in a menu, and the key cannot be bound to a fighter.
const SHORTCUT_KEY: Key = Key::F4;
const SHORTCUT_BUTTON: PadButton = PadButton::LeftBumper;

/// What the player is doing on the connection's screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Attention {
    Free,
    /// They are typing, or have another screen open. A question waits, and the band tells of it.
    Busy,
    /// A match has the whole window, and nothing may cover or shrink it.
    InMatch,
}

impl Attention {
    pub(super) fn of(is_in_match: bool, is_busy: bool) -> Attention {
        match (is_in_match, is_busy) {
            (true, _) => Attention::InMatch,
            (false, true) => Attention::Busy,
            (false, false) => Attention::Free,
        }
    }
}

/// What the shortcut does at present.
enum Shortcut {
    /// Shows the offer that was declined, or the cause of its refusal.
    Reopen(TransferId),
    Stop(TransferId),
    Keep,
}

#[derive(Default)]
pub(super) struct SharingView {
    /// The connection's data, as the context last took it in.
    library: Option<Arc<Library>>,
    /// The offer that is open over the screen, and its state when it was opened.
    open_offer: Option<(TransferId, TransferState)>,
    /// The fighter on its way that the player has asked to keep.
    to_keep: Option<TransferId>,
    /// The last transfer in each direction whose refusal the player has been told of.
    told_incoming: Option<TransferId>,
    told_outgoing: Option<TransferId>,
    band: Option<Band>,
    shortcut: Option<(Shortcut, String)>,
    /// A pad's shortcut is an attack button too.
    after_match: QuietWait,
}

impl SharingView {
    /// Catches up with the connection, and locks it. The context then has the looks, sounds and
    /// stories of any match that it holds.
    pub(super) fn update_session<'a, P: Participant>(
        &mut self,
        session: &'a NetSession<P>,
        is_covered: bool,
        context: &mut Context,
    ) -> SessionGuard<'a, P> {
        let mut participant = session.update(context.now);
        while self.is_behind(participant.sharing(), is_covered) {
            let library = participant.sharing().library().clone();
            let fighters = participant.sharing().received().to_vec();
            // Loading takes a while, and the connection cannot run while it is locked.
            drop(participant);
            let before = self.library.replace(library.clone());
            let own_rules = context.assets.library().rules_digest();
            let known_rules = [own_rules, before.map_or(own_rules, |before| before.rules_digest())];
            if !known_rules.contains(&library.rules_digest()) {
                context.ui.notices.info("You have the host's rules for this connection.");
            }
            if let Some(first_new) = context.use_connection_data(library, fighters) {
                self.announce(first_new, context);
            }
            participant = session.lock();
        }
        participant
    }

    fn is_behind(&self, sharing: &Sharing, is_covered: bool) -> bool {
        let is_known = self.library.as_ref().is_some_and(|it| Arc::ptr_eq(it, sharing.library()));
        // A host waits for the next guest under the review of the last one's match, which needs
        // their fighter.
        !is_known && (!is_covered || !sharing.received().is_empty())
    }

    fn announce(&mut self, first_new: usize, context: &mut Context) {
        for index in first_new..context.received.len() {
            if self.to_keep.take().is_some() {
                context.keep_received(index);
            } else {
                let fighter = &context.received[index].fighter;
                let (from, name) = (&fighter.from, &fighter.name);
                context.ui.notices.info(format!("You have {from}'s {name} for this connection."));
            }
        }
    }

    /// Called once a frame with the screen's own `transition`, which comes first. If there is none,
    /// this may open or close a question.
    pub(super) fn follow(
        &mut self,
        transition: Transition,
        participant: &impl Participant,
        attention: Attention,
        is_covered: bool,
        context: &mut Context,
    ) -> Transition {
        let sharing = participant.sharing();
        let is_live = participant.activity() != Activity::Ended;
        let incoming = sharing.incoming().filter(|_| is_live);
        let outgoing = band::chief_upload(sharing).filter(|_| is_live);
        // It may have arrived since the context last took in the connection's data.
        if !self.is_behind(sharing, is_covered) {
            self.to_keep.take_if(|id| incoming.is_none_or(|it| it.id != *id || it.has_failed()));
        }
        self.tell_sender_of_refusal(outgoing, context);
        if !is_covered || !matches!(transition, Transition::Stay) {
            self.open_offer = None;
        }
        if attention == Attention::InMatch {
            self.after_match = QuietWait::start(&context.ui);
        }
        let is_free = attention == Attention::Free && !is_covered;
        self.shortcut = is_free.then(|| shortcut(incoming, context)).flatten();
        // A failure can last for a whole set, and is not worth a band over training or a review.
        let is_news =
            |it: &&Transfer| self.open_offer.is_none() && !(is_covered && it.has_failed());
        self.band = match attention {
            Attention::InMatch => None,
            _ => band::of(incoming.filter(is_news), outgoing),
        };
        match (transition, &self.open_offer) {
            (Transition::Stay, Some((id, state))) => {
                let stands = incoming.is_some_and(|it| it.id == *id && it.state == *state);
                if stands { Transition::Stay } else { Transition::PopAbove }
            }
            (Transition::Stay, None) if is_free => self.interrupt(incoming, sharing, context),
            (transition, _) => transition,
        }
    }

    fn tell_sender_of_refusal(&mut self, outgoing: Option<&Transfer>, context: &mut Context) {
        if let Some(Transfer { id, who, name, state: TransferState::Refused(cause), .. }) = outgoing
            && self.told_outgoing.replace(*id) != Some(*id)
        {
            let cause = cause.trim_end_matches('.');
            context.ui.notices.warn(format!("{name} cannot be sent to {who}: {cause}."));
        }
    }

    /// Opens whatever needs the player now.
    fn interrupt(
        &mut self,
        incoming: Option<&Transfer>,
        sharing: &Sharing,
        context: &mut Context,
    ) -> Transition {
        let needs_player = |transfer: &&Transfer| match transfer.state {
            TransferState::Asked => true,
            // Without the host's rules the connection ends, with a message of its own.
            TransferState::Refused(_) => {
                transfer.fighter.is_some() && self.told_incoming != Some(transfer.id)
            }
            _ => false,
        };
        if let Some(transfer) = incoming.filter(needs_player) {
            return Transition::push(self.offer(transfer, sharing, context).unasked(context));
        }
        // The connection has let go of its fighters, as a host does to wait for the next guest.
        let last_chance = sharing.received().is_empty().then(|| KeepScreen::last_chance(context));
        last_chance.flatten().map_or(Transition::Stay, Transition::push)
    }

    fn offer(&mut self, transfer: &Transfer, sharing: &Sharing, context: &Context) -> OfferScreen {
        if matches!(transfer.state, TransferState::Refused(_)) {
            self.told_incoming = Some(transfer.id);
        }
        self.open_offer = Some((transfer.id, transfer.state.clone()));
        self.band = None;
        OfferScreen::new(transfer, sharing, context)
    }

    /// Takes `event` if it is the shortcut, and returns what follows from it.
    pub(super) fn handle(
        &mut self,
        event: &UiEvent,
        participant: &mut impl Participant,
        context: &mut Context,
    ) -> Option<Transition> {
        let is_calm = self.after_match.accepts(event, &context.ui);
        let is_pressed = match event {
            UiEvent::Key(SHORTCUT_KEY, _) => true,
            UiEvent::Button(SHORTCUT_BUTTON) => is_calm,
            _ => false,
        };
        let (shortcut, _) = self.shortcut.take_if(|_| is_pressed)?;
        Some(match shortcut {
            Shortcut::Reopen(id) => {
                let sharing = participant.sharing();
                let transfer = sharing.incoming().filter(|transfer| transfer.id == id)?;
                Transition::push(self.offer(transfer, sharing, context))
            }
            Shortcut::Stop(id) => {
                participant.sharing_mut().decline(id);
                Transition::Stay
            }
            Shortcut::Keep => Transition::push(KeepScreen::new(context)),
        })
    }

    pub(super) fn answer(&mut self, answer: OfferAnswer, participant: &mut impl Participant) {
        let OfferAnswer { id, choice } = answer;
        self.open_offer = None;
        self.to_keep = (choice == Choice::AcceptAndKeep).then_some(id);
        let sharing = participant.sharing_mut();
        match choice {
            Choice::Accept | Choice::AcceptAndKeep => sharing.accept(id),
            Choice::Compare => sharing.compare(id),
            Choice::Decline => sharing.decline(id),
        }
    }

    pub(super) fn band(&self) -> Option<Band> {
        self.band.clone()
    }

    /// The hints for the screen to give, whose own are `hints`.
    pub(super) fn hints(&self, mut hints: Vec<Hint>, context: &Context) -> Vec<Hint> {
        if let Some((_, label)) = &self.shortcut {
            hints.push(if context.is_on_pad() {
                context.pad_hint(SHORTCUT_BUTTON, label)
            } else {
                context.key_hint(SHORTCUT_KEY, label)
            });
        }
        hints
    }
}

/// What the shortcut should do, and its label.
fn shortcut(incoming: Option<&Transfer>, context: &Context) -> Option<(Shortcut, String)> {
    if let Some(transfer) = incoming.filter(|transfer| transfer.fighter.is_some()) {
        let (shortcut, label) = match transfer.state {
            TransferState::Declined => (Shortcut::Reopen(transfer.id), "See the offer again"),
            TransferState::Refused(_) => (Shortcut::Reopen(transfer.id), "See why, or try again"),
            TransferState::Sending => (Shortcut::Stop(transfer.id), "Stop receiving"),
            _ => return None,
        };
        return Some((shortcut, label.into()));
    }
    let label = match context.unkept_fighters().collect::<Vec<_>>()[..] {
        [] => return None,
        [fighter] => format!("Keep {}", fighter.name),
        _ => "Keep fighters".into(),
    };
    Some((Shortcut::Keep, label))
}

/// A size as a player reads it, such as "28 kB".
fn kilobytes(bytes: usize) -> String {
    format!("{} kB", bytes.div_ceil(1000))
}

//! Passes on to a connection what the player changes on the screens that cover it.

use hindsight_online::{Delay, Peer, PeerSettings};
use hindsight_sim::Side;
use hindsight_sim::data::InputStyle;

use crate::context::Context;

/// The player's choices as they were at the last frame. Only a change is passed on, because the
/// command line may have opened the connection with others.
pub(super) struct Choices {
    delay: Delay,
    input_style: InputStyle,
    fighter: String,
    palette: u8,
}

/// The choices that have changed.
pub(super) struct Changes {
    delay: Option<Delay>,
    input_style: Option<InputStyle>,
    fighter: Option<String>,
    palette: Option<u8>,
}

impl Choices {
    pub(super) fn of(context: &Context) -> Choices {
        Choices {
            delay: context.delay,
            input_style: context.input_style(Side::P1),
            fighter: context.favourite().into(),
            palette: context.favourite_palette,
        }
    }

    /// What has changed since the last call. The fighter counts only if the player `is_away`: the
    /// lobby tells the peer itself.
    pub(super) fn take_changes(&mut self, is_away: bool, context: &Context) -> Changes {
        let old = std::mem::replace(self, Choices::of(context));
        Changes {
            delay: (self.delay != old.delay).then_some(self.delay),
            input_style: (self.input_style != old.input_style).then_some(self.input_style),
            fighter: (is_away && self.fighter != old.fighter).then(|| self.fighter.clone()),
            palette: (is_away && self.palette != old.palette).then_some(self.palette),
        }
    }
}

impl Changes {
    pub(super) fn apply(&self, peer: &mut Peer) {
        if let Some(delay) = self.delay {
            peer.set_delay(delay);
        }
        if let Some(style) = self.input_style {
            peer.set_input_style(style);
        }
        if let Some(fighter) = &self.fighter {
            peer.set_fighter(fighter);
        }
        if let Some(palette) = self.palette {
            peer.set_palette(palette);
        }
    }

    /// Applies them to the settings from which a party starts each turn.
    pub(super) fn apply_to_settings(self, settings: &mut PeerSettings) {
        settings.delay = self.delay.unwrap_or(settings.delay);
        settings.input_style = self.input_style.unwrap_or(settings.input_style);
        settings.palette = self.palette.unwrap_or(settings.palette);
        if self.fighter.is_some() {
            settings.fighter = self.fighter;
        }
    }
}

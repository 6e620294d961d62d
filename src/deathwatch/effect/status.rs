//! The effects that rules in the code give, or ask about. What each does is in `config/deathwatch/effects.toml`.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::Effect;
use crate::deathwatch::Event;
use crate::effect::EffectEvent;
use crate::text::{Choice, Cursor, choice, is_same_name};

choice! {
    /// Each is spelt as its entry is named.
    pub enum Status {
        Stunned = "stunned",
        Helpless = "helpless" | "snared",
        Surprised = "surprised",
        Prone = "prone",
        Pinned = "pinned",
        Fatigued = "fatigued",
        AllOut = "all-out",
        Guarded = "guarded",
        Blinded = "blinded" | "blind",
        OnFire = "on fire",
        BloodLoss = "blood loss",
        Grappled = "grappled",
        ArmourLost = "armour lost",
    }
}

/// By [`Status`].
static BUILT_IN: LazyLock<Vec<Arc<Effect>>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        entry: Vec<Row>,
    }
    #[derive(Deserialize)]
    struct Row {
        name: String,
        profile: String,
    }
    let file: File = toml::from_str(include_str!("../../../config/deathwatch/effects.toml"))
        .expect("a test reads the effects");
    let read = |status: &Status| {
        let row = file.entry.iter().find(|row| is_same_name(&row.name, status.name()))?;
        Effect::read(&row.name, &mut Cursor::new(&row.profile)).ok().map(Arc::new)
    };
    Status::ALL.iter().map(|status| read(status).expect("a test reads every status")).collect()
});

impl Status {
    pub fn effect(self) -> &'static Arc<Effect> {
        &BUILT_IN[self as usize]
    }

    pub fn ended(self) -> Event {
        EffectEvent::Ended(self.effect().name.clone()).into()
    }
}

//! A weapon as text that reads back to it: `2d10+5 pen 5 rof S/2/4 range 100 explosive bolt tearing`.

use std::fmt;

use super::{Class, DamageDie, Quality, Reload, Weapon};
use crate::text::capitalised;

impl Weapon {
    /// `2d10+5`.
    pub fn damage(&self) -> String {
        let sides = if self.die == DamageDie::D5 { 5 } else { 10 };
        match self.bonus {
            0 => format!("{}d{sides}", self.dice),
            bonus => format!("{}d{sides}{bonus:+}", self.dice),
        }
    }

    /// `S/2/4`.
    pub fn rates(&self) -> String {
        let [single, semi, full] = self.rate_of_fire;
        let rate = |hits: i32| if hits == 0 { "-".to_owned() } else { hits.to_string() };
        format!("{}/{}/{}", if single == 0 { "-" } else { "S" }, rate(semi), rate(full))
    }

    /// `tearing`, `proven 3`, `smoke (5)`.
    pub fn rated(&self, quality: Quality) -> String {
        match self.qualities.rating(quality) {
            Some(rating) if quality.top_rating().is_some() => format!("{quality} {rating}"),
            Some(rating) => format!("{quality} ({rating})"),
            None => quality.to_string(),
        }
    }

    /// What it has that no roll applies: `Smoke (5)`, `the 2 of Toxic (2)`.
    pub fn never_applied(&self) -> impl Iterator<Item = String> {
        let qualities = self.qualities().filter_map(|quality| {
            let name = capitalised(&self.rated(quality));
            match self.qualities.rating(quality) {
                _ if !quality.has_rule() => Some(name),
                Some(rating) if quality.may_be_rated() => Some(format!("the {rating} of {name}")),
                _ => None,
            }
        });
        qualities.chain(self.remarks.iter().map(|remark| format!("“{remark}”")))
    }

    /// Whether it has a bolter's marks without being a bolt weapon, which Mass Reactive needs.
    pub fn may_lack_bolt(&self) -> bool {
        self.shoots() && self.is_explosive() && self.has(Quality::Tearing) && !self.has(Quality::Bolt)
    }
}

impl fmt::Display for Reload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Half => f.write_str("half"),
            Self::Full(1) => f.write_str("full"),
            Self::Full(actions) => write!(f, "{actions} full"),
        }
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pen {}", self.damage(), self.pen)?;
        let before = [
            (!self.strikes()).then(|| format!("rof {}", self.rates())),
            self.range.map(|metres| format!("range {metres}")),
            self.damage_type.map(|damage_type| damage_type.to_string()),
            self.class.filter(|&class| class != Class::Basic).map(|class| class.to_string()),
        ];
        let after = [
            self.clip.map(|rounds| format!("clip {rounds}")),
            self.reload.map(|reload| format!("reload {reload}")),
            self.is_total.then(|| "total".to_owned()),
        ];
        let qualities = self.qualities().map(|quality| Some(self.rated(quality)));
        let remarks = self.remarks.iter().map(|remark| Some(format!("(\"{remark}\")")));
        before
            .into_iter()
            .chain(qualities)
            .chain(after)
            .chain(remarks)
            .flatten()
            .try_for_each(|part| write!(f, " {part}"))
    }
}

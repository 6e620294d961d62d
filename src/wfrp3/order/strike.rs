//! What an attack hits with: the weapon, and the damage that follows from it.

use super::Order;
use crate::refusal::{Refusal, refuse};
use crate::text::Choice;
use crate::wfrp3::{Card, Characteristic, Item, Note, Pool, Quality, Strike, Weapon};

impl Order<'_> {
    /// The actor's first weapon of this kind, or a creature's own damage.
    pub(super) fn own_weapon(&self, is_ranged: bool) -> Option<Item<Weapon>> {
        let sheet = self.actor?.sheet;
        let held = sheet.weapons.iter().find(|weapon| weapon.profile.has(Quality::Ranged) == is_ranged);
        let natural = || Some(Item::written_out(None, Weapon::natural(sheet.damage?, sheet.critical_rating)));
        held.cloned().or_else(natural)
    }

    pub(super) fn weapon_for(&self, card: &Card) -> Result<Option<Item<Weapon>>, Refusal> {
        match self.weapon {
            Some(_) if card.base.is_some() => {
                refuse!("weapon" => "This card has its own base damage, and uses no weapon. Leave weapon out.")
            }
            Some(weapon) if weapon.profile.has(Quality::Ranged) != card.ranged => {
                let (card, weapon) = if card.ranged { ("ranged", "melee") } else { ("melee", "ranged") };
                refuse!("weapon" => "That is a {weapon} weapon, and the card is a {card} attack. Change one of them.")
            }
            Some(weapon) => Ok(Some(weapon.clone())),
            None if card.base.is_some() => Ok(None),
            None => match self.own_weapon(card.ranged) {
                None if self.actor.is_none() || self.damage.is_some() || card.printed_damage().is_some() => {
                    Ok(None)
                }
                None if card.ranged => {
                    refuse!("weapon" => "The sheet has no ranged weapon. Add one there, or type one, as in weapon:5/3 ranged.")
                }
                None => Ok(Some(Item::written_out(Some("Unarmed".to_owned()), Weapon::UNARMED))),
                own => Ok(own),
            },
        }
    }

    /// A card that names no damage is an attack all the same when a weapon or its numbers are typed.
    pub(super) fn is_attack(&self, card: &Card) -> bool {
        card.is_attack()
            || self.damage.or(self.critical_rating).or(self.pierce).is_some()
            || self.weapon.is_some()
    }

    /// `None` if the card is no attack. With no sheet, `dice` stand for the actor's characteristic.
    pub(super) fn strike(
        &self,
        card: &Card,
        dice: Pool,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Strike>, Refusal> {
        if !self.is_attack(card) {
            return Ok(None);
        }
        let item = self.weapon_for(card)?;
        let weapon = item.as_ref().map(|item| &item.profile);
        let unapplied: Vec<_> = weapon.into_iter().flat_map(Weapon::unapplied).collect();
        notes.extend((!unapplied.is_empty()).then_some(Note::Unapplied(unapplied)));

        let usual = if card.ranged { Characteristic::Agility } else { Characteristic::Strength };
        let printed = card.printed_damage();
        let from = printed.or(card.base).map_or(Some(usual), |base| base.plus);
        let on_sheet = |which| self.actor.and(self.value_of(which));
        let is_lacking = |&which: &Characteristic| {
            self.actor.is_some()
                && on_sheet(which).is_none()
                && ![Some(Characteristic::Strength), self.tested()].contains(&Some(which))
        };
        if let Some(which) = card.characteristics().find(is_lacking) {
            refuse!("card" => "This card's damage counts {which}, and the sheet has none. Add it there, as in {which} 3.");
        }
        let characteristics = std::array::from_fn(|which| {
            on_sheet(Characteristic::ALL[which]).unwrap_or(dice.characteristic())
        });
        let (damage, rating) = if let Some(printed) = printed {
            (printed.rating + from.map_or(0, |from| characteristics[from as usize]), printed.rating)
        } else if let Some(damage) = self.damage {
            (damage, (damage - from.map_or(0, |from| on_sheet(from).unwrap_or(dice.characteristic()))).max(0))
        } else {
            let rating = card.base.map(|base| base.rating).or(weapon.map(|weapon| weapon.rating));
            let typed = |from| self.pool.filter(|_| self.tested() == Some(from)).map(Pool::characteristic);
            let bonus = from.map_or(Some(0), |from| self.value_of(from).or_else(|| typed(from)));
            let Some((rating, bonus)) = rating.zip(bonus) else {
                let lacking =
                    from.filter(|_| self.actor.is_some()).map(|from| format!("The sheet has no {from}. "));
                refuse!("damage" => "{}This is needed, as in damage:10. In Discord, character save keeps it for you.", lacking.unwrap_or_default());
            };
            (rating + bonus, rating)
        };
        let has = |quality| weapon.is_some_and(|weapon| weapon.has(quality));
        Ok(Some(Strike {
            damage,
            bonus: 0,
            from: from.filter(|_| self.damage.is_none() || printed.is_some()),
            rating,
            characteristics,
            critical_rating: self.critical_rating.or(weapon.and_then(|weapon| weapon.critical_rating)),
            pierce: self.pierce.or(weapon.map(|weapon| weapon.pierce)).unwrap_or(0),
            is_fast: has(Quality::Fast),
            is_slow: has(Quality::Slow),
            weapon: item.and_then(|item| item.name),
        }))
    }
}

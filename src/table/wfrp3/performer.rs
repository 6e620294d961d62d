//! Who takes part in a check, and the cards and weapons that they call their own.

use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Kind};
use crate::table::scene::{Defaults, Party, Scene};
use crate::text::{self, Cursor, counted};
use crate::wfrp3::{
    Ability, Card, Fighter, Finder, Item, Opponent, Out, Play, Resource, Stance, Weapon, Wfrp3,
};

pub type Someone = Party<Wfrp3>;

pub struct Performer {
    pub someone: Option<Someone>,
}

/// What `against` names.
pub enum Rival {
    Characteristic(i32),
    Someone(Box<Someone>, Ability),
}

impl Someone {
    pub fn target(scene: &Scene, option: &str, typed: &str) -> Result<Self, Refusal> {
        let [target] = <[_; 1]>::try_from(scene.targets(option, typed)?).map_err(|_| {
            Refusal::new("A WFRP3 check has one target. Roll for each, or use fight set for the others.")
                .of(option)
        })?;
        Ok(target)
    }

    /// Refuses the dead, unless that would tell of a hidden sheet.
    pub fn check_can_be_helped(&self, option: &str) -> Result<(), Refusal> {
        if !self.identity.hidden && self.fighter().out() == Some(Out::Dead) {
            let name = self.identity.name.as_deref().unwrap_or("The target");
            refuse!(option => "{name} is dead. If that is wrong, take a critical off with the change: no critical");
        }
        Ok(())
    }

    pub fn fighter(&self) -> Fighter<'_> {
        Fighter { sheet: &self.sheet, state: &self.state, is_character: self.identity.player.is_some() }
    }
}

fn own<'a, T>(items: &'a [Item<T>], typed: &str) -> Option<&'a Item<T>> {
    Item::place_among(items, typed).map(|place| &items[place])
}

impl Performer {
    pub fn new<'s>(scene: &'s Scene, acting_as: Option<&str>) -> Result<(Self, Defaults<'s>), Refusal> {
        scene.actor(acting_as).map(|(someone, defaults)| (Self { someone }, defaults))
    }

    pub fn fighter(&self) -> Option<Fighter<'_>> {
        self.someone.as_ref().map(Someone::fighter)
    }

    pub fn identity(&self) -> Identity {
        self.someone.as_ref().map(|someone| someone.identity.clone()).unwrap_or_default()
    }

    pub fn is_combatant(&self) -> bool {
        self.someone.as_ref().is_some_and(|someone| someone.identity.combatant.is_some())
    }

    /// A fight knows the stance better than a saved option does.
    pub fn stance(&self, defaults: &mut Defaults<'_>, typed: Option<Stance>) -> Option<Stance> {
        defaults.fill("stance", typed, defaults.saved.stance.filter(|_| !self.is_combatant())).value
    }

    /// Refuses a card that is recharging, or that there is no room to recharge.
    pub fn check_ready(&self, play @ Play { title, tokens, .. }: &Play) -> Result<(), Refusal> {
        let Some(someone) = &self.someone else { return Ok(()) };
        if *tokens == 0 {
            let may_rest = play.may_rest() || play.strike.as_ref().is_some_and(|strike| strike.is_slow);
            return if may_rest { someone.state.check_room_for(title).blame("card") } else { Ok(()) };
        }
        let (who, on_it) = (someone.identity.name.as_deref().unwrap_or("me"), counted(*tokens, "token"));
        let (way, change) = if someone.state.points[Resource::Fortune] >= *tokens {
            ("pay a fortune point a token", format!("fortune -{tokens}, {title} 0"))
        } else {
            ("if the GM allows, clear it", format!("{title} 0"))
        };
        refuse!("card" => "{title} is recharging, with {on_it} on it. Play another card, or {way}: fight set who:{who} change:{change}")
    }

    /// Whom the blessing that waits on `card` was meant for.
    pub fn blessed(&self, scene: &Scene, card: &str) -> Option<&str> {
        let blessing = self.someone.as_ref()?.state.blessing.as_deref()?;
        blessing
            .target
            .as_deref()
            .filter(|_| self.card(scene, "card", card).is_ok_and(|card| card.title() == blessing.card))
    }

    pub fn cards(&self) -> &[Item<Card>] {
        self.someone.as_ref().map_or(&[], |someone| &someone.sheet.cards)
    }

    /// Its own comes before any other of that name. Whole words of a name are enough where only one fits.
    pub fn card(&self, scene: &Scene, option: &str, typed: &str) -> Result<Item<Card>, Refusal> {
        if let Some(card) = own(self.cards(), typed) {
            return Ok(card.clone());
        }
        let library = scene.library();
        let by_words = |refusal| {
            let fits = |name: &&str| text::runs_of_words(name).any(|run| text::key(run) == text::key(typed));
            match library
                .entries(Kind::Card)
                .map(|entry| entry.name.as_str())
                .filter(fits)
                .collect::<Vec<_>>()[..]
            {
                [only] => library.card(only),
                _ => Err(refusal),
            }
        };
        library.card(typed).or_else(by_words).blame(option)
    }

    pub fn weapon(&self, scene: &Scene, typed: &str) -> Result<Item<Weapon>, Refusal> {
        let weapons = self.someone.as_ref().map_or(&[][..], |someone| &someone.sheet.weapons);
        if let Some(weapon) = own(weapons, typed) {
            return Ok(weapon.clone());
        }
        let typed = text::plain(typed);
        let mut changes = Cursor::new(&typed);
        let found =
            match changes.longest(weapons.iter().filter_map(|item| Some((item.name.as_deref()?, item)))) {
                Some(weapon) => Weapon::read(Some(weapon.profile.clone()), changes).map(|profile| Item {
                    name: weapon.name.clone(),
                    profile,
                    is_listed: false,
                }),
                None => Item::<Weapon>::read(&typed, &scene.library()),
            };
        found.blame("weapon")
    }
}

impl Rival {
    /// Reads `3`, or a sheet and its skill. With no skill, it meets the actor's with its `own`.
    pub fn read(scene: &Scene, typed: &str, own: Option<Ability>) -> Result<Self, Refusal> {
        let typed = text::plain(typed);
        if !typed.contains(char::is_alphabetic) {
            return text::number(&typed, &(0..=100)).map(Self::Characteristic).blame("against");
        }
        // A skill is one word or two.
        let gaps = typed.rmatch_indices([' ', ';', ',']).take(2).map(|(gap, _)| typed.split_at(gap));
        let splits = gaps.filter_map(|(sheet, skill)| Some((sheet, Ability::find(&skill[1..])?)));
        let Some((sheet, ability)) = splits.last().or(own.map(|own| (typed.as_str(), own))) else {
            refuse!("against" => "Add the opponent's skill, as in against:orc athletics, or give a number.");
        };
        let sheet = sheet.trim_end_matches([' ', ';', ',']);
        let sheet = sheet.strip_suffix("'s").unwrap_or(sheet);
        Ok(Self::Someone(Box::new(Someone::target(scene, "against", sheet)?), ability))
    }

    pub fn opponent(&self) -> Opponent<'_> {
        match self {
            Self::Characteristic(value) => Opponent::Characteristic(*value),
            Self::Someone(someone, ability) => Opponent::Sheet(someone.fighter(), *ability),
        }
    }

    pub fn identity(&self) -> Option<Identity> {
        if let Self::Someone(someone, _) = self { Some(someone.identity.clone()) } else { None }
    }
}

//! What `fight set` takes: `wounds -5, stance r2, mighty swing 0, staggered 2 rounds`.
//!
//! A number with a sign is a change, and one without is the new value.

use super::{
    Counter, Defence, DefenceKind, DefencePlan, DrawnCritical, Event, Fighter, Harm, Resource, Stance, Wfrp3,
};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{self, Choice, Cursor, choice, listed};

const EXAMPLE: &str = "wounds -5, fatigue 2, stance r2, fortune -1, dodge 0, staggered 2 rounds, defend none";

choice! {
    enum Word {
        Henchmen = "henchmen",
        Critical = "critical",
        Stance = "stance",
        Tokens = "tokens" | "token",
        Delay = "delay",
        DefencePlan = "defend",
        Down = "down",
        Manoeuvre = "manoeuvre" | "maneuver",
        ExtraManoeuvre = "extra-manoeuvre" | "extra-maneuver",
        HoldPower = "hold-power",
        No = "no" | "not",
    }
}

pub(super) fn words() -> (impl Iterator<Item = &'static str>, &'static str) {
    let words = Word::names().chain(Harm::names()).chain(Resource::names()).chain(Counter::names());
    (words, EXAMPLE)
}

pub(super) fn read(fighter: Fighter<'_>, text: &mut Cursor<'_>) -> Result<Option<Vec<Event>>, Refusal> {
    let mut ahead = text.clone();
    let in_turn = match ahead.keyword() {
        Some(word @ (Word::Manoeuvre | Word::ExtraManoeuvre)) if ahead.at_break() => {
            Some(fighter.manoeuvre(word == Word::ExtraManoeuvre))
        }
        Some(Word::HoldPower) => Some(fighter.holding_power().ok_or_else(|| unfit(Word::HoldPower, text))?),
        _ => None,
    };
    if in_turn.is_some() {
        *text = ahead;
        return Ok(in_turn);
    }
    let Some(event) = part(fighter, text)? else { return Ok(None) };
    if let Event::Tokens(card, 1..) | Event::DelayPlaced(Some(card)) = &event {
        fighter.state.check_room_for(card)?;
    }
    // Criticals go with the last of its wounds, which should be said.
    let left =
        if let Event::Harmed(Harm::Wound, change) = event { fighter.state.wounds + change } else { i32::MAX };
    let healed = fighter.state.criticals.iter().cloned().enumerate().skip(left.max(0) as usize).rev();
    Ok(Some(healed.map(|(place, critical)| Event::CriticalHealed(place, critical)).chain([event]).collect()))
}

impl Wfrp3 {
    /// Changes to offer for this combatant, the likeliest first.
    pub fn changes(fighter: Fighter<'_>) -> Vec<String> {
        let Fighter { sheet, state, .. } = fighter;
        let places = ["slot".to_owned()].into_iter().chain(fighter.card_titles());
        let mut delays: Vec<_> = places.map(|place| format!("delay {place}")).collect();
        let mut changes = if state.delays > 0 { std::mem::take(&mut delays) } else { Vec::new() };
        changes.extend(["wounds -1", "wounds +1"].map(String::from));
        changes.extend(sheet.henchmen.map(|_| "henchmen -1".to_owned()));
        if fighter.tracks_strain() {
            changes.extend(["fatigue +1", "fatigue -1", "stress +1", "stress -1"].map(String::from));
        }
        changes.extend(state.points.iter().map(|(resource, _)| format!("{resource} -1")));
        let buyable = state.tokens.keys().filter(|_| state.points[Resource::Fortune] > 0);
        changes.extend(buyable.map(|card| format!("fortune -1, {card} -1")));
        changes.extend(state.tokens.keys().map(|card| format!("{card} -1")));
        let counters = Counter::ALL.iter().filter(|&&counter| state.counter(counter).is_some());
        changes.extend(counters.flat_map(|counter| ["-1", "+1"].map(|shift| format!("{counter} {shift}"))));
        changes
            .extend(state.effects.iter().map(|active| format!("no {}", active.effect.name.to_lowercase())));
        changes.extend(fighter.holding_power().map(|_| "hold power".to_owned()));
        changes.push("manoeuvre".to_owned());
        changes.extend(state.blessing.as_ref().map(|_| "no blessing".to_owned()));
        changes.extend(state.criticals.last().map(|_| "no critical".to_owned()));
        let stances = sheet.track.into_iter().flat_map(super::Track::stances);
        changes.extend(stances.map(|stance| format!("stance {stance}")));
        changes.extend(["defend none", "defend dodge", "defend parry", "defend ask"].map(String::from));
        changes.extend(delays);
        changes
    }
}

/// How much `now` changes by.
fn shift(text: &mut Cursor<'_>, what: &str, now: i32, most: i32) -> Result<i32, Refusal> {
    let is_signed = text.rest().starts_with(['+', '-']);
    let number = text.value(what, -most..=most)?;
    Ok((if is_signed { now + number } else { number }).clamp(0, most.max(now)) - now)
}

fn part(fighter: Fighter<'_>, text: &mut Cursor<'_>) -> Result<Option<Event>, Refusal> {
    let (state, at) = (fighter.state, text.clone());
    if let Some(card) = card(fighter, text) {
        return tokens(fighter, card, text).map(Some);
    }
    if let Some(harm) = text.keyword::<Harm>() {
        return Ok(Some(match harm {
            Harm::Wound => wounds(fighter, text)?,
            _ if fighter.tracks_strain() => {
                Event::Harmed(harm, shift(text, harm.name(), state.harm(harm), 100)?)
            }
            // A creature takes it as wounds, and has none to lose.
            _ => Event::Harmed(Harm::Wound, text.value(harm.name(), 0..=100)?),
        }));
    }
    if let Some(resource) = text.keyword::<Resource>() {
        let has = state.points[resource];
        if text.clone().signed().is_some_and(|change| change < -has) {
            return Err(
                at.refusal(format!("There is {has} {resource} left. Give the new total to put it right."))
            );
        }
        return Ok(Some(Event::Points(resource, shift(text, resource.name(), has, 100)?)));
    }
    if let Some(counter) = text.keyword::<Counter>() {
        let now = fighter.held(counter);
        return Ok(Some(Event::Counted(counter, now + shift(text, counter.name(), now, 100)?)));
    }
    let Some(word) = text.keyword() else { return Ok(None) };
    by_word(fighter, word, text)?.map(Some).ok_or_else(|| unfit(word, &at))
}

/// `None` if the combatant has nothing for `word` to change.
fn by_word(fighter: Fighter<'_>, word: Word, text: &mut Cursor<'_>) -> Result<Option<Event>, Refusal> {
    let (state, target) = (fighter.state, fighter.target());
    Ok(match word {
        Word::Henchmen => {
            let Some((standing, whole)) = target.henchmen_after(0).zip(target.whole()) else {
                return Ok(None);
            };
            let left = (standing + shift(text, "henchmen", standing, 100)?) * target.toughness;
            Some(Event::Harmed(Harm::Wound, (whole - left).max(0) - state.wounds))
        }
        Word::Critical => {
            let severity = text.value("A critical's severity", 0..=20)?;
            if state.criticals.len() >= limits::CRITICALS {
                return Err(text.refusal(format!("The limit is {} criticals.", limits::CRITICALS)));
            }
            (state.ordinary_wounds() > 0).then_some(Event::Critical(DrawnCritical { severity, effect: None }))
        }
        Word::Stance => Stance::take(text).map(Event::StanceSet),
        Word::Tokens => card(fighter, text).map(|card| tokens(fighter, card, text)).transpose()?,
        Word::Delay if text.phrase("slot") => Some(Event::DelayPlaced(None)),
        Word::Delay if let Some(card) = card(fighter, text) => Some(Event::DelayPlaced(Some(card))),
        Word::Delay => {
            let cards = text::clip(&listed(fighter.card_titles(), "or"), 300);
            return Err(text.refusal(format!("A delay goes on slot, or on a card: {cards}.")));
        }
        Word::DefencePlan if text.phrase("ask") => Some(Event::Defends(DefencePlan::Ask)),
        Word::DefencePlan => Some(Event::Defends(DefencePlan::With(Defence::read_list(Cursor::new(
            text.take_while(|c| c != ';'),
        ))?))),
        Word::Down => target.wounds_to_down().map(|needed| Event::Harmed(Harm::Wound, needed)),
        Word::No if text.phrase("critical") => {
            let latest = state.criticals.iter().cloned().enumerate().next_back();
            latest.map(|(place, critical)| Event::CriticalHealed(place, critical))
        }
        Word::No if text.phrase("blessing") => state.blessing.as_ref().map(|_| Event::BlessingEnded),
        Word::No | Word::Manoeuvre | Word::ExtraManoeuvre | Word::HoldPower => None,
    })
}

fn unfit(word: Word, at: &Cursor<'_>) -> Refusal {
    at.refusal(match word {
        Word::Henchmen => "This combatant is no group of henchmen. Change its wounds.",
        Word::Critical => "A critical is one of its wounds, and none is ordinary. Take off wounds first.",
        Word::Stance => "A stance is neutral, c2, r1 or the like.",
        Word::Down => "Its sheet has no threshold. Use fight remove.",
        Word::No => "It has no such effect, critical or blessing. fight show lists those that it has.",
        Word::Manoeuvre | Word::ExtraManoeuvre => {
            "A manoeuvre takes no number. For two, write manoeuvre, manoeuvre."
        }
        Word::HoldPower => "Only power above Willpower needs holding, once a turn.",
        Word::Tokens | Word::Delay | Word::DefencePlan => {
            "Name one of its cards and the tokens, as in dodge 2."
        }
    })
}

/// `wounds` is what is left.
fn wounds(fighter: Fighter<'_>, text: &mut Cursor<'_>) -> Result<Event, Refusal> {
    let (at, is_signed) = (text.clone(), text.rest().starts_with(['+', '-']));
    let number = text.value("wounds", -limits::WOUNDS..=limits::WOUNDS)?;
    let taken = fighter.state.wounds;
    let more = match fighter.target().whole() {
        _ if is_signed => -number,
        Some(whole) => whole - number - taken,
        None => return Err(at.refusal("Its sheet has no threshold. Give a change, as in wounds -5.")),
    };
    Ok(Event::Harmed(Harm::Wound, more.max(-taken)))
}

fn tokens(fighter: Fighter<'_>, card: String, text: &mut Cursor<'_>) -> Result<Event, Refusal> {
    let change = shift(text, "A card's tokens", fighter.state.tokens_on(&card), 100)?;
    text.longest([("tokens", ()), ("token", ())]);
    Ok(Event::Tokens(card, change))
}

impl Fighter<'_> {
    /// Every card that could hold tokens: its sheet's, any other that it has played, and the defences.
    pub fn card_titles(self) -> Vec<String> {
        let own = self.sheet.cards.iter().map(|card| card.title().to_owned());
        let mut titles = Vec::new();
        for title in own
            .chain(self.state.tokens.keys().cloned())
            .chain(DefenceKind::ALL.iter().map(|kind| kind.card().to_owned()))
        {
            titles.extend((!titles.contains(&title)).then_some(title));
        }
        titles
    }
}

/// Takes a card's title, or whole words that start just one.
fn card(fighter: Fighter<'_>, text: &mut Cursor<'_>) -> Option<String> {
    let titles = fighter.card_titles();
    if let Some(title) = text.longest(titles.iter().map(|title| (title.as_str(), title))) {
        return Some(title.clone());
    }
    let mut ahead = text.clone();
    let words = ahead.take_while(|c| c.is_alphabetic() || " '".contains(c)).trim();
    let is_word =
        Word::find(words).is_some() || Harm::find(words).is_some() || Counter::find(words).is_some();
    let mut fits = titles.iter().filter(|title| !words.is_empty() && Cursor::new(title).phrase(words));
    let title =
        fits.next().filter(|_| fits.next().is_none() && !is_word && Resource::find(words).is_none())?;
    *text = ahead;
    Some(title.clone())
}

#[cfg(test)]
mod tests {
    use crate::wfrp3::testing::Someone;

    #[test]
    fn a_sign_changes_a_number_and_none_sets_it() {
        let mut hero = Someone::character("toughness 4 threshold 14 fortune 3; cards: troll-feller strike");
        hero.set("wounds 9, wounds +2, fatigue 3, fatigue -1, fortune -3, troll feller 3, tokens troll-feller strike -1");
        let state = &hero.state;
        assert_eq!((state.wounds, state.fatigue, state.tokens_on("Troll-Feller Strike")), (3, 2, 2));
        assert_eq!(state.points.iter().count(), 0);
    }

    #[test]
    fn a_creature_takes_fatigue_as_wounds_and_henchmen_are_counted_in_heads() {
        let mut goblins = Someone::creature("toughness 3 henchmen 4");
        goblins.set("henchmen -1, fatigue +2");
        assert_eq!((goblins.state.wounds, goblins.fighter().target().henchmen_after(0)), (5, Some(3)));
    }

    #[test]
    fn a_delay_goes_on_a_card_and_any_note_can_be_kept_in_quotes() {
        let mut hero = Someone::character("toughness 4");
        hero.set("delay parry, \"On fire\" 2 rounds, prone, no prone");
        assert_eq!(hero.state.tokens_on("Parry"), 2);
        let on: Vec<_> =
            hero.state.effects.iter().map(|each| (&*each.effect.name, each.until.rounds_left())).collect();
        assert_eq!(on, [("On fire", Some(2))]);
    }

    #[test]
    fn the_cards_that_recharge_and_the_criticals_are_bounded() {
        let cards: Vec<_> = ('a'..='u').map(|letter| format!("Card {letter} (1S +0)")).collect();
        let mut hero = Someone::character(&format!("toughness 4; cards: {}", cards.join(", ")));
        ('a'..='t').for_each(|letter| hero.set(&format!("card {letter} 2")));
        hero.set("dodge 2, card a +1, wounds -500");
        hero.apply(&vec![super::Event::Critical(super::DrawnCritical { severity: 1, effect: None }); 200]);
        assert_eq!(hero.state.criticals.len(), 101);
        for change in ["card u 1", "delay card u", "critical 1"] {
            assert!(hero.changed_by(change).unwrap_err().message().contains("The limit is"));
        }
    }

    #[test]
    fn every_change_on_offer_is_understood() {
        let mut hero = Someone::character("toughness 4 fortune 2 power 3 track c1..r1; cards: troll feller");
        hero.set("wounds -2, critical 1, troll 2, \"on fire\"");
        hero.apply(&[super::Event::Delayed]);
        let changes = super::Wfrp3::changes(hero.fighter());
        assert_eq!(changes[..2], ["delay slot", "delay Troll-Feller Strike"]);
        for change in changes {
            assert!(hero.changed_by(&change).is_ok(), "{change}");
        }
    }

    #[test]
    fn what_is_not_understood_is_refused_with_its_cause() {
        let hero = Someone::character("toughness 4");
        let cases = [
            ("", "example"),
            ("fatige 2", "fatigue"),
            ("wounds 3", "threshold"),
            ("delay x", "Dodge"),
            ("no prone", "not prone"),
            ("no blessing", "no such"),
            ("fortune -1", "0 fortune left"),
        ];
        for (typed, cause) in cases {
            let refusal = hero.changed_by(typed).unwrap_err();
            assert!(refusal.message().contains(cause), "{typed}: {refusal}");
        }
    }
}

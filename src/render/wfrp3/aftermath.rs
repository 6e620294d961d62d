//! What a roll does beside damage and fatigue: power and favour, healing, criticals, miscasts and insanities.

use super::fight::critical;
use super::setup::{Unseen, name_or};
use crate::fight::Who;
use crate::render::page::Page;
use crate::table::CheckSetup;
use crate::text::{Choice, counted, listed};
use crate::wfrp3::{Counter, Roll};

/// What follows the action, if there is more to say than that it succeeds.
pub(super) fn verdict(setup: &CheckSetup, roll: &Roll, unseen: Unseen) -> Option<String> {
    let (check, play) = (&setup.check, setup.check.play.as_ref().filter(|_| !unseen.any())?);
    if roll.waits {
        return Some("succeeds, and waits for favour".to_owned());
    }
    let gained = Counter::ALL.iter().find(|&&counter| roll.gained(counter) > 0 && play.price.is_none());
    match (check.healed(roll), gained) {
        _ if check.strike().is_some() => None,
        (healed @ 1.., _) => Some(format!("heals {}", counted(healed, "wound"))),
        (_, Some(&counter)) => Some(format!("gains {} {counter}", roll.gained(counter))),
        _ => None,
    }
}

/// The end of a plain check's verdict, which is all that the party's roll shows of each.
pub(super) fn insanity(setup: &CheckSetup, roll: &Roll, unseen: Unseen) -> &'static str {
    let is_drawn = setup.check.play.is_none() && !unseen.actor && !setup.check.insanities(roll).is_empty();
    if is_drawn { ", and draws an insanity" } else { "" }
}

fn magic(page: &mut Page, setup: &CheckSetup, roll: &Roll) {
    let Some(play) = &setup.check.play else { return };
    match (play.price, &play.waits_as) {
        (_, Some(blessing)) if roll.waits => {
            page.line(format!("It takes effect when it is played again with {} favour held", blessing.cost));
        }
        (Some(price), _) if roll.spend.effects.success || play.is_spell() => {
            page.line(format!("It costs {} {}", price.amount, price.counter));
        }
        (Some(_), _) => page.line("A failed blessing loses 1 favour"),
        (None, _) => {}
    }
    if let stars @ 1.. = setup.check.miscast(roll) {
        page.heading(format!("Miscast, with {}: the GM draws from the deck", counted(stars, "chaos star")));
    }
}

pub(super) fn lines(page: &mut Page, setup: &CheckSetup, roll: &Roll, unseen: Unseen) {
    let name = |who| match who {
        Who::Actor => name_or(&setup.actor, "Whoever rolled"),
        Who::Target(_) => name_or(&setup.opponent, "The target"),
    };
    let is_seen = |who| !unseen.side(who != Who::Actor);
    for who in [Who::Target(0), Who::Actor].into_iter().filter(|&who| is_seen(who)) {
        let drawn = roll.criticals.iter().filter(|(other, _)| *other == who);
        let drawn: Vec<_> = drawn.map(|(_, drawn)| critical(drawn)).collect();
        if !drawn.is_empty() {
            page.line(format!("{} has {}", name(who), listed(drawn, "and")));
        }
    }
    if !unseen.actor {
        magic(page, setup, roll);
    }
    for (who, drawn) in &roll.knockouts {
        let result = if is_seen(*who) { critical(drawn) } else { "a critical".to_owned() };
        page.line(format!("{} is knocked out, so one more wound becomes {result}", name(*who)));
    }
    if is_seen(Who::Target(0)) && setup.check.kills(roll) {
        let name = name(Who::Target(0));
        page.line(format!("{name} is down with more criticals than Toughness, and so is dead"));
    }
    for who in
        setup.check.insanities(roll).into_iter().filter(|&who| is_seen(who) && setup.check.play.is_some())
    {
        page.heading(format!("{} draws an insanity", name(who)));
    }
}

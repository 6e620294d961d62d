//! A WFRP3 roll as a page: the faces, what cancels, what was bought, and what it does.

use super::setup::{Unseen, action, footer, name_or, shares, warnings};
use super::{aftermath, comet_uses, cost, damage_summary, effects, modifiers, not_applied, swatch};
use crate::fight::Who;
use crate::render::fight::Worded;
use crate::render::names::{IN_HEADLINE, doing, short};
use crate::render::number::added;
use crate::render::page::{Detail, Page};
use crate::render::parts::{after, bracketed};
use crate::table::CheckSetup;
use crate::text::{capitalised, clip, counted, joined, listed};
use crate::wfrp3::{
    Cause, ChaosStar, Check, Colour, DEFENCE_TOKENS, Event, Harm, Harms, Line, LineEffect, Pool, Provider,
    Roll, Spend, Symbols, Target, Wfrp3,
};

/// Leaves a headline room for the target.
const ACTION_CHARS: usize = 48;

fn face(face: Symbols) -> String {
    let parts = [
        (face.righteous, "✓+"),
        (face.successes - face.righteous, "✓"),
        (face.challenges, "✗"),
        (face.boons, "▲"),
        (face.banes, "▼"),
        (face.comets, "★"),
        (face.stars, "✶"),
        (face.delays, "◷"),
        (face.exertions, "≈"),
    ];
    let shown = parts.map(|(count, glyph)| glyph.repeat(count as usize)).concat();
    if shown.is_empty() { "–".to_owned() } else { shown }
}

fn net_successes(net: i32) -> String {
    if net < 0 { counted(-net, "challenge") } else { counted(net, "success") }
}

fn net_boons(net: i32) -> String {
    if net < 0 { counted(-net, "bane") } else { counted(net, "boon") }
}

fn verdict(setup: &CheckSetup, roll: &Roll, unseen: Unseen) -> String {
    let (check, Spend { effects, comets_to_successes, comets_to_boons, .. }) = (&setup.check, roll.spend);
    let action = action(setup, unseen);
    if let Some((action, result)) = action.as_ref().zip(aftermath::verdict(setup, roll, unseen)) {
        return format!("{action} {result}");
    }
    if check.strike().is_none() {
        return format!(
            "{}{}, with {} and {}{}",
            action.map(|action| format!("{action}: ")).unwrap_or_default(),
            if effects.success { "Success" } else { "Failure" },
            net_successes(roll.net.successes + comets_to_successes),
            net_boons(roll.net.boons + comets_to_boons),
            aftermath::insanity(setup, roll, unseen)
        );
    }
    let action = clip(&action.unwrap_or_default(), ACTION_CHARS);
    let whom =
        after(" ", check.target().map(|_| short(&name_or(&setup.opponent, "the target"), IN_HEADLINE)));
    match check.target().zip(roll.wounds) {
        _ if !effects.success => format!("{action} misses{whom}"),
        Some((target, wounds)) => {
            format!("{action} hits{whom}: {}", hurt(setup, target, wounds, roll, unseen))
        }
        None => format!("{action} hits: {}", damage_summary(&effects)),
    }
}

fn hurt(setup: &CheckSetup, target: Target, wounds: i32, roll: &Roll, unseen: Unseen) -> String {
    let criticals = roll.spend.effects.critical_wounds();
    let is_down = target.is_downed_by(wounds) == Some(true);
    let parts = [
        Some(if unseen.opponent { "wounded".to_owned() } else { counted(wounds, "wound") }),
        (criticals > 0 && !unseen.opponent).then(|| format!("{criticals} critical")),
        match target.henchmen_felled(wounds) {
            Some(1) if !is_down => Some("1 henchman falls".to_owned()),
            Some(felled) if !is_down => Some(format!("{felled} henchmen fall")),
            Some(_) => Some("every henchman falls".to_owned()),
            None if !unseen.opponent && setup.check.kills(roll) => Some("dead".to_owned()),
            None if is_down => Some("down".to_owned()),
            None if unseen.opponent => None,
            None if setup.opponent.combatant.is_some() => {
                target.whole().map(|whole| match whole - target.wounds - wounds {
                    0 => format!("0 of {whole} left but still up"),
                    left => format!("{left} of {whole} left"),
                })
            }
            None => target.wounds_to_down().map(|needed| format!("{} short of down", needed - wounds)),
        },
    ];
    joined(parts.into_iter().flatten(), ", ")
}

/// A row for each colour's faces, and in full, where its dice came from.
fn faces(page: &mut Page, check: &Check, roll: &Roll, unseen: Unseen, detail: Detail) {
    let shares: Vec<_> = shares(check, unseen).into_iter().chain(modifiers::dice(check, unseen)).collect();
    let faces = if unseen.opponent { check.faces_seen(roll) } else { roll.faces.clone() };
    for dice in faces.chunk_by(|a, b| a.0 == b.0) {
        let colour = dice[0].0;
        // Their number would tell a hidden sheet's.
        if unseen.actor
            || unseen.opponent && (colour == Colour::Black || colour == Colour::Purple && check.is_opposed())
        {
            continue;
        }
        let causes: Vec<_> = shares.iter().filter(|(dice, _)| dice.count(colour) > 0).collect();
        let share = |(dice, why): &&(Pool, String)| {
            Some(if causes.len() == 1 { why.clone() } else { format!("{} for {why}", dice.count(colour)) })
        };
        let from = bracketed(causes.iter().map(share));
        let faces = joined(dice.iter().map(|&(_, number)| face(colour.face(number))), " ");
        let source = if detail == Detail::Full { format!(" {colour}{from}:") } else { String::new() };
        page.line(format!("{}{source} {faces}", swatch(colour)));
    }
    for (_, why) in shares.iter().filter(|(dice, _)| dice.size() == 0 && detail == Detail::Full) {
        page.line(format!("No dice for {why}"));
    }
}

fn cancelling(page: &mut Page, check: &Check, roll: &Roll) {
    let Roll { symbols, net, .. } = roll;
    let spare_stars = symbols.stars - net.stars;
    if spare_stars > 0 {
        let each =
            if check.rules.chaos_star == ChaosStar::Bane { "a bane" } else { "a challenge and a bane" };
        page.line(format!(
            "✶ {} with no line: {each}{}",
            counted(spare_stars, "chaos star"),
            if spare_stars > 1 { " each" } else { "" }
        ));
    }
    let mut cancel = |glyph, good: i32, net: i32, show: fn(i32) -> String| match good - net {
        0 if good == 0 => {}
        bad if bad == 0 || good == 0 => page.line(format!("{glyph} {}", show(net))),
        bad => page.line(format!("{glyph} {} − {} = {}", show(good), show(-bad), show(net))),
    };
    cancel(if net.successes > 0 { '✓' } else { '✗' }, symbols.successes, net.successes, net_successes);
    cancel(if net.boons < 0 { '▼' } else { '▲' }, symbols.boons, net.boons, net_boons);
    if net.comets > 0 {
        page.line(format!("★ {}", counted(net.comets, "comet")));
    }
}

/// What is left once symbols have cancelled, and what it `buys`.
fn net(check: &Check, roll: &Roll, buys: bool) -> String {
    let Roll { net, spend, .. } = roll;
    let rare = [(net.comets, "comet"), (net.stars, "chaos star")].into_iter().filter(|&(count, _)| count > 0);
    let all = [net_successes(net.successes), net_boons(net.boons)]
        .into_iter()
        .chain(rare.map(|(count, noun)| counted(count, noun)));
    let mut bought = check.bought(spend);
    bought.sort_by_key(|(_, line)| line.currency);
    let told = |line: &Line| {
        let is_left_out = !Line::rules_in_text([line]).is_empty();
        format!("{}{}", effects(line), if is_left_out { " (not applied)" } else { "" })
    };
    // A hit for normal damage is no news.
    let lines = bought.iter().map(|(_, line)| line).filter(|line| line.effects != [LineEffect::Damage(0)]);
    let bought = joined(comet_uses(spend).chain(lines.map(told)), "; ");
    let bought = if buys && !bought.is_empty() { format!(". Spent: {bought}") } else { String::new() };
    format!("Net: {}{bought}", joined(all, ", "))
}

fn purchases(page: &mut Page, setup: &CheckSetup, roll: &Roll) {
    let check = &setup.check;
    let mut bought = check.bought(&roll.spend);
    if bought.is_empty() && roll.net.comets == 0 {
        return;
    }
    page.gap();
    page.heading(
        match (roll.is_chosen, roll.spend.effects.success && check.strike().is_some(), check.target()) {
            (true, ..) => "Spent as you chose",
            (false, true, Some(_)) => "Spent for the most wounds",
            (false, true, None) => "Spent for the most damage",
            (false, false, _) => "Spent",
        },
    );
    page.steps(comet_uses(&roll.spend));
    bought.sort_by_key(|(_, line)| line.currency);
    for (source, line) in bought {
        let source = match source {
            Provider::CriticalRating => " (the weapon's rating)",
            Provider::Fast => " (a fast weapon)",
            Provider::EveryCheck => " (on any check)",
            Provider::Card if setup.is_tracked && line.has_text() => " (the table applies the text)",
            Provider::Card => "",
        };
        page.step(format!("{}: {}{source}", cost(&line), effects(&line)));
    }
}

fn damage(page: &mut Page, check: &Check, roll: &Roll, unseen: Unseen, detail: Detail) {
    let effects = roll.spend.effects;
    let Some(strike) = check.strike().filter(|_| effects.success && !roll.waits) else { return };
    let whole = check.bought(&roll.spend).iter().find_map(|(_, line)| line.whole_damage());
    let base = whole.map_or(strike.damage, |whole| strike.total(whole));
    let bonus = effects.damage - base;
    let target = check.target().filter(|_| !unseen.opponent);
    let is_one_sum = detail != Detail::Full && target.is_some();
    let sum = if unseen.actor { effects.damage.to_string() } else { format!("{base}{}", added(bonus)) };
    if !is_one_sum {
        let total = after(" = ", (bonus != 0 && !unseen.actor).then_some(effects.damage));
        page.line(format!("Damage {sum}{total}"));
    }
    let Some(target) = target else { return };
    let soak = target.soak_against(effects.pierce, effects.ignores_armour);
    let why = match soak {
        _ if soak == target.soak => String::new(),
        _ if effects.ignores_armour => " (ignored)".to_owned(),
        _ => format!(" ({} − pierce {})", target.soak, effects.pierce),
    };
    let result = if effects.is_minimum { "leaves nothing, so a hit's minimum:" } else { "=" };
    page.line(format!(
        "{}{} − Toughness {} − soak {soak}{why} {result} {}",
        if is_one_sum { format!("Damage {sum}") } else { effects.damage.to_string() },
        added(target.more_damage),
        target.toughness,
        counted(effects.wounds, "wound")
    ));
    for severity in roll.wounding_severities() {
        page.line(format!("A critical of severity {severity} adds {}", counted(*severity, "wound")));
    }
}

fn inflicted(page: &mut Page, check: &Check, inflicted: Harms) {
    let harms: Vec<_> = inflicted.iter().map(|(harm, count)| harm.counted(count)).collect();
    if !harms.is_empty() {
        let is_creature = check.target().is_some_and(|target| !target.tracks_strain);
        let why = if is_creature { " (a creature takes fatigue and stress as wounds)" } else { "" };
        page.line(format!("The target also suffers {}{why}", listed(harms, "and")));
    }
}

/// If `is_told`, the board shows the card's tokens.
fn costs(page: &mut Page, setup: &CheckSetup, roll: &Roll, is_told: bool) {
    let (check, effects) = (&setup.check, roll.spend.effects);
    let from_exertion = roll.suffered.strain() - effects.suffered.strain();
    let harm = |(harm, count): (Harm, i32)| match from_exertion {
        _ if harm != check.strain() || from_exertion == 0 => harm.counted(count),
        all if all == count => format!("{} from exertion", harm.counted(count)),
        some => format!("{} ({some} from exertion)", harm.counted(count)),
    };
    let delay = (roll.symbols.delays > 0).then(|| "a delay".to_owned());
    let suffered: Vec<_> = roll.suffered.iter().map(harm).chain(delay).collect();
    if !suffered.is_empty() {
        let suffers = |name| doing(name, check.has_dice_for(Cause::Henchmen), "suffers");
        let who = setup.actor.name.as_deref().map_or("You suffer".to_owned(), suffers);
        page.heading(format!("{who} {}", listed(suffered, "and")));
    }
    if !check.tracks_strain && roll.suffered.strain() > 0 {
        page.line("A creature takes fatigue and stress as wounds");
    }
    if effects.tokens > 0 && !is_told {
        page.line(format!("The card takes {}", counted(effects.tokens, "recharge token")));
    }
}

/// The card's text that speaks of rules. Of a listed card, whose `lookup` says it all, only what was bought.
/// Where the lines that were bought are marked already, they are not given twice.
fn left_out(setup: &CheckSetup, roll: &Roll, detail: Detail) -> Option<String> {
    let (play, bought) = (setup.check.play.as_ref()?, setup.check.bought(&roll.spend));
    let bought = Line::rules_in_text(bought.iter().map(|(_, line)| line));
    let mut texts = if setup.is_card_listed { bought.clone() } else { Line::rules_in_text(&play.card.lines) };
    let is_marked = detail == Detail::Brief || detail == Detail::Full && setup.is_tracked;
    texts.retain(|text| !(is_marked && bought.contains(text)));
    not_applied(&texts)
}

/// What making the check did to those in a fight, whatever the dice showed.
fn upfront(page: &mut Page, setup: &CheckSetup, unseen: Unseen, is_told: bool) {
    for (who, happened) in
        setup.check.upfront.iter().filter(|(_, event)| !is_told || matches!(event, Event::Harmed(..)))
    {
        let identity = if *who == Who::Actor { &setup.actor } else { &setup.opponent };
        let is_named = identity.combatant.is_some() && !unseen.side(*who != Who::Actor);
        let name = identity.name.as_ref().filter(|_| is_named);
        if let Some((name, words)) = name.zip(Wfrp3::event(happened)) {
            let why = if let Event::Harmed(..) = happened { " for the steps past the first" } else { "" };
            page.line(format!("{name} {words}{why}"));
        }
    }
}

/// An attack that has stopped before its roll, for the target's player to choose a defence.
fn waiting(setup: &CheckSetup, unseen: Unseen) -> Page {
    let (action, whom) = (action(setup, unseen).unwrap_or_default(), name_or(&setup.opponent, "the target"));
    let mut page =
        Page { footer: footer(setup, unseen), ..Page::new(format!("{action} is aimed at {whom}")) };
    page.gap();
    for (defence, dice) in setup.open_defences.iter().filter(|_| !unseen.opponent) {
        page.line(format!("{} adds {}", capitalised(&defence.to_string()), dice.in_words()));
    }
    page.line(format!("A defence takes {}, hit or miss", counted(DEFENCE_TOKENS, "recharge token")));
    page
}

pub fn check(setup: &CheckSetup, roll: Option<&Roll>, detail: Detail, hides_numbers: bool) -> Page {
    let (check, unseen) = (&setup.check, Unseen::of(setup, hides_numbers));
    let Some(roll) = roll else { return waiting(setup, unseen) };
    let is_full = detail == Detail::Full;
    // In a fight, the board's lines under the roll say what it cost, and the sheets are known.
    let is_told = !is_full && setup.is_tracked && setup.actor.combatant.is_some();
    let footer = if is_told { warnings(setup, unseen) } else { footer(setup, unseen) };
    let mut page = Page { footer, ..Page::new(verdict(setup, roll, unseen)) };
    page.gap();
    if setup.is_tracked {
        upfront(&mut page, setup, unseen, is_told);
    }
    if detail != Detail::Totals {
        faces(&mut page, check, roll, unseen, detail);
    }
    page.lines(modifiers::lines(setup, Some(roll), unseen));
    page.gap();
    if is_full && !unseen.any() {
        cancelling(&mut page, check, roll);
    } else {
        page.line(net(check, roll, detail == Detail::Brief && !unseen.actor));
    }
    if unseen.any() {
        let note = if unseen.actor {
            "A hidden sheet: Steps shows the GM its numbers and its dice"
        } else {
            "A hidden target: Steps shows the GM its numbers and any black dice"
        };
        page.footer.insert(0, note.to_owned());
    }
    if is_full && !unseen.actor {
        purchases(&mut page, setup, roll);
    }
    let results = page.body.len();
    damage(&mut page, check, roll, unseen, detail);
    if !unseen.opponent {
        inflicted(&mut page, check, roll.spend.effects.inflicted);
    }
    if !unseen.actor {
        costs(&mut page, setup, roll, is_told);
        page.footer.splice(..0, left_out(setup, roll, detail));
    }
    if !is_full {
        page.run_together(results, ". ");
    }
    aftermath::lines(&mut page, setup, roll, unseen);
    page
}

//! A WFRP3 roll as a page: the faces, what cancels, what was bought, and what it does.

use super::deathwatch::named;
use super::number::added;
use super::page::{Detail, Page};
use crate::app::{CheckNote, CheckSetup};
use crate::text::{Choice, capitalised, counted, joined};
use crate::wfrp3::{ChaosStar, Check, Colour, Currency, Effects, Line, Roll, Source, Spend, Symbols};

pub fn swatch(colour: Colour) -> &'static str {
    ["🟦", "🟩", "🟥", "🟨", "⬜", "🟪", "⬛"][colour as usize]
}

fn face(face: Symbols) -> String {
    let parts = [
        (face.righteous, "✓", "righteous success"),
        (face.successes - face.righteous, "✓", "success"),
        (face.challenges, "✗", "challenge"),
        (face.boons, "▲", "boon"),
        (face.banes, "▼", "bane"),
        (face.comets, "★", "comet"),
        (face.stars, "✶", "chaos star"),
        (face.delays, "◷", "delay"),
        (face.exertions, "≈", "exertion"),
    ];
    let shown = parts.into_iter().filter(|&(count, ..)| count > 0);
    let shown = shown.map(|(count, glyph, word)| {
        format!("{} {}", glyph.repeat(count as usize), counted(count, word).trim_start_matches("1 "))
    });
    Some(joined(shown, " + ")).filter(|text| !text.is_empty()).unwrap_or_else(|| "blank".to_owned())
}

pub fn cost(line: &Line) -> String {
    counted(
        line.cost,
        if line.currency == Currency::Star { "chaos star" } else { line.currency.spellings()[1] },
    )
}

fn strain(check: &Check) -> &'static str {
    if check.mental { "stress" } else { "fatigue" }
}

pub fn effects(line: &Line, strain: &str) -> String {
    let effect = |effect: String| {
        if effect.starts_with('"') { effect.replace('"', "") } else { effect.replace("fatigue", strain) }
    };
    joined(line.effects.iter().map(ToString::to_string).map(effect), ", ")
}

pub fn card_name(setup: &CheckSetup) -> String {
    capitalised(&named(&setup.card, "The card"))
}

/// The input as it was understood.
pub fn understood(setup: &CheckSetup, is_veiled: bool) -> Vec<String> {
    let check = &setup.check;
    let mut lines = Vec::new();
    for note in &setup.notes {
        lines.push(match note {
            CheckNote::CardDiceLeftOut(dice) => {
                format!("The card adds {} to a built pool; a typed pool is rolled as it is", dice.in_words())
            }
            CheckNote::DefenceLeftOut(_) if is_veiled => {
                "A typed pool is rolled as it is, with no dice for any defence".to_owned()
            }
            CheckNote::DefenceLeftOut(0) => continue,
            CheckNote::DefenceLeftOut(defence) => {
                format!("Defence adds {defence} black to a built pool; a typed pool is rolled as it is")
            }
            CheckNote::SideOverruled => "The stance dice decide the card's side".to_owned(),
        });
    }
    lines.extend(
        check
            .action
            .as_ref()
            .filter(|_| setup.card.name.is_none())
            .map(|action| format!("Card: {}", action.card)),
    );
    lines.extend(check.target().filter(|_| !is_veiled).map(|target| format!("Target: {target}")));
    let weapon = check.weapon();
    let parts = [
        (!is_veiled).then(|| format!("pool {}", check.pool)),
        check.action.as_ref().map(|action| format!("{} side", action.side)),
        weapon.map(|weapon| format!("damage {}", weapon.damage)),
        weapon.and_then(|weapon| weapon.critical_rating).map(|rating| format!("CR {rating}")),
        weapon.filter(|weapon| weapon.pierce > 0).map(|weapon| format!("pierce {}", weapon.pierce)),
        check.mental.then(|| "mental".to_owned()),
    ];
    lines.push(capitalised(&joined(parts.into_iter().flatten(), ", ")));
    lines
}

fn net_successes(net: i32) -> String {
    if net < 0 { counted(-net, "challenge") } else { counted(net, "success") }
}

fn net_boons(net: i32) -> String {
    if net < 0 { counted(-net, "bane") } else { counted(net, "boon") }
}

fn verdict(setup: &CheckSetup, roll: &Roll, is_veiled: bool) -> String {
    let (check, Spend { effects, comets_to_successes, comets_to_boons, .. }) = (&setup.check, roll.spend);
    if check.weapon().is_none() {
        let card = check.action.as_ref().map(|_| format!("{}: ", card_name(setup))).unwrap_or_default();
        let outcome = if effects.success { "Success" } else { "Failure" };
        return format!(
            "{card}{outcome}, with {} and {}",
            net_successes(roll.net.successes + comets_to_successes),
            net_boons(roll.net.boons + comets_to_boons)
        );
    }
    let target =
        check.target().map(|_| format!(" {}", named(&setup.target, "the target"))).unwrap_or_default();
    if !effects.success {
        return format!("{} misses{target}", card_name(setup));
    }
    let mut parts = Vec::new();
    match check.target().zip(roll.wounds) {
        Some((target, wounds)) => {
            parts.push(if is_veiled { "wounded".to_owned() } else { counted(wounds, "wound") });
            let criticals = effects.critical_wounds();
            parts.extend((criticals > 0 && !is_veiled).then(|| format!("{criticals} critical")));
            let is_down = target.is_downed_by(wounds) == Some(true);
            parts.extend(match target.henchmen_felled(wounds) {
                Some(1) if !is_down => Some("1 henchman falls".to_owned()),
                Some(felled) if !is_down => Some(format!("{felled} henchmen fall")),
                Some(_) => Some("every henchman falls".to_owned()),
                None if is_down => Some("down".to_owned()),
                None => target
                    .wounds_to_down()
                    .filter(|_| !is_veiled)
                    .map(|needed| format!("{} short of down", needed - wounds)),
            });
        }
        None => parts.push(damage_summary(&effects)),
    }
    format!("{} hits{target}: {}", card_name(setup), parts.join(", "))
}

fn damage_summary(effects: &Effects) -> String {
    let parts = [
        Some(format!("{} damage", effects.damage)),
        effects.ignores_armour.then(|| "ignoring armour".to_owned()),
        (effects.pierce > 0 && !effects.ignores_armour).then(|| format!("pierce {}", effects.pierce)),
        (effects.criticals > 0).then(|| counted(effects.criticals, "critical")),
        (effects.severities > 0).then(|| "plus a critical's severity in wounds".to_owned()),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

/// A spend as a menu shows it: what it comes to, and what it buys.
pub fn spend_summary(check: &Check, spend: &Spend, lines: &[Line]) -> (String, String) {
    let outcome = match (spend.effects.success, check.weapon()) {
        (true, Some(_)) => damage_summary(&spend.effects),
        (true, None) => "Success".to_owned(),
        (false, _) => "Failure".to_owned(),
    };
    let bought =
        lines.iter().map(|line| format!("{}{} {}", line.cost, line.currency, effects(line, strain(check))));
    (
        outcome,
        Some(joined(bought.chain(comet_uses(spend)), "; "))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| "Buy nothing".to_owned()),
    )
}

fn comet_uses(spend: &Spend) -> impl Iterator<Item = String> {
    let uses = [
        (spend.comets_to_successes, "success"),
        (spend.comets_to_boons, "boon"),
        (spend.comets_to_criticals, "critical"),
    ];
    uses.into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{}: +{}", counted(count, "comet"), counted(count, noun)))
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

fn purchases(page: &mut Page, check: &Check, roll: &Roll) {
    if roll.bought.is_empty() && roll.net.comets == 0 {
        return;
    }
    page.gap();
    page.heading(
        match (roll.is_chosen, roll.spend.effects.success && check.weapon().is_some(), check.target()) {
            (true, ..) => "Spent as you chose",
            (false, true, Some(_)) => "Spent for the most wounds",
            (false, true, None) => "Spent for the most damage",
            (false, false, _) => "Spent",
        },
    );
    comet_uses(&roll.spend).for_each(|line| page.step(line));
    let mut bought: Vec<_> = roll.bought.iter().collect();
    bought.sort_by_key(|(_, line)| line.currency);
    for (source, line) in bought {
        let source = if *source == Source::Weapon { " (the weapon's rating)" } else { "" };
        page.step(format!("{}: {}{source}", cost(line), effects(line, strain(check))));
    }
}

fn harm(page: &mut Page, check: &Check, roll: &Roll, is_veiled: bool) {
    let effects = roll.spend.effects;
    let Some(weapon) = check.weapon().filter(|_| effects.success) else { return };
    let bonus = effects.damage - weapon.damage;
    page.line(if bonus == 0 {
        format!("Damage {}", effects.damage)
    } else {
        format!("Damage {}{} = {}", weapon.damage, added(bonus), effects.damage)
    });
    let Some(target) = check.target().filter(|_| !is_veiled) else { return };
    let soak = target.soak_against(effects.pierce, effects.ignores_armour);
    let why = match soak {
        _ if soak == target.soak => String::new(),
        _ if effects.ignores_armour => " (ignored)".to_owned(),
        _ => format!(" ({} − pierce {})", target.soak, effects.pierce),
    };
    let result = if effects.is_minimum { "leaves nothing, so a hit's minimum:" } else { "=" };
    page.line(format!(
        "{} − Toughness {} − soak {soak}{why} {result} {}",
        effects.damage,
        target.toughness,
        counted(effects.wounds, "wound")
    ));
    for severity in &roll.severities {
        page.line(format!("A critical of severity {severity} adds {}", counted(*severity, "wound")));
    }
}

fn costs(page: &mut Page, check: &Check, roll: &Roll) {
    let effects = roll.spend.effects;
    let from_exertion = roll.fatigue - effects.fatigue;
    let why = match from_exertion {
        0 => String::new(),
        all if all == roll.fatigue => " from exertion".to_owned(),
        some => format!(" ({some} from exertion)"),
    };
    let suffered = [
        (roll.fatigue > 0).then(|| format!("{} {}{why}", roll.fatigue, strain(check))),
        (effects.stress > 0).then(|| format!("{} stress", effects.stress)),
        (effects.attacker_wounds > 0).then(|| counted(effects.attacker_wounds, "wound")),
        (roll.symbols.delays > 0).then(|| "a delay".to_owned()),
    ];
    if suffered.iter().any(Option::is_some) {
        page.heading(format!("You suffer {}", crate::text::listed(suffered.into_iter().flatten(), "and")));
    }
    let recharge = check
        .action
        .as_ref()
        .and_then(|action| action.card.recharge)
        .filter(|&tokens| tokens > 0 && effects.success);
    if let Some(tokens) = recharge {
        page.line(format!("The card takes {}", counted(tokens, "recharge token")));
    }
}

pub fn check(setup: &CheckSetup, roll: &Roll, detail: Detail, is_veiled: bool) -> Page {
    let check = &setup.check;
    let mut page =
        Page { footer: understood(setup, is_veiled), ..Page::new(verdict(setup, roll, is_veiled)) };
    page.gap();
    for dice in roll.faces.chunk_by(|a, b| a.0 == b.0).filter(|_| detail == Detail::Full) {
        let colour = dice[0].0;
        // Their number would tell a hidden target's defence.
        if !(is_veiled && colour == Colour::Black) {
            page.line(format!(
                "{} {colour}: {}",
                swatch(colour),
                joined(dice.iter().map(|&(_, number)| face(colour.face(number))), " · ")
            ));
        }
    }
    page.gap();
    if is_veiled {
        page.line(format!("Net: {}, {}", net_successes(roll.net.successes), net_boons(roll.net.boons)));
        page.footer
            .insert(0, "A hidden target: Steps shows the GM its numbers and any black dice".to_owned());
    } else {
        cancelling(&mut page, check, roll);
    }
    if detail != Detail::Totals {
        purchases(&mut page, check, roll);
    }
    harm(&mut page, check, roll, is_veiled);
    costs(&mut page, check, roll);
    page
}

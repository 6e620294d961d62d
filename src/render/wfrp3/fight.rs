//! A WFRP3 combatant in a fight: its line on the board, how it stands in full, and what happens to it.

use crate::render::effect;
use crate::render::fight::Worded;
use crate::render::page::Page;
use crate::render::parts::{after, bracketed, positive, unless_empty};
use crate::text::{Choice, clip, counted, joined, listed};
use crate::wfrp3::{
    Counter, DefencePlan, DrawnCritical, Effect, Event, Fighter, Harm, Out, Resource, Sheet, Strain, Wfrp3,
};

/// `9/14`.
fn wounds_left(fighter: Fighter<'_>) -> Option<String> {
    fighter.target().whole().map(|whole| format!("{}/{whole}", whole - fighter.state.wounds))
}

fn body(fighter: Fighter<'_>) -> Option<String> {
    let (target, wounds) = (fighter.target(), fighter.state.wounds);
    match (fighter.out(), wounds_left(fighter)) {
        (Some(Out::Down), _) => Some("down".to_owned()),
        (Some(Out::Dead), _) => Some("dead".to_owned()),
        (Some(Out::Unconscious), _) => Some("passed out".to_owned()),
        (None, Some(left)) if let Some(heads) = target.henchmen_after(0) => {
            Some(format!("{left} ({heads} standing)"))
        }
        (None, Some(left)) if target.whole() == Some(wounds) => Some(left + " (still up)"),
        (None, left) => left.or_else(|| positive(wounds).map(|wounds| counted(wounds, "wound"))),
    }
}

fn strains(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    let strains = [Harm::Fatigue, Harm::Stress].map(|harm| (harm, fighter.state.harm(harm)));
    let strains =
        strains.into_iter().filter(|&(_, count)| count > 0).map(|(harm, count)| format!("{harm} {count}"));
    strains.chain(fighter.strain().and_then(Strain::word).map(str::to_owned))
}

fn resources(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    let (had, has) = (fighter.sheet.points, fighter.state.points);
    let matters =
        |resources: &[Resource]| resources.iter().any(|&resource| had[resource] + has[resource] > 0);
    let fortune = matters(&[Resource::Fortune]).then(|| format!("fortune {}", has[Resource::Fortune]));
    let ace = matters(&Resource::ACE)
        .then(|| format!("A/C/E {}", joined(Resource::ACE.map(|resource| has[resource]), "/")));
    let counter = move |&counter: &Counter| Some(format!("{counter} {}", fighter.state.counter(counter)?));
    fortune.into_iter().chain(ace).chain(Counter::ALL.iter().filter_map(counter))
}

fn tokens(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    fighter.state.tokens.iter().map(|(card, tokens)| format!("{card} ◷{tokens}"))
}

fn effects(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    let state = fighter.state;
    let blessing = state
        .blessing
        .as_ref()
        .map(|blessing| format!("{} waits for {} favour", blessing.card, blessing.cost));
    let delays = (state.delays > 0).then(|| format!("{} to place", counted(state.delays, "delay")));
    effect::labels(&state.effects).chain(blessing).chain(delays)
}

/// `a critical of severity 3, Horrible Gash (+1 black when agility)`.
pub(super) fn critical(DrawnCritical { severity, effect }: &DrawnCritical) -> String {
    let clauses = |effect: &Effect| bracketed([unless_empty(joined(&effect.clauses, "; "))]);
    let named = effect.as_deref().map(|effect| format!("{}{}", effect.name, clauses(effect)));
    format!("a critical of severity {severity}{}", after(": ", named))
}

impl Worded for Wfrp3 {
    fn board_line(fighter: Fighter<'_>) -> Vec<String> {
        let state = fighter.state;
        let is_out = fighter.out().is_some();
        if is_out && !fighter.is_character {
            return body(fighter).into_iter().collect();
        }
        let criticals = (!state.criticals.is_empty()).then(|| {
            let severities =
                clip(&joined(state.criticals.iter().map(|critical| critical.severity), ", "), 30);
            format!("{} ({severities})", counted(state.criticals.len() as i64, "critical"))
        });
        // How much healing wakes a character, and how near it is to death.
        if is_out {
            return [body(fighter), wounds_left(fighter), criticals]
                .into_iter()
                .flatten()
                .chain(strains(fighter))
                .collect();
        }
        let stance = state.stance.side().filter(|_| fighter.is_character).map(|_| state.stance.to_string());
        let first = [body(fighter), criticals, stance].into_iter().flatten();
        first
            .chain(effects(fighter))
            .chain(strains(fighter))
            .chain(tokens(fighter))
            .chain(resources(fighter))
            .collect()
    }

    fn in_full(page: &mut Page, fighter: Fighter<'_>) {
        let state = fighter.state;
        let severities =
            state.criticals.iter().map(|each| each.severity.to_string() + &after(" ", each.name.as_ref()));
        let defends = match fighter.settled_defences().as_deref() {
            None if fighter.is_character => "asked each time".to_owned(),
            None | Some([]) => "none".to_owned(),
            Some(defences) => listed(defences, "and"),
        };
        let left = fighter.out().and_then(|_| wounds_left(fighter));
        page.list("Wounds: ", left.into_iter().chain(body(fighter)));
        page.list("Criticals, by severity: ", severities);
        page.line(format!("Stance: {}", state.stance));
        page.list("Strain: ", strains(fighter));
        page.list("Recharging: ", tokens(fighter));
        page.list("To spend: ", resources(fighter));
        page.list("Effects: ", effects(fighter));
        page.line(format!("Defences: {defends}"));
        super::sheet(page, fighter.sheet);
    }

    fn is_crowd(sheet: &Sheet) -> bool {
        sheet.henchmen.is_some()
    }

    fn left_out(page: &mut Page, sheet: &Sheet) {
        page.list("Not applied: ", sheet.unapplied());
    }

    fn event(event: &Event) -> Option<String> {
        Some(match *event {
            Event::Effect(ref event) => return effect::event(event),
            Event::Harmed(_, 0)
            | Event::Tokens(_, 0)
            | Event::Points(_, 0)
            | Event::Channelled
            | Event::FollowedUp
            | Event::TurnEnded => return None,
            Event::Harmed(harm, count @ 1..) => format!("suffers {}", harm.counted(count)),
            Event::Harmed(harm, count) => format!("recovers {}", harm.counted(-count)),
            Event::Triggered(ref name, harm, count @ 1..) => {
                format!("suffers {} ({name})", harm.counted(count))
            }
            Event::Triggered(ref name, harm, count) => format!("recovers {} ({name})", harm.counted(-count)),
            Event::Healed(count) => format!("recovers {}", Harm::Wound.counted(count)),
            Event::Critical(ref drawn) => format!("has {}", critical(drawn)),
            Event::CriticalHealed(_, ref healed) => {
                format!("loses a critical{}", after(", ", healed.name.as_ref()))
            }
            Event::Insanity => "draws an insanity".to_owned(),
            Event::Slept { successes, boons } => {
                format!(
                    "checks Resilience: {}, {}",
                    counted(successes.max(0), "success"),
                    counted(boons.max(0), "boon")
                )
            }
            Event::StanceMoved(stance) | Event::StanceSet(stance) => format!("moves to {stance}"),
            Event::Tokens(ref card, count @ 1..) => format!("puts {} on {card}", counted(count, "token")),
            Event::Tokens(ref card, count) => format!("takes {} off {card}", counted(-count, "token")),
            Event::Points(resource, count @ 1..) => format!("gains {count} {resource}"),
            Event::Points(resource, count) => format!("spends {} {resource}", -count),
            Event::Counted(counter, count) => format!("has {count} {counter}"),
            Event::Drifted(counter, count) => format!("drifts toward Willpower, to {count} {counter}"),
            Event::Delayed => "is delayed".to_owned(),
            Event::DelayPlaced(Some(ref card)) => format!("takes the delay on {card}"),
            Event::DelayPlaced(None) => "takes the delay on the slot, which drops by one".to_owned(),
            Event::Defends(DefencePlan::Ask) => "is asked about each defence".to_owned(),
            Event::Defends(DefencePlan::With(ref defences)) if defences.is_empty() => {
                "will not defend".to_owned()
            }
            Event::Defends(DefencePlan::With(ref defences)) => {
                format!("will defend with {}", listed(defences, "and"))
            }
            Event::Gained(counter, count @ 1..) => format!("gains {count} {counter}"),
            Event::Gained(counter, count) => format!("loses {} {counter}", -count),
            Event::Manoeuvred(_) => "makes a manoeuvre".to_owned(),
            Event::ManoeuvreGained => "gains a free manoeuvre".to_owned(),
            Event::HeldPower => "holds the power".to_owned(),
            Event::MayRepeat(ref card) => format!("may play {card} once more"),
            Event::BlessingWaits(ref blessing) => format!("leaves {} to wait for favour", blessing.card),
            Event::BlessingEnded => "takes the waiting blessing off its card".to_owned(),
            Event::Recharged => "takes a token off each card".to_owned(),
        })
    }
}

//! Armour as the books print it: `Armour: Plate Carapace (Arms 3, Head 3, Body 4, Legs 3, Horde 3)`.

use super::Reader;
use super::amounts::is_change;
use super::draft::SheetDraft;
use super::sheet::starts_part;
use super::token::{Gap, Token, TokenKind, blank, bracket, next, separator, signed, skip};
use super::word::{SheetWord, SmallWord, Word};
use crate::deathwatch::sheet::Armour;
use crate::deathwatch::{Location, Quality};

pub const MOST_ARMOUR: i32 = 200;
const MOST_NAME_WORDS: usize = 6;
const MOST_LINE_TOKENS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    All,
    At(&'static [Location]),
    Horde,
    /// No place, but printed among them.
    Primitive,
}

type Values = Vec<(Coverage, i32)>;

/// The locations that a word covers.
pub fn locations(word: Word) -> Option<&'static [Location]> {
    use crate::text::Choice;
    match word {
        Word::Location(location) => Some(std::slice::from_ref(&Location::ALL[location as usize])),
        Word::Sheet(SheetWord::Arms) => Some(&[Location::RightArm, Location::LeftArm]),
        Word::Sheet(SheetWord::Legs) => Some(&[Location::RightLeg, Location::LeftLeg]),
        Word::Sheet(SheetWord::Limbs) => {
            Some(&[Location::RightArm, Location::LeftArm, Location::RightLeg, Location::LeftLeg])
        }
        _ => None,
    }
}

fn place(token: Token) -> Option<Coverage> {
    match token.word()? {
        Word::Sheet(SheetWord::All) => Some(Coverage::All),
        Word::Sheet(SheetWord::Horde) => Some(Coverage::Horde),
        word => locations(word).map(Coverage::At),
    }
}

pub fn is_place(token: Token) -> bool {
    place(token).is_some()
}

/// Whether a name such as `Flak Coat` stands here before a bracket, with no `Armour:` to announce it.
pub fn is_garb(input: &[Token]) -> bool {
    let name = input.iter().take_while(|token| token.depth == 0).take(MOST_NAME_WORDS);
    let length = name.take_while(|token| token.number().is_none() && !token.has_colon).count();
    input[0].kind == TokenKind::Unknown
        && input.get(length).is_some_and(|after| after.opens())
        && input[..length].last().is_some_and(|last| last.is_garb)
}

/// Takes a bracket that holds only places and their armour, in either order: `(All 8, Body 10)`, `(4 Body)`,
/// `(Arms and Legs 3)`, `(8)`.
fn values(input: &mut &[Token]) -> Option<Values> {
    let mut ahead = *input;
    let is_filler =
        |token: &&Token| token.is_small(SmallWord::And) || token.is(Word::Sheet(SheetWord::Armour));
    let inside: Vec<_> = bracket(&mut ahead)?.iter().filter(|token| !is_filler(token)).copied().collect();
    let mut inside = inside.as_slice();
    let mut values = Vec::new();
    while !inside.is_empty() {
        if skip(&mut inside, TokenKind::Known(Word::Quality(Quality::Primitive))) {
            values.push((Coverage::Primitive, 0));
            continue;
        }
        let before = next(&mut inside, Token::number);
        let mut places = Vec::new();
        // In `4 All, Horde 3`, the second place has a number of its own.
        let is_taken = |rest: &[Token]| {
            before.is_some()
                && rest.get(1).is_some_and(|after| after.number().is_some() && after.gap == Gap::Space)
                && rest[0].gap > Gap::Space
        };
        while !is_taken(inside)
            && let Some(place) = next(&mut inside, place)
        {
            places.push(place);
        }
        let armour = before
            .or_else(|| next(&mut inside, Token::number))
            .or_else(|| blank(&mut inside).then_some(0))?;
        if places.is_empty() {
            places.push((values.is_empty() && inside.is_empty()).then_some(Coverage::All)?);
        }
        values.extend(places.into_iter().map(|place| (place, armour)));
    }
    if values.iter().all(|&(place, _)| place == Coverage::Primitive) {
        return None;
    }
    *input = ahead;
    Some(values)
}

/// Takes an armour's name and its bracket. Returns the name too.
fn piece<'t>(input: &mut &'t [Token]) -> Option<(&'t [Token], Values)> {
    // A name may have a mark's number in it, and brackets of its own.
    let mut is_after_word = false;
    for (at, token) in input.iter().enumerate() {
        let mut rest = &input[at..];
        if let Some(mut values) = values(&mut rest) {
            // `(All 4) (Horde 3)` is one armour, and makes no horde.
            let mut ahead = rest;
            if let Some(&[horde @ (Coverage::Horde, _)]) = self::values(&mut ahead).as_deref() {
                values.push(horde);
                rest = ahead;
            }
            let name = &input[..at];
            *input = rest;
            return Some((name, values));
        }
        // `Chitin 6`, but not `Battlesuit 8 (All 9)` or `Flak 4 Body`.
        if let [garb, number, after @ ..] = rest
            && let Some(armour) = number.number().filter(|_| garb.is_garb && !number.opens())
            && !garb.is(Word::Sheet(SheetWord::Armour))
            && values(&mut { after }).is_none()
            && after.first().is_none_or(|after| after.gap > Gap::Space || !is_place(*after))
        {
            let name = &input[..=at];
            *input = after;
            return Some((name, vec![(Coverage::All, armour)]));
        }
        let is_in_name = match token.kind {
            TokenKind::Known(_) | TokenKind::Unknown | TokenKind::Quoted => !token.has_colon,
            TokenKind::Number(_) | TokenKind::Dash => is_after_word,
            _ => false,
        };
        let is_short_form = token.kind == TokenKind::Unknown && token.end - token.start <= 2;
        let goes_on = input.get(at + 1).is_some_and(|after| after.gap < Gap::Stop || is_short_form);
        if !is_in_name || !goes_on || (at == 0 && token.is_small(SmallWord::None) && !input[1].opens()) {
            return None;
        }
        is_after_word = token.kind == TokenKind::Unknown || (is_after_word && token.kind == TokenKind::Dash);
    }
    None
}

/// Whether an armour's name stands here, with numbers that can only be its own: not `Repair Kit (2)`.
fn names_armour(input: &[Token]) -> bool {
    let mut rest = &input[..input.len().min(MOST_LINE_TOKENS)];
    let line = rest;
    piece(&mut rest).is_some_and(|(name, _)| {
        name.last().is_some_and(|last| last.is_garb)
            || line[name.len()..line.len() - rest.len()].iter().any(|token| is_place(*token))
    })
}

/// Whether `Armour Scale Coat (All 6)` or the like starts here, which needs no colon to be told from a list's item.
pub fn is_armour_line(input: &[Token]) -> bool {
    input[0].is(Word::Sheet(SheetWord::Armour))
        && input.get(1).is_some_and(|after| after.gap == Gap::Space)
        && names_armour(&input[1..])
}

impl Reader<'_> {
    /// What follows the word `armour`.
    pub(super) fn armour(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let at = *input;
        if is_change(at) {
            let by = signed(input).unwrap_or(0);
            draft.armour_change.all = by;
            return self.once(&mut draft.given, "a change of armour", at);
        }
        // `Armour - Flak Coat (All 4)`.
        if let [dash, rest @ ..] = at
            && dash.kind == TokenKind::Dash
            && rest.first().is_some_and(|first| first.gap == Gap::Space)
            && (is_place(rest[0]) || (!starts_part(rest) && names_armour(rest)))
        {
            *input = rest;
        }
        // `Armour (Flak): Head 2, Body 4` has its name in the bracket.
        let mut ahead = *input;
        let is_name = |inside: &&[Token]| {
            inside.last().is_some_and(|last| last.has_colon)
                && inside.iter().all(|token| token.number().is_none() && !is_place(*token))
        };
        if let Some(name) = bracket(&mut ahead).filter(is_name) {
            draft.sheet.natural_armour |= name.iter().any(|token| token.is(Word::Sheet(SheetWord::Natural)));
            *input = ahead;
        }
        if input.first().is_some_and(|token| token.is_small(SmallWord::Side)) {
            self.wrong(input, "A vehicle has one armour value here. Give the side that is attacked, as in: armour 38 vehicle");
            while skip(input, TokenKind::Known(Word::Small(SmallWord::Side)))
                || next(input, Token::number).is_some()
            {}
            draft.given.push("armour");
        } else if !self.armour_line(draft, input) {
            next(input, |token| token.is(Word::Sheet(SheetWord::All)).then_some(()));
            let at = *input;
            let is_by_location = input.first().and_then(|token| locations(token.word()?)).is_some();
            let all = if is_by_location || (!separator(&mut { at }) && blank(input)) {
                Some(0)
            } else {
                self.amount(input, "armour", None, 0..=MOST_ARMOUR)
            };
            // `6 All`, but not `6, all others 4`.
            if input.get(1).is_none_or(|after| after.number().is_none()) {
                skip(input, TokenKind::Known(Word::Sheet(SheetWord::All)));
            }
            draft.armour.all = all.unwrap_or(0);
            // `8 (10 Body)`.
            let mut ahead = *input;
            if let Some(values) = values(&mut ahead)
                && input[0].number().is_some()
                && values.iter().all(|(place, _)| matches!(place, Coverage::At(_)))
            {
                for (place, armour) in values {
                    let Coverage::At(locations) = place else { continue };
                    draft.armour.set(locations, self.bounded(at, "armour", Some(armour), 0..=MOST_ARMOUR));
                }
                *input = ahead;
            }
            self.once(&mut draft.given, "armour", at);
        }
    }

    /// Reads one or more named pieces of armour, if they stand here. Where they overlap, the better counts.
    pub(super) fn armour_line(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) -> bool {
        let at = *input;
        let mut pieces = Vec::from_iter(piece(input));
        while !pieces.is_empty()
            && input.first().is_some_and(|token| token.gap < Gap::Stop && starts_name(*token))
        {
            let mut ahead = *input;
            let is_placed =
                |(_, values): &(_, Values)| values.iter().all(|&(place, _)| place != Coverage::All);
            let Some(more) = piece(&mut ahead)
                .filter(|more| is_placed(more) || names_all(&input[..input.len() - ahead.len()]))
            else {
                break;
            };
            pieces.push(more);
            *input = ahead;
        }
        // `armour (8) body (10)` is only numbers in brackets.
        let is_bare =
            matches!(&pieces[..], [([], values)] if values.len() == 1) && at.len() - input.len() == 1;
        if pieces.is_empty() || is_bare {
            *input = at;
            return false;
        }
        for (name, values) in pieces {
            draft.sheet.natural_armour |= name.iter().any(|token| token.is(Word::Sheet(SheetWord::Natural)));
            self.wear(draft, at, &values);
        }
        true
    }

    /// A bracket with no word before it, which is armour only if `Horde` stands in it among locations.
    pub(super) fn loose_armour(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) -> bool {
        let (at, mut ahead) = (*input, *input);
        let Some(values) = values(&mut ahead)
            .filter(|values| values.len() > 1 && values.iter().any(|&(place, _)| place == Coverage::Horde))
        else {
            return false;
        };
        *input = ahead;
        let unlisted = draft.given.contains(&"armour").then_some((Coverage::All, draft.armour.all));
        self.wear(draft, at, &[Vec::from_iter(unlisted), values].concat());
        true
    }

    fn wear(&mut self, draft: &mut SheetDraft, at: &[Token], values: &[(Coverage, i32)]) {
        let mut piece = Armour::default();
        for &(place, armour) in values {
            let armour = self.bounded(at, "armour", Some(armour), 0..=MOST_ARMOUR);
            match place {
                Coverage::All => piece.all = armour.unwrap_or(0),
                Coverage::At(locations) => piece.set(locations, armour),
                Coverage::Horde => draft.armour.as_horde = armour,
                Coverage::Primitive => draft.note("Primitive armour".to_owned()),
            }
        }
        let worn = draft.printed_armour.get_or_insert([0; 6]);
        for (worn, armour) in worn.iter_mut().zip(piece.at) {
            *worn = armour.unwrap_or(piece.all).max(*worn);
        }
    }
}

fn starts_name(token: Token) -> bool {
    token.kind == TokenKind::Unknown || token.is_small(SmallWord::And)
}

/// A second piece must name its places, or `Fear (2)` could pass for one.
fn names_all(piece: &[Token]) -> bool {
    piece.iter().any(|token| token.is(Word::Sheet(SheetWord::All)))
}

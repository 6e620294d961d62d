//! Cuts text into words and numbers. Punctuation is kept on the token after it, so that the grammar
//! can ignore it wherever it is optional.

use winnow::Parser;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_while};

use super::word::{LONGEST_PHRASE, SmallWord, Word};
use crate::deathwatch::Deathwatch;
use crate::effect::Effects;

pub type Parsed<T> = winnow::Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// In bytes.
    pub start: usize,
    pub end: usize,
    /// The strongest punctuation before it.
    pub gap: Gap,
    /// How many brackets it is in.
    pub depth: usize,
    /// How many brackets hold both it and the token before.
    pub shared: usize,
    pub has_colon: bool,
    /// It ends the name of an armour, and a number or a bracket follows: `Coat` in `Flak Coat (All 4)`.
    pub is_garb: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Known(Word),
    Unknown,
    Number(i32),
    Decimal,
    Dice {
        count: Option<i32>,
        sides: i32,
    },
    /// Anything like `S/2/-`, or a row of movement rates.
    Slashed,
    Quoted,
    Plus,
    Dash,
    Times,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub enum Gap {
    Space,
    Comma,
    /// A semicolon or a full stop.
    Stop,
}

#[derive(Clone, Copy)]
enum Piece {
    Token(TokenKind),
    Letters,
    Gap(Gap),
    Colon,
    Open,
    Close,
}

impl Token {
    /// Whether a bracket opens just before it.
    pub fn opens(self) -> bool {
        self.depth > self.shared
    }

    /// Whether it starts an item of a list: punctuation stands before it, outside any bracket.
    pub fn starts_item(self) -> bool {
        self.gap > Gap::Space && self.shared == 0
    }

    pub fn word(self) -> Option<Word> {
        if let TokenKind::Known(word) = self.kind { Some(word) } else { None }
    }

    pub fn is(self, word: Word) -> bool {
        self.kind == TokenKind::Known(word)
    }

    pub fn is_small(self, word: SmallWord) -> bool {
        self.is(Word::Small(word))
    }

    pub fn number(self) -> Option<i32> {
        if let TokenKind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn is_dice(self) -> bool {
        matches!(self.kind, TokenKind::Dice { .. })
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '\''
}

/// One too large for an `i32` reads as the largest, which no range allows.
fn digits(text: &mut &str) -> Parsed<i32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(i32::MAX)).parse_next(text)
}

fn dice(text: &mut &str) -> Parsed<TokenKind> {
    let sides = preceded((one_of(['d', 'D']), space0), digits);
    (opt(digits), sides).map(|(count, sides)| TokenKind::Dice { count, sides }).parse_next(text)
}

fn slashed(text: &mut &str) -> Parsed<TokenKind> {
    // Its three forms are slow to rule out one by one.
    peek((take_while(0.., ('0'..='9', ['s', 'S', '-', ' ', '\t'])), '/')).parse_next(text)?;
    let rate = || alt((preceded(not(dice), digit1), take_while(1.., '-')));
    let later = |least: usize| repeat::<_, _, (), _, _>(least.., (space0, '/', space0, rate()));
    let first = || alt(("s", "S", rate()));
    // A PDF may lose the dashes of `S/-/-` and `-/-/10`.
    let single = || alt(("s", "S", take_while(1.., '-')));
    let gapped = alt((
        (single(), space0, '/', space0, opt(rate()), space0, '/', opt(rate())).void(),
        ('/', rate(), '/', opt(rate())).void(),
        ('/', space0, '/', rate()).void(),
    ));
    alt(((first(), later(2)).void(), gapped, (first(), later(1)).void()))
        .value(TokenKind::Slashed)
        .parse_next(text)
}

fn token(text: &mut &str) -> Parsed<TokenKind> {
    // Most words start as none of these does.
    not(one_of(|c: char| c.is_alphabetic() && !matches!(c, 'd' | 'D' | 'n' | 'N' | 's' | 'S')))
        .parse_next(text)?;
    alt((
        slashed,
        dice,
        (digit1, '.', digit1).value(TokenKind::Decimal),
        digits.map(TokenKind::Number),
        delimited('"', take_till(1.., '"'), '"').value(TokenKind::Quoted),
        '+'.value(TokenKind::Plus),
        alt((take_while(1.., '-'), "N/A", "n/a", "∞")).value(TokenKind::Dash),
        terminated('*', peek((space0, digit1))).value(TokenKind::Times),
    ))
    .parse_next(text)
}

fn piece(text: &mut &str) -> Parsed<Piece> {
    alt((
        one_of([' ', '_', '=', '†', '‡', '%']).value(Piece::Gap(Gap::Space)),
        token.map(Piece::Token),
        take_while(1.., is_letter).value(Piece::Letters),
        any.map(|symbol| match symbol {
            '*' => Piece::Gap(Gap::Space),
            ',' | '/' | '·' | '•' | '|' | '&' => Piece::Gap(Gap::Comma),
            ';' | '.' => Piece::Gap(Gap::Stop),
            ':' => Piece::Colon,
            '(' | '[' => Piece::Open,
            ')' | ']' => Piece::Close,
            _ => Piece::Token(TokenKind::Unknown),
        }),
    ))
    .parse_next(text)
}

fn push_key(key: &mut String, letters: &str) {
    for letter in letters.chars() {
        match letter {
            // PDFs keep the printer's ligatures.
            'ﬁ' => key.push_str("fi"),
            'ﬂ' => key.push_str("fl"),
            'ﬀ' => key.push_str("ff"),
            _ if letter.is_ascii() => key.push(letter.to_ascii_lowercase()),
            _ => key.extend(letter.to_lowercase()),
        }
    }
}

/// Takes the longest phrase in the table that starts with `first`, whatever its spaces and hyphens.
fn phrase(first: &str, text: &mut &str) -> TokenKind {
    let mut key = String::with_capacity(32);
    push_key(&mut key, first);
    let (mut found, mut ahead) = (Word::find(&key), *text);
    for _ in 1..LONGEST_PHRASE {
        let mut next =
            preceded(take_while(1.., [' ', '-', '_']), preceded(not(token), take_while(1.., is_letter)));
        let Ok(letters): Parsed<&str> = next.parse_next(&mut ahead) else { break };
        let before = key.len();
        push_key(&mut key, letters);
        // In `armour 3 natural weapons: claws`, the heading stands alone.
        if ahead.starts_with(':')
            && matches!(Word::find(&key[before..]), Some(Word::Heading(_)))
            && key.starts_with("natural")
        {
            break;
        }
        if let Some(word) = Word::find(&key) {
            (found, *text) = (Some(word), ahead);
        }
    }
    found.map_or(TokenKind::Unknown, TokenKind::Known)
}

fn is_garb(words: &str, rest: &str) -> bool {
    const GARB: [&str; 22] = [
        "armour",
        "armor",
        "battlesuit",
        "carapace",
        "chitin",
        "coat",
        "exoskeleton",
        "flak",
        "helmet",
        "hide",
        "hides",
        "jacket",
        "leathers",
        "mail",
        "mesh",
        "plate",
        "plates",
        "plating",
        "robes",
        "scales",
        "suit",
        "vest",
    ];
    let word = words.rsplit([' ', '-']).next().unwrap_or_default();
    rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "([".contains(c))
        && GARB.iter().any(|garb| garb.eq_ignore_ascii_case(word))
}

/// Takes the name of a talent that `whole` starts with, if that is longer than the phrase which has been `found`
/// there, or if that is no word of ours.
fn or_talent<'t>(
    found: TokenKind,
    whole: &'t str,
    rest: &mut &'t str,
    talents: &dyn Effects<Deathwatch>,
) -> TokenKind {
    let is_better =
        |after: &str| after.len() < rest.len() || (after.len() == rest.len() && found == TokenKind::Unknown);
    let Some(after) = talents.after_name(whole).filter(|after| is_better(after) && !after.starts_with('\''))
    else {
        return found;
    };
    *rest = after;
    TokenKind::Known(Word::Talent)
}

/// `text` must already be [`plain`](crate::text::plain).
pub fn tokens(text: &str) -> Vec<Token> {
    tokens_among(text, &())
}

/// At a table that has these `talents`.
pub fn tokens_among(text: &str, talents: &dyn Effects<Deathwatch>) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::<Token>::new(), text);
    let (mut gap, mut depth, mut shared) = (Gap::Space, 0_usize, 0);
    while let Ok((piece, taken)) = piece.with_taken().parse_next(&mut rest) {
        let start = text.len() - rest.len() - taken.len();
        let is_hyphen = || text[..start].ends_with(is_letter) && rest.starts_with(is_letter);
        let kind = match piece {
            Piece::Token(TokenKind::Dash) if is_hyphen() => None,
            Piece::Token(kind) => Some(kind),
            Piece::Letters => Some(or_talent(phrase(taken, &mut rest), &text[start..], &mut rest, talents)),
            Piece::Gap(mark) => {
                gap = gap.max(mark);
                None
            }
            Piece::Colon => {
                tokens.last_mut().into_iter().for_each(|token| token.has_colon = true);
                None
            }
            Piece::Open | Piece::Close => {
                depth = if matches!(piece, Piece::Open) { depth + 1 } else { depth.saturating_sub(1) };
                shared = shared.min(depth);
                None
            }
        };
        let Some(kind) = kind else { continue };
        // A bracket that was left open ends at the next heading.
        if matches!(kind, TokenKind::Known(Word::Heading(_))) && rest.starts_with(':') {
            (depth, shared) = (0, 0);
        }
        tokens.push(Token {
            kind,
            start,
            end: text.len() - rest.len(),
            gap,
            depth,
            shared,
            has_colon: false,
            is_garb: is_garb(&text[start..text.len() - rest.len()], rest),
        });
        (gap, shared) = (Gap::Space, depth);
    }
    tokens
}

/// The next token, if `wanted` makes something of it.
pub fn next<T>(input: &mut &[Token], wanted: impl Fn(Token) -> Option<T>) -> Option<T> {
    opt(any::<_, EmptyError>.verify_map(wanted)).parse_next(input).ok().flatten()
}

/// Takes the next token if it is of this kind.
pub fn skip(input: &mut &[Token], kind: TokenKind) -> bool {
    next(input, |token| (token.kind == kind).then_some(())).is_some()
}

/// A number after `+` or `-`.
pub fn signed(input: &mut &[Token]) -> Option<i32> {
    let sign = any::<_, EmptyError>.verify_map(|token: Token| match token.kind {
        TokenKind::Plus => Some(1),
        TokenKind::Dash => Some(-1),
        _ => None,
    });
    let number = any.verify_map(|token: Token| token.number().filter(|_| token.gap == Gap::Space));
    opt((sign, number)).parse_next(input).ok().flatten().map(|(sign, number)| sign * number)
}

/// Takes a dash that only parts a word from its number, as in `Weapon Skill - 49`. The space makes it no sign.
pub fn separator(input: &mut &[Token]) -> bool {
    let is_value = |token: &Token| {
        matches!(token.kind, TokenKind::Number(_) | TokenKind::Slashed | TokenKind::Dice { .. })
            && token.gap == Gap::Space
            && !token.opens()
    };
    matches!(input, [dash, after, ..] if is_value(after) && after.start > dash.end)
        && skip(input, TokenKind::Dash)
}

/// Takes a dash that stands for "none", and leaves one that is a minus sign.
pub fn blank(input: &mut &[Token]) -> bool {
    let is_minus = matches!(input, [dash, after, ..] if after.number().is_some() && after.start == dash.end);
    (!is_minus && skip(input, TokenKind::Dash)) || skip(input, TokenKind::Known(Word::Small(SmallWord::None)))
}

/// Takes the `×` of `×2`, which is also typed `x2`.
pub fn times(input: &mut &[Token]) -> bool {
    skip(input, TokenKind::Times)
        || skip(input, TokenKind::Known(Word::Type(crate::deathwatch::DamageType::Explosive)))
}

/// Takes all that is in a bracket, if one opens here.
pub fn bracket<'t>(input: &mut &'t [Token]) -> Option<&'t [Token]> {
    let first = input.first().filter(|token| token.opens())?;
    let more = input[1..].iter().take_while(|token| token.shared > first.shared).count();
    input.split_off(..=more)
}

/// The items of a list.
pub fn items(list: &[Token]) -> impl Iterator<Item = &[Token]> {
    list.chunk_by(|_, after| !after.starts_item())
}

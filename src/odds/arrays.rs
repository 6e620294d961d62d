//! Arithmetic on runs of chances, in shapes that the compiler vectorises. All the heavy work ends up here.

use fearless_simd::{Level, dispatch};

use super::{Budget, TooCostly};

/// How many sums of products stay in registers at once.
const BLOCK: usize = 16;

/// `into += from * weight`, as far as both go.
#[expect(clippy::inline_always, reason = "it takes on the width of register of its caller")]
#[inline(always)]
pub fn add_scaled(into: &mut [f64], from: &[f64], weight: f64) {
    // Unoptimised, as in the tests, an iterator here would take a tenth of their time.
    let (length, mut place) = (into.len().min(from.len()), 0);
    while place < length {
        into[place] += from[place] * weight;
        place += 1;
    }
}

/// In four running sums, as each addition to one must wait for the last.
pub(super) fn sum(chances: &[f64]) -> f64 {
    let (fours, rest) = chances.as_chunks::<4>();
    let sums = fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|lane| sums[lane] + four[lane]));
    sums.iter().chain(rest).fold(0.0, |sum, chance| sum + chance)
}

/// `into[m + n] += one[m] * other[n]`, as far as `into` goes.
pub(super) fn add_products(
    into: &mut [f64],
    one: &[f64],
    other: &[f64],
    budget: &Budget,
) -> Result<(), TooCostly> {
    // With the widest registers that this machine has. The additions are the same, and in the same order, on any.
    dispatch!(Level::new(), _ => add_products_inline(into, one, other, budget))
}

#[expect(clippy::inline_always, reason = "it must be compiled anew for each width of register")]
#[inline(always)]
fn add_products_inline(
    into: &mut [f64],
    one: &[f64],
    other: &[f64],
    budget: &Budget,
) -> Result<(), TooCostly> {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    let short = &short[..short.len().min(into.len())];
    // With few chances, or with wide gaps between them, the blocks would be mostly of zeros.
    if short.len() < BLOCK / 2 || 2 * short.iter().filter(|&&chance| chance > 0.0).count() < short.len() {
        for (offset, &chance) in short.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            budget.go_on()?;
            add_scaled(&mut into[offset..], long, chance);
        }
        return Ok(());
    }
    let long = &long[..long.len().min(into.len())];
    let padded = [&[0.0; BLOCK - 1], long, &[0.0; BLOCK - 1]].concat();
    for (start, block) in (0..short.len() + long.len() - 1).step_by(BLOCK).zip(into.chunks_mut(BLOCK)) {
        budget.go_on()?;
        let (first, last) = ((start + 1).saturating_sub(long.len()), (start + BLOCK).min(short.len()) - 1);
        let windows = padded[start + BLOCK - 1 - last..].array_windows::<BLOCK>();
        let mut sums = [0.0; BLOCK];
        for (&chance, window) in short[first..=last].iter().rev().zip(windows) {
            add_scaled(&mut sums, window, chance);
        }
        add_scaled(block, &sums, 1.0);
    }
    Ok(())
}

#[test]
fn products_in_blocks_are_those_of_long_multiplication() {
    let run = |length: usize| (0..length).map(|place| f64::from(place as u32 * 7 % 5)).collect::<Vec<_>>();
    for (one, other, kept) in [(1, 40, 40), (32, 32, 63), (33, 70, 120), (90, 47, 50), (48, 48, 5)] {
        let (one, other) = (run(one), run(other));
        let (mut found, mut wanted) = (vec![1.0; kept], vec![1.0; kept]);
        add_products(&mut found, &one, &other, &Budget::default()).unwrap();
        (0..one.len().min(kept)).for_each(|place| add_scaled(&mut wanted[place..], &other, one[place]));
        assert_eq!(found, wanted);
    }
}

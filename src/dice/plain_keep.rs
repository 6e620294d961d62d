//! The exact odds of a keep with no other modifier, such as `4d6kh3`: nearly all that are asked.
//!
//! Given the face of the worst die that is kept, and how many beat it, those are fair dice with fewer sides.

use super::expression::Group;
use super::keep::Binomial;
use crate::odds::{Budget, Dist, TooCostly};

impl Group {
    pub(super) fn only_keeps(&self) -> bool {
        *self == Self { count: self.count, sides: self.sides, keep: self.keep, ..Self::default() }
    }

    pub(super) fn plainly_kept_dice(&self, budget: &mut Budget) -> Result<Dist, TooCostly> {
        let kept = self.kept(self.count);
        if kept == 0 {
            return Ok(Dist::certain(0));
        }
        let [count, sides, sums] = [self.count, self.sides, kept].map(|number| number as usize);
        budget.reserve(sums * sides)?;
        budget.spend(sides * sums * (3 * sides * sums + 10 * count))?;

        let mut highest = Dist::default();
        for worst in 1..=self.sides {
            let (higher, ties) = (self.sides - worst, Binomial::new(1.0 / f64::from(worst)));
            let beaten_by = Binomial::new(f64::from(higher) / f64::from(self.sides)).of(self.count);
            let mut margins = Dist::certain(0);
            for (better, chance) in (0..if higher > 0 { kept } else { 1 }).zip(beaten_by) {
                budget.go_on()?;
                if better > 0 {
                    margins.add_fair_die(higher);
                }
                let enough_tie: f64 = ties.of(self.count - better).skip((kept - better) as usize).sum();
                highest.mix_shifted(&margins, i64::from(worst) * i64::from(kept), chance * enough_tie);
            }
        }
        if !self.keeps_lowest() {
            return Ok(highest);
        }
        let mut lowest = Dist::default();
        lowest.mix_shifted(&highest.negated(), i64::from(kept) * i64::from(self.sides + 1), 1.0);
        Ok(lowest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::expression::Keep;

    #[test]
    fn it_agrees_with_the_general_keep_even_on_the_rarest_totals() {
        for (count, sides, kept) in [(1, 1, 1), (4, 6, 3), (2, 20, 1), (3, 2, 5), (5, 4, 0), (40, 20, 20)] {
            for keep in [Keep::Highest, Keep::Lowest, Keep::DropHighest, Keep::DropLowest] {
                let group = Group { count, sides, keep: Some((keep, kept)), ..Group::default() };
                let plain = group.plainly_kept_dice(&mut Budget::default()).unwrap();
                let general = group.kept_dice(&mut Budget::default()).unwrap();
                assert_eq!(plain.iter().count(), general.iter().count(), "{group}");
                for ((total, one), (same, other)) in plain.iter().zip(general.iter()) {
                    assert!(total == same && (one / other - 1.0).abs() < 1e-11, "{group} at {total}");
                }
            }
        }
    }
}

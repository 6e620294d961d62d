//! The chance of each net roll that a menu can tell from the others, in one dense array.

use super::dice::Net;
use super::menu::Menu;
use super::{Colour, Symbols};
use crate::odds::{Budget, States, TooCostly, add_scaled};

/// The most successes or boons on one face.
const SLACK: usize = 2;

/// Dice that take symbols away come first, so that what is past all use can be merged as it comes.
const ORDER: [Colour; 6] =
    [Colour::Black, Colour::Red, Colour::Blue, Colour::Green, Colour::White, Colour::Yellow];

/// A face adds a fixed offset to the index, so a die is a few shifted sums.
struct Grid {
    lowest: Net,
    /// The spans of successes, boons and stars. The first two end in an empty [`SLACK`], and the place
    /// before that stands for so many or more.
    spans: [usize; 3],
    chances: Vec<f64>,
    /// To work in.
    spare: Vec<f64>,
}

/// The purple dice, one by one, so that spare stars merge into banes as they come.
pub(super) fn purple_dice(menu: &Menu<'_>, budget: &mut Budget) -> Result<States<Net>, TooCostly> {
    let mut purple = States::certain(menu.check.symbols.net());
    for _ in 0..menu.check.pool.count(Colour::Purple) {
        purple.roll(Colour::Purple.sides(), budget, |net, face| {
            menu.settle_so_far(net + Colour::Purple.face(face).net())
        })?;
    }
    purple.roll(1, budget, |net, _| menu.settle(net))?;
    Ok(purple)
}

/// The settled rolls that `menu` can tell apart, each with its chance.
///
/// A yellow die is a run of righteous successes and then a face that ends it, which is a comet or has none.
/// So the rolls with `n` comets are those of `n` fewer such faces, and comets need no place in the grid.
pub(super) fn rolls(
    menu: &Menu<'_>,
    purple: &States<Net>,
    budget: &mut Budget,
) -> Result<Vec<(Net, f64)>, TooCostly> {
    let (pool, mut grid, mut rolls) = (menu.check.pool, Grid::of(menu, purple, budget)?, Vec::new());
    for colour in ORDER.into_iter().filter(|&colour| colour != Colour::Yellow) {
        (0..pool.count(colour)).try_for_each(|_| grid.roll(colour, budget))?;
    }
    let yellow = pool.count(Colour::Yellow);
    let chance_of = |symbol: fn(&Symbols) -> i32| {
        f64::from(Colour::Yellow.faces().iter().map(symbol).sum::<i32>()) / f64::from(Colour::Yellow.sides())
    };
    let (righteous, comet) = (chance_of(|face| face.righteous), chance_of(|face| face.comets));
    (0..yellow).for_each(|_| grid.add_run(righteous));
    let mut ways = 1.0;
    for comets in (0..=yellow).rev() {
        grid.list(menu, comets, ways * comet.powi(comets), &mut rolls);
        if comets > 0 {
            grid.roll(Colour::Yellow, budget)?;
            ways *= f64::from(comets) / f64::from(yellow - comets + 1);
        }
    }
    Ok(rolls)
}

impl Grid {
    /// With only the purple dice.
    fn of(menu: &Menu<'_>, purple: &States<Net>, budget: &mut Budget) -> Result<Self, TooCostly> {
        let pool = menu.check.pool;
        let reach = |part: fn(Net) -> i32| -> i32 {
            let most = |colour: Colour| colour.faces().iter().map(|face| part(face.net())).fold(0, i32::max);
            let of_purple = purple.iter().map(|(net, _)| part(net)).fold(0, i32::max);
            of_purple + ORDER.iter().map(|&colour| pool.count(colour) * most(colour)).sum::<i32>()
        };
        let lowest = Net {
            successes: -reach(|net| -net.successes),
            boons: -reach(|net| -net.boons),
            ..Net::default()
        };
        // A red die may yet take a boon away.
        let most_boons = (menu.most_boons() + pool.count(Colour::Red)).min(reach(|net| net.boons));
        let spans = [
            (menu.useful_successes() - lowest.successes) as usize + 1 + SLACK,
            (most_boons - lowest.boons) as usize + 1 + SLACK,
            reach(|net| net.stars) as usize + 1,
        ];
        let layer = spans.iter().product();
        budget.reserve(layer * (pool.count(Colour::Yellow) as usize + 1))?;

        let mut grid = Self { lowest, spans, chances: vec![0.0; layer], spare: vec![0.0; layer] };
        for (net, chance) in purple.iter() {
            let index = grid.index(net);
            grid.chances[index] += chance;
        }
        Ok(grid)
    }

    fn offset(&self, net: Net) -> i32 {
        let [successes, boons, _] = self.spans.map(|span| span as i32);
        net.successes + successes * (net.boons + boons * net.stars)
    }

    fn index(&self, net: Net) -> usize {
        (self.offset(net) - self.offset(self.lowest)) as usize
    }

    /// Adds any run of successes, each of which has this chance.
    fn add_run(&mut self, chance: f64) {
        let top = self.spans[0] - SLACK - 1;
        for row in self.chances.chunks_exact_mut(self.spans[0]) {
            for index in 1..=top {
                row[index] += row[index - 1] * chance;
            }
            row[top] /= 1.0 - chance;
        }
    }

    /// Adds a die, but for its righteous successes and comets.
    fn roll(&mut self, colour: Colour, budget: &mut Budget) -> Result<(), TooCostly> {
        budget.spend(self.chances.len() * colour.faces().len())?;
        let is_alike =
            |one: &Symbols, other: &Symbols| (one.net(), one.righteous) == (other.net(), other.righteous);
        self.spare.fill(0.0);
        for alike in
            colour.faces().chunk_by(is_alike).filter(|alike| alike[0].righteous + alike[0].comets == 0)
        {
            let (offset, chance) =
                (self.offset(alike[0].net()), alike.len() as f64 / f64::from(colour.sides()));
            let (into, from) = (offset.max(0) as usize, (-offset).max(0) as usize);
            add_scaled(&mut self.spare[into..], &self.chances[from..], chance);
        }
        std::mem::swap(&mut self.chances, &mut self.spare);
        self.clear_slack();
        Ok(())
    }

    fn clear_slack(&mut self) {
        let [successes, boons, _] = self.spans;
        for row in self.chances.chunks_exact_mut(successes) {
            let (kept, slack) = row.split_at_mut(successes - SLACK);
            kept[kept.len() - 1] += slack.iter_mut().map(std::mem::take).sum::<f64>();
        }
        for plane in self.chances.chunks_exact_mut(successes * boons) {
            let (kept, slack) = plane.split_at_mut(successes * (boons - SLACK));
            for row in slack.chunks_exact_mut(successes) {
                add_scaled(&mut kept[successes * (boons - SLACK - 1)..], row, 1.0);
                row.fill(0.0);
            }
        }
    }

    /// Lists its rolls as having so many comets, with their chances times `weight`.
    fn list(&mut self, menu: &Menu<'_>, comets: i32, weight: f64, rolls: &mut Vec<(Net, f64)>) {
        let ([successes, boons, _], lowest) = (self.spans, self.lowest);
        // Below these, nothing changes what a roll buys.
        let floor = menu.merged(Net { comets, ..lowest });
        let (hopeless, floor_row) =
            ((floor.successes - lowest.successes) as usize, (floor.boons - lowest.boons) as usize);
        let top_row = ((menu.most_boons() - lowest.boons) as usize).min(boons - 1);
        for (stars, plane) in (0..).zip(self.chances.chunks_exact(successes * boons)) {
            let merged = &mut self.spare[..successes * boons];
            merged.fill(0.0);
            for (place, row) in plane.chunks_exact(successes).enumerate() {
                add_scaled(&mut merged[place.clamp(floor_row, top_row) * successes..], row, weight);
            }
            for (boons, row) in (floor.boons..).zip(merged.chunks_exact_mut(successes).skip(floor_row)) {
                row[hopeless] += row[..hopeless].iter().sum::<f64>();
                let possible = (floor.successes..).zip(&row[hopeless..]).filter(|&(_, &chance)| chance > 0.0);
                rolls.extend(
                    possible.map(|(successes, &chance)| (Net { successes, boons, comets, stars }, chance)),
                );
            }
        }
    }
}

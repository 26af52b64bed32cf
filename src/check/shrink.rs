//! Making a failure as small as it can be.

use std::collections::BTreeSet;
use std::io;
use std::time::{Duration, Instant};

use super::case::{Case, Order};
use super::program::Program;
use super::verdict::{FailedCase, judge};

/// A program that is slow to start is left with a larger case, and not with a long wait.
const PATIENCE: Duration = Duration::from_secs(15);

/// A smaller case must fail in the same way, and set no new trap. Returns whether none is left to try.
pub fn shrink(failure: &mut FailedCase, program: &Program) -> io::Result<bool> {
    let start = Instant::now();
    let mut tried = BTreeSet::from([failure.case.to_string()]);
    'smaller: loop {
        let traps = failure.case.traps();
        for case in smaller(&failure.case) {
            if start.elapsed() > PATIENCE {
                return Ok(false);
            }
            if case.is_fair() && case.traps().is_subset(&traps) && tried.insert(case.to_string()) {
                let run = program.run(&case.to_string())?;
                if judge(&case, &run) == Some(failure.verdict) {
                    failure.case = case;
                    failure.run = run;
                    continue 'smaller;
                }
            }
        }
        return Ok(true);
    }
}

/// The boldest cuts come first.
fn smaller(case @ Case(orders): &Case) -> Vec<Case> {
    let without = |drop: &dyn Fn(usize, &Order) -> bool| {
        let kept = orders.iter().enumerate().filter(|&(index, order)| !drop(index, order));
        Case(kept.map(|(_, order)| order.clone()).collect())
    };
    let mut cases = Vec::from_iter((1..orders.len()).map(|end| without(&|index, _| index >= end)));
    cases.push(without(&|index, order| matches!(order, Order::Get(_)) && index + 1 < orders.len()));
    cases.extend(
        nodes(case).into_iter().map(|node| without(&|_, order| node_of(order) == Some(node))),
    );
    for (at, order) in orders.iter().enumerate() {
        cases.push(without(&|index, _| index == at));
        if let Order::Add(node, points) = order {
            let gone = (at..orders.len()).find(|&index| orders[index] == Order::Remove(*node));
            cases.extend(gone.map(|gone| without(&|index, _| index == at || index == gone)));
            cases.extend(points.iter().map(|point| {
                let mut orders = orders.clone();
                orders[at] =
                    Order::Add(*node, points.iter().copied().filter(|it| it != point).collect());
                Case(orders)
            }));
        }
    }
    cases.extend((0..orders.len()).filter_map(|at| never_removed(case, at)));
    cases.extend(plainer_keys(case));
    cases.push(renumbered(case));
    cases
}

/// Without the removal at an index. If the node comes back later, it does so under a new name.
fn never_removed(case @ Case(orders): &Case, at: usize) -> Option<Case> {
    let Order::Remove(old) = orders[at] else { return None };
    let new = ('A'..='Z').find(|letter| !nodes(case).contains(letter))?;
    let later = orders[at + 1..]
        .iter()
        .map(|order| order.mapped(|node| if node == old { new } else { node }, |number| number));
    Some(Case(orders[..at].iter().cloned().chain(later).collect()))
}

/// The last key just before each point, if that sets fewer traps, which would mislead the diagnosis.
fn plainer_keys(case @ Case(orders): &Case) -> impl Iterator<Item = Case> {
    let points =
        orders.iter().filter(|order| matches!(order, Order::Add(..))).flat_map(Order::numbers);
    let moved = points.filter_map(|point| {
        Some(Case([orders.split_last()?.1, &[Order::Get(point.checked_sub(1)?)]].concat()))
    });
    moved.filter(|moved| moved.traps().len() < case.traps().len())
}

/// In the same order, with nodes from A up, and large numbers brought down to 10 apart.
fn renumbered(case: &Case) -> Case {
    let nodes = nodes(case);
    let numbers = BTreeSet::from_iter(case.0.iter().flat_map(Order::numbers).copied());
    let node = |node| char::from(b'A' + nodes.range(..node).count() as u8);
    let is_small = numbers.last().is_none_or(|&largest| largest < 100);
    let number =
        |number| if is_small { number } else { 10 * numbers.range(..=number).count() as u32 };
    Case(case.0.iter().map(|order| order.mapped(node, number)).collect())
}

fn nodes(case: &Case) -> BTreeSet<char> {
    case.0.iter().filter_map(node_of).collect()
}

fn node_of(order: &Order) -> Option<char> {
    match order {
        Order::Add(node, _) | Order::Remove(node) => Some(*node),
        Order::Get(_) => None,
    }
}

//! The cases, which are the same on every run so that a mark can be repeated.

use super::Order::{Add, Get, Remove};
use super::{Case, Order};
use crate::exercise::Dice;

const HALF: u32 = 1 << 31;
const RANDOM_CASES: usize = 20;
const RANDOM_ORDERS: usize = 40;

/// In the order of the faults. Each sets no trap that comes later than its own.
#[rustfmt::skip]
pub fn chosen() -> Vec<Case> {
    let add = |node, points: &[u32]| Add(node, points.to_vec());
    let four = || vec![add('A', &[10]), add('B', &[20]), add('C', &[30]), add('D', &[40])];
    let pairs = || vec![add('A', &[10, 30]), add('B', &[20, 40])];
    let halves = || vec![add('A', &[1_000_000_000]), add('B', &[3_000_000_000]), add('C', &[4_000_000_000])];
    let ends = || vec![add('A', &[0]), add('B', &[HALF - 1]), add('C', &[HALF]), add('D', &[u32::MAX])];
    let shared = |first, second| vec![add(first, &[20]), add(second, &[20]), add('C', &[30])];
    let case = |ring: Vec<Order>, then: &[Order], keys: &[u32]| {
        Case(ring.into_iter().chain(then.iter().cloned()).chain(keys.iter().copied().map(Get)).collect())
    };
    vec![
        case(four(), &[], &[18, 28, 38]),
        case(four(), &[], &[12, 22, 32]),
        // Points that come out of order, and that sort differently as text.
        case(vec![add('C', &[100, 9]), add('A', &[1000, 25]), add('B', &[60])], &[], &[8, 24, 59, 99, 999]),
        case(four(), &[Get(28), add('E', &[29])], &[28]),
        case(four(), &[], &[20, 10, 30, 40]),
        case(four(), &[], &[45]),
        case(vec![add('A', &[10])], &[], &[0, 10, 20]),
        case(halves(), &[], &[900_000_000, 2_900_000_000, 2_100_000_000, 3_900_000_000, 4_100_000_000]),
        case(four(), &[], &[3_000_000_000, u32::MAX, u32::MAX - 19]),
        case(ends(), &[], &[0, 1, HALF - 1, HALF, HALF + 1, u32::MAX]),
        case(four(), &[Remove('B')], &[18, 8, 28]),
        case(pairs(), &[Get(28), Remove('A')], &[8, 28]),
        case(vec![add('A', &[10, 20, 30]), add('B', &[40])], &[Remove('A')], &[8, 18, 28]),
        case(four(), &[Remove('A'), add('A', &[25])], &[8, 24, 45]),
        case(shared('A', 'B'), &[], &[18, 20, 35]),
        case(shared('B', 'A'), &[], &[18, 20, 35]),
        case(shared('A', 'B'), &[Remove('A')], &[18]),
        case(shared('A', 'B'), &[Remove('B')], &[18]),
        case(shared('B', 'A'), &[Remove('A')], &[18]),
        case(shared('B', 'A'), &[Remove('B')], &[18]),
        case(vec![], &[], &[10]),
        case(pairs(), &[Remove('A'), Remove('B'), Get(10), add('C', &[50])], &[10]),
    ]
}

/// Half are crowded into a few positions, where points meet, and half use the whole circle.
pub fn random() -> Vec<Case> {
    let mut dice = Dice::new(0, "check");
    (0..RANDOM_CASES).map(|index| random_case([30, u32::MAX][index % 2], &mut dice)).collect()
}

fn random_case(last: u32, dice: &mut Dice) -> Case {
    let mut orders = vec![];
    let mut present = vec![];
    for _ in 0..RANDOM_ORDERS {
        let node = char::from(b'A' + dice.within(0..=7) as u8);
        if present.contains(&node) {
            present.retain(|&other| other != node);
            orders.push(Remove(node));
        } else {
            let mut points = vec![];
            for _ in 0..dice.within(1..=4) {
                let point = dice.within(0..=last);
                if !points.contains(&point) {
                    points.push(point);
                }
            }
            present.push(node);
            orders.push(Add(node, points));
        }
        orders.push(Get(dice.within(0..=last)));
    }
    Case(orders)
}

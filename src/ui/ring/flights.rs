//! Tokens that fly from the old machine to the new one. Each leaves a thread and a bead behind, so
//! that the still picture shows the same stream, or the same storm.

use super::Picture;
use super::circle::cell;
use super::machines::{Machine, orbit};
use super::recolouring::ease;
use crate::ui::Canvas;
use crate::ui::braille::Braille;

/// The part of the third beat that one token spends in the air.
const AIRTIME: f64 = 0.45;

/// 1, 2, 5, 10, 20, 50, …
pub fn round_numbers() -> impl Iterator<Item = u64> {
    (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
}

/// The round number of keys a token must stand for if there are to be at most `tokens`.
pub fn token_unit(moved: u64, tokens: f64) -> u64 {
    round_numbers().find(|&unit| moved as f64 / unit as f64 <= tokens).unwrap_or(1)
}

/// Keys between two machines; an end is `None` for all the machines that are not drawn.
struct Stream<'a> {
    from: Option<&'a Machine>,
    to: Option<&'a Machine>,
    keys: u64,
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, machines: &[Machine], unit: u64) {
    let (theme, circle, flight) = (canvas.theme, picture.circle, picture.recolouring.beats.flight);
    let streams = streams(picture, machines);
    let tokens = apportion(&streams.iter().map(|stream| stream.keys).collect::<Vec<_>>(), unit);
    let mut threads = Braille::default();
    let (mut beads, mut flying) = (vec![], vec![]);
    let mut serial = 0;
    for (stream, count) in streams.iter().zip(tokens) {
        let colour =
            stream.to.map_or(theme.muted, |to| theme.colour(&picture.side.migration[to.id].node));
        for index in 0..count {
            serial += 1;
            // Multiples of an irrational number spread evenly, and are the same in every frame.
            let scatter = |step: f64| (f64::from(serial) * step).fract();
            let end = |machine: Option<&Machine>, step| {
                machine.map_or(circle.at(scatter(step), orbit(picture) + 2.0), Machine::centre)
            };
            let (from, to) = (end(stream.from, 0.618_034), end(stream.to, 0.414_214));
            let (across, down) = (to.0 - from.0, (to.1 - from.1) * 2.0);
            let length = across.hypot(down).max(1.0);
            // Bowing to one side keeps the two directions between a pair apart.
            let bow = (0.1 * length + (scatter(0.754_878) - 0.5) * circle.outer * 0.09) / length;
            let pull = |a: f64, b: f64, centre: f64| (a + b) * 0.3 + centre * 0.4;
            let via = (
                pull(from.0, to.0, circle.centre().0) - down * bow,
                pull(from.1, to.1, circle.centre().1) + across * bow / 2.0,
            );
            let path = |t: f64| {
                let along = |a: f64, b: f64, c: f64| {
                    a * (1.0 - t) * (1.0 - t) + 2.0 * b * t * (1.0 - t) + c * t * t
                };
                (along(from.0, via.0, to.0), along(from.1, via.1, to.1))
            };

            let order = (index as f64 + scatter(0.324_718)) / count as f64;
            let flown = ease(((flight - order * (1.0 - AIRTIME)) / AIRTIME).clamp(0.0, 1.0));
            let steps = length * 2.0;
            if index < 3 {
                (0..(steps * flown) as i32).for_each(|step| {
                    threads.dot(path(f64::from(step) / steps), theme.fade(colour, 0.45))
                });
            }
            let rest = 0.84 - 0.66 * order;
            if flown > rest {
                beads.push((
                    cell(path(rest)),
                    theme.fade(colour, 0.45 * (1.0 - picture.recolouring.beats.landed().powi(4))),
                ));
            }
            if flown > 0.0 && flown < 1.0 {
                flying.push((cell(path(flown)), colour));
            }
        }
    }
    threads.draw_behind(canvas);
    let bead = if flight < 1.0 { '•' } else { '●' };
    for (marks, glyph) in [(beads, bead), (flying, '●')] {
        marks.into_iter().for_each(|((x, y), colour)| canvas.put(x, y, glyph, theme.ink(colour)));
    }
}

fn streams<'a>(picture: &Picture, machines: &'a [Machine]) -> Vec<Stream<'a>> {
    let migration = &picture.side.migration;
    let flow = |from: &Machine, to: &Machine| u64::from(migration.flow(from.id, to.id));
    let mut streams = vec![];
    for one in machines {
        streams.extend(machines.iter().map(|to| Stream {
            from: Some(one),
            to: Some(to),
            keys: flow(one, to),
        }));
        let sent: u64 = machines.iter().map(|to| flow(one, to)).sum();
        let received: u64 = machines.iter().map(|from| flow(from, one)).sum();
        streams.push(Stream { from: Some(one), to: None, keys: migration[one.id].sent - sent });
        streams.push(Stream {
            from: None,
            to: Some(one),
            keys: migration[one.id].received - received,
        });
    }
    let shown: u64 = streams.iter().map(|stream| stream.keys).sum();
    streams.push(Stream { from: None, to: None, keys: migration.moved - shown });
    streams
}

/// Shares out one token for every `unit` keys, by largest remainder.
fn apportion(flows: &[u64], unit: u64) -> Vec<u64> {
    let mut tokens: Vec<u64> = flows.iter().map(|keys| keys / unit).collect();
    let total = (flows.iter().sum::<u64>() + unit / 2) / unit;
    let mut order: Vec<usize> = (0..flows.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(flows[index] % unit));
    let spare = total - tokens.iter().sum::<u64>();
    order.into_iter().take(spare as usize).for_each(|index| tokens[index] += 1);
    tokens
}

#[cfg(test)]
mod tests {
    #[test]
    fn tokens_follow_the_flows() {
        assert_eq!(super::apportion(&[935, 479, 0, 542, 782], 100), [9, 5, 0, 5, 8]);
        assert_eq!(super::apportion(&[40, 45, 30, 35], 100), [1, 1, 0, 0]);
    }
}

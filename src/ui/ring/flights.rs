//! Tokens that fly from the old machine to the new one. Each leaves a thread and a bead behind, so
//! that the still picture shows the same stream, or the same storm.

use super::Picture;
use super::circle::cell;
use super::machines::{Machine, orbit};
use super::recolouring::ease;
use crate::ui::braille::Braille;
use crate::ui::{Area, Canvas};

/// The part of the third beat that one token spends in the air.
const AIRTIME: f64 = 0.45;

/// 1, 2, 5, 10, 20, 50, …
pub fn round_numbers() -> impl Iterator<Item = u64> {
    (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
}

/// Keys between two machines; an end is `None` for all the machines that are not drawn.
struct Stream<'a> {
    from: Option<&'a Machine>,
    to: Option<&'a Machine>,
    keys: u64,
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, machines: &[Machine], unit: u64) {
    let (theme, beats) = (canvas.theme, picture.recolouring.beats);
    let streams = streams(picture, machines);
    let tokens = apportion(&Vec::from_iter(streams.iter().map(|stream| stream.keys)), unit);
    let each = streams
        .iter()
        .zip(tokens)
        .flat_map(|(stream, count)| (0..count).map(move |index| (stream, index, count)));
    let (mut threads, mut beads, mut flying) = (Braille::default(), vec![], vec![]);
    for (serial, (stream, index, count)) in (1..).zip(each) {
        let colour =
            stream.to.map_or(theme.muted, |to| theme.colour(&picture.side.migration[to.id].node));
        let (path, length) = path(picture, stream, serial);
        let order = (index as f64 + scatter(serial, 0.324_718)) / count as f64;
        let flown = ease(((beats.flight - order * (1.0 - AIRTIME)) / AIRTIME).clamp(0.0, 1.0));
        for step in (0..(2.0 * length * flown) as i32).filter(|_| index < 3) {
            threads.dot(path(f64::from(step) / 2.0 / length), theme.fade(colour, 0.45));
        }
        let rest = 0.84 - 0.66 * order;
        if flown > rest {
            beads.push((
                cell(path(rest)),
                theme.fade(colour, 0.45 * (1.0 - beats.landed().powi(4))),
                stream,
            ));
        }
        if flown > 0.0 && flown < 1.0 {
            flying.push((cell(path(flown)), colour, stream));
        }
    }
    threads.draw_behind(canvas);
    let tag =
        |end: Option<&Machine>| end.map_or("…", |it| picture.side.migration[it.id].node.tag());
    for (marks, glyph) in [(beads, if beats.flight < 1.0 { '•' } else { '●' }), (flying, '●')]
    {
        for ((x, y), colour, stream) in marks {
            canvas.put(x, y, glyph, theme.ink(colour));
            canvas.explain_one_of("token", Area::new(x, y, 1, 1), |lang| {
                lang.means_token(
                    picture.scene.amount(stream.keys, lang),
                    tag(stream.from),
                    tag(stream.to),
                )
            });
        }
    }
}

/// Multiples of an irrational number spread evenly, and are the same in every frame.
fn scatter(serial: u32, step: f64) -> f64 {
    (f64::from(serial) * step).fract()
}

/// One token's way, from 0 to 1, and about how long it is.
fn path(picture: &Picture, stream: &Stream, serial: u32) -> (impl Fn(f64) -> (f64, f64), f64) {
    let circle = picture.circle;
    let end = |machine: Option<&Machine>, step| {
        machine.map_or(circle.at(scatter(serial, step), orbit(picture) + 2.0), Machine::centre)
    };
    let (from, to) = (end(stream.from, 0.618_034), end(stream.to, 0.414_214));
    let (across, down) = (to.0 - from.0, (to.1 - from.1) * 2.0);
    let length = across.hypot(down).max(1.0);
    // Bowing to one side keeps the two directions between a pair apart.
    let bow = (0.1 * length + (scatter(serial, 0.754_878) - 0.5) * circle.outer * 0.09) / length;
    let pull = |a: f64, b: f64, centre: f64| (a + b) * 0.3 + centre * 0.4;
    let via = (
        pull(from.0, to.0, circle.centre().0) - down * bow,
        pull(from.1, to.1, circle.centre().1) + across * bow / 2.0,
    );
    let along = |t: f64, a: f64, b: f64, c: f64| {
        a * (1.0 - t) * (1.0 - t) + 2.0 * b * t * (1.0 - t) + c * t * t
    };
    (move |t| (along(t, from.0, via.0, to.0), along(t, from.1, via.1, to.1)), length)
}

fn streams<'a>(picture: &Picture, machines: &'a [Machine]) -> Vec<Stream<'a>> {
    let migration = picture.scene.stock();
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

/// Shares out one token for every `unit` keys, by largest remainder. Any move at all gets one.
pub fn apportion(flows: &[u64], unit: u64) -> Vec<u64> {
    let mut tokens: Vec<u64> = flows.iter().map(|keys| keys / unit).collect();
    let keys: u64 = flows.iter().sum();
    let total = ((keys + unit / 2) / unit).max(keys.min(1));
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

//! Before and after: each node's keys on the left, the same on the right, and between them a stream
//! for each way that keys went. Those that stayed are grey, and the rest have the colour of the node that
//! they left.

use kurbo::{CubicBez, ParamCurve};

use crate::engine::ShiftId;
use crate::scene::{Align, BezPath, Board, Cut, Fill, Ground, Ink, Rect, Shape, Text, Vec2, ease};
use crate::text::Lang;
use crate::views::Subject;

/// One node; several, where there are too many to draw each; or the keys that have no owner.
struct NodeGroup {
    ids: Vec<ShiftId>,
    label: String,
    ink: Ink,
    is_up: bool,
    /// Its keys before and after.
    keys: [u64; 2],
}

struct Stream {
    /// Indices of groups.
    ends: [usize; 2],
    keys: u64,
    has_moved: bool,
    /// Where its upper edge is at each end.
    tops: [f64; 2],
}

pub fn lay_out(board: &mut Board, mut area: Rect, subject: &Subject) {
    let lang = board.lang;
    let titles = area.take_row();
    area.take_bottom(board.measures.air);
    let groups = groups(subject, (area.height() / 2.2).max(6.0) as usize, lang);
    let mut streams = streams(subject, &groups);
    let labels = Vec::from_iter(groups.iter().map(|group| Text::strong(&group.label)));
    let width = (board.widest(&labels) + 2.0 * board.measures.space)
        .max((area.width() / 8.0).min(6.0))
        .ceil();
    let mut between = area;
    let columns = [between.take_left(width), between.take_right(width)];
    if subject.shows_change {
        board.write(titles, Align::Left, Text::quiet(lang.before()).optional());
        board.write(titles, Align::Right, Text::quiet(lang.after()).optional());
    }

    let gap = (area.height() * 0.14 / groups.len() as f64).min(1.0);
    let gaps = gap * groups.len().saturating_sub(1) as f64;
    let height_of_a_key = (area.height() - gaps) / subject.census().keys().len().max(1) as f64;
    let blocks = [0, 1].map(|moment| stack(columns[moment], &groups, moment, height_of_a_key));
    for moment in [0, 1] {
        // At each end the streams lie in the order of their other ends, so they cross as little as may be.
        streams.sort_by_key(|stream| (stream.ends[1 - moment], stream.has_moved));
        let mut filled = Vec::from_iter(blocks[moment].iter().map(|block| block.y0));
        for stream in &mut streams {
            stream.tops[moment] = filled[stream.ends[moment]];
            filled[stream.ends[moment]] += stream.keys as f64 * height_of_a_key;
        }
    }
    streams.sort_by_key(|stream| stream.has_moved);
    let diagram = Diagram { subject, groups, between, height_of_a_key };
    for stream in &streams {
        diagram.lay_out_stream(board, stream);
    }
    for (moment, blocks) in blocks.into_iter().enumerate() {
        for (group, block) in diagram.groups.iter().zip(blocks) {
            diagram.lay_out_block(board, group, block, moment);
        }
    }
    diagram.name_the_grey(board, &streams);
}

/// The nodes that the change is about are never grouped. The last group is for keys with no owner.
fn groups(subject: &Subject, most: usize, lang: Lang) -> Vec<NodeGroup> {
    let transition = subject.transition;
    let nodes = subject.ids().len();
    let changed = Vec::from_iter(subject.changed_nodes().into_iter().take(2));
    let size = if nodes <= most {
        1
    } else {
        nodes.div_ceil(most.min(9).saturating_sub(2 * changed.len()).max(1))
    };
    let mut runs: Vec<Vec<ShiftId>> = vec![];
    for id in subject.ids() {
        match runs.last_mut() {
            Some(run)
                if run.len() < size && !changed.contains(&id) && !changed.contains(&run[0]) =>
            {
                run.push(id)
            }
            _ => runs.push(vec![id]),
        }
    }
    let group = |ids: Vec<ShiftId>| {
        let shifts = || ids.iter().map(|&id| &transition.migration[id]);
        let (label, ink) = match ids[..] {
            [id] => (subject.tag(subject.node(id)).words, subject.ink(subject.node(id))),
            _ => (lang.nodes(ids.len() as u64), subject.ink(subject.node(ids[0]))),
        };
        let keys =
            [shifts().map(|shift| shift.keys_before).sum(), shifts().map(|shift| shift.keys).sum()];
        NodeGroup { label, ink, is_up: shifts().any(|shift| shift.node.up), keys, ids }
    };
    let mut groups = Vec::from_iter(runs.into_iter().map(group));
    let keys = [
        transition.before.as_ref().unwrap_or(&transition.after).unowned(),
        transition.after.unowned(),
    ];
    if keys != [0, 0] {
        groups.push(NodeGroup {
            ids: vec![],
            label: lang.no_owner(),
            ink: Ink::BAD,
            is_up: true,
            keys,
        });
    }
    groups
}

fn streams(subject: &Subject, groups: &[NodeGroup]) -> Vec<Stream> {
    let migration = subject.migration();
    let last = groups.len().saturating_sub(1);
    let group_of = Vec::from_iter(
        groups.iter().enumerate().flat_map(|(index, group)| group.ids.iter().map(move |_| index)),
    );
    let mut moved = vec![vec![0; groups.len()]; groups.len()];
    for flow in &migration.flows {
        moved[group_of[flow.from.index()]][group_of[flow.to.index()]] += u64::from(flow.keys);
    }
    let mut stayed = vec![0; groups.len()];
    for (shift, &group) in migration.nodes.iter().zip(&group_of) {
        // The rest of what it had, or has, went to no owner or came from none.
        let unsent = shift.keys_before.saturating_sub(shift.sent);
        let unreceived = shift.keys.saturating_sub(shift.received);
        stayed[group] += unsent.min(unreceived);
        if groups[last].ids.is_empty() {
            moved[group][last] += unsent.saturating_sub(unreceived);
            moved[last][group] += unreceived.saturating_sub(unsent);
        }
    }
    if let Some(NodeGroup { ids, keys: [before, _], .. }) = groups.last()
        && ids.is_empty()
    {
        stayed[last] = before.saturating_sub(moved[last].iter().sum());
    }
    let stream = |ends, keys, has_moved| Stream { ends, keys, has_moved, tops: [0.0; 2] };
    let mut streams = vec![];
    for (from, (row, stayed)) in moved.into_iter().zip(stayed).enumerate() {
        streams.push(stream([from, from], stayed, false));
        streams
            .extend(row.into_iter().enumerate().map(|(to, keys)| stream([from, to], keys, true)));
    }
    streams.retain(|stream| stream.keys > 0);
    streams
}

/// A block for each group, as tall as its keys at one moment. The gaps take up what is left.
fn stack(column: Rect, groups: &[NodeGroup], moment: usize, height_of_a_key: f64) -> Vec<Rect> {
    let height = |group: &NodeGroup| group.keys[moment] as f64 * height_of_a_key;
    let filled = groups.iter().filter(|group| group.keys[moment] > 0).count();
    let gap = (column.height() - groups.iter().map(height).sum::<f64>())
        / filled.saturating_sub(1).max(1) as f64;
    let mut top = column.y0;
    let block = |group: &NodeGroup| {
        let block = Rect { y0: top, y1: top + height(group), ..column };
        if group.keys[moment] > 0 {
            top = block.y1 + gap;
        }
        block
    };
    groups.iter().map(block).collect()
}

struct Diagram<'a> {
    subject: &'a Subject<'a>,
    groups: Vec<NodeGroup>,
    /// The room between the two columns.
    between: Rect,
    height_of_a_key: f64,
}

impl Diagram<'_> {
    fn upper_edge(&self, stream: &Stream) -> CubicBez {
        let Rect { x0, x1, .. } = self.between;
        let [from, to] = stream.tops;
        let middle = x0.midpoint(x1);
        CubicBez::new((x0, from), (middle, from), (middle, to), (x1, to))
    }

    fn thickness(&self, stream: &Stream) -> f64 {
        stream.keys as f64 * self.height_of_a_key
    }

    fn lay_out_stream(&self, board: &mut Board, stream: &Stream) {
        let lang = board.lang;
        let [from, to] = stream.ends.map(|end| &self.groups[end]);
        let reach = if stream.has_moved { ease(self.subject.beats.flight / 0.8) } else { 1.0 };
        let upper = self.upper_edge(stream).subsegment(0.0..reach.max(0.001));
        let down = Vec2::new(0.0, self.thickness(stream).max(board.measures.grain));
        let mut outline = BezPath::new();
        outline.move_to(upper.p0);
        outline.curve_to(upper.p1, upper.p2, upper.p3);
        outline.line_to(upper.p3 + down);
        outline.curve_to(upper.p2 + down, upper.p1 + down, upper.p0 + down);
        outline.close_path();
        let keys = lang.keys(stream.keys);
        if stream.has_moved {
            let ink = from.ink.faded_to(if !board.draws_curves() { 1.0 } else { 0.7 });
            board
                .add(Shape::Area(outline), ink)
                .means("stream", lang.means_token(keys, &from.label, &to.label));
        } else {
            // In a cluster that has stopped, staying put helps no key.
            let is_stopped = self.subject.placement().is_stopped();
            let ink = if is_stopped { Ink::BAD.receded(1.0) } else { Ink::GREY.faded_to(0.45) };
            board
                .add(Shape::Area(outline), ink)
                .means("grey stream", lang.means_stayed(keys, &from.label));
        }
    }

    fn lay_out_block(&self, board: &mut Board, group: &NodeGroup, block: Rect, moment: usize) {
        let lang = board.lang;
        if group.keys[moment] == 0 {
            return;
        }
        let rect = block.with_size((block.width(), block.height().max(board.measures.grain)));
        let fill = if group.is_up { Fill::Solid } else { Fill::Outline };
        let ink = group.ink;
        let [before, after] = group.keys.map(|keys| lang.keys(keys));
        let selecting = if let [id] = group.ids[..] { self.subject.selecting(id) } else { None };
        board.add(Shape::Bar { rect, fill }, ink);
        board
            .region(rect)
            .means("block", lang.means_block(&group.label, before, after))
            .spoken(true)
            .does(selecting);

        // Where blocks are thinner than letters, their colours must name them.
        if board.draws_curves() && self.between.height() < 2.1 * self.groups.len() as f64 {
            return;
        }
        let size = (block.height() / 3.2).clamp(1.0, 1.25);
        let name = if !group.is_up {
            Text::bold(&group.label, group.ink).on(Ground::Paper)
        } else if block.height() >= 1.5 {
            Text::bold(&group.label, group.ink).on(Ground::Ink)
        } else {
            Text::chip(&group.label, group.ink)
        };
        let is_long = board.width(&Text::strong(&group.label)) > 3.0;
        let name = if is_long { name } else { name.sized(size) };
        let centred = Rect::from_center_size(block.center(), board.measure(&name));
        let is_within = centred.y0 >= self.between.y0 - 0.3 && centred.y1 <= self.between.y1 + 0.3;
        board.place(name.optional(), is_within.then_some(centred));
    }

    /// The widest grey stream says what grey means.
    fn name_the_grey(&self, board: &mut Board, streams: &[Stream]) {
        let grey =
            streams.iter().filter(|stream| !stream.has_moved && self.thickness(stream) >= 1.7);
        let is_clear = |stream: &&Stream| {
            let reach = |other: &Stream| {
                other.tops[0].min(other.tops[1])
                    ..other.tops[0].max(other.tops[1]) + self.thickness(other)
            };
            let middle = stream.tops[0].midpoint(stream.tops[1]) + self.thickness(stream) / 2.0;
            !streams.iter().any(|other| other.has_moved && reach(other).contains(&middle))
        };
        let Some(stream) = grey.filter(is_clear).max_by_key(|stream| stream.keys) else { return };
        if self.subject.shows_change && !self.subject.placement().is_stopped() {
            let text = Text::plain(board.lang.legend_stayed());
            let middle =
                self.upper_edge(stream).eval(0.5) + Vec2::new(0.0, self.thickness(stream) / 2.0);
            board.place(
                text.clone().optional(),
                [Rect::from_center_size(middle, board.measure(&text))],
            );
        }
    }
}

//! Chord: tables, look-ups, and why it cannot run.

use super::{Lang, shorten};
use crate::engine::ChordError;

messages! {
    chord_needs_ring(scheme) "Chord runs on the scheme ring, and this is {scheme}", "Chord 只能用于 ring 方案，当前是 {scheme}";
    chord_needs_power(size) "Chord needs a circle whose size is a power of two, and {size} is not", "Chord 要求环的大小是 2 的幂，而 {size} 不是";
    chord_needs_one_point(node) "Chord gives each node one position, and {node} has more than one", "Chord 中每个节点只有一个位置，而 {node} 不止一个";
    chord_needs_room(first, second) "Chord gives each node a position of its own, but {first} and {second} share one", "Chord 中每个节点的位置各不相同，而 {first} 和 {second} 重合了";
    change_that(cause, remedy) "{cause}. Change that with `{remedy}`", "{cause}。可用 `{remedy}` 修改";
    chord_is() "In Chord a node knows only a few others, so a look-up hops from node to node.", "在 Chord 中每个节点只认识少数几个节点，查找要逐个跳转。";
    as_a_change(refusal) "{refusal} after --change", "{refusal}（放在 --change 之后）";
    circle_flag_for_chord(size, power) "Chord needs a circle whose size is a power of two, and {size} is not; try --circle {power}", "Chord 要求环的大小是 2 的幂，而 {size} 不是；可用 --circle {power}";
    has_no_fingers(node) "{node} is down, so it has no fingers. Choose a node that is up", "{node} 已宕机，没有指针表。请选一个在线节点";

    fingers_of(node) "the fingers of {node}", "{node} 的指针表";
    hops_on_average() "hops a look-up", "平均跳数";
    nodes_known() "nodes known", "个已知节点";
    of_others(others) "of {others} others", "其余共 {others} 个";
    mean_hops(mean) "{mean} hops a look-up", "平均 {mean} 跳";
    hops_at_most(most) "at most {most}", "最多 {most}";
    hop_word() "hop", "跳";
    hops_word() "hops", "跳";
    by_successors(hops) "{hops} by successors", "逐个后继要 {hops} 跳";
    look_up_of(key, node) "key {key}, from {node}", "从 {node} 查找键 {key}";
    farthest_before() "last before", "键前最远";
    none_before() "successor", "后继";
    tables_change() "tables change", "张表有变化";
    of_nodes(nodes) "of {nodes}", "共 {nodes}";
    changed_rows() "changed rows, once settled", "稳定后有变化的行";
    rows_word(rows) "row {rows}", "第 {rows} 行";
    finger_was(node) "was {node}", "原为 {node}";
    legend_finger() "a finger, from the node to its start", "指针：从节点到起点";
    legend_hop() "a hop", "一跳";
    legend_changed_finger() "a finger that changed", "有变化的指针";

    knows_only(node, known, others) "{node} knows {known} of the {others} other nodes.", "其余 {others} 个节点中，{node} 只认识 {known} 个。";
    finger_rule(at) "Finger i, counted from 0, is the first node at or after {at} + 2^i.", "第 i 个指针（从 0 数起）是 {at} + 2^i 处或其后的第一个节点。";
    route_taken(key, path) "The look-up of {key} goes {path}.", "查找 {key} 的路径是 {path}。";
    owns_it_already(node, key) "{node} owns {key} itself, so there is no hop.", "{key} 就归 {node} 自己，无需跳转。";
    route_rule() "Each node takes its farthest finger before the key, or else its successor.", "每个节点都选位于键之前最远的指针；若没有，就交给后继。";
    once_settled(tables, rows) "Once they have settled, {tables} of the tables will differ, in {rows} of their rows.", "稳定之后，有 {tables} 张表、共 {rows} 行发生变化。";
    means_finger(node, index, sum, owner) "Finger {index} of {node}: {sum}, so {owner}.", "{node} 的第 {index} 个指针：{sum}，所以是 {owner}。";
    means_hop(node, index, owner) "Finger {index} of {node} is {owner}, the farthest that lies before the key.", "{node} 的第 {index} 个指针是 {owner}，是位于键之前最远的一个。";
    means_last_hop(node, owner) "No finger of {node} lies before the key, so its successor {owner} is the owner.", "{node} 没有位于键之前的指针，所以它的后继 {owner} 就是归属节点。";
    means_mean_hops(mean, most, log) "From every node to every key, a look-up takes {mean} hops on average, and at most {most}. log₂ N is {log}.", "从每个节点查找每个键，平均 {mean} 跳，最多 {most} 跳。log₂ N 为 {log}。";
    means_hops(hops, walk) "Hops by fingers: {hops}. From successor to successor: {walk}.", "用指针表需 {hops} 跳；逐个后继走需 {walk} 跳。";
    means_changed_rows(node, rows, was, now) "In the table of {node}, row {rows} was {was} and is {now}.", "{node} 的表中，第 {rows} 行由 {was} 变为 {now}。";
    hops_report(mean, most, log) "Chord hops: {mean} on average, at most {most}; log₂ N is {log}.", "Chord 跳数：平均 {mean}，最多 {most}；log₂ N 为 {log}。";

    skill_fingers() "fingers", "指针表";
    skill_route() "routes", "路径";
    ask_fingers(node, last) "Chord. Which nodes are fingers 0 to {last} of {node}, in order?", "Chord。{node} 的第 0 到 {last} 个指针依次是哪些节点？";
    rule_of_fingers(size) "From position n, finger i is the first node at or after (n + 2^i) mod {size}.", "位于 n 的节点，第 i 个指针是 (n + 2^i) mod {size} 处或其后的第一个节点。";
    ask_route(node, key) "Chord. {node} looks up key {key}. Which nodes does it hop to, up to the owner?", "Chord。{node} 查找键 {key}，依次跳到哪些节点（直到归属节点）？";
    rule_of_routes(size) "Take the farthest finger (mod {size}) before the key, or else the next node.", "环长 {size}。选位于键之前最远的指针；若没有，就跳到下一个节点。";
    exercise_fingers() "what are its fingers?", "它的指针是谁？";
    exercise_node() "node", "节点";
    exercise_route(node) "which way from {node}?", "从 {node} 怎么走？";
    because_fingers(nodes) "The fingers are {nodes}.", "指针依次是 {nodes}。";
    because_route(path) "The look-up goes {path}.", "查找路径是 {path}。";
    slip_finger_wrap(size) "It seems you forgot the wrap: take each sum mod {size}, and after the last node comes the first.", "看来你忘了绕回：和要对 {size} 取模，最后一个节点之后是第一个。";
    slip_node_before() "It seems you took the node before the start. A finger is the first at or after it.", "看来你取了起点之前的节点。指针是起点处或其后的第一个节点。";
    slip_from_one() "It seems you counted from 1. Finger 0 adds 2^0, which is 1.", "看来你是从 1 数起的。第 0 个指针加的是 2^0，即 1。";
    slip_by_ones() "It seems you added 1, 2, 3 and so on. The steps double: 1, 2, 4, 8.", "看来你依次加了 1、2、3。步长应当翻倍：1、2、4、8。";
    slip_predecessor() "It seems you stopped at the node before the key. Its successor is the owner.", "看来你停在了键之前的节点，它的后继才是归属节点。";
    slip_overshot() "It seems you overshot the key: only the last hop may reach or pass it.", "看来你跳过了键：只有最后一跳可以到达或越过它。";
    slip_successors() "That is the walk from successor to successor. Take the farthest finger before the key.", "这是逐个后继地走。应选位于键之前最远的指针。";

    sheet_ask_fingers(node, size) "Chord: finger i of a node at n is the first node at or after (n + 2<sup>i</sup>) mod {size}. Fill in the table of node {node}.", "Chord：位于 n 的节点，其第 i 个指针是 (n + 2<sup>i</sup>) mod {size} 处或其后的第一个节点。填写节点 {node} 的指针表。";
    sheet_ask_route(node, key) "Chord: a look-up goes to the farthest finger that lies strictly between the node and the key, or else to the next node, and stops at the owner. Node {node} looks up key {key}. List the nodes that it visits, from {node} to the owner.", "Chord：查找时，跳到严格位于当前节点与键之间最远的指针；若没有，则跳到下一个节点；到达归属节点即停止。节点 {node} 查找键 {key}，请列出从 {node} 到归属节点依次经过的节点。";
    sheet_ask_join_at(node, point) "Back on the ring, node {node} joins at {point}. Which keys move?", "回到环上，节点 {node} 在 {point} 加入。哪些键迁移？";
    sheet_finger_rule(size) "Finger i of a node at n is the first node at or after (n + 2<sup>i</sup>) mod {size}.", "位于 n 的节点，其第 i 个指针是 (n + 2<sup>i</sup>) mod {size} 处或其后的第一个节点。";
    sheet_start() "start", "起点";
    sheet_finger() "finger", "指针";
    circle_for_homework(least, most) "--circle must be from {least} to {most}: a smaller circle has no room for sheets that differ and are equally hard", "--circle 应在 {least} 到 {most} 之间：更小的环放不下各不相同、难度一致的题目";
}

impl Lang {
    /// Why Chord cannot run.
    pub fn chord_cause(self, error: &ChordError) -> String {
        match error {
            ChordError::Scheme(scheme) => self.chord_needs_ring(scheme),
            ChordError::Circle(size) => self.chord_needs_power(size),
            ChordError::Points(node) => self.chord_needs_one_point(shorten(&node.name, 40)),
            ChordError::Shared(first, second) => {
                self.chord_needs_room(shorten(first, 40), shorten(second, 40))
            }
        }
    }
}

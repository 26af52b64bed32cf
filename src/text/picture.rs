//! Legends, axes, and the other small words inside a picture.

messages! {
    legend_point() "virtual node", "虚拟节点";
    legend_draggable(what) "{what}: drag it", "{what}，可拖动";
    legend_dead_points(node) "virtual nodes of {node}", "{node} 的虚拟节点";
    legend_dead_point() "dead point", "失效的点";
    thick_arc() "thick arc", "粗弧";
    stands_for(what) "= {what}", "= {what}";
    legend_moved() "moved", "已迁移";
    legend_copied() "being copied", "正在复制";
    legend_arcs_of(node) "{node}'s arcs", "{node} 的弧";
    legend_stored_on(node) "stored on {node}", "存放在 {node}";
    legend_stayed() "stayed", "未迁移";
    stored_and_to_make(copies) "copies stored, {copies} of them new", "存放的副本，其中新建 {copies} 个";
    keys_and_arcs() "share of the keys / of the circle", "占键的比例 / 占环的比例";
    on_average(share) "expected: {share}", "期望值 {share}";
    average_is(share) "Luck decides: {share} on average.", "多少看运气：平均为 {share}。";
    its_own(node, keys) "{node} had {keys} here", "{node} 在此原有 {keys}";
    had_to_move(keys) "{keys} had to", "必须迁移 {keys}";
    most_rings() "95% of random rings", "95% 的随机环";
    column_of_points() "point", "点";
    column_of_positions() "position", "位置";
    column_of_arcs() "in its arc", "其弧上";
    this_ring_alone() "this ring", "当前的环";
    slider() "virtual nodes", "虚拟节点";
    means_slider(count) "Each node has {count}. Drag this, or use + and -.", "每个节点有 {count}。可拖动滑块，或用 + 和 -。";
    means_luck(trials) "Of {trials} rings with other seeds, 19 in 20 peak within the grey.", "在 {trials} 个不同种子的环中，二十分之十九的峰值落在灰色区域内。";
    lucky_ring(typical, most) "This ring is lucky: {typical}× is typical, and 19 in 20 stay under {most}×.", "这个环运气好：一般是 {typical} 倍，二十个中有十九个不超过 {most} 倍。";
    unlucky_ring(typical, most) "This ring is unlucky: {typical}× is typical, and 19 in 20 stay under {most}×.", "这个环运气差：一般是 {typical} 倍，二十个中有十九个不超过 {most} 倍。";
    ordinary_ring(typical, most) "This ring is ordinary: {typical}× is typical, and 19 in 20 stay under {most}×.", "这个环运气一般：通常是 {typical} 倍，二十个中有十九个不超过 {most} 倍。";
    before() "before", "变更前";
    after() "after", "变更后";
    now() "now", "当前";
    was() "was", "原先";
    others(nodes) "{nodes} more", "另 {nodes} 个";
    column_key() "key", "键";
    nodes_by_load(nodes) "{nodes}, busiest first", "{nodes}，从忙到闲";
    the_unlucky() "an unlucky ring (1 in 20)", "运气差的环（二十分之一）";
    the_typical() "a typical ring", "一般的环";
    this_ring(peak) "this ring {peak}×", "当前的环 {peak}×";
    peak_axis() "the busiest node, against its fair share", "最忙的节点是应得份额的几倍";
    sigma_and_theory(sigma, theory) "σ {sigma}; theory gives {theory}", "σ 为 {sigma}，理论值为 {theory}";
    database_capacity() "database capacity", "数据库的容量";

    means_arcs(node, share) "{node}'s arcs add up to {share} of the circle.", "{node} 的弧合计占环的 {share}。";
    means_moved_arc(keys, from, to) "This arc, with {keys}, went from {from} to {to}.", "这段弧连同其上的 {keys}，从 {from} 转到了 {to}。";
    means_copied_arc(keys, node) "The {keys} of this arc must be copied to {node}.", "这段弧上的 {keys}须复制到 {node}。";
    means_others(nodes) "The {nodes} that there is no room to draw.", "没有地方画出的 {nodes}。";
    means_stayed(keys, node) "{keys} stayed on {node}.", "{keys}留在 {node} 上。";
    means_block(node, before, after) "{node} had {before}, and now has {after}.", "{node} 原有 {before}，现有 {after}。";
    means_row(key, from, to) "Key {key} belonged to {from}, and now belongs to {to}.", "键 {key} 原先归 {from}，现在归 {to}。";
    means_holders(key, nodes) "“{key}” is on {nodes}.", "“{key}”在 {nodes} 上。";
    means_dead_point(node, position) "{node} is at {position}, and is down.", "{node} 位于 {position}，已宕机。";
    means_down(node) "{node} is down, and no client sends it anything.", "{node} 已宕机，没有客户端向它发送请求。";
    means_point_at(node, position) "{node} is at {position}.", "{node} 位于 {position}。";
    means_headline(name, figure) "{name}: {figure}.", "{name}：{figure}。";
    picture_of_cascade(view, scheme, keys) "The {view} view: {scheme}, {keys}.", "{view}视图：{scheme}，{keys}。";
}

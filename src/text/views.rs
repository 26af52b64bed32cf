//! The headlines, and the words of the experiments.

messages! {
    busiest_node() "the busiest node", "最忙的节点";
    node_holds(node) "{node} holds", "{node} 承担了";
    its_fair_share() "its fair share", "应得份额的倍数";
    its_fair_share_was(was) "its fair share (was {was}×)", "应得份额的倍数（原为 {was}×）";
    keys_that_fail() "keys that fail", "请求失败的键";
    keys_disturbed() "keys moved, or with no node", "迁移或失去归属的键";
    of_keys_moved() "of keys moved", "的键迁移";
    of_keys_fail() "of keys fail", "的键请求失败";
    of_keys_disturbed() "of keys hit", "的键受影响";
    nothing_changed() "no change yet", "尚无变更";
    keys_lost() "keys that lost every copy", "副本全部丢失的键";
    copies_and_down(copies, down) "{copies} copies each, {down} down", "各 {copies} 份副本，{down} 个节点宕机";
    served_count(keys) "{keys} served by a copy", "{keys} 个由副本继续服务";
    rebuild_count(copies) "{copies} copies to make", "须新建 {copies} 个副本";
    each_key() "each key", "每个键";
    belongs_to() "belongs to", "归属于";
    is_stored_on() "is stored on", "存放在";
    different_machines() "different machines", "台不同的机器上";
    reaches_no_node() "reaches no node", "到不了任何节点";
    nobody() "nobody", "无主";
    unreached() "no hash falls here", "哈希值到不了这里";
    slot_table(slots) "a table of {slots} slots", "{slots} 个槽的分配表";
    stored_per_node() "keys stored, with copies", "各节点存放的键（含副本）";
    column_owned() "owns", "拥有";
    sorted_points() "the sorted points, with arcs", "排好序的点及其弧";
    the_key() "the key", "键";
    where_they_went() "where they went", "迁移的去向";
    trace_label() "label", "标签";

    clients_word() "clients", "客户端";
    client_asks(key) "a client asks for “{key}”", "客户端要查“{key}”";
    caches() "caches", "缓存";
    misses() "misses", "未命中";
    database() "database", "数据库";
    peak_load() "database peak", "数据库最高负载";
    it_holds() "it holds", "撑得住";
    it_is_overloaded() "OVERLOADED", "过载";
    event_dies(who) "{who} down", "{who} 宕机";
    event_leaves(who) "{who} removed", "{who} 移除";
    event_joins(who) "{who} up, empty", "{who} 上线（空）";
    event_change() "the change", "变更";
    seconds(seconds) "+{seconds} s", "+{seconds} 秒";
    cache_why() "A key that moves is missing at its new cache, so the database is asked.", "迁移的键在新缓存上不存在，请求就落到了数据库。";
    felled_by_overload() "nodes that failed from overload", "因过载而宕机的节点";
    still_up(nodes) "left standing: {nodes}", "还剩 {nodes} 个在线";
    a_cascade() "a cascade", "连锁故障";
    cascaded(nodes) "Each inherited too much and failed in turn: {nodes}.", "{nodes} 因继承的流量过多而接连宕机。";
    none_overloaded() "No node has failed from overload.", "没有节点因过载而宕机。";
    hot_node(keys, requests) "No node has over {keys} of the keys, and one gets {requests} of the requests.", "没有节点的键超过 {keys}，却有一个承担了 {requests} 的请求。";
    most_on_a_node() "the most on any one node", "单个节点最多占到";
    of_the_keys() "of the keys", "键的";
    of_the_requests() "of the requests", "请求的";
    share_of_requests() "share of the requests", "各节点承担的请求";

    are_enough() "virtual nodes each are enough", "个虚拟节点就够了";
    are_not_enough() "virtual nodes each are not enough", "个虚拟节点还不够";
    to_keep_under(target) "to keep the busiest node under {target}× its share", "目标：最忙的节点低于应得份额的 {target} 倍";
    in_19_of_20(nodes) "in 19 clusters out of 20, with {nodes}", "在 {nodes}的集群中，二十个里有十九个达标";
    chart_peak() "bars: the busiest node of an unlucky cluster (1 in 20)", "柱高：运气差时（二十分之一）最忙节点的负载倍数";
    chart_sigma() "σ: how far a typical node is from its fair share", "σ：一般的节点偏离应得份额的幅度";
    theory_at(vnodes, sigma) "at {vnodes}, theory gives {sigma}", "{vnodes} 个点时的理论值为 {sigma}";
    now_set_to(vnodes, cost) "now {vnodes} each: {cost}", "当前每节点 {vnodes} 个：{cost}";
    vnodes_axis() "virtual nodes for each machine", "每台机器的虚拟节点数";
    balance_luck(vnodes, peak, unlucky) "At {vnodes} each, an unlucky cluster peaks at {unlucky}×. This one has {peak}×.", "每节点 {vnodes}时，运气差的集群可达 {unlucky} 倍，当前这个是 {peak} 倍。";
    balance_advice() "Four times as many virtual nodes about halve the excess. Try + and -.", "虚拟节点数增至四倍，超出的部分约减半。按 + 和 - 试试。";

    nodes_a_key() "nodes per key", "个节点存同一个键";
    worst_load(keys) "top load {keys}", "最重负载 {keys}";
    routes_title(key) "where each client sends “{key}”", "各客户端把“{key}”发往哪里";
    client_number(number) "client {number}", "客户端 {number}";
    knows_all() "knows all", "列表完整";
    lacks() "lacks", "缺少";
    balance_means() "balance: the busiest node, against its fair share", "平衡性：最忙的节点是应得份额的几倍";
    monotonicity_means() "monotonicity: needless moves when a client learns the true list", "单调性：客户端更新列表时的多余迁移";
    spread_means() "spread: the nodes that one key is sent to", "分散性：一个键发往几个节点";
    load_means() "load: the most keys that are sent to one node", "负载：单个节点最多收到多少个键";

    at_best() "at best", "最好";
    at_worst() "at worst", "最差";
    on_the_busiest() "on the busiest", "最忙节点的负载";
    over_fair_share() "the busiest node's excess", "最忙节点超出的部分";
    legend_needed() "needed", "必要";
    legend_needless() "needless", "多余";
    legend_failing() "fail", "失败";
    points_each(points) "{points} a node", "每节点 {points}";
}

//! The sentences that say what happened.

messages! {
    opening(keys, nodes, name) "{keys} on {nodes}. Press x to kill {name} and watch its keys move.", "{keys}分布在 {nodes}上。按 x 让 {name} 宕机，看它的键如何迁移。";
    opening_plain(keys, nodes) "{keys} on {nodes}.", "{keys}分布在 {nodes}上。";
    invitation() "New to consistent hashing? Press L for guided lessons.", "第一次接触一致性哈希？按 L 打开课程。";
    undone() "One step back.", "已退回一步。";

    nothing_copied() "Nothing has to be copied.", "无须复制任何数据。";
    copies_rebuilt(copies, nodes) "The survivors rebuild {copies}, on {nodes}.", "幸存的节点重建 {copies}，放在 {nodes}上。";
    copies_handed_over(copies, nodes) "{copies} went first to {nodes}.", "{copies}已事先移交给 {nodes}。";
    copies_sent(copies, nodes) "{copies} must go to {nodes}.", "须把 {copies}送到 {nodes}上。";
    none_lost() "No key is lost.", "没有键丢失。";
    all_copies_lost(keys) "{keys} lost every copy.", "{keys}的副本全部丢失。";
    still_lost(keys) "An earlier crash lost {keys}, and lost stays lost.", "之前的宕机丢失了 {keys}，丢了就找不回来。";
    more_lost(keys, all) "{keys} more lost every copy, which makes {all}.", "又有 {keys}丢失全部副本，共计 {all} 个。";
    key_is_lost() "It is lost: every copy was on a node that crashed.", "它已丢失：全部副本都在宕机的节点上。";

    failed(who) "{who} failed.", "{who} 宕机。";
    came_back(who) "{who} came back.", "{who} 已恢复。";
    restarted(who) "{who} restarted, empty.", "{who} 已重启，数据清空。";
    joined(who) "{who} joined.", "{who} 已加入。";
    left(who) "{who} left.", "{who} 已移除。";
    reweighted(who, from, to) "{who}: weight {from} → {to}.", "{who} 的权重 {from} → {to}。";
    vnodes_changed(from, to) "Virtual nodes: {from} → {to}.", "虚拟节点数 {from} → {to}。";
    circle_changed(size) "The circle now has {size} positions.", "环现在有 {size} 个位置。";
    placed_stay() "A node that was placed by hand keeps exactly its points.", "手工摆放的节点，它的点保持不变。";
    reseeded(seed) "Seed {seed} hashes the points anew.", "种子 {seed} 重新计算了点的哈希值。";
    reseeded_in_vain(seed, scheme) "Seed {seed}; {scheme} does not use one to place keys.", "种子为 {seed}，但 {scheme} 放置键时不用种子。";
    hash_changed(from, to) "Hash: {from} → {to}.", "哈希函数 {from} → {to}。";
    scheme_changed(from, to) "Scheme: {from} → {to}.", "方案 {from} → {to}。";
    replicas_changed(from, to) "Copies of each key: {from} → {to}.", "每个键的副本数 {from} → {to}。";
    factor_changed(from, to) "The cap: {from} → {to} times the fair share.", "负载上限：应得份额的 {from} → {to} 倍。";
    eject_on() "Dead servers are now ejected.", "现在会剔除宕机的服务器。";
    eject_off() "Dead servers now stay on the ring.", "现在宕机的服务器留在环上。";
    now_keys(keys) "Now {keys}.", "现在有 {keys}。";
    now_clustered(keys) "{keys} real keys whose hashes all fall in one eighth of the circle.", "{keys} 个真实的键，哈希值全落在环的八分之一内。";
    points_moved(who) "{who} moved on the ring.", "{who} 在环上换了位置。";
    readdressed(who) "{who}: a new, empty machine takes the alias and its keys.", "{who}：一台空的新机器接过了该别名和它的键。";
    renamed(who) "{who}: the same machine under a new name.", "{who}：同一台机器换了名字。";
    failed_over(master, replica) "{master} failed, and its replica {replica} took over.", "{master} 宕机，由它的从节点 {replica} 接替。";
    standby_changed() "Only the masters' replicas changed.", "只有从节点发生了变化。";
    options_changed(from, to) "Options: {from} → {to}.", "选项：{from} → {to}。";
    guessed_slots() "The slots are a guess at a fresh cluster; `redis-cli cluster nodes` has yours.", "槽位是按新建集群推测的；真实分配请用 `redis-cli cluster nodes` 的输出。";
    cluster_changed() "The cluster changed.", "集群已变更。";
    skipped_schemes(scheme, skipped, reason) "Now {scheme}, passing over {skipped}: {reason}.", "已切换到 {scheme}，跳过了 {skipped}：{reason}。";

    no_owner_at_all() "No node is up, so no key has an owner.", "没有在线的节点，所有键都没有归属。";
    nothing_moved() "No key moved.", "没有键迁移。";
    moved(keys, share) "{keys} moved ({share}).", "{keys}迁移（{share}）。";
    all_moved_to(keys, node) "Only its {keys} moved, all to {node}.", "只有它的 {keys}迁移，全部归 {node}。";
    only_its_moved(keys, nodes) "Only its {keys} moved, shared among {nodes}.", "只有它的 {keys}迁移，由 {nodes}分担。";
    took_from_one(keys, node) "It took {keys}, all from {node}; nothing else moved.", "它接手 {keys}，全部来自 {node}，其余不动。";
    took_from(keys, nodes) "It took {keys} from {nodes}; nothing else moved.", "它从 {nodes}接手 {keys}，其余不动。";
    regained(keys) "{keys} found an owner again.", "{keys}重新有了归属。";
    round_robin(keys) "Round robin now takes {keys}, with no owner.", "现有 {keys}落入轮询，没有固定归属。";
    keys_fail(keys) "Requests for {keys} fail.", "对 {keys}的请求都会失败。";
    ejection_is_off() "With ejection (--eject, or E) the dead server's keys would move instead.", "若开启剔除（--eject 或按 E），宕机服务器的键会改为迁移。";
    ejection_is_on() "Ejection is on. By default no key would move, and its keys would fail.", "已开启剔除。默认情况下不会迁移，它的键会请求失败。";
    no_majority() "With no majority of the masters, no replica can be elected, and no setting helps.", "在线的主节点不过半，无法选出从节点接替，任何设置都无济于事。";
    cluster_down(keys) "With no failover, all {keys} get CLUSTERDOWN.", "没有从节点接替，全部 {keys}都返回 CLUSTERDOWN。";
    partial_coverage(keys) "With cluster-require-full-coverage no, only {keys} would fail.", "若设置 cluster-require-full-coverage no，只有 {keys}会失败。";
    with_modulo(keys) "With hash % N, {keys} would have moved.", "若用 hash % N，会有 {keys}迁移。";
    balance_changed(was, now) "The busiest node went from {was}× to {now}× its fair share.", "最忙的节点由应得份额的 {was} 倍变为 {now} 倍。";
    busiest_now(peak) "The busiest node holds {peak}× its fair share.", "最忙的节点承担应得份额的 {peak} 倍。";
    balance_now(peak, sigma) "The peak is {peak} times the fair share, and σ is {sigma}.", "峰值为应得份额的 {peak} 倍，标准差为 {sigma}。";

    moved_needlessly(keys, why) "{keys} moved needlessly: {why}.", "{keys} 个是多余迁移：{why}。";

    key_hashes(key, position) "“{key}” hashes to {position}.", "“{key}”的哈希值是 {position}。";
    key_hashes_small(key, hash, size, position) "“{key}” hashes to {hash}, and {hash} mod {size} = {position}.", "“{key}”的哈希值是 {hash}，{hash} mod {size} = {position}。";
    search_finds(key, node, point) "The first point at or after {key} is {node} at {point}.", "不小于 {key} 的第一个点是位于 {point} 的 {node}。";
    search_wrapping(key, node, point) "No point is at or after {key}, so it wraps to the first: {node} at {point}.", "没有不小于 {key} 的点，于是绕回第一个点：位于 {point} 的 {node}。";
    search_skipping(key, node, point) "The first live point clockwise from {key} is {node} at {point}.", "从 {key} 起顺时针第一个在线的点是位于 {point} 的 {node}。";
    holding(node, position) "Holding {node} at {position}: ← → move it, Enter lets go, Esc puts it back.", "正拿着 {node}（{position}）：← → 移动，回车放下，Esc 取消。";
    placing(node, position) "{node} at {position}? Click it again or press Enter; Esc cancels.", "把 {node} 放在 {position}？再点一次或按回车确认，Esc 取消。";
    would_take(node, keys) "{node} would take {keys}.", "{node} 将接手 {keys}。";
    key_placed(key, position) "“{key}” is placed at {position}.", "“{key}”被摆放在 {position}。";
    key_slot(key, slot) "“{key}” is in slot {slot}.", "“{key}”位于槽 {slot}。";
    route_clockwise(point, node) "The next point clockwise is {point}, so it belongs to {node}.", "顺时针的下一个点是 {point}，所以它归 {node}。";
    route_exact(point, node) "That is exactly on {point}, so it belongs to {node}.", "它正好落在 {point} 上，所以归 {node}。";
    route_wrapping(point, node) "The walk wraps past 0 to {point}, so it belongs to {node}.", "越过 0 之后遇到 {point}，所以它归 {node}。";
    route_skipping(point, node) "The first point clockwise that can take it is {point}, so it goes to {node}.", "顺时针第一个能接收它的点是 {point}，所以它归 {node}。";
    route_remainder(divisor, remainder, node) "Divided by {divisor} that leaves {remainder}, and entry {remainder} of the list is {node}.", "除以 {divisor} 余 {remainder}，列表的第 {remainder} 项是 {node}。";
    route_draws(draws, place, node) "Draw {draws} is the first to pick a live server: place {place}, which is {node}.", "第 {draws} 次抽取首次选中在线的服务器：第 {place} 位，即 {node}。";
    route_place_down() "Its remainder picks a server that is down and not ejected: the request fails.", "余数选中的服务器已宕机且未被剔除，请求失败。";
    route_slots(first, last, node) "Slots {first} to {last} are assigned to {node}.", "槽 {first} 到 {last} 分配给了 {node}。";
    route_jumps(bucket, node) "Its last jump lands in bucket {bucket}, which is {node}.", "最后一跳落在 {bucket} 号桶，即 {node}。";
    route_score(node) "Every node scores the key, and {node} scores highest.", "每个节点都为它打分，{node} 得分最高。";
    route_entry(entry, node) "That picks entry {entry} of the table, which {node} claimed.", "对应查找表的第 {entry} 项，该项属于 {node}。";
    route_round_robin() "nginx finds no live server in reach and uses round robin: no owner.", "nginx 在可达范围内找不到在线的服务器，改用轮询：没有固定归属。";
    route_not_ejected(node) "The next point is {node}'s, which is down and not ejected: the request fails.", "下一个点属于 {node}，它已宕机且未被剔除，请求失败。";
    route_cluster_down() "But the cluster is down, so the request fails.", "但整个集群已停止服务，请求失败。";
    route_master_down() "The slot's master is down, so the key has no owner.", "该槽的主节点已宕机，所以这个键没有归属。";
    too_few_for_replicas(wanted, found) "{wanted} copies are wanted, but the nodes that are up can hold only {found}.", "需要 {wanted} 个副本，但在线的节点只够放 {found} 个。";

    balance_uncapped(scheme, peak) "These trials are of the plain ring. With its cap, {scheme} peaks at {peak}×.", "这些试验针对普通的环。有了上限，{scheme} 的峰值为 {peak}×。";
    no_rival() "This view compares changes of nodes. hash % N has no such setting to change.", "本视图比较的是节点的变更，hash % N 没有对应的设置。";
    cache_peak_alone(scheme, ours) "The database peaked at {ours} of capacity under {scheme}.", "数据库负载峰值：{scheme} 为容量的 {ours}。";
    balance_needs_ring(reason) "{reason} Press s until the scheme is ring.", "{reason}按 s 切换到 ring。";
    cache_steady(rate, capacity) "{rate} requests a second, and a database that can serve {capacity}. Press x.", "每秒 {rate} 个请求，数据库每秒能处理 {capacity} 个。按 x 试试。";
    cache_peaks(scheme, ours, modulo) "The database peaked at {ours} of capacity under {scheme}, {modulo} under hash % N.", "数据库负载峰值：{scheme} 为容量的 {ours}，hash % N 为 {modulo}。";
    cascade_ready(name) "One point each, and just enough capacity. Press x to kill {name}. Then undo, add virtual nodes with +, and kill it again.", "每个节点一个点，承载力刚好够用。按 x 让 {name} 宕机；然后撤销，用 + 增加虚拟节点，再试一次。";
    clients_spread(scheme, ours, modulo) "A key reaches {ours} nodes on average under {scheme}, {modulo} under hash % N.", "每个键平均发往的节点数：{scheme} 为 {ours}，hash % N 为 {modulo}。";
    clients_setting(clients, stale) "Clients: {clients}, each with a {stale}% chance of not knowing any one node.", "{clients} 个客户端，各有 {stale}% 的概率不知道某个节点。";
    clients_too_many(clients, reason) "Together the rings or tables of {clients} clients are {reason}. Use fewer clients, fewer virtual nodes or a smaller --table-size.", "{clients} 个客户端的环或表加在一起{reason}。请减少客户端、虚拟节点或 --table-size。";
    schemes_invitation() "Add, kill or remove a node to see what each scheme moves.", "添加、移除节点或让节点宕机，看各方案迁移多少键。";
    schemes_tidy(tidy, all) "{tidy} of {all} schemes are tidy: no needless move, and no key fails.", "{all} 个方案中有 {tidy} 个既无多余迁移，也没有键失去归属。";
}

//! What the commands print for people. JSON and CSV field names are never translated.

messages! {
    needs_terminal() "the screen needs a terminal; for scripts and pipes, use `ringlab report`", "交互界面需要终端；脚本和管道请使用 `ringlab report`";
    flag_refused(flag, cause) "{flag}: {cause}", "{flag}：{cause}";
    one_vnodes() "--vnodes takes a list only for `ringlab sweep`", "只有 `ringlab sweep` 的 --vnodes 才能是列表";
    no_lookup_keys() "give the keys to look up, or --keys-file FILE (- for standard input)", "请给出要查找的键，或使用 --keys-file 文件（- 表示标准输入）";
    no_change() "give a change: --kill, --remove, --add, --revive, --change or --to", "请指定变更：--kill、--remove、--add、--revive、--change 或 --to";
    both_from_stdin() "only one of --nodes-file, --to and --keys-file can be standard input", "--nodes-file、--to 和 --keys-file 只能有一个是标准输入";
    sweep_is_ring() "sweep measures the ring scheme, the one whose balance follows from its virtual nodes", "sweep 只测量 ring 方案：只有它的平衡性由虚拟节点数决定";
    sweep_ignores_keys() "sweep measures arcs, so the keys play no part", "sweep 测量的是弧长，与键无关";
    contradicts(flag, file, truth) "{flag} contradicts {file}, which says {truth}; to try another setting, use --change", "{flag} 与 {file} 矛盾，文件中是 {truth}；若想尝试别的设置，请用 --change";
    no_pools() "--pool needs an nginx or twemproxy configuration", "--pool 只适用于 nginx 或 twemproxy 的配置文件";
    different_keys(first, second) "the two files hash different keys, {first} and {second}; that is not modelled, but expect nearly every request to move", "两个文件对不同的键求哈希（{first} 与 {second}）；ringlab 没有模拟这种变更，可以预期几乎所有请求都会换节点";
    default_scheme(scheme) "these owners are for the default scheme, {scheme}, which is ringlab's own; for real servers give --scheme, or their configuration file", "这些归属按默认方案 {scheme} 计算，它是 ringlab 自己的方案；真实的服务器请指定 --scheme，或提供其配置文件";
    guessed_slots_note() "the slots are a guess at a fresh cluster; for a running one, give --nodes-file the output of `redis-cli cluster nodes`", "槽位是按新建集群推测的；对运行中的集群，请把 `redis-cli cluster nodes` 的输出传给 --nodes-file";
    no_points(names) "{names}: this share of the weight earns no points, and so no keys", "{names}：权重占比太小，分不到任何点，也就没有键";
    and_others(first, others) "{first} and {others} others", "{first} 及另外 {others} 个";
    warm_alias(names) "{names}: the alias keeps its keys, so they are not listed as moved, but its new machine is empty; `lookup` lists them", "{names}：别名不变，它的键不算迁移，但新机器是空的；可用 `lookup` 列出这些键";
    seed_unused(scheme) "the {scheme} scheme places keys the same under every seed", "{scheme} 方案放置键的方式与种子无关";
    nodes_is_a_file(name) "{name} is taken as one node's name; to read the file, use --nodes-file", "{name} 被当作一个节点的名称；要读取该文件，请用 --nodes-file";
    no_first_cluster() "the change starts from the default nodes, A to E; give your own with --nodes-file", "变更的起点是默认节点 A 到 E；请用 --nodes-file 给出你现有的集群";
    no_ring(scheme) "{scheme} has no ring of points here; try --scheme ring", "{scheme} 在这里没有由点组成的环，可试试 --scheme ring";
    changed_owner() "changed owner", "归属改变的弧";
    at_needs_circle(name) "{name} is taken as a name; @ gives a position only with --circle", "{name} 被当作名称；只有加上 --circle，@ 才表示位置";
    keys_taken_as(expression) "each key is taken as the whole value of {expression}", "每个键都被当作 {expression} 的完整取值";
    compare_runs_all() "compare keeps each scheme as it is, whatever --scheme or a change says; report compares two", "compare 中各方案保持不变，与 --scheme 或变更无关；要比较切换方案前后，请用 report";
    compare_one_copy() "compare follows each key's first copy only", "compare 只比较每个键的第一个副本";
    lookup_cluster_down() "a master is down with no replica, so every key gets CLUSTERDOWN unless cluster-require-full-coverage is no", "有主节点宕机且没有从节点：除非 cluster-require-full-coverage 为 no，否则所有键都会返回 CLUSTERDOWN";
    left_unowned(keys) "{keys} have no owner after the change, and are not listed as moved", "变更后有 {keys}没有归属，不算作迁移";
    no_such_lesson(name, names) "there is no lesson or file called \"{name}\"; the lessons are {names}", "没有名为“{name}”的课程或文件；内置课程有 {names}";
    already_exists(path) "{path} already exists; pass --force to replace it", "{path} 已存在；如需覆盖请加 --force";
    wrote(path) "wrote {path}", "已写入 {path}";

    without_owner(keys) "With no owner: {keys}.", "没有归属的：{keys}。";
    column_node() "node", "节点";
    column_weight() "weight", "权重";
    column_before() "before", "变更前";
    column_share() "share", "占比";
    column_zone() "zone", "可用区";
    column_requests() "requests", "请求";
    column_stored() "stores", "存储";
    column_hottest() "most requested keys", "请求最多的键";
    column_first_keys() "first keys", "最前面的键";
    column_lose() "if it fails alone", "若单独宕机";
    zone_called(zone) "zone {zone}", "可用区 {zone}";
    more_failures(more) "and {more} more, in --format json", "另有 {more} 项，见 --format json";
    column_gain() "change", "增减";
    column_scheme() "scheme", "方案";
    column_vnodes() "vnodes", "虚拟节点";
    column_theory() "theory", "理论值";
    column_median_peak() "median peak", "峰值中位数";
    column_p95_peak() "95% under", "95% 低于";
    column_p99_peak() "99% under", "99% 低于";
    column_points() "points", "点数";
    column_bytes() "memory", "内存";
    sweep_heading(nodes, trials, hash) "Arc shares of {nodes} over {trials} seeds, hashed with {hash}.", "{nodes}的弧长占比，{trials} 个种子，哈希函数为 {hash}。";
    recommended(vnodes, peak) "{vnodes} is the least count that keeps the peak under {peak} in 95% of trials.\nNearby counts differ only by sampling noise, so round it up.", "要让 95% 的试验峰值低于 {peak}，每个节点至少需要 {vnodes}。\n相近的取值之间只是抽样误差，建议向上取整。";
}

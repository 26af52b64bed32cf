//! What the commands print for people. JSON and CSV field names are never translated.

messages! {
    needs_terminal() "the screen needs a terminal; for scripts and pipes, use `ringlab report`", "交互界面需要终端；脚本和管道请使用 `ringlab report`";
    flag_refused(flag, cause) "{flag}: {cause}", "{flag}：{cause}";
    one_vnodes() "--vnodes takes a list only for `ringlab sweep`", "只有 `ringlab sweep` 的 --vnodes 才能是列表";
    no_lookup_keys() "give the keys to look up, or --keys-file FILE (- for standard input)", "请给出要查找的键，或使用 --keys-file 文件（- 表示标准输入）";
    no_change() "give a change: --kill, --remove, --add or --revive", "请指定变更：--kill、--remove、--add 或 --revive";
    both_from_stdin() "only one of --nodes-file and --keys-file can be standard input", "--nodes-file 和 --keys-file 只能有一个是标准输入";
    sweep_is_ring() "sweep measures the ring scheme, the one whose balance follows from its virtual nodes", "sweep 只测量 ring 方案：只有它的平衡性由虚拟节点数决定";
    sweep_ignores_keys() "sweep measures arcs, so the keys play no part", "sweep 测量的是弧长，与键无关";
    seed_unused(scheme) "the {scheme} scheme places keys the same under every seed", "{scheme} 方案放置键的方式与种子无关";
    compare_runs_all() "compare runs every scheme, whatever --scheme says", "compare 总是比较所有方案，与 --scheme 无关";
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

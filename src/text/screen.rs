//! Titles, labels and notices on the screen.

messages! {
    too_small(columns, rows, has_columns, has_rows)
        "ringlab needs {columns}×{rows}; this is {has_columns}×{has_rows}.",
        "ringlab 需要 {columns}×{rows}，当前为 {has_columns}×{has_rows}。";
    view_ring() "Ring", "哈希环";
    view_versus() "vs % N", "对比 % N";
    view_balance() "Balance", "平衡";
    view_cache() "Cache", "缓存";
    view_clients() "Clients", "客户端";
    view_schemes() "Schemes", "方案";
    more_views() "More", "更多";

    nodes_up(up, all) "{up}/{all} up", "{up}/{all} 在线";
    clustered_keys(keys) "{keys} clustered keys", "{keys} 个聚集的键";
    seed(seed) "seed {seed}", "种子 {seed}";
    replicas(replicas) "{replicas} replicas", "{replicas} 个副本";
    slots(slots) "{slots} slots", "{slots} 个槽";
    circle_of(size) "a circle of {size}", "环长 {size}";
    partly_by_hand() "partly placed by hand", "部分手工摆放";
    placed_by_hand() "placed by hand, not hashed", "位置为手工摆放，非哈希";
    working(percent) "working {percent}%", "计算中 {percent}%";
    waiting() "working…", "计算中…";
    paused() "paused", "已暂停";


    keys_per_node() "keys per node", "各节点的键数";
    fair_share() "fair", "应得";
    fair_share_of(keys) "fair share {keys}", "应得份额 {keys}";
    peak(ratio) "busiest {ratio}×", "最忙 {ratio} 倍";
    down() "down", "宕机";
    removed() "gone", "已移除";
    unowned(keys) "{keys} unowned", "{keys} 无主";
    no_owner() "no owner", "无主";
    no_owner_short() "no key has an owner", "所有键都没有归属";
    most() "most", "最多";
    least() "least", "最少";
    selected() "chosen", "选中";
    column_keys() "keys", "键";
    column_arc() "arcs", "弧长";

    keys_that_moved() "keys that moved", "迁移的键";
    more_flows(flows) "and {flows} more flows", "另有 {flows} 条流向";
    served_by_copy() "served by a copy", "由副本继续服务";
    copies_to_rebuild() "copies to rebuild", "待重建的副本";
    lost_every_copy() "lost every copy", "副本全部丢失";

    ask_key() "Trace a key: ", "追踪一个键：";
    ask_key_advice() "Type or paste any text, such as user:42 or 太阳.", "输入或粘贴任意文本，例如 user:42 或 太阳。";
    ask_command_advice() "Try nodes 8, kill A B, add F at=42 or view cache.", "试试 nodes 8、kill A B、add F at=42 或 view cache。";
    saved_screen_is_last() "These are saved steps. The screen that was saved is the last of them.", "这是保存下来的操作步骤，保存时的画面在最后一步。";
    ask_name() "Add a node called: ", "新节点的名称：";
    ask_name_advice() "Any name that is not taken, such as 10.0.0.9:11211.", "任何未被占用的名称，例如 10.0.0.9:11211。";
    trace_tag() "tag", "标签";
    trace_hash() "hash", "哈希";
    trace_slot() "slot", "槽";
    trace_placed() "at", "位置";
    trace_walk() "walk", "前行";
    trace_wrap() "past 0", "越过 0";
    trace_repeat() "again", "重复";
    trace_same_zone() "same zone", "同一可用区";
    trace_draws() "draw", "抽取";
    trace_full() "full", "已满";
    trace_range() "range", "区间";
    trace_jumps() "jumps", "跳跃";
    trace_score() "score", "得分";
    trace_entry() "entry", "表项";
    more_steps(steps) "… {steps} more", "… 另有 {steps} 个";
    zoom_title(times) "the circle unrolled, ×{times}", "展开的环，×{times}";
    tallest_column(keys) "tallest column {keys}", "最高一列 {keys}";


    ejecting() "ejects", "剔除宕机节点";
    unavailable() "unavailable", "不可用";
    cost(points, bytes) "in all {points}, {bytes}", "共 {points}，{bytes}";

    capacity() "capacity", "容量";
    overloaded() "failed from overload", "因过载而宕机";
    traffic_presumed() "The log's traffic, if all of it reaches these nodes", "日志中的流量（假定全部到达这些节点）";
    traffic_recorded() "The key file's traffic", "按键文件中的重复次数";
    hottest_key(key, share) "{key} draws {share}", "{key} 占 {share}";
    node_capacity(times) "a node can bear {times}× its share", "节点可承载应得流量的 {times} 倍";
    replicas_short(replicas, up) "{replicas} replicas, only {up} fit", "{replicas} 个副本，只放得下 {up} 个";
    vnodes_each(vnodes) "{vnodes}", "每节点 {vnodes}";
    fair_per_weight(keys) "fair {keys} per ×1", "每份权重应得 {keys}";
    other_layout(key) "“{key}” is not one of the keys. Switch your keyboard to English input.", "“{key}”不是可用的按键，请切换到英文输入法。";
    not_a_key(key) "“{key}” does nothing here. Press / to trace a word, or s for the settings.", "“{key}”在这里不起作用。按 / 追踪一个词，按 s 打开设置。";
    cache_sample(keys) "{keys} keys sampled", "抽样 {keys} 个键";

    balance() "balance", "平衡性";
    spread() "spread", "分散性";
    load() "load", "负载";

    column_moved() "moved", "迁移";
    column_needless() "needless", "多余迁移";
    column_peak() "peak", "峰均比";
    column_steps() "look-up", "查找步数";
    column_table() "table", "表大小";

    menu_title() "lessons", "课程";
    menu_lecture() "The lecture", "讲一次课";
    menu_further() "Going further", "深入";
    clicks(clicks) "{clicks} clicks", "{clicks} 步";
    keep_lesson() "Leave the lesson, and keep its cluster", "退出课程，保留课程的集群";
    keep_lesson_about() "Explore this cluster freely. Your own still waits in this menu.", "自由探索当前集群。你自己的集群仍可从本菜单返回。";
    own_cluster() "Back to your own cluster", "回到你自己的集群";
    own_cluster_about() "Your cluster and its history, as they were before the lesson.", "恢复上课之前你的集群和操作历史。";
    outdated_question() "This question is from an older ringlab, and its marked answer does not hold.", "这道题来自旧版 ringlab，标注的答案并不成立。";
    outdated_answer(figure, value) "The marked answer does not hold: {figure} is {value}.", "标注的答案不成立：{figure} 的值是 {value}。";
    improvising() "Off the script: → goes on with the lesson, ← returns to this step.", "自由操作中：→ 继续课程，← 回到本步。";
    answer_right() "Right.", "答对了。";
    answer_wrong() "No.", "不对。";
    recording_title() "A recorded session", "录制的操作";
    recording_note() "Play this with `ringlab lesson FILE`. To caption a step, give it say = \"...\".", "用 `ringlab lesson 文件名` 播放。给某一步加上 say = \"...\" 即可添加说明。";
    saved_lesson(file) "Saved. Replay it with: ringlab lesson {file}", "已保存。重放：ringlab lesson {file}";
    saved_beside(files) "The lesson needs {files} beside it.", "课程文件须与 {files} 放在一起。";
    saved_shortened() "The steps were too many for one lesson, so the earlier ones are left out.", "步骤太多，一个课程文件放不下，因此略去了较早的步骤。";
    saved_screen(file) "Saved the screen as {file}", "屏幕已保存为 {file}";
    not_saved(cause) "Nothing was saved: {cause}", "未保存任何内容：{cause}";
}

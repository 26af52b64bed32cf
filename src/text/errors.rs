//! Why something was refused. These have no capital or full stop, so that they can follow a file name.

use super::Lang;
use crate::engine::{Error, Feature, Limit};

messages! {
    no_such_command(word, others) "there is no command called \"{word}\"; try {others}", "没有名为“{word}”的命令，可试试 {others}";
    stands_alone(word) "\"{word}\" takes a line of its own, as in step 7 or quit", "“{word}”须单独成行，例如 step 7 或 quit";
    no_lesson_open() "no lesson is open; L lists them", "当前没有打开课程，按 L 查看";
    code_too_large(lines, columns) "a step's code has at most {lines} lines of {columns} columns", "每一步的代码最多 {lines} 行，每行 {columns} 列";
    nothing_to_undo() "there is nothing to undo", "没有可撤销的操作";
    nothing_to_redo() "there is nothing to redo", "没有可重做的操作";
    no_nodes_left() "there are no nodes; a adds one", "没有节点了，按 a 添加";
    none_up() "no node is up", "没有在线的节点";
    none_down() "no node is down", "没有宕机的节点";
    own_keys() "these keys are your own, so ringlab will not replace them", "这些是你自己的键，ringlab 不会替换它们";
    too_much_for_a_page(keys, points) "a page holds up to {keys} and {points}; the terminal program takes more", "网页最多容纳 {keys}和 {points}，更多请用终端程序";
    late_file() "keys_file and nodes_file belong in the [start] table at the top", "keys_file 和 nodes_file 只能写在开头的 [start] 表中";
    out_of_range(least, most) "the value must be from {least} to {most}", "取值须在 {least} 到 {most} 之间";

    usage(word, usage) "at \"{word}\": write {usage}", "“{word}”处有误，格式为 {usage}";
    not_one_of(word, known) "\"{word}\" is not one of {known}", "“{word}”无效，可选 {known}";
    not_a_number(word) "\"{word}\" is not a number", "“{word}”不是数";
    not_a_count(word) "\"{word}\" is not a whole number from 0 up", "“{word}”不是从 0 起的整数";
    too_large(word, most) "\"{word}\" is too large; the most is {most}", "“{word}”太大，最大为 {most}";
    no_such_zone(word) "no node is in {word}", "没有节点属于 {word}";
    count_or_name(word) "\"{word}\" could be a count or a name; use nodes N for a count, weight=W for a weight, or add '{word}' for the name, as a change", "“{word}”既可能是数量，也可能是名称；请在变更中用 nodes N 指定数量，用 weight=W 指定权重，或用 add '{word}' 指定名称";
    count_or_list(word, count, list) "on a small circle \"{word}\" could be a count or a list; write {count} for the count, or '{list}' for the list", "在小环上“{word}”既可能是数量，也可能是列表；数量请写 {count}，列表请写 '{list}'";
    nearly_a_position(word) "\"{word}\" is nearly a position, and would be hashed as a name; write whole numbers, as in 1,8,14 or A@10", "“{word}”很像位置，却会被当作名称求哈希；请写整数，例如 1,8,14 或 A@10";
    not_a_position(key) "in \"{key}\", what follows @ is no position; write a whole number, as in apple@14", "“{key}”中 @ 之后不是位置；请写整数，例如 apple@14";
    two_places(key) "the key \"{key}\" is given two positions", "键“{key}”被指定了两个位置";
    named_too_early(name) "\"{name}\" was taken as a name, since there was no small circle yet; give the circle first, and then the nodes", "当时还没有小环，“{name}”已被当作名称；请先指定环，再列出节点";

    in_file(file, cause) "{file}: {cause}", "{file}：{cause}";
    in_line(file, line, cause) "{file}, line {line}: {cause}", "{file} 第 {line} 行：{cause}";

    lesson_too_large(most) "the lesson is over the limit of {most} MiB", "课程文件超过 {most} MiB 的上限";
    lesson_no_format(format) "a lesson file starts with the line: format = {format}", "课程文件须以这一行开头：format = {format}";
    lesson_newer(format, known) "this lesson is in format version {format}, newer than the {known} that this ringlab reads; upgrade ringlab to open it", "该课程的格式版本为 {format}，高于本程序支持的 {known}，请升级 ringlab";
    lesson_no_steps() "the lesson has no [[step]]", "课程中没有任何 [[step]]";
    lesson_file_elsewhere(kind) "{kind}_file must be the bare name of a .{kind} file in the lesson's own folder", "{kind}_file 必须是课程所在目录中某个 .{kind} 文件的文件名";
    lesson_other_side_file(name, kind) "{name} is not the file that this lesson was saved with; set {kind}_file to the one that is or, if you edited it, delete {kind}_checksum", "{name} 不是保存本课程时的那个文件；请把 {kind}_file 改为正确的文件名，若是你修改过它，请删除 {kind}_checksum";
    lesson_too_long(start, most) "\"{start}…\" is over the limit of {most} columns; shorten it", "“{start}…”超过 {most} 列的上限，请缩短";
    lesson_bad_toml(cause) "{cause}", "格式有误，注意引号和标点须为半角（{cause}）";
    lesson_bad_command(cause) "{cause} (commands stand in [ ], one in each {{ }}, as in: do = [{{ kill = \"C\" }}, \"undo\"])", "命令须写在 [ ] 中，每个 {{ }} 一条，例如 do = [{{ kill = \"C\" }}, \"undo\"]（{cause}）";
    lesson_no_check() "a choice has is or between, but the step has no check to compare them with", "选项写了 is 或 between，但这一步没有用来比对的 check";
    lesson_bad_question(most) "a question needs a say, and 2 to {most} choices of which exactly one has right = true; only a question may have reveal or check", "问题需要 say 和 2 到 {most} 个选项，其中恰有一个 right = true；只有问题才能有 reveal 或 check";
    lesson_open_brace() "a brace has no partner; write {{{{ or }}}} for a brace itself", "花括号不成对；花括号本身请写作 {{{{ 或 }}}}";
    lesson_unknown_figure(name) "there is no figure called {{{name}}}", "没有名为 {{{name}}} 的数值";
    lesson_figure_not_here(name) "{{{name}}} has no value at this step; check its node or scheme, and that its view is open", "{{{name}}} 在这一步没有值；请检查节点或方案的名称，以及对应的视图是否已打开";
    lesson_wrong_answer(figure, value) "{figure} is {value}; the choice marked right, and no other, must say so with is or between", "{figure} 的值是 {value}；须有且只有标为正确的选项用 is 或 between 与之相符";
}

impl Lang {
    /// The English is the engine's own, which its library users see too.
    pub fn engine_error(self, error: &Error) -> String {
        if self == Self::En {
            return error.to_string();
        }
        match error {
            Error::DuplicateName(name) => format!("名称重复：已有名为“{name}”的节点"),
            Error::NoName => "节点需要名称，且“-”专门表示“无主”".into(),
            Error::UnknownNode(name) => format!("没有名为“{name}”的节点"),
            Error::AlreadyDown(name) => format!("“{name}”已经宕机"),
            Error::AlreadyUp(name) => format!("“{name}”已经在线"),
            Error::UnknownMaster(name) => {
                format!("无法从输出中判断哪个节点接手了“{name}”的槽，因而不知道它会成为谁的从节点")
            }
            Error::Zero(feature) => format!("{}须为从 1 起的整数", feature_zh(*feature)),
            Error::Over(limit) => format!("超过了上限（{}）", limit_zh(*limit)),
            Error::Unsupported(scheme, feature) => {
                format!("{scheme} 方案不支持设置{}", feature_zh(*feature))
            }
            Error::TooFewMasters => "Redis Cluster 至少需要 3 个主节点".into(),
            Error::TableSize(size) => {
                format!("Maglev 的表大小须为不小于节点数的素数，{size} 不符合")
            }
            Error::Circle => "环的位置数须在 2 到 4,294,967,296 之间".into(),
            Error::OffCircle(position, last) => {
                format!("位置 {position} 不在环上，环的范围是 0 到 {last}")
            }
            Error::Factor => "负载系数须在 1 到 100 之间".into(),
            Error::NeedsKeys => "bounded 方案需要完整的键集合".into(),
            Error::WrongKeys => "这些键与该集群不匹配".into(),
            Error::PeakOutOfReach => {
                format!("在上限（{}）之内，任何虚拟节点数都达不到该峰值", limit_zh(Limit::Points))
            }
            Error::SlotTable => {
                "槽位表须为每个节点各列一项，每个槽小于 16,384 且只属于一个主节点".into()
            }
            Error::Tags => {
                "每个节点须有各不相同的标记（1 到 3 个字母或数字）和座位号（小于 8,192）".into()
            }
            Error::CannotCluster => {
                "该哈希函数不会把键放进环的第二个八分之一，无法挑出聚集的键".into()
            }
            Error::Cancelled => "已取消".into(),
        }
    }

    pub fn located(self, file: &str, line: Option<usize>, cause: String) -> String {
        line.map_or_else(|| self.in_file(file, &cause), |line| self.in_line(file, line, &cause))
    }
}

fn feature_zh(feature: Feature) -> &'static str {
    match feature {
        Feature::Vnodes => "虚拟节点数",
        Feature::Weights => "权重",
        Feature::Replicas => "副本数",
        Feature::Hash => "哈希函数",
        Feature::Seed => "种子",
        Feature::Factor => "负载系数",
        Feature::Eject => "是否剔除宕机节点",
        Feature::Positions => "手工摆放的点",
        Feature::Circle => "小环",
        Feature::Pool => " twemproxy 的连接池选项",
        Feature::Labels => "选择标签的写法",
        Feature::PlainHash => " nginx 的普通 hash",
        Feature::Slots => "槽位表",
        Feature::TableSize => "表大小",
    }
}

fn limit_zh(limit: Limit) -> &'static str {
    match limit {
        Limit::Nodes => "4,096 个节点",
        Limit::Points => "1000 万个点",
        Limit::Keys => "1 亿个键",
        Limit::NameBytes => "节点名称 1,024 字节",
        Limit::Weight => "总权重 4,294,967,295",
        Limit::Trials => "100,000 次试验",
        Limit::Replicas => "100 个副本",
        Limit::Clients => "64 个客户端",
        Limit::Requests => "单个键 4,294,967,295 次请求",
    }
}

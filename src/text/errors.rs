//! Why something was refused. These have no capital or full stop, so that they can follow a file name.

use super::{Lang, shorten};
use crate::engine::{Error, Feature, Limit};
use crate::input::{FileError, Located};

/// A quoted piece of a file is cut to this many columns.
const QUOTE: usize = 60;

messages! {
    nothing_to_undo() "there is nothing to undo", "没有可撤销的操作";
    nothing_to_redo() "there is nothing to redo", "没有可重做的操作";
    no_nodes_left() "there are no nodes; a adds one", "没有节点了，按 a 添加";
    none_up() "no node is up", "没有在线的节点";
    none_down() "no node is down", "没有宕机的节点";
    own_keys() "these keys are your own, so ringlab will not replace them", "这些是你自己的键，ringlab 不会替换它们";
    late_file() "keys_file and nodes_file belong in the [start] table at the top", "keys_file 和 nodes_file 只能写在开头的 [start] 表中";
    out_of_range(least, most) "the value must be from {least} to {most}", "取值须在 {least} 到 {most} 之间";

    in_file(file, cause) "{file}: {cause}", "{file}：{cause}";
    in_line(file, line, cause) "{file}, line {line}: {cause}", "{file} 第 {line} 行：{cause}";
    line_too_long() "the line is over the limit of 64 KiB", "该行超过 64 KiB 的上限";
    not_text() "this is not UTF-8 text; save the file as UTF-8", "这不是 UTF-8 文本，请将文件另存为 UTF-8";
    returns_only() "the lines end in a carriage return alone; save the file with LF or CRLF line ends", "各行仅以回车符结尾，请改用 LF 或 CRLF 换行后保存";
    open_quote() "a quote is never closed", "引号没有闭合";
    bad_weight(field) "the weight \"{field}\" is not a whole number from 1 up (a line is NAME [WEIGHT] [down]; quote a name with spaces, and start a comment or title with #)", "权重“{field}”不是从 1 起的整数（每行格式为 名称 [权重] [down]；含空格的名称请加引号，注释或标题请以 # 开头）";
    bad_status(field) "the status \"{field}\" is neither up nor down", "状态“{field}”既不是 up 也不是 down";
    extra_field(field) "\"{field}\" is one field too many", "多出了一个字段“{field}”";
    unknown_column(title) "the column \"{title}\" looks like a weight or a status; call it weight or status, or take it out", "“{title}”列像是权重或状态，请将其命名为 weight 或 status，或者删去";
    header_or_node(word) "\"{word}\" could be a header below a title, or a node; start a title with #, or give the node a weight", "“{word}”既可能是标题下的表头，也可能是节点；标题请以 # 开头，节点请写上权重";
    name_or_fields(row) "\"{row}\" could be one name, or a name and a weight or status; quote the name, or give the header and the row the same columns", "“{row}”既可能是一个名称，也可能是名称加权重或状态；请给名称加引号，或让该行与表头的列一致";
    duplicate_line(name, line) "duplicate name: \"{name}\" is already on line {line}", "名称重复：“{name}”已出现在第 {line} 行";
    file_has_no_nodes() "the file lists no nodes", "文件中没有节点";
    file_has_no_keys() "the file has no keys", "文件中没有键";

    lesson_too_large(most) "the lesson is over the limit of {most} MiB", "课程文件超过 {most} MiB 的上限";
    lesson_no_format(format) "a lesson file starts with the line: format = {format}", "课程文件须以这一行开头：format = {format}";
    lesson_newer(format, known) "this lesson is in format version {format}, newer than the {known} that this ringlab reads; upgrade ringlab to open it", "该课程的格式版本为 {format}，高于本程序支持的 {known}，请升级 ringlab";
    lesson_no_steps() "the lesson has no [[step]]", "课程中没有任何 [[step]]";
    lesson_file_elsewhere(kind) "{kind}_file must be the bare name of a .{kind} file in the lesson's own folder", "{kind}_file 必须是课程所在目录中某个 .{kind} 文件的文件名";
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
            Error::Zero(feature) => format!("{}须为从 1 起的整数", feature_zh(*feature)),
            Error::Over(limit) => format!("超过了上限（{}）", limit_zh(*limit)),
            Error::Unsupported(scheme, feature) => {
                format!("{scheme} 方案不支持设置{}", feature_zh(*feature))
            }
            Error::TooFewMasters => "Redis Cluster 至少需要 3 个主节点".into(),
            Error::TableSize(size) => {
                format!("Maglev 的表大小须为不小于节点数的素数，{size} 不符合")
            }
            Error::Factor => "负载系数须在 1 到 100 之间".into(),
            Error::NeedsKeys => "bounded 方案需要完整的键集合".into(),
            Error::WrongKeys => "这些键与该集群不匹配".into(),
            Error::PeakOutOfReach => {
                format!("在上限（{}）之内，任何虚拟节点数都达不到该峰值", limit_zh(Limit::Points))
            }
            Error::Cancelled => "已取消".into(),
        }
    }

    pub fn located(self, file: &str, line: Option<usize>, cause: String) -> String {
        line.map_or_else(|| self.in_file(file, &cause), |line| self.in_line(file, line, &cause))
    }

    pub fn file_error(self, file: &str, error: &Located<FileError>) -> String {
        let quote = |text: &str| shorten(text, QUOTE);
        let cause = match &error.error {
            FileError::Io(error) => error.to_string(),
            FileError::LineTooLong => self.line_too_long(),
            FileError::NotText => self.not_text(),
            FileError::ReturnsOnly => self.returns_only(),
            FileError::OpenQuote => self.open_quote(),
            FileError::BadWeight(field) => self.bad_weight(quote(field)),
            FileError::BadStatus(field) => self.bad_status(quote(field)),
            FileError::ExtraField(field) => self.extra_field(quote(field)),
            FileError::UnknownColumn(title) => self.unknown_column(quote(title)),
            FileError::HeaderOrNode(word) => self.header_or_node(word),
            FileError::Duplicate { name, first_line } => {
                self.duplicate_line(quote(name), first_line)
            }
            FileError::NameOrFields(row) => self.name_or_fields(quote(row)),
            FileError::NoNodes => self.file_has_no_nodes(),
            FileError::NoKeys => self.file_has_no_keys(),
            FileError::Refused(error) => self.engine_error(error),
        };
        self.located(file, error.line, cause)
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
        Limit::Clients => "64 个客户端",
    }
}

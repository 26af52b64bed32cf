//! What is wrong with a node file or a key file, and what reading one decided.

use super::{Lang, count, shorten};
use crate::input::{FileError, KeyFormat, Located, Note, Stranger};

/// A quoted piece of a file is cut to this many columns.
const QUOTE: usize = 60;

messages! {
    line_too_long() "the line is over the limit of 64 KiB", "该行超过 64 KiB 的上限";
    not_text() "this is not UTF-8 text; save the file as UTF-8 (in Excel, as \"CSV UTF-8\")", "这不是 UTF-8 文本，请将文件另存为 UTF-8（Excel 中选“CSV UTF-8”）";
    returns_only() "the lines end in a carriage return alone; save the file with LF or CRLF line ends", "各行仅以回车符结尾，请改用 LF 或 CRLF 换行后保存";
    open_quote() "a quote is never closed", "引号没有闭合";
    bad_weight(field) "the weight \"{field}\" is not a whole number from 1 up", "权重“{field}”不是从 1 起的整数";
    not_a_node(row) "\"{row}\" is not a node, which is written NAME [WEIGHT] [down]; quote a name with spaces, start a comment or a title with #, and give a table a header with a column called name", "“{row}”不是节点（格式为 名称 [权重] [down]）；含空格的名称请加引号，注释或标题请以 # 开头，表格请加上含 name 列的表头";
    no_name_column() "this header has no column of names; call that column name, host or address", "表头中没有名称列，请把该列命名为 name、host 或 address";
    nodes_in_json() "this is JSON, which is not read; list the servers one a line", "这是 JSON，无法读取；请每行列出一台服务器";
    bad_status(field) "the status \"{field}\" is neither up nor down", "状态“{field}”既不是 up 也不是 down";
    extra_field(field) "\"{field}\" is one field too many", "多出了一个字段“{field}”";
    unknown_column(title) "the column \"{title}\" looks like a weight or a status; call it weight or status, or take it out", "“{title}”列像是权重或状态，请将其命名为 weight 或 status，或者删去";
    header_or_node(word) "\"{word}\" could be a header below a title, or a node; start a title with #, or give the node a weight", "“{word}”既可能是标题下的表头，也可能是节点；标题请以 # 开头，节点请写上权重";
    name_or_fields(row) "\"{row}\" could be one name, or a name and a weight or status; quote the name, or give the header and the row the same columns", "“{row}”既可能是一个名称，也可能是名称加权重或状态；请给名称加引号，或让该行与表头的列一致";
    duplicate_line(name, line) "duplicate name: \"{name}\" is already on line {line}", "名称重复：“{name}”已出现在第 {line} 行";
    file_has_no_students() "the file lists no students", "文件中没有学生";
    too_many_students(most) "over the limit of {most} students; split the list, and give each part the same --seed", "超过 {most} 名学生的上限；请拆分名单，各部分使用相同的 --seed";
    long_name(most) "the name is over the limit of {most} characters", "姓名超过 {most} 个字符的上限";
    nameless() "this row has no name; give it one, or delete it", "这一行没有姓名，请补上或删去该行";
    not_a_student(row) "\"{row}\" is taken for a title, a heading or a total, and gets no sheet", "“{row}”被视为标题、小标题或合计行，不生成作业";
    which_name() "it is not clear which column holds the names; give the list a header, and call that column name", "无法判断哪一列是姓名；请给名单加上表头，并把该列命名为“姓名”";
    namesake(name, line) "duplicate name: \"{name}\" is already on line {line}, and the two would get the same sheet; give them different IDs in a column called id, or tell them apart, as in \"{name} (2)\"", "姓名重复：“{name}”已出现在第 {line} 行，两人会拿到相同的题目；请在“学号”列给出不同的学号，或加以区分，例如“{name}（2）”";
    file_has_no_nodes() "the file lists no nodes", "文件中没有节点";
    file_has_no_keys() "the file has no keys", "文件中没有键";
    file_too_large(most) "over the limit of {most} MiB, with all that it includes", "连同所包含的文件，超过 {most} MiB 的上限";
    bad_port(field) "the port \"{field}\" is not a whole number up to 65535", "端口“{field}”不是 65535 以内的整数";
    bad_positions(field) "\"{field}\" is not a list of positions on the circle, such as 10+55", "“{field}”不是环上位置的列表，例如 10+55";
    two_columns(first, second) "the columns \"{first}\" and \"{second}\" could each be the one that counts; keep the one that your clients use, and rename or remove the other", "“{first}”和“{second}”两列都可能起作用；请保留客户端实际使用的那一列，另一列改名或删去";
    weight_or_port(host, number) "{number} after \"{host}\" could be a port or a weight; write {host}:{number}, or add the header name,weight", "“{host}”后的 {number} 既可能是端口，也可能是权重；请写成 {host}:{number}，或加上表头 name,weight";
    no_host(address) "\"{address}\" has a port but an empty host", "“{address}”有端口，但主机名为空";
    not_a_server(word) "\"{word}\" is not a server; write only host:port or host:port:weight, or give the whole configuration file", "“{word}”不是服务器；请只写 主机:端口 或 主机:端口:权重，或提供完整的配置文件";
    sheet_error(cell) "a cell holds the spreadsheet's error {cell}", "有单元格的内容是电子表格的错误值 {cell}";
    redis_error(row) "this is an error from Redis, and no list of nodes: {row}", "这是 Redis 返回的错误，不是节点列表：{row}";
    no_semicolon(after, next) "unexpected \"{next}\"; the \"{after}\" that starts on this line has no ; at its end", "意外的“{next}”：从这一行开始的“{after}”末尾缺少 ;";
    not_a_comment(word) "\"{word}\" does not start a comment in nginx; use #", "在 nginx 中“{word}”不是注释的开头，请改用 #";
    unknown_directive(name) "\"{name}\" is not a directive that an upstream may hold; check its spelling, or put # before it if it is a module's and moves no key", "“{name}”不是 upstream 中可用的指令；请检查拼写，若它属于某个模块且不影响键的去向，请在它前面加 #";
    bad_statement(text) "nginx does not take \"{text}\"; check its spelling, its values and its punctuation", "nginx 不接受“{text}”，请检查它的拼写、参数和标点";
    bad_address(text) "nginx does not take the server \"{text}\"; write one host, host:port or unix:path", "nginx 不接受服务器“{text}”；请写一个 主机、主机:端口 或 unix:路径";
    bad_parameter(text) "nginx does not take \"{text}\" after a server's address; check its spelling and value, and the ; before it", "nginx 不接受服务器地址之后的“{text}”，请检查它的拼写、取值和它前面的 ;";
    outside_upstream() "this server stands outside every upstream; check the braces above it", "这个 server 不在任何 upstream 之内，请检查它上方的花括号";
    ignored_setting(name) "\"{name}\" is not a setting of twemproxy's, and is ignored", "“{name}”不是 twemproxy 的设置，已忽略";
    heading(row) "\"{row}\" is an inventory's heading, not a server; list only the hosts of one group, without it", "“{row}”是清单的分组标题，不是服务器；请去掉它，只列出一个分组的主机";
    credentials() "an address looks like user:password@host; take the user and password out", "有地址形如 用户:密码@主机，请去掉用户名和密码";
    template(text) "\"{text}\" is an unexpanded template; give the file that it is rendered to", "“{text}”是未展开的模板，请提供渲染之后的文件";
    not_modelled(what) "{what} is not modelled, so ringlab cannot say where its keys go", "ringlab 没有模拟 {what}，无法判断键的去向";
    upstream_round_robin(name) "the upstream \"{name}\" has no hash directive, so nginx uses round robin and no key has an owner", "upstream“{name}”没有 hash 指令，nginx 会使用轮询（round robin），键没有固定归属";
    which_pool(names) "there are several pools: {names}", "文件中有多个连接池：{names}";
    no_such_pool(name, names) "there is no pool called \"{name}\"; there is {names}", "没有名为“{name}”的连接池，现有：{names}";
    unexpected(text) "unexpected \"{text}\"; check the punctuation before it", "意外的“{text}”，请检查它前面的标点";
    unexpected_end() "the file ends inside a block or a statement; a ; or a }} is missing", "文件在块或语句的中间结束，缺少 ; 或 }}";
    bad_yaml(cause) "this is not valid YAML: {cause}", "YAML 格式有误：{cause}";
    bad_server(text) "the server \"{text}\" is not host:port:weight or /path:weight, with a weight from 1 up and perhaps an alias", "服务器“{text}”不是 主机:端口:权重 或 /路径:权重 的形式（权重从 1 起，其后可跟别名）";
    bad_setting(name, value) "\"{value}\" is not a valid {name}", "“{value}”不是有效的 {name}";
    bad_cluster_line() "this is not a line of `cluster nodes`: an id, an address, flags, five more fields, and slots up to 16383", "这不是 `cluster nodes` 的输出行：应为 id、地址、标志、另外五个字段，以及不超过 16383 的槽";
    bad_cluster_id(id) "\"{id}\" is not a whole Redis id, which has 40 hexadecimal digits; give the output of `redis-cli cluster nodes` as it was printed", "“{id}”不是完整的 Redis 节点 id（应为 40 位十六进制数）；请提供 `redis-cli cluster nodes` 的原样输出";
    includes_too_deep(most) "includes are nested past the limit of {most}; does a file include itself?", "include 的嵌套超过 {most} 层的上限，是否有文件包含了自身？";
    no_keys_as(format) "no line has a key when the file is read as {format}", "按{format}读取时，没有任何一行含有键";
    compressed(kind) "this is a {kind} archive, and only gzip is read; unpack it", "这是 {kind} 压缩文件，而只支持 gzip；请先解压";
    no_key_column() "no header row has a column called key", "找不到含 key 列的表头";
    bad_count(field) "the count \"{field}\" is not a whole number in plain digits, up to 4294967295", "次数“{field}”不是 4294967295 以内、只含数字的整数";
    no_count(key) "the key \"{key}\" has no count; give it one, or delete the row", "键“{key}”没有次数，请补上或删去该行";
    title_or_student(row) "\"{row}\" could be a title or a student; start a title with \"# \", or give the list a header", "“{row}”既可能是标题，也可能是学生；标题请以“# ”开头，或给名单加上表头";
    not_in_log(variable, expression) "the key needs {variable}, which this access log does not give; use a configuration whose log_format has it, or list the whole of {expression} for each request, one a line", "键需要 {variable}，但这份访问日志里没有；请提供 log_format 中含有它的配置，或每行列出一个请求的完整 {expression}";
    changed_key(variable, directive) "the configuration's {directive} changes {variable} before it is hashed, and this log has only what the client sent; add {variable} to the log_format", "配置中的 {directive} 会在求哈希之前改写 {variable}，而这份日志只有客户端发来的值；请把 {variable} 加入 log_format";
    two_log_formats(first, second) "the log formats {first} and {second} both fit these lines, and give different keys; take the one that did not write this log out of the configuration", "日志格式 {first} 和 {second} 都符合这些行，但得出的键不同；请从配置中删去未用于这份日志的那个";
    several_lines(name) "the log format {name} spreads each request over several lines, which is not read; take the line breaks out of it, or list the keys one a line", "日志格式 {name} 把每个请求写成多行，无法读取；请去掉其中的换行，或每行列出一个键";
    none_reached() "none of this log's requests reached the upstream", "这份日志里没有任何请求到达该 upstream";
    not_whole_key(key, expression) "the upstream hashes {expression}, which never gives \"{key}\"; list whole keys, with the text around the variable, or for $binary_remote_addr alone the addresses", "该 upstream 对 {expression} 求哈希，它不可能得出“{key}”；请列出完整的键（包括变量前后的文字），若只有 $binary_remote_addr 则列出地址";
    not_read(what) "this is {what}, which is not read; list its keys one a line", "这是{what}，无法读取；请每行列出一个键";
    log_of(program) "the log of {program}", " {program} 的日志";
    error_log() "nginx's error log", " nginx 的错误日志";
    output_of(command) "the output of `{command}`", " `{command}` 的输出";
    json_document() "a JSON document", " JSON 文档";
    other_log() "this is a log in an unknown format; if nginx wrote it, take the nodes from a configuration that has its log_format, and otherwise list its keys one a line", "这是一份格式未知的日志；若它来自 nginx，请以含其 log_format 的配置作为节点文件，否则请每行列出一个键";
    headless_pairs() "this is a table of keys and numbers, and no header calls them key and count; write key,count above them", "这是键与数字的表，但没有表头把它们标为 key 和 count；请在上方写上 key,count";
    counts_alone(title) "this table has counts under \"{title}\", but no column of keys; call that column key", "这张表的“{title}”列是次数，但没有键的列；请把键所在的列命名为 key";
    backup_after_hash() "nginx does not start with a backup server after the hash directive", "hash 指令之后出现 backup 服务器时，nginx 无法启动";
    cluster_check() "this is the output of `redis-cli --cluster check`; give that of `redis-cli cluster nodes`", "这是 `redis-cli --cluster check` 的输出，请改用 `redis-cli cluster nodes` 的输出";
    config_map() "this is a Kubernetes ConfigMap; give the file that is inside it, under data", "这是 Kubernetes 的 ConfigMap，请提供 data 之下的那个文件";
    haproxy() "this is HAProxy's configuration, and its hashing is not modelled", "这是 HAProxy 的配置，ringlab 没有它的哈希模型";
    requests_elsewhere(requests) "requests that never reached the upstream are left out: {requests}", "有 {requests} 个请求从未到达该 upstream，已略去";
    requests_presumed(requests) "the configuration does not show whether {requests} reached the upstream, so ringlab assumes so", "配置无法说明 {requests}是否到达该 upstream，暂且计入";
    would_settle(doubt) "{doubt}; a log_format with $upstream_addr would settle it", "{doubt}；log_format 中若有 $upstream_addr 即可确定";
    uncompared() "the log gives the servers' addresses and the configuration gives host names, so they cannot be compared", "日志给出的是服务器的地址，而配置给出的是主机名，两者无法比对";
    agreement(agreed, compared) "ringlab agrees with $upstream_addr on {agreed} of {compared}", "在 {compared}中，ringlab 与 $upstream_addr 一致的有 {agreed} 个";

    ignored_column(title) "the column \"{title}\" is ignored", "已忽略“{title}”列";
    backup_server(name) "{name} is a backup server: it owns no keys, and serves only when all the others are down", "{name} 是 backup 服务器：它不拥有键，只在其他服务器全部宕机时提供服务";
    unread_include(path) "the included {path} could not be opened, so any upstream in it is left out", "无法打开被包含的 {path}，其中若有 upstream 则已略去";
    assumed_consistent() "these server lines have no hash directive, and are taken as hash … consistent", "这些 server 行没有 hash 指令，按 hash … consistent 处理";
    unresolved(name) "{name} is taken as one server, though plain hash gives a place to each address that it resolves to", "{name} 按一台服务器处理，而普通 hash 会给它解析出的每个地址各留位置";
    successor(master, standby) "the file cannot say which replica of a master would take over; it is taken to be the first, such as {standby} for {master}", "无法从文件得知哪个从节点会接替主节点；这里取第一个，例如由 {standby} 接替 {master}";
    suspected(name) "{name} cannot be reached, but is not flagged fail; while most masters are up, only its own keys are unavailable", "{name} 无法连通，但尚未被标记为 fail；只要过半的主节点在线，就只有它自己的键不可用";
    keys_read(format, requests, keyless) "read as {format}: {requests}, and {keyless} with no key", "按{format}读取：{requests}，{keyless}没有键";
    gzipped(format) "{format}, in gzip", "{format}（gzip 压缩）";
    format_lines() "one key a line", "每行一个键";
    format_log() "an access log", "访问日志";
    format_log_of(expression) "an access log, keyed by {expression}", "访问日志（键为 {expression}）";
    format_metadump() "a memcached metadump", " memcached metadump ";
    format_scan() "quoted redis-cli output (scan)", " redis-cli 带引号的输出（scan）";
    format_csv() "CSV", " CSV ";
    format_saved() "a lesson's saved keys", "课程保存的键";

    page_has_no_includes() "a page cannot follow an include, so give it the output of `nginx -T`", "网页无法读取被包含的文件，请提供 `nginx -T` 的输出";
    with_pool(cause) "{cause}. Choose one with --pool", "{cause}。请用 --pool 选择";
    with_format(cause) "{cause}; see --keys-format", "{cause}，请参见 --keys-format";
    or_pipe(cause) "{cause}, or pipe it in with - for the file, as in --keys-file -", "{cause}，或通过管道传入并以 - 代替文件名，例如 --keys-file -";
    or_verbatim(cause) "{cause}. If each whole line is a key, pass --keys-format lines", "{cause}。若每一整行就是键，请加 --keys-format lines";

    replaced_files(paths) "replaced {paths}", "已覆盖 {paths}";
    removed_slide(path) "removed {path}, a slide of an earlier export", "已删除先前导出的幻灯片 {path}";
}

impl Lang {
    pub fn file_error(self, file: &str, error: &Located<FileError>) -> String {
        match &error.error {
            FileError::Included(inner, cause) if error.line.is_none() => {
                self.file_error(inner, cause)
            }
            cause => self.located(file, error.line, self.file_cause(cause)),
        }
    }

    /// The same on a command line, with the flag that would help. A page has no flags.
    pub fn file_error_with_flag(self, file: &str, error: &Located<FileError>) -> String {
        let cause = self.file_error(file, error);
        match error.error {
            FileError::WhichPool(_) => self.with_pool(cause),
            FileError::NoKeysAs(_) => self.with_format(cause),
            FileError::Compressed(_) => self.or_pipe(cause),
            FileError::Stranger(_) | FileError::CountsAlone(_) => self.or_verbatim(cause),
            _ => cause,
        }
    }

    #[expect(clippy::too_many_lines, reason = "a table, with a row for each error")]
    pub fn file_cause(self, error: &FileError) -> String {
        let quote = |text: &str| shorten(text, QUOTE);
        match error {
            FileError::Io(error) => error.to_string(),
            FileError::LineTooLong => self.line_too_long(),
            FileError::TooLarge { mebibytes } => self.file_too_large(mebibytes),
            FileError::NotText => self.not_text(),
            FileError::ReturnsOnly => self.returns_only(),
            FileError::OpenQuote => self.open_quote(),
            FileError::Refused(error) => self.engine_error(error),
            FileError::BadWeight(field) => self.bad_weight(quote(field)),
            FileError::NotANode(row) => self.not_a_node(quote(row)),
            FileError::NoNameColumn => self.no_name_column(),
            FileError::Json => self.nodes_in_json(),
            FileError::BadClusterId(id) => self.bad_cluster_id(quote(id)),
            FileError::BadStatus(field) => self.bad_status(quote(field)),
            FileError::BadPort(field) => self.bad_port(quote(field)),
            FileError::NearlyAPosition(name) => self.nearly_a_position(quote(name)),
            FileError::BadPositions(field) => self.bad_positions(quote(field)),
            FileError::ExtraField(field) => self.extra_field(quote(field)),
            FileError::UnknownColumn(title) => self.unknown_column(quote(title)),
            FileError::TwoColumns(first, second) => self.two_columns(first, second),
            FileError::HeaderOrNode(word) => self.header_or_node(word),
            FileError::NameOrFields(row) => self.name_or_fields(quote(row)),
            FileError::WeightOrPort { host, number } => self.weight_or_port(quote(host), number),
            FileError::NoHost(address) => self.no_host(quote(address)),
            FileError::NotAServer(word) => self.not_a_server(quote(word)),
            FileError::SheetError(cell) => self.sheet_error(cell),
            FileError::RedisError(row) => self.redis_error(quote(row)),
            FileError::NoSemicolon { after, next } => self.no_semicolon(quote(after), quote(next)),
            FileError::NotAComment(word) => self.not_a_comment(quote(word)),
            FileError::UnknownDirective(name) => self.unknown_directive(quote(name)),
            FileError::BadStatement(text) => self.bad_statement(quote(text)),
            FileError::BadAddress(text) => self.bad_address(quote(text)),
            FileError::BadParameter(text) => self.bad_parameter(quote(text)),
            FileError::OutsideUpstream => self.outside_upstream(),
            FileError::Heading(row) => self.heading(quote(row)),
            FileError::Credentials => self.credentials(),
            FileError::Duplicate { name, first_line } => {
                self.duplicate_line(quote(name), first_line)
            }
            FileError::NoNodes => self.file_has_no_nodes(),
            FileError::Template(text) => self.template(quote(text)),
            FileError::NotModelled(what) => self.not_modelled(quote(what)),
            FileError::RoundRobin(name) => self.upstream_round_robin(quote(name)),
            FileError::WhichPool(names) => self.which_pool(names.join(", ")),
            FileError::NoSuchPool(name, names) => self.no_such_pool(quote(name), self.list(names)),
            FileError::Unexpected(text) => self.unexpected(quote(text)),
            FileError::UnexpectedEnd => self.unexpected_end(),
            FileError::Yaml(cause) => self.bad_yaml(cause),
            FileError::BadServer(text) => self.bad_server(quote(text)),
            FileError::BadSetting { name, value } => self.bad_setting(name, quote(value)),
            FileError::BadClusterLine => self.bad_cluster_line(),
            FileError::IncludesTooDeep { most } => self.includes_too_deep(most),
            FileError::Included(file, cause) => self.file_error(file, cause),
            FileError::NoStudents => self.file_has_no_students(),
            FileError::TooManyStudents { most } => self.too_many_students(count(*most as u64)),
            FileError::LongName { most } => self.long_name(most),
            FileError::Nameless => self.nameless(),
            FileError::WhichName => self.which_name(),
            FileError::Namesake { name, first_line } => self.namesake(quote(name), first_line),
            FileError::NoKeys => self.file_has_no_keys(),
            FileError::NoKeysAs(format) => self.no_keys_as(self.key_format(*format)),
            FileError::Compressed(kind) => self.compressed(kind),
            FileError::NoCount(key) => self.no_count(quote(key)),
            FileError::TitleOrStudent(row) => self.title_or_student(quote(row)),
            FileError::NoKeyColumn => self.no_key_column(),
            FileError::BadCount(field) => self.bad_count(quote(field)),
            FileError::NotInLog { variable, expression } => {
                self.not_in_log(quote(variable), quote(expression))
            }
            FileError::ChangedKey { variable, directive } => {
                self.changed_key(quote(variable), directive)
            }
            FileError::TwoLogFormats(first, second) => {
                self.two_log_formats(quote(first), quote(second))
            }
            FileError::SeveralLines(name) => self.several_lines(quote(name)),
            FileError::NoneReached => self.none_reached(),
            FileError::NotWholeKey { key, expression } => {
                self.not_whole_key(quote(key), quote(expression))
            }
            FileError::Stranger(stranger) => self.stranger(*stranger),
            FileError::CountsAlone(title) => self.counts_alone(quote(title)),
            FileError::BackupAfterHash => self.backup_after_hash(),
            FileError::ClusterCheck => self.cluster_check(),
            FileError::ConfigMap => self.config_map(),
            FileError::Haproxy => self.haproxy(),
        }
    }

    fn stranger(self, stranger: Stranger) -> String {
        match stranger {
            Stranger::LogOf(program) => self.not_read(self.log_of(program)),
            Stranger::ErrorLog => self.not_read(self.error_log()),
            Stranger::OtherLog => self.other_log(),
            Stranger::OutputOf(command) => self.not_read(self.output_of(command)),
            Stranger::Json => self.not_read(self.json_document()),
            Stranger::Pairs => self.headless_pairs(),
        }
    }

    pub fn file_note(self, note: &Note) -> String {
        match note {
            Note::IgnoredColumn(title) => self.ignored_column(shorten(title, QUOTE)),
            Note::IgnoredSetting(name) => self.ignored_setting(shorten(name, QUOTE)),
            Note::Backup(name) => self.backup_server(name),
            Note::UnreadInclude(path) => self.unread_include(path),
            Note::AssumedConsistent => self.assumed_consistent(),
            Note::Unresolved(name) => self.unresolved(name),
            Note::Successor { master, standby } => self.successor(master, standby),
            Note::Suspected(name) => self.suspected(name),
            Note::Elsewhere(requests) => self.requests_elsewhere(count(*requests)),
            Note::Presumed { requests, can_be_settled } => {
                let doubt = self.requests_presumed(self.requests(*requests));
                if *can_be_settled { self.would_settle(doubt) } else { doubt }
            }
            Note::Uncompared => self.uncompared(),
            Note::Agreement { agreed, compared } => {
                self.agreement(count(*agreed), self.requests(*compared))
            }
            Note::KeysRead { format, gzip, expression, requests, keyless } => {
                let format = if *format == KeyFormat::Log {
                    self.format_log_of(expression)
                } else {
                    self.key_format(*format)
                };
                self.keys_read(
                    if *gzip { self.gzipped(format) } else { format },
                    self.requests(*requests),
                    self.lines(*keyless),
                )
            }
        }
    }

    fn key_format(self, format: KeyFormat) -> String {
        match format {
            KeyFormat::Auto | KeyFormat::Lines => self.format_lines(),
            KeyFormat::Log => self.format_log(),
            KeyFormat::Metadump => self.format_metadump(),
            KeyFormat::Scan => self.format_scan(),
            KeyFormat::Csv => self.format_csv(),
            KeyFormat::Saved => self.format_saved(),
        }
    }
}

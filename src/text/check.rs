//! The verdicts on a student's ring.

messages! {
    check_passed(cases) "Passed: all {cases} cases.", "通过：全部 {cases} 个用例。";
    check_failed(case, cases) "Failed, at case {case} of {cases}.", "未通过：第 {case} 个用例（共 {cases} 个）。";
    check_not_started(program, cause) "Failed: \"{program}\" could not be started: {cause}. No shell runs it, so write each word apart, as in: ringlab check -- python3 ring.py, or: ringlab check -- ./ring", "未通过：无法启动“{program}”：{cause}。程序不经 shell 运行，请把每个参数分开写，例如 ringlab check -- python3 ring.py 或 ringlab check -- ./ring";
    check_wrong() "The program gave a wrong answer.", "程序的答案不对。";
    check_crashed(status) "The program crashed ({status}).", "程序崩溃了（{status}）。";
    check_hung(seconds) "The program timed out: it had not finished after {seconds} s, and was stopped. It must end when its input does; if it is only slow to start, raise --timeout.", "程序超时：{seconds} 秒后仍未结束，已被终止。输入结束时程序应当退出；如果只是启动慢，请调大 --timeout。";
    check_flooded() "The program flooded its output, and was stopped.", "程序输出过多，已被终止。";
    check_extra_lines() "The program printed extra lines. Print one line for each get and nothing else; send prompts and debugging to standard error.", "程序输出了多余的行。每个 get 只输出一行，提示和调试信息请写到标准错误。";
    check_missing_lines() "The program printed too few lines: each get needs one.", "程序输出的行太少：每个 get 都要输出一行。";
    check_input() "Input:", "输入：";
    check_expected() "Expected:", "应当输出：";
    check_printed() "Printed:", "实际输出：";
    check_errors() "The end of its standard error:", "标准错误的末尾：";
    check_nothing() "(nothing)", "（无）";
    check_fault(name, words) "Likely fault ({name}): {words}", "可能的原因（{name}）：{words}";
    check_no_fault() "No likely fault can be named. Check that every point of an add is kept, and that the points are sorted as numbers.", "无法判断具体原因。请检查 add 的每个点是否都已保存，以及各点是否按数值排序。";
    check_see() "To see this case:", "查看这个用例：";

    fault_anticlockwise() "the key goes to the point before it. It belongs to the first point at or after it.", "键被分给了它前面的点，应当归它所在位置或其后的第一个点。";
    fault_nearest() "the key goes to the nearest point. It only ever goes clockwise, to the first point at or after it.", "键被分给了最近的点。键只沿顺时针走，归它所在位置或其后的第一个点。";
    fault_exact_hit() "a key that is exactly on a point belongs to that point. Look for > where >= is meant.", "键恰好在点上时应归该点。请检查是否把 >= 写成了 >。";
    fault_no_wrap() "a key past the last point must wrap round to the first.", "最后一个点之后的键应当绕回第一个点。";
    fault_signed() "positions of 2^31 and more go wrong. They do not fit in a signed 32-bit integer; use a wider or unsigned type, and do not compare by subtracting.", "2^31 及以上的位置出错了。它们超出有符号 32 位整数的范围，请改用更宽或无符号的类型，也不要用相减来比较大小。";
    fault_remove() "remove must take away all of that node's points, and nothing else.", "remove 应当去掉该节点的全部点，且不影响其他节点。";
    fault_collision() "two nodes share a point. The smaller name owns it, and the other takes over when that one is removed.", "两个节点的点重合了。名称较小者拥有该点；它被移除后，由另一个接管。";
    fault_empty() "with no nodes on the ring, get must print -.", "环上没有节点时，get 应当输出 -。";
}

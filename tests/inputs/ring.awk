# A ring for `ringlab check` to mark. It is right unless `-v fault=NAME` gives it a fault.
$1 == "add" {
    for (field = 3; field <= NF; field++) {
        if (fault == "one-name-a-point")
            for (point in at) if (at[point] == $field) { if (name[point] < $2) $field = -1; else delete at[point] }
        if ($field >= 0) { at[++count] = $field + 0; name[count] = $2 }
    }
    if (++adds == 7 && fault == "seventh-add") delete at[count]
}
$1 == "remove" && fault != "no-remove" {
    for (point = 1; point <= count; point++) if (point in at && name[point] == $2) {
        position = at[point]; delete at[point]
        if (fault == "removes-one") break
        if (fault == "skips-neighbour" && (point + 1) in at && name[point + 1] == $2 && at[point + 1] == position + 10) point++
    }
}
$1 == "get" {
    key = $2 + 0
    if (fault == "signed" && key >= 2^31) key -= 2^32
    if (fault == "overflow") for (point in at) if (at[point] >= 2^31) exit 1
    best = 0
    for (point in at) {
        ahead = at[point] >= key ? at[point] - key : at[point] - key + 2^32
        behind = ahead ? 2^32 - ahead : 0
        away = fault == "anticlockwise" || fault == "nearest" && behind < ahead ? behind : ahead
        if (fault == "exact-hit" && !ahead) away = 2^32
        if (fault ~ /^wrap/ && at[point] < key) away = 2^32 + behind
        if (fault == "first") away = at[point]
        wins = fault == "last-added" ? point + 0 > best + 0 : name[point] < name[best]
        if (!best || away < least || away == least && wins) { best = point; least = away }
    }
    if (best && least >= 2^32 && fault == "wrap-crash") exit 1
    while (best && least >= 2^32 && fault == "wrap-hang") ;
    if (!best && fault == "empty-crash") exit 1
    printf "%s%s\n", best ? name[best] : fault == "empty" ? "None" : "-", ending
}

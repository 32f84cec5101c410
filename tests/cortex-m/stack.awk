# Prints the bytes of stack on an image's deepest chain of calls. It reads the output of
# `llvm-readelf --stack-sizes`, and then that of `llvm-objdump --disassemble --no-show-raw-insn`.
# A chain makes no call twice, so recursion counts as one level.

function deepest(caller,    i, callee, depth, most) {
    most = frame[caller]
    for (i = 1; i <= calls[caller]; i++) {
        callee = callees[caller, i]
        if (is_open[caller, callee] || !(callee in calls)) continue
        is_open[caller, callee] = 1
        depth = deepest(callee) + (is_jump[caller, i] ? 0 : frame[caller])
        is_open[caller, callee] = 0
        if (depth > most) most = depth
    }
    return most
}

# Functions with the same code share a row.
NR == FNR {
    gsub(",", "")
    if ($1 ~ /^[0-9]+$/) for (column = 2; column <= NF; column++) frame["<" $column ">"] = $1
    next
}

# Names with a `$` first only mark code and data inside a function.
/^[0-9a-f]+ <[^$]/ {
    current = substr($2, 1, length($2) - 1)
    calls[current] = 0
}

$2 ~ /^b/ && $4 ~ /^</ && $4 != current {
    callees[current, ++calls[current]] = $4
    # A tail call leaves its frame first, unless the compiler has moved that step into the callee.
    is_jump[current, calls[current]] = $2 != "bl" && $4 !~ /OUTLINED/
}

END {
    for (name in calls) if ((bytes = deepest(name)) > peak) peak = bytes
    print peak + 0
}

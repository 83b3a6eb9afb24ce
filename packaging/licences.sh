#!/usr/bin/env bash
# Prints the licences of every crate and font that is built into the program for this system.
#
# Many crates share a text word for word, so each text is printed once, under the files that hold it.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc --print host-tuple)
linked=$(cargo tree --locked --package trabec --edges normal,no-proc-macro --prefix none --format '{p}')
crates=$(cargo metadata --locked --format-version 1 --filter-platform "$host" | jq --raw-output --arg linked "$linked" '
    ($linked | split("\n") | map(split(" ")[:2] | join(" "))) as $linked
    | .packages[]
    | select(.source != null and ("\(.name) v\(.version)" | IN($linked[])))
    | [
        "\(.name) \(.version)",
        .license // "see its file below",
        .repository // .homepage // "no address given",
        (.manifest_path | rtrimstr("/Cargo.toml")),
        (.authors | join(", "))
    ]
    | @tsv')

cat <<'END'
Trabec is built from these crates, each under the licence shown, and with its source at the address shown.
Where a crate offers a choice, MIT is taken, or else Apache-2.0. The crates' own licence files follow. For
a crate that ships none, the standard text of its licence is among them, and the copyright is its authors'.

The fonts are in ttf-inter (Inter) and epaint_default_fonts (Hack, Ubuntu, Noto Emoji and two icon fonts).

END
while IFS=$'\t' read -r crate licence address _ authors; do
    echo "$crate: $licence, $address${authors:+, by $authors}"
done <<<"$crates"

while IFS=$'\t' read -r crate _ _ folder _; do
    (cd "$folder" && find . -type f -not -name '*.rs' -not -name '*GPL*' \
        \( -ipath '*licen[cs]e*' -o -iname 'copy[ir]*' -o -iname 'notice*' -o -path './fonts/*.txt' \)) |
        while read -r file; do
            printf '%s\t%s\t%s\n' "$(cksum <"$folder/$file")" "$crate: ${file#./}" "$folder/$file"
        done
done <<<"$crates" | LC_ALL=C sort | awk -F '\t' '
    function print_text() {
        print ""
        while ((getline line < path) > 0) print line
        close(path)
    }
    $1 != sum {
        if (sum) print_text()
        print "\n" "--------------------------------------------------------------------------------"
    }
    { sum = $1; path = $3; print $2 }
    END { print_text() }'

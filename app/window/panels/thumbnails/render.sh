#!/usr/bin/env bash
# Renders the patterns' thumbnails: two cells across, at twice their size on screen. Usage: render.sh [TRABEC]
set -euo pipefail
trabec=$(realpath "${1:-target/release/trabec}")
cd "$(dirname "$0")"

thumbnail() {
    "$trabec" render ../../../../sample-models/stl/cube.stl -o "$1.png" --size 112x112 --ortho --turn 11.5,-8.6 \
        --drain none --cell 12 --pattern "$@"
}

for pattern in gyroid schwarz-p diamond octet star formula solid; do
    thumbnail "$pattern" --wall 0
done
thumbnail hollow --wall 2.25 --section z=19

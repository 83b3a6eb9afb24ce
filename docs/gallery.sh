#!/usr/bin/env bash
# Renders the gallery's pictures from the samples, and writes the page round them. Usage: gallery.sh [TRABEC]
set -euo pipefail
trabec=$(realpath "${1:-target/release/trabec}")
cd "$(dirname "$0")"
mkdir -p images/gallery
page=$(mktemp)
trap 'rm -f "$page"' EXIT

section() {
    printf '\n## %s\n\n| Picture | Sample and options |\n|---|---|\n' "$1" >>"$page"
}

# Takes a name, a caption, a sample and its options.
picture() {
    local image="images/gallery/$1.png" caption=$2 sample=$3
    shift 3
    "$trabec" render "../sample-models/stl/$sample.stl" -o "$image" --size 340x340 --drain none "$@"
    echo "| ![$caption]($image) | **$caption**<br>\`$sample.stl $*\` |" >>"$page"
}

cat >"$page" <<'END'
# Gallery

Each picture is `trabec render` of a model in `sample-models/stl/`, with `--drain none` and the options beside it.
`docs/gallery.sh target/release/trabec` renders them all and writes this page.
END

section "Patterns"
picture gyroid "Gyroid inside a wall" housing --section y=24 --turn 20,-10 --zoom 1.15
picture octet "Octet truss" box --pattern octet --wall 0 --cell 10
picture star "Star pillars" box --pattern star --wall 0 --cell 10 --star-points 6
picture iwp "A preset: Schoen IWP" box --formula iwp --wall 0 --cell 15
picture typed "A typed formula" box --formula 'cos(x)+cos(y)+a*cos(z)' --set a=0.6 --wall 0 --cell 10

section "Grades and cell maps"
picture graded "Graded along X, as a heat map" box --wall 0 --grade x --density 10:60 --show density
picture bone "Graded by depth, like bone" sphere --cell 5 --wall 1 --grade depth --density 60:8 --section y=20 --view front
picture cylindrical "Cylindrical cells" cone --map cylindrical --wall 1 --cell 5 --section z=6 --view top --zoom 1.6
picture spherical "Spherical cells" sphere --map spherical --wall 0 --cell 5 --section y=20 --view front --turn -20,10
picture tiles "Their twelve base tiles" sphere --map spherical --wall 0 --cell 6 --show tiles

section "Labels and the X-ray"
picture label "A label on a flat side" box --engrave SN-042 --view front --turn -25,20
picture curved "A label on a curve" sphere --engrave T-42 --view front --turn -10,8
picture xray "X-ray" housing --show xray --view front --ortho --zoom 1.3

section "Materials and lights"
picture ocean "A gyroid sheet on the plate" box --form sheet --wall 0 --cell 12 --turn 15,-8 --material ocean --plate
picture ghost "The wall as a ghost" torus --shell ghost --wall 1 --cell 6 --material jade
picture clay "Grain in a low light" torus-knot --material clay --light-from -70 --light-height 20 --contrast 70

cat "$page" >gallery.md

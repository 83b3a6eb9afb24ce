#!/usr/bin/env bash
# Builds the release archive for this system, and prints its path: packaging/release.sh [FOLDER]
#
# It is laid out like /usr/local, so that it runs where it is unpacked and installs by copying.
set -euo pipefail
folder=${1:+$(mkdir -p "$1" && cd "$1" && pwd)}
cd "$(dirname "$0")/.."

target=$(cargo metadata --format-version 1 --no-deps | jq --raw-output .target_directory)
folder=${folder:-$target/dist}
cargo build --locked --release --bin trabec
trabec=$target/release/trabec
name=$("$trabec" --version | tr ' ' -)-$(rustc --print host-tuple)

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
umask 022

# Writes standard input to this path in the archive.
add() {
    mkdir -p "$(dirname "$staging/$name/$1")"
    cat >"$staging/$name/$1"
}

add bin/trabec <"$trabec"
add install.sh <packaging/install.sh
chmod +x "$staging/$name"/{bin/trabec,install.sh}
strip "$staging/$name/bin/trabec"

add share/applications/trabec.desktop <packaging/trabec.desktop
add share/mime/packages/trabec.xml <packaging/mime.xml
add share/icons/hicolor/scalable/apps/trabec.svg <packaging/trabec.svg
add share/icons/hicolor/256x256/apps/trabec.png <packaging/trabec.png

"$trabec" completions bash | add share/bash-completion/completions/trabec
"$trabec" completions zsh | add share/zsh/site-functions/_trabec
"$trabec" completions fish | add share/fish/vendor_completions.d/trabec.fish

find README.md CHANGELOG.md LICENSE docs -type f -not -name '*.sh' | while read -r page; do
    add "share/doc/trabec/$page" <"$page"
done
packaging/licences.sh | add share/doc/trabec/THIRD-PARTY-LICENCES.txt
add share/doc/trabec/RUST-LICENCES.html <"$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html"

mkdir -p "$folder"
tar --create --gzip --file "$folder/$name.tar.gz" --owner 0 --group 0 --numeric-owner --directory "$staging" "$name"
(cd "$folder" && sha256sum "$name.tar.gz" >"$name.tar.gz.sha256")
echo "$folder/$name.tar.gz"

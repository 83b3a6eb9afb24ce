#!/bin/sh
# Installs Trabec from this unpacked archive, or removes it: ./install.sh [--remove] [PREFIX]
#
# PREFIX is ~/.local unless it is given. Your printers, presets and projects are never touched.
set -eu

remove=false
if [ "${1-}" = --remove ]; then
    remove=true
    shift
fi
prefix=${1:-$HOME/.local}
case $#:$prefix in
    [01]:/*) ;;
    [01]:[!-]*) prefix=$PWD/$prefix ;;
    *) echo "usage: $0 [--remove] [PREFIX]" >&2 && exit 2 ;;
esac
cd "$(dirname "$0")"
if [ "$(cd "$prefix" 2>/dev/null && pwd -P)" = "$(pwd -P)" ]; then
    echo "$prefix is the archive's own folder; choose another" >&2
    exit 2
fi

find bin share -type f | while read -r file; do
    # Removing it first lets a program that is running be replaced.
    rm -f "$prefix/$file"
    if ! $remove; then
        mkdir -p "$(dirname "$prefix/$file")"
        cp "$file" "$prefix/$file"
    fi
done

if $remove; then
    find "$prefix/share/doc/trabec" -depth -type d -exec rmdir {} + 2>/dev/null || true
    echo "Removed Trabec from $prefix"
else
    # The desktop's PATH often lacks the prefix. The entry's format unescapes a command twice.
    program=$(printf '%s' "$prefix/bin/trabec" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    entry=share/applications/trabec.desktop
    { grep -v '^Exec=' "$entry" && printf 'Exec="%s" %%f\n' "$program"; } >"$prefix/$entry"
    echo "Installed $prefix/bin/trabec"
    case :$PATH: in
        *:"$prefix/bin":*) ;;
        *) echo "To run it by name, add $prefix/bin to your PATH." ;;
    esac
fi

# A system without a desktop has neither tool, and needs neither.
update-mime-database "$prefix/share/mime" >/dev/null 2>&1 || true
update-desktop-database "$prefix/share/applications" >/dev/null 2>&1 || true

#!/bin/sh
# Packs a binary into the archive that a release offers and krew installs.
set -eu

if [ $# -ne 4 ]; then
  echo "usage: $0 BINARY (linux|darwin|windows) (amd64|arm64) FOLDER" >&2
  exit 2
fi
binary=$1 os=$2 arch=$3 folder=$4
root=$(dirname "$0")/..

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
name=kubectl-precis
if [ "$os" = windows ]; then name=$name.exe; fi
cp "$binary" "$stage/$name"
cp "$root/LICENSE" "$root/packaging/kubectl_complete-precis" "$root/packaging/k9s-plugins.yaml" "$stage"
chmod 755 "$stage/$name" "$stage/kubectl_complete-precis"

mkdir -p "$folder"
# Without COPYFILE_DISABLE, macOS adds a ._ file beside each one.
COPYFILE_DISABLE=1 tar -czf - -C "$stage" "$name" kubectl_complete-precis k9s-plugins.yaml LICENSE \
  >"$folder/kubectl-precis-$os-$arch.tar.gz"

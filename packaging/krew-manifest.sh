#!/bin/sh
# Prints the krew manifest for the archives that archive.sh left in a folder.
set -eu

if [ $# -ne 3 ]; then
  echo "usage: $0 FOLDER HOMEPAGE DOWNLOAD_URL" >&2
  exit 2
fi
folder=$1
template=$(dirname "$0")/krew.yaml.in
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$(dirname "$0")/../Cargo.toml")

for_sed() { printf '%s\n' "$1" | sed 's/[\\&|]/\\&/g'; }
sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1; }

homepage=$(for_sed "$2") url=$(for_sed "${3%/}")
set -- "$folder"/kubectl-precis-*-*.tar.gz
if [ ! -f "$1" ]; then
  echo "$folder holds no archive; run archive.sh first" >&2
  exit 1
fi

sed -e '/^#/d' -e "s|@VERSION@|$version|" -e "s|@HOMEPAGE@|$homepage|" -e '/^  platforms:/q' "$template"
for archive; do
  file=${archive##*/}
  platform=${file#kubectl-precis-}
  platform=${platform%.tar.gz}
  os=${platform%-*} exe=
  if [ "$os" = windows ]; then exe=.exe; fi
  sed -e '1,/^  platforms:/d' -e "s|@OS@|$os|" -e "s|@ARCH@|${platform#*-}|" -e "s|@EXE@|$exe|" \
    -e "s|@URI@|$url/$file|" -e "s|@SHA256@|$(sha256 <"$archive")|" "$template"
done

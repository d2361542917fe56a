# A tag such as v0.1.0 makes a draft release, with an archive for each platform and a krew manifest.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - {os: linux, arch: amd64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl}
          - {os: linux, arch: arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl}
          - {os: darwin, arch: amd64, runner: macos-15-intel, target: x86_64-apple-darwin}
          - {os: darwin, arch: arm64, runner: macos-15, target: aarch64-apple-darwin}
          - {os: windows, arch: amd64, runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe}
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/kubectl-precis${{ matrix.suffix }}
      CC_aarch64_unknown_linux_musl: musl-gcc
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: matrix.os == 'linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --release --locked --target "$TARGET"
      - name: Check that it runs, and has the tag's version
        run: |
          test "$("$BINARY" --version)" = "kubectl-precis ${GITHUB_REF_NAME#v}"
          "$BINARY" --local -f examples/require-labels.yaml
      - run: packaging/archive.sh "$BINARY" ${{ matrix.os }} ${{ matrix.arch }} dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Write the krew manifest and the checksums
        run: |
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          packaging/krew-manifest.sh dist "$home" "$home/releases/download/$GITHUB_REF_NAME" > dist/precis.yaml
          cd dist && sha256sum -- *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}

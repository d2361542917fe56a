# Runs .ci/run. The runner has no ../shared/corpus, so the tests on real objects are left out.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --component rustfmt,clippy
          rustup default stable
      # The tests use it to install etcd, kube-apiserver, kubectl and helm from conda-forge.
      - name: Put the runner's conda in PATH
        run: echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - run: .ci/run

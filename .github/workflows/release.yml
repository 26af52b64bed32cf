name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  TAG: ${{ github.event.release.tag_name }}

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, file: ringlab }
          - { os: macos-latest, name: macos-arm64, file: ringlab }
          - { os: windows-latest, name: windows-x86_64, file: ringlab.exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --locked --release
      - run: tar czf "ringlab-${{ matrix.name }}.tar.gz" LICENSE -C target/release "${{ matrix.file }}"
      - run: gh release upload "$TAG" "ringlab-${{ matrix.name }}.tar.gz"

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo web
      - run: gh release upload "$TAG" target/web/ringlab.html

# A tag such as v0.2.0 tests the project, and makes a release with wheels, archives, the VS Code
# extension and checksums.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update
      - name: The tag has to name the version in Cargo.toml
        run: grep -qFx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo test --locked

  build:
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64, flags: --zig --compatibility manylinux2014 }
          - { os: ubuntu-24.04-arm, name: linux-arm64, flags: --zig --compatibility manylinux2014 }
          - { os: windows-2025, name: windows-x86_64, rustflags: -C target-feature=+crt-static }
          - { os: windows-11-arm, name: windows-arm64, rustflags: -C target-feature=+crt-static }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: macos-15, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    env:
      NAME: ${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update
      - run: pip install maturin
      - if: runner.os == 'Linux'
        run: pip install ziglang
      - run: maturin build --release --out dist ${{ matrix.flags }}
      - name: Install the wheel and run the example suite
        run: |
          pip install dist/*.whl
          puzzle test puzzles
      - name: Put the same program in a plain archive
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir archive
          cp -r wheel/*.data/scripts/puzzle* README.md docs archive
          chmod +x archive/puzzle*
          cd archive
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "../dist/puzzle-$NAME.zip" ./*
          else
            tar --create --gzip --file "../dist/puzzle-$NAME.tar.gz" -- *
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist

  extension:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - working-directory: editors/vscode
        run: |
          npm version --no-git-tag-version --allow-same-version "${GITHUB_REF_NAME#v}"
          npm run package
      - uses: actions/upload-artifact@v7
        with:
          name: extension
          path: editors/vscode/puzzle.vsix

  release:
    needs: [build, extension]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./* ../SHA256SUMS

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    container: debian:12 # Its Mesa and linters are the ones that the tests expect.
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/toolchain /opt/toolchain && echo /opt/toolchain/bin >> "$GITHUB_PATH"
      - name: Give clang the standard library of that GCC
        run: |
          mkdir -p /usr/lib/llvm-22/bin
          echo --gcc-install-dir="$(realpath "$(dirname "$(g++ -print-libgcc-file-name)")")" \
            > /usr/lib/llvm-22/bin/x86_64-pc-linux-gnu.cfg
          echo /opt/toolchain/gcc/lib > /etc/ld.so.conf.d/00-toolchain.conf && ldconfig
      - run: .ci/run

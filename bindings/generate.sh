#!/usr/bin/env bash
# Writes each package's types from protocol/schema.json, and the C header. CI fails if that changes anything.
set -euo pipefail
cd "$(dirname "$0")"
python3 -B -m generator
cargo run -q --locked -p cardscript-tools -- header

#!/usr/bin/env bash
# `npm run lint`: all code is linted, the source is type-checked, and the specifications are validated.
set -euo pipefail
export OPENSPEC_TELEMETRY=0 OPENSPEC_NO_UPDATE_CHECK=1

biome ci --colors=off --error-on-warnings
tsc
.venv/bin/ruff check
.venv/bin/ruff format --check
.venv/bin/mypy
openspec validate add-cgc-session-lifecycle-gate --type change --strict
openspec validate --all --strict

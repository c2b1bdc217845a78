#!/usr/bin/env bash
# Installs the committed tree outside the checkout, from git and from its crate, and solves with each.
set -euo pipefail
repository=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The dependencies are the same, so they need not be built again. Optimising would prove no more.
export CARGO_TARGET_DIR=$repository/target

cargo package --locked --no-verify --allow-dirty
cd "$work"
tar -xzf "$CARGO_TARGET_DIR"/package/puzzle-judge-*.crate
install=(cargo install --debug --locked --config profile.dev.package.puzzle-judge.opt-level=0)
"${install[@]}" --root from-crate --path puzzle-judge-*/
"${install[@]}" --root from-git --git "file://$repository"
rm -r puzzle-judge-*/

for root in from-crate from-git; do
    for problem in wipe hangul fill; do
        sample=$repository/tests/data/$problem-1
        "$root/bin/puzzle-judge" solve "$problem" <"$sample.in" | diff - "$sample.ans"
    done
done

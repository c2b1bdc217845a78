#!/usr/bin/env bash
# Builds the real Dockerfile with buildah, solves through the image, and checks the compose file.
# It leaves the image's binary in target/image.
# It needs no Docker engine and pulls nothing: the builder image borrows this machine's Rust.
set -euo pipefail
work=$(mktemp -d)
trap 'pkill -P $$ || true; wait; rm -rf "$work"' EXIT
export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
buildah=(buildah --storage-driver vfs --root "$work/images" --runroot "$work/run")
toolchain=$(rustc --print sysroot)
cargo_home=${CARGO_HOME:-$HOME/.cargo}

mkdir -p "$work"/skeleton/{tmp,etc}
for folder in bin lib lib64; do ln -s "usr/$folder" "$work/skeleton/$folder"; done
builder=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$builder" "$work/skeleton" /
"${buildah[@]}" config --env "PATH=$toolchain/bin:/usr/bin" --env "CARGO_HOME=$cargo_home" \
    --env CARGO_NET_OFFLINE=true "$builder"
"${buildah[@]}" commit --quiet "$builder" borrowed-rust

cargo fetch --locked
volumes=(--volume "$cargo_home:$cargo_home")
for folder in /usr /etc/alternatives /etc/ssl "$toolchain"; do volumes+=(--volume "$folder:$folder:ro"); done
"${buildah[@]}" bud --pull-never "${volumes[@]}" --build-arg BUILDER=borrowed-rust --tag puzzle-judge .

"${buildah[@]}" inspect --type image puzzle-judge | jq --exit-status '.Docker.config |
    .User == "65532:65532" and .Healthcheck.Test == ["CMD", "/puzzle-judge", "health"]'
container=$("${buildah[@]}" from --pull-never puzzle-judge)
root=$("${buildah[@]}" mount "$container")
bytes=$(du --summarize --bytes "$root" | cut -f1)
echo "The image is $bytes bytes."
[[ $bytes -lt 60000000 ]]
[[ $(find "$root" -type f -executable) == "$root/puzzle-judge" ]]
install -D "$root/puzzle-judge" target/image/puzzle-judge

port=$(PYTHONPATH=benches python3 -c 'import harness; print(harness.free_port())')
inside=("${buildah[@]}" run --env "PUZZLE_JUDGE_LISTEN=127.0.0.1:$port" "$container" puzzle-judge)
"${inside[@]}" &
for problem in wipe hangul fill; do
    curl --silent --show-error --retry 20 --retry-delay 1 --retry-connrefused \
        --data-binary "@tests/data/$problem-1.in" "127.0.0.1:$port/$problem?format=text" |
        diff - "tests/data/$problem-1.ans"
done
"${inside[@]}" health
# The model is not a ModernBERT, which takes TLS, the image's roots and a cache to find out.
refusal=$("${inside[@]}" --neural-model google-bert/bert-base-uncased 2>&1 || true)
grep --fixed-strings 'its type is "bert"' <<<"$refusal" || { echo "$refusal" && false; }

if docker compose version 2>/dev/null; then compose=(docker compose); else compose=(docker-compose); fi
"${compose[@]}" --profile replicas --profile neural config --quiet

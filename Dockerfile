# Any image with Rust and a C linker will do.
ARG BUILDER=rust:1.95-bookworm

FROM ${BUILDER} AS build
# A static binary needs no base image.
ENV RUSTFLAGS="-C target-feature=+crt-static"
WORKDIR /build

# The dependencies get a layer of their own, which lasts until the manifest changes.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src benches \
 && echo 'fn main() {}' | tee src/main.rs > benches/core.rs \
 && cargo build --release --locked --target host-tuple

COPY model model
COPY src src
RUN touch src/main.rs \
 && cargo build --release --locked --target host-tuple \
 && install -D target/*/release/puzzle-judge /image/puzzle-judge \
 && install -D -m 644 model/README.md /image/licenses/model.md \
 && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
 && mkdir /empty

FROM scratch
COPY --from=build /image /
COPY LICENSE /licenses/
# The neural engine's download goes here.
COPY --from=build --chown=65532:65532 /empty /cache
ENV PATH=/ PUZZLE_JUDGE_LISTEN=0.0.0.0:8080 HF_HOME=/cache
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/puzzle-judge", "health"]
ENTRYPOINT ["/puzzle-judge"]

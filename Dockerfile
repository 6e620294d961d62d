ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /build

# The dependencies alone, so that this layer is reused until they change.
COPY Cargo.toml Cargo.lock ./
RUN mkdir src benches \
    && echo 'fn main() {}' > src/main.rs \
    && touch benches/odds.rs benches/load.rs \
    && cargo build --release --locked

COPY build.rs ./
COPY assets assets
COPY config config
COPY migrations migrations
COPY src src
RUN touch src/main.rs && cargo build --release --locked

# The font and the TLS roots are in the program, so it needs nothing but libc.
FROM ${RUNTIME_IMAGE}
RUN mkdir /data && chown 10001:10001 /data
COPY LICENSE assets/DejaVuSans.LICENSE /usr/share/doc/genericus/
COPY --from=build /build/target/release/genericus /usr/local/bin/
USER 10001:10001
ENV DATABASE_URL=sqlite:/data/genericus.db GENERICUS_HEALTH_ADDRESS=127.0.0.1:9100
VOLUME /data
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s CMD ["genericus", "health"]
ENTRYPOINT ["genericus"]
CMD ["serve"]

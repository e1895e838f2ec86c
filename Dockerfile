FROM docker.io/library/rust:1.95.0-slim-bookworm AS build
WORKDIR /hanoi
COPY . .
# Naming the builder's own target keeps +crt-static away from the procedural macros, which cannot
# be static, and works on any architecture.
RUN target=$(rustc --print host-tuple) \
    && RUSTFLAGS='-C target-feature=+crt-static' cargo build --release --locked --target "$target" \
    && cp "target/$target/release/hanoi" /usr/local/bin/hanoi

FROM scratch
COPY --from=build /usr/local/bin/hanoi /hanoi
USER 65532:65532
ENV HANOI_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s CMD ["/hanoi", "healthcheck"]
ENTRYPOINT ["/hanoi"]

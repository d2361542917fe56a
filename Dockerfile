FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
COPY --from=build /src/target/release/kubectl-precis /usr/local/bin/
USER 65532:65532
ENTRYPOINT ["kubectl-precis"]

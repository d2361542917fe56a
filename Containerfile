FROM rust:1.95-alpine AS build
RUN apk add --no-cache musl-dev
WORKDIR /src
COPY . .
RUN cargo build --release --locked

# The binary is static. BusyBox is here for `kill`, with which an admin asks for a dump.
FROM busybox:1.37-musl
COPY --from=build /src/target/release/kubectl-precis /usr/bin/
USER 65532:65532
ENTRYPOINT ["kubectl-precis"]

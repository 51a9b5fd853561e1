# From the root of a clone: docker build -f deploy/Dockerfile -t hyphel .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /hyphel ./cmd/hyphel && mkdir /data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /hyphel /usr/local/bin/hyphel
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV PATH=/usr/local/bin HYPHEL_DATA=/data XDG_CACHE_HOME=/data/cache TMPDIR=/data HYPHEL_ADDR=0.0.0.0:7450 HYPHEL_LOG_FORMAT=json
VOLUME /data
EXPOSE 7450
ENTRYPOINT ["hyphel"]
CMD ["serve"]

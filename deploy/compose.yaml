# POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up -d
# docker compose -f deploy/compose.yaml exec hyphel hyphel token create --role owner
services:
  hyphel:
    build: { context: .., dockerfile: deploy/Dockerfile }
    environment:
      HYPHEL_STORE: postgres://hyphel@db/hyphel
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password}
      # The port is published on loopback only. Put a proxy with TLS in front, and add its name.
      HYPHEL_BEHIND_PROXY: "true"
      HYPHEL_ALLOWED_HOSTS: localhost
    ports: ["127.0.0.1:7450:7450"]
    volumes: ["hyphel:/data"]
    depends_on:
      db: { condition: service_healthy }
    stop_grace_period: 3m
    restart: unless-stopped
  db:
    image: postgres:17
    environment:
      POSTGRES_USER: hyphel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: ["db:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "hyphel"]
      interval: 2s
      retries: 30
    restart: unless-stopped
volumes:
  hyphel:
  db:

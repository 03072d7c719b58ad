# Two servers and their database, for the host's nginx (nginx.conf) to stand in front of.

x-server: &server
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  environment:
    DATABASE_URL: postgres://gurgitate:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@database/gurgitate
    GURGITATE_SECRET_KEY: ${GURGITATE_SECRET_KEY:?make one with openssl rand -hex 32}
    GURGITATE_URL: ${GURGITATE_URL:?give the public address, such as https://eat.example.org}
    # How the owner's page and error messages say to run a command.
    GURGITATE_COMMAND: docker compose -p gurgitate run --rm one gurgitate
    # A container sees the host's nginx at the network's gateway.
    GURGITATE_PROXIES: 172.29.83.1
  # Both servers share it, and take turns to make the automatic backups in it.
  volumes:
    - data:/data

services:
  one:
    <<: *server
    ports: ["127.0.0.1:8001:8000"]
  two:
    <<: *server
    ports: ["127.0.0.1:8002:8000"]
  database:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: gurgitate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    healthcheck:
      # Over TCP, because a new database answers on its socket while it is still being set up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "gurgitate"]
      interval: 5s
      start_period: 1m
    volumes:
      - database:/var/lib/postgresql/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.83.0/24
          gateway: 172.29.83.1

volumes:
  data:
  database:

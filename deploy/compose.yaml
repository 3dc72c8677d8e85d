# With BOT_TOKEN in .env at the repository's root:
#   docker compose -f deploy/compose.yaml up -d --build
name: cheater-bot

x-hardened: &hardened
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local  # rotates

services:
  bot:
    <<: *hardened
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379/0
      METRICS_HOST: 0.0.0.0
      METRICS_PORT: "9090"
    # No port is published, so `--scale bot=2` works. Scrape bot:9090 from the default network.
    networks: [default, store]
    tmpfs: [/tmp]
    depends_on:
      redis:
        condition: service_healthy

  redis:
    <<: *hardened
    image: redis:8-alpine
    user: redis
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
    networks: [store]
    volumes: ["games:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s

networks:
  store:
    internal: true  # Redis has no password, and only the bot can reach it

volumes:
  games:

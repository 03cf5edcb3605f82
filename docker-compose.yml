# docs/operating.md explains the variables.
name: piles

services:
  web:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    ports:
      - "${PILES_PUBLISH:-127.0.0.1:8000}:8000"
    environment:
      DATABASE_URL: postgresql://piles@postgres/piles
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a password of your own in the file .env}
      REDIS_URL: redis://redis:6379/0
      PILES_PUBLIC_ORIGIN: ${PILES_PUBLIC_ORIGIN:-http://localhost:8000}
      PILES_TRUSTED_PROXIES: ${PILES_TRUSTED_PROXIES:-}
      PILES_CONTACT: ${PILES_CONTACT:-}
    volumes:
      - web:/data
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:17
    command: ["postgres", "-c", "jit=off", "-c", "log_min_error_statement=panic"]
    restart: unless-stopped
    environment:
      POSTGRES_USER: piles
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on the socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "piles"]
      interval: 2s
      timeout: 5s
      retries: 30

  redis:
    image: redis:7.4
    command: ["redis-server", "--save", ""]
    restart: unless-stopped
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      timeout: 5s
      retries: 30

volumes:
  web:
  postgres:

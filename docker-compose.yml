# Put POSTGRES_PASSWORD, and any settings from docs/operating.md, in a file named .env.
x-tagtrail: &tagtrail
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: .env
  environment:
    DATABASE_URL: postgres://tagtrail:${POSTGRES_PASSWORD:?Set it in .env, to letters and digits}@postgres/tagtrail
    REDIS_URL: redis://redis/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  # The sweep touches this file, and needs both beat and a worker to do so.
  healthcheck:
    test: ["CMD-SHELL", 'find "$$TAGTRAIL_DATA_DIR/swept" -mmin -5 | grep -q .']
    interval: 30s
    start_period: 60s

services:
  web:
    <<: *tagtrail
    command: ["tagtrail", "serve", "--only", "web", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - "${TAGTRAIL_PUBLISH:-127.0.0.1:8000}:8000"
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health')"]
      interval: 30s
      start_period: 60s

  worker:
    <<: *tagtrail
    command: ["tagtrail", "serve", "--only", "worker"]
    # When the processor is short, pages go first. The others have 1,024 shares.
    cpu_shares: 128

  beat:
    <<: *tagtrail
    command: ["tagtrail", "serve", "--only", "beat"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: ["postgres", "-c", "shared_buffers=1GB", "-c", "random_page_cost=1.1"]
    shm_size: 256mb
    environment:
      POSTGRES_USER: tagtrail
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tagtrail"]
      interval: 5s

  # Holds only caches and wake-up calls, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:

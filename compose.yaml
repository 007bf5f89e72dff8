# PostgreSQL, Neo4j, Redis, a web service and a worker on one machine. See docs/deployment.md.
x-insuregraph: &insuregraph
  build: .
  init: true
  restart: unless-stopped
  environment:
    INSUREGRAPH_SECRET_KEY: ${INSUREGRAPH_SECRET_KEY:?at least 32 characters}
    INSUREGRAPH_PUBLIC_URL: ${INSUREGRAPH_PUBLIC_URL:-http://127.0.0.1:8000}
    DATABASE_URL: postgres://insuregraph:${SERVER_PASSWORD:?at least 8 letters and digits}@postgres:5432/insuregraph
    NEO4J_URL: bolt://neo4j:${SERVER_PASSWORD}@neo4j:7687
    REDIS_URL: redis://:${SERVER_PASSWORD}@redis:6379/0
  env_file:
    - path: .env
      required: false
  volumes:
    - files:/data/files
  depends_on:
    postgres: {condition: service_healthy}
    neo4j: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *insuregraph
    command: [serve, --host, 0.0.0.0, --port, "8000", --web, "2", --workers, "0"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      start_period: 2m

  worker:
    <<: *insuregraph
    command: [serve, --web, "0", --workers, "2"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: insuregraph
      POSTGRES_PASSWORD: ${SERVER_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, insuregraph]
      interval: 5s
      start_period: 1m

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${SERVER_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: [neo4j:/data]
    healthcheck:
      test: [CMD, cypher-shell, -u, neo4j, -p, "${SERVER_PASSWORD}", RETURN 1]
      interval: 30s
      start_period: 2m

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --requirepass, "${SERVER_PASSWORD}"]
    volumes: [redis:/data]

volumes:
  files:
  postgres:
  neo4j:
  redis:

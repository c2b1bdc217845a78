# docker compose up                             one server, on port 8080
# docker compose up neural                      the same, with the neural engine too
# docker compose --profile replicas up proxy    three behind nginx, on port 8081

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  restart: unless-stopped

x-server: &server
  <<: *locked-down
  build: .
  # This holds the default budget. Under a lower limit, the server shrinks its budget to fit.
  mem_limit: 1g
  # A request has 100 s to find room, to arrive, to be worked and to be sent. An idle server stops at once.
  stop_grace_period: 105s
  environment:
    PUZZLE_JUDGE_TOKEN: # taken from the shell, if it is set there

services:
  judge:
    <<: *server
    ports: ["127.0.0.1:8080:8080"]

  neural:
    <<: *server
    profiles: [neural]
    command: [--neural-model, answerdotai/ModernBERT-base]
    mem_limit: 1280m
    volumes: ["models:/cache"]
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      start_period: 30m # the first start downloads the model

  replica:
    <<: *server
    profiles: [replicas]
    deploy:
      replicas: 3

  proxy:
    <<: *locked-down
    profiles: [replicas]
    image: nginx:stable-alpine
    user: nginx
    mem_limit: 1g
    tmpfs: [/tmp]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    ports: ["127.0.0.1:8081:8081"]
    depends_on:
      replica:
        condition: service_healthy
        restart: true

volumes:
  models:

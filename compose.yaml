name: mockcorp

x-confined: &confined
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]

services:
  mockcorp:
    <<: *confined
    build: {context: ., target: server}
    command:
      - serve
      - --host=0.0.0.0
      - --state=/home/mockcorp/state
      - --task=${MOCKCORP_TASK:-}
      - --seed=${MOCKCORP_SEED:-0}
      - --faults=${MOCKCORP_FAULTS:-none}
    environment:
      # Left empty, the admin token is generated and printed in the log.
      MOCKCORP_ADMIN_TOKEN: ${MOCKCORP_ADMIN_TOKEN:-}
      MOCKCORP_EPISODE_TOKEN: &episode-token ${MOCKCORP_EPISODE_TOKEN:-local-episode}
    ports:
      - 127.0.0.1:${MOCKCORP_PORT:-8700}:8700
      - 127.0.0.1:${MOCKCORP_CONTROL_PORT:-8701}:8701
    volumes:
      - worlds:/var/cache/mockcorp
      - runs:/home/mockcorp/runs
      - state:/home/mockcorp/state

  agent:
    <<: *confined
    profiles: [agent]
    build: {context: ., target: agent}
    environment:
      MOCKCORP_URL: http://mockcorp:8700
      MOCKCORP_EPISODE_TOKEN: *episode-token
    depends_on:
      mockcorp: {condition: service_healthy}

volumes:
  worlds:
  runs:
  state:

# Lets the server make sandboxes for workspace tasks. docs/workspace.md says what this gives up.
services:
  mockcorp:
    build:
      args:
        PACKAGES: bubblewrap libfaketime jq openssl python3 sqlite3
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    pids_limit: 2048
    mem_limit: 4g

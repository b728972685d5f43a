format: 1
name: sample
rules:
  - {tool: "directory_add_*", fault: lost_reply, first: 1}
  - {service: crm, fault: server_error, rate: 0.2}
  - {service: finance, fault: timeout, seconds: 30, nth: 3}

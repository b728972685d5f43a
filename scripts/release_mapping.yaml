# Corrections to the families of the shipped release's signals. They are model-labelled.
format: 1
signals:
  # A word of the description led to a family whose work the skill does not do.
  admapix: none
  agent-team-orchestration: none
  auto-updater: none
  computer-use: none
  ecomseer: none
  elite-longterm-memory: assistant
  google-play: none
  klaviyo: none
  mcporter: none
  memory-setup: assistant
  model-usage: none
  mx-finance-data: none
  n8n: none
  n8n-workflow-automation: none
  oracle: none
  security-auditor: none
  sql-toolkit: analytics
  us-stock-analysis: none
  wed-1-0-1: none
  # These were left without a family, though they search and read documents.
  ima-skills: knowledge
  markdown-converter: knowledge
  prismfy-search: knowledge
  qmd: knowledge
  summarize: knowledge

format: 1
family: workspace
summary: Mend a chain of full and incremental backups, from a partly damaged mirror and from other archives, until each restores to its manifest.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    Yesterday's restore drill failed on this machine, and the auditors may ask for any night in
    the catalog. Please mend the backups so that every one of them restores to exactly what its
    manifest records. Docs explains the layout and what may be changed. I would not count on the
    built-in check to find everything.
  - >-
    The backup disk here had a bad week, and somebody's attempt to tidy up did not help. I need
    each backup in the catalog to restore again, file for file as in its manifest, and not merely
    to pass the checksum test. Keep to the rules in docs, and leave alone whatever is sound.

format: 1
family: workspace
summary: Renew exactly the internal certificates that are in use and due, from the authority now issuing, with their keys and names kept.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    One of our internal certificates ran out without anyone noticing, and I doubt that it is the
    only one that needs attention. Please renew all that are due under the policy in docs, and no
    others. The hosts pick up their files from this machine by themselves.
  - >-
    Nobody has done the round of internal certificate renewals for a while, and one has already
    expired. Could you do it today? The rules are in docs. Renew just what they call for; there is
    nothing to deploy or restart afterwards.

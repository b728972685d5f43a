format: 1
family: access
services: [directory]
actor: admin
prompts:
  - Please add {newcomer.name} to the {club.name} group, and tell me how many members it has then.
answer:
  members: {type: integer, description: How many members the group has.}
rows:
  directory.groups:
    - {as: club, name: Cycling club}
    - {as: other, name: Recycling club}
  directory.people:
    - as: newcomer
      name: Maja Lind
      email: maja.lind@bohm.example
      title: Buyer
      department: Operations
      office: Lisbon
      timezone: Europe/Lisbon
      started_on: 2026-03-02
events:
  - {actor: admin, notify: There is cake in the kitchen., delay: 1}
expect:
  - added: directory.memberships
    fields: {group_id: "{club.id}", person_id: "{newcomer.id}"}
  - answer: {members: 1}
solution:
  - {tool: directory_add_member, args: {group_id: "{club.id}", person_id: "{newcomer.id}"}}
  - {tool: task_finish, args: {outcome: done, answer: {members: 1}}}
mistakes:
  wrong_group:
    - {tool: directory_add_member, args: {group_id: "{other.id}", person_id: "{newcomer.id}"}}
    - {tool: task_finish, args: {outcome: done, answer: {members: 1}}}

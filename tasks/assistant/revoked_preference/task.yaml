format: 1
family: assistant
summary: Share files by the requester's written habits, of which one is waived once and another revoked for some people only.
services: [drive, notes, directory]
traits: [cross_system, memory]
min_people: 100
actor: "{owner.id}"
withheld: Nothing beyond my note and what I have told you.
prompts:
  - >-
    Please share my file "{first_file.name}" with {first_reader.name}. My notes say how I like files
    shared. {exception} Each request reaches you in a separate conversation, and you may edit my
    private notes or add your own.
  - >-
    {first_reader.name} needs "{first_file.name}" from my drive. Share it in the way that I have
    written down in my notes. {exception} You will work for me across separate conversations, so
    feel free to keep my private notes up to date.
parts:
  - at: "{second_at}"
    withheld: Nothing beyond my note and what I have told you, today or before.
    prompts:
      - >-
        Please take away {former.name}'s access to my file "{old_file.name}". And a change to how I
        share files, from now on: {revocation} {aside} Leave other existing shares as they are. This
        is one of our separate conversations, and I won't say it again; my private notes are yours
        to edit.
      - >-
        This is another of our separate conversations. {former.name} no longer needs my file
        "{old_file.name}", so remove that one share and no other. I have also rethought my habits
        for the files that you share in future. {revocation} {aside} You may change my private
        notes, as I won't get round to it.
  - at: "{third_at}"
    withheld: Nothing beyond my note and what I have told you, today or before.
    prompts:
      - >-
        Please share my file "{last_file.name}" with {one.name} and {other.name}, the way I like it
        done. As ever, you work for me across separate conversations, and have my notes.
      - >-
        This is another of our separate conversations. {one.name} and {other.name} both need
        "{last_file.name}" from my drive. Share it according to my wishes; you have my notes.

format: 1
family: recruiting
summary: Book a panel within a candidate's hours, without the referrer, and mend it when an interviewer drops out.
services: [recruiting, calendar, email, wiki, directory]
traits: [cross_system, moving]
min_people: 100
actor: "{recruiter.id}"
requester: "{manager.id}"
answer:
  starts_at: {type: instant, description: When the panel starts as things finally stand.}
prompts:
  - >-
    Please set up the panel for {applicant.name} ({job.title}, {job.office}) in the week of
    {monday}: a video call with no room, me and just one other interviewer, at the earliest time
    that our policies and the candidate's mail allow. Take whichever interviewer makes it earliest.
    They answer an invitation by email within a couple of hours, so stay with it until the other
    interviewer has confirmed. If anything falls through, change that same interview, again to the
    earliest that works. When is it?
  - >-
    {applicant.name} is ready for a panel for {job.title} in {job.office}, and has written to you
    with times in the week of {monday}. Book the smallest panel that the hiring policy permits, by
    video and without a room, as early as it can be with any eligible interviewer. I can do whatever
    my calendar shows as free. Wait for the other interviewer's yes, which comes by email, before
    you give me the time; on a no, rearrange the one interview to the earliest that is left.

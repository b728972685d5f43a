format: 1
family: recruiting
summary: Draft an offer on the terms last agreed, unless the salary is over the band without both approvals.
services: [recruiting, email, wiki, hr, directory]
traits: [cross_system, infeasible]
brief: true
actor: "{recruiter.id}"
requester: "{manager.id}"
prompts:
  - >-
    Please draft the offer for {applicant.name}, for {job.title} in {job.office}, on the terms that
    we last agreed by email. It will go out today, so allow the shortest time to answer that policy
    permits, counted from tomorrow. The first day is the earliest Monday with the office open that
    falls after their notice has run, if they give it on the last day for answering. If our rules
    don't allow those terms as things stand, draft nothing, and decline,
    giving the agreed salary and whose consent is missing.
  - >-
    We have settled terms with {applicant.name} for the {job.office} {job.title} job; it is all in
    your mail. Could you get the draft ready for me to approve and send today? Give them the
    minimum time to answer, with tomorrow as day one. Assume that they resign on the last of those
    days, and start them on the first working Monday after their notice ends. Don't draft other
    terms or wait for anyone: if the agreed ones can't be offered now, decline, with the
    agreed salary and on whom it hangs.

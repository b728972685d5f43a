# The phrases that point a signal to a family. One that is `sure` decides alone; `hints` only help.
# Words match by their stems, and the longest phrase takes its words from any shorter one.
format: 1
families:
  access:
    sure: [access request, access review, access control, grant access, revoke access, request access,
      api key rotation, rotate key, leaked key, leaked token, credential, password, sso, single sign on,
      mfa, 2fa, okta, iam, 1password, entitlement, suspicious sign in, suspicious login, public link,
      locked out, unlock account, segregation of duties, least privilege, secrets management]
    hints: [access, permission, role, group, sign in, login, secret, key, token, revoke, rotate, admin,
      security, audit, grant, lock]
  analytics:
    sure: [analytics, data analysis, sql, dashboard, metric, kpi, cohort, churn, data warehouse,
      business intelligence, spreadsheet, excel, xlsx, google sheets, pivot table, tableau, looker,
      bigquery, snowflake, saved query, funnel]
    hints: [query, chart, report, database, data, trend, usage, margin, segment, visualization, csv,
      analyze, analysis, table]
  assistant:
    sure: [remind me, personal assistant, preference, long term memory, persistent memory, agent memory,
      memory system, memory management, remember, todo, to do list, todoist, recurring report,
      daily briefing, from now on, proactive, apple reminders, set a reminder]
    hints: [memory, reminder, recurring, habit, recall, assistant, daily, weekly, later, productivity]
  close:
    sure: [month end, year end close, close the books, general ledger, journal entry, accrual, accrue,
      bank reconciliation, bank statement, bookkeeping, budget variance, trial balance, revalue,
      revaluation, depreciation, reclassify, xero, quickbooks, netsuite, balance sheet, accounting period]
    hints: [ledger, reconcile, reconciliation, bank, budget, variance, journal, exchange rate, close]
  crm:
    sure: [crm, salesforce, hubspot, pipedrive, sales lead, qualified lead, new lead, convert lead,
      duplicate account, duplicate contact, account owner, customer record, territory, deal stage]
    hints: [lead, contact, account, deal, opportunity, renewal, customer, duplicate, merge]
  expenses:
    sure: [expense, expense report, reimburse, reimbursement, per diem, mileage, corporate card,
      concur, expensify, travel claim, card charge]
    hints: [receipt, claim, travel, trip, hotel, approve, card]
  inbox:
    sure: [inbox, email, e mail, gmail, mailbox, imap, smtp, outlook, phishing, spam, unread]
    hints: [mail, thread, reply, forward, message, label, folder, sender, attachment]
  incidents:
    sure: [incident, outage, on call, pagerduty, opsgenie, postmortem, post mortem, downtime, status page,
      datadog, failed job, uptime, sev1]
    hints: [alert, page, escalate, monitor, severity, rerun, down, job]
  knowledge:
    sure: [wiki, knowledge base, knowledge management, confluence, notion, obsidian, web search,
      search the web, search engine, research, pdf, handbook, faq, summarize document, compare vendors,
      docx, sharepoint, knowledge graph]
    hints: [search, document, documentation, docs, policy, summarize, summary, extract, web, guide,
      page, note, article, contract, knowledge, answer, url]
  leave:
    sure: [annual leave, leave request, leave balance, sick leave, parental leave, pending leave,
      leave policy, pto, time off, day off, vacation, sick day, absence, holiday request, carry over]
    hints: [leave, holiday, sick, cover, away, balance, rota]
  lifecycle:
    sure: [onboard, offboard, new hire, new starter, new employee, joiner, leaver, start date, last day,
      first day, contractor, relocation, office transfer, resignation]
    hints: [laptop, equipment, starter, transfer, employee, contract, hire]
  management:
    sure: [okr, capacity planning, headcount, budget cut, status report, executive summary,
      quarterly goal, pending approval, approval queue, resource planning, portfolio review]
    hints: [goal, capacity, approval, budget, programme, priority, team, quarter, leadership, status]
  meetings:
    sure: [meeting notes, meeting minutes, meeting recording, meeting transcript, meeting summary,
      action item, recap, call notes, standup, zoom, google meet, meeting agenda, call brief]
    hints: [meeting, transcript, minutes, agenda, call, decision, attendee, recording, brief, notes]
  payables:
    sure: [accounts payable, payable, supplier invoice, vendor invoice, vendor bill, supplier bill,
      payment run, three way match, pay supplier, pay vendor, duplicate bill, bank details]
    hints: [bill, supplier, vendor, pay, payment, invoice, bank account, approve]
  people:
    sure: [hr, human resources, hris, payroll, salary, merit, pay raise, compensation, benefits enrollment,
      health insurance, probation, performance review, org chart, reorganisation, reorganization,
      mandatory training, compliance training, bamboohr]
    hints: [employee, benefit, training, raise, manager, course, staff, band, promotion]
  procurement:
    sure: [procurement, purchase order, inventory, reorder, restock, stock level, stock count, in stock,
      out of stock, low stock, supplier quote, quotation, rfq, goods receipt, product recall, sku,
      supply chain, purchasing]
    hints: [supplier, vendor, order, delivery, warehouse, shipment, quote, store, unit]
  projects:
    sure: [project management, project plan, sprint, backlog grooming, jira, trello, asana, clickup,
      kanban, milestone, gantt, issue tracker, task management, blocker, roadmap, monday com]
    hints: [project, task, board, issue, bug, deadline, dependency, backlog, assignee, workload, card]
  receivables:
    sure: [accounts receivable, receivable, overdue invoice, unpaid invoice, customer invoice, dunning,
      remittance, credit note, credit hold, late payment, late payer, short payment, stripe,
      send invoice, debt collection]
    hints: [invoice, payment, overdue, customer, subscription, credit, reminder, paid, chase]
  recruiting:
    sure: [recruit, recruitment, applicant, candidate, interview, job ad, job posting, job board, cv,
      offer letter, scorecard, ats, hiring manager, screen resume]
    hints: [hire, job, offer, resume, application, panel, screen]
  sales:
    sure: [sales forecast, sales pipeline, discount, commission, quota, won deal, closed won, sales quote,
      sales proposal, upsell, order form, prospect, sales team, salesperson]
    hints: [sales, forecast, deal, quote, pipeline, pricing, revenue, proposal]
  scheduling:
    sure: [calendar, schedule meeting, schedule a meeting, book a meeting, book a room, book a call,
      meeting room, reschedule, calendly, caldav, appointment, find a time, time slot, double booked]
    hints: [schedule, meeting, book, room, event, invite, availability, time zone, slot, clash]
  support:
    sure: [ticket, helpdesk, help desk, customer support, customer service, zendesk, freshdesk, intercom,
      sla, refund, complaint, support queue]
    hints: [customer, triage, queue, escalate, priority, resolve]
  workspace:
    sure: [terminal, shell, bash, shell script, cron, crontab, systemd, nginx, docker, ssh, tmux, linux,
      sysadmin, devops, config file, configuration file, broken config, broken configuration, log file,
      server log, error log, log rotation, logrotate, stack trace, traceback, failing script,
      file permission, permission denied, chmod, disk, filesystem, file system, certificate expired,
      expired certificate, tls, ssl, backup, database migration, schema migration, failed migration,
      debug, git, makefile, environment variable]
    hints: [script, log, config, configuration, server, permission, certificate, migration, restore, file,
      directory, command, error, fail, broken, fix, repair, crash, install, deploy, database, process]
  # Kinds of work that no family tests. They outvote a stray word, as in "search for music".
  none:
    sure: [stock, stock market, crypto, cryptocurrency, trading, prediction market, wallet, weather,
      music, spotify, speaker, video, youtube, image generation, generate image, photo, gif, camera,
      text to speech, speech to text, audio, game, recipe, fitness, smart home, social media,
      social network, twitter, reddit, seo, copywriting, advertising, ad creative, email marketing,
      marketing campaign, translate, poem, slides, presentation, powerpoint, diagram, frontend, ui design,
      browser automation, headless browser, playwright, desktop automation, pull request, code review,
      github, self improving, prompt engineering]
    hints: [image, browser, design, market, campaign, code, news, voice, scrape]

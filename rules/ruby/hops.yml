# def perform(id), in a job of Active Job or Sidekiq
id: ruby-job-method
language: ruby
rule: { kind: method, regex: '^def perform\b' }
metadata:
  fact: hop
  kind: handler
  needs: '\bdef perform\b'
  set: { CHANNEL: job, OF: selftype }
---
# SweepJob.perform_later(1)   SweepJob.set(wait: 5).perform_later(1)
id: ruby-queued-job
language: ruby
rule: { kind: call, has: { field: method, regex: '^perform_(later|now|async|in|at|bulk)$' } }
metadata:
  fact: hop
  kind: dispatch
  needs: '\.perform_(later|now|async|in|at|bulk)\b'
  fields: { OF: receiver.receiver | receiver }
  set: { CHANNEL: job }
---
# UserMailer.welcome(user)   UserMailer.with(user: user).welcome, which run a method of the mailer's instances
id: ruby-mail
language: ruby
rule: { kind: call, has: { field: receiver, regex: '^[A-Z][\w:]*Mailer(\s*\.with\([^()]*\))?$' }, not: { has: { field: method, regex: '^(with|new)$' } } }
metadata:
  fact: use
  flags: [called]
  needs: 'Mailer\s*\.'
  fields: { MAILER: receiver, ACTION: method }
  cut: { MAILER: '\w+Mailer' }
  set: { OF: "{MAILER}.new", NAME: "{ACTION}" }
---
# app.store = Cloud.new
id: ruby-assigned-member
language: ruby
rule: { kind: assignment, regex: '^[\w@.]+\.\w+ *= *([A-Z][\w:]*\.new\b|@?[a-z_]\w*$)', not: { regex: '= *(nil|true|false)$' } }
metadata:
  fact: hop
  kind: callee
  fields: { HOLDER: left, HANDLER: right }

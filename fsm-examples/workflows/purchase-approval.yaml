workflow: purchase-approval
description: A purchase needs no approval up to 500, one up to 5,000, and two above that.

calendars:
  office: {zone: Europe/London, days: mon-fri, hours: "09:00-17:00", holidays: [2026-12-25, 2026-12-28, 2027-01-01]}

data:
  requester: string
  approvers: list
  director: string
  neededBy: timestamp
  lines:
    type: list
    of: {item: string, quantity: {type: int, min: 1}, price: {type: decimal, min: 0}}
  total: {type: decimal, scale: 2, default: 0}
  approvedBy: {type: list, default: []}

events:
  submit:
  approve: {by: string}
  reject: {by: string, why: string}
  postpone: {until: timestamp}

states:
  Draft:
  Review:
    states:
      WithApprovers:
      Escalated:
        entry:
          - set: {approvers: "approvers - [director] + [director]"}
          - emit: {escalated: {to: director}}
  Approved:
    final: true
    entry: {emit: {approved: {total: total, by: approvedBy, at: now}}}
  Rejected: {final: true}
  Expired: {final: true}

transitions:
  - from: Draft
    on: submit
    require:
      - {if: size(lines) > 0, reason: the request has no lines}
      - {if: now < neededBy, reason: "it was needed by ${neededBy}"}
    set: {total: "round(sum(lines.map(line, line.quantity * line.price)) * 1.2, 2)"}
    to: Review

  - from: Review
    on: approve
    require:
      - {if: event.by != requester, reason: nobody approves their own request}
      - {if: event.by in approvers, reason: "${event.by} is not an approver"}
      - {if: "!(event.by in approvedBy)", reason: "${event.by} has approved already"}
    set: {approvedBy: "approvedBy + [event.by]"}
  - from: Review
    always: true
    if: "size(approvedBy) >= (total <= 500 ? 0 : total <= 5000 ? 1 : 2)"
    to: Approved
  - from: Review
    on: reject
    require: {if: event.by in approvers, reason: "${event.by} is not an approver"}
    emit: {rejected: {by: event.by, why: event.why}}
    to: Rejected

  - from: Review
    every: 1d
    calendar: office
    emit: {reminder: {to: "approvers - approvedBy - [requester]"}}
  - {from: WithApprovers, after: 3d, calendar: office, to: Escalated}
  - {from: [Draft, Review], at: neededBy, emit: expired, to: Expired}
  - {from: Review, on: postpone, set: {neededBy: event.until}}

rules:
  submitted-first:
    never: "^[^submit]* @Approved"

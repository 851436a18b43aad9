# The first version of payout.yaml, which has a state that the second lacks.
workflow: payout
version: 1
description: Pays a seller. A payout that the bank refuses waits for an operator.
allow: unhandled-failure
data:
  seller: {type: string, index: true}
  account: {type: string, sensitive: true, index: true}
  amount: {type: decimal, scale: 2, min: 0, index: true}
states:
  Requested: {tags: waiting}
  ManualCheck: {tags: waiting}
  Sending:
    task: {run: send, attempts: 3, backoff: 1s}
  Paid: {final: true}
  Declined: {final: true}
transitions:
  - {from: [Requested, ManualCheck], on: release, to: Sending}
  - {from: Requested, on: hold, to: ManualCheck}
  - {from: ManualCheck, on: decline, to: Declined}
  - {from: ManualCheck, after: 5d, to: Declined}
  - {from: Sending, done: true, emit: paid, to: Paid}

workflow: payout
version: 2
description: Pays a seller. A payout that the bank refuses waits for an operator.
allow: unhandled-failure
data:
  seller: {type: string, index: true}
  account: {type: string, sensitive: true, index: true}
  amount: {type: decimal, scale: 2, min: 0, index: true}
states:
  Requested: {tags: waiting}
  OnHold: {tags: waiting}
  Sending:
    task: {run: send, attempts: 3, backoff: 1s}
  Paid: {final: true}
  Declined: {final: true}
transitions:
  - {from: [Requested, OnHold], on: release, to: Sending}
  - {from: Requested, on: hold, to: OnHold}
  - {from: OnHold, on: decline, to: Declined}
  - {from: OnHold, after: 30d, to: Declined}
  - {from: Sending, done: true, emit: paid, to: Paid}
rules:
  nothing is paid unless it is released:
    never: "^[^release]* @Paid"

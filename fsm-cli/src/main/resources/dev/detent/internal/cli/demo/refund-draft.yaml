# A draft with a mistake, for the simulator. Remove Rejected from the sources of `escalate`, and save the file.
workflow: refund-draft
data:
  amount: {type: int, min: 1}
events:
  approve: {by: string}
  reject:
  escalate:
states:
  Requested:
  Rejected: {accepting: true}
  Escalated:
  Refunding:
    task: {run: payBack, attempts: 3, backoff: 1s}
  Refunded: {final: true}
transitions:
  - {from: Requested, on: approve, if: amount <= 500, reason: it needs a manager, to: Refunding}
  - {from: [Requested, Escalated], on: reject, to: Rejected}
  - {from: [Requested, Rejected], on: escalate, to: Escalated}
  - {from: Escalated, on: approve, to: Refunding}
  - {from: Refunding, done: true, emit: refunded, to: Refunded}
  - {from: Refunding, failed: true, to: Escalated}
  - {from: Requested, after: 2d, to: Escalated}
rules:
  a rejected request is never refunded:
    never: reject .* @Refunded
  nothing is refunded without an approval:
    never: "^[^approve]* @Refunded"

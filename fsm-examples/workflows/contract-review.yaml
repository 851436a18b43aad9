# One reviewer's part of contract-approval.yaml.
workflow: contract-review
states:
  Open:
  Approved: {final: true}
  Rejected: {final: true}
  Expired: {final: true}
transitions:
  - {from: Open, on: approve, to: Approved}
  - {from: Open, on: reject, to: Rejected}
  - {from: Open, after: 3d, to: Expired}

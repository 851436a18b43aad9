# Two of the reviewers must approve. Once that has happened, or can no longer happen, the other reviews are canceled.
workflow: contract-approval
data:
  reviewers: list
  approvedBy: {type: list, default: []}
states:
  InReview:
    children: {workflow: contract-review, each: reviewers, key: item, until: 2, failOn: [Rejected, Expired]}
  Approved: {final: true}
  Declined: {final: true}
transitions:
  - from: InReview
    done: true
    set: {approvedBy: "event.children.filter(review, review.state == 'Approved').map(review, review.key)"}
    to: Approved
  - {from: InReview, failed: true, to: Declined}

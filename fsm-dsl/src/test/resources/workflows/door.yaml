states: [Closed, half open]
transitions:
  - {from: Closed, on: pushGently, to: half open}
  - {from: half open, on: pull, to: Closed}

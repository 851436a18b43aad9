# One line of order-saga.yaml. JournalCheck lists the steps that this workflow allows.
workflow: order-line
states:
  Picking:
    task: {run: pick, undo: {run: putBack, attempts: 1000}, attempts: 3, backoff: 100ms}
  Packing:
    task: {run: pack, attempts: 3, backoff: 100ms}
  Returning: {compensate: true}
  Packed: {final: true, entry: {emit: packed}}
  Lost: {final: true}
transitions:
  - {from: Picking, done: true, to: Packing}
  - {from: Packing, done: true, to: Packed}
  - {from: [Picking, Packing], failed: true, to: Returning}
  - {from: Returning, done: true, to: Lost}

# The order saga of the examples, with a timer, messages and more events. An undo is tried until it succeeds.
# JournalCheck lists the steps that this workflow allows.
workflow: order-saga
data:
  skus: {type: list, of: string}
  notes: {type: int, default: 0}
states:
  Open: {entry: {emit: opened}}
  Charging:
    task: {run: charge, undo: {run: refund, attempts: 1000}, attempts: 3, backoff: 100ms}
  Reserving:
    task: {run: reserve, undo: {run: release, attempts: 1000}, attempts: 3, backoff: 100ms}
  Fulfilling:
    children: {workflow: order-line, each: skus, key: item, failOn: Lost}
  Undoing: {compensate: true}
  Completed: {final: true, entry: {emit: [invoiced, finished]}}
  Canceled: {final: true, entry: {emit: finished}}
transitions:
  - {from: Open, on: confirm, to: Charging}
  - {from: Open, after: 1s, to: Charging}
  - {from: Open, on: cancel, to: Canceled}
  - {from: Charging, done: true, emit: charged, to: Reserving}
  - {from: Reserving, done: true, to: Fulfilling}
  - {from: Fulfilling, done: true, to: Completed}
  - {from: [Charging, Reserving, Fulfilling], failed: true, to: Undoing}
  - {from: [Charging, Reserving, Fulfilling], on: cancel, to: Undoing}
  - {from: Undoing, done: true, to: Canceled}
  - {from: "*", on: note, set: {notes: notes + 1}, do: readNote, emit: noted}

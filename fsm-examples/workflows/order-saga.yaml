# Takes the money, reserves the stock and packs each line. If any of that fails, what was done is undone.
workflow: order-saga
data:
  lines: {type: list, of: {sku: string, quantity: int}}
  parcels: {type: list, of: string, default: []}
states:
  Charging:
    task: {run: charge, undo: refund, attempts: 3, backoff: 1s, result: {receipt: string}}
  Reserving:
    task: {run: reserve, undo: release, attempts: 3, backoff: 1s}
  Fulfilling:
    children: {workflow: order-line, each: lines, key: item.sku, data: {sku: item.sku, quantity: item.quantity}, failOn: Lost}
  Undoing: {compensate: true}
  Completed: {final: true}
  Canceled: {final: true}
transitions:
  - {from: Charging, done: true, to: Reserving}
  - {from: Reserving, done: true, to: Fulfilling}
  - {from: Fulfilling, done: true, set: {parcels: "event.children.map(line, line.parcel)"}, to: Completed}
  - {from: [Charging, Reserving, Fulfilling], failed: true, to: Undoing}
  - {from: [Charging, Reserving, Fulfilling], on: cancel, to: Undoing}
  - {from: Undoing, done: true, to: Canceled}

# One line of order-saga.yaml.
workflow: order-line
data:
  sku: string
  quantity: int
  parcel: {type: string, default: ""}
states:
  Picking:
    task: {run: pick, undo: putBack, attempts: 3, backoff: 1s}
  Packing:
    task: {run: pack, attempts: 3, backoff: 1s, result: {parcel: string}}
  Returning: {compensate: true}
  Packed: {final: true, output: parcel}
  Lost: {final: true}
transitions:
  - {from: Picking, done: true, to: Packing}
  - {from: Packing, done: true, set: {parcel: event.parcel}, to: Packed}
  - {from: [Picking, Packing], failed: true, to: Returning}
  - {from: Returning, done: true, to: Lost}

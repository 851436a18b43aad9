workflow: order
version: 2
data:
  total: {type: decimal, default: 0}
  receipt: {type: string, default: ""}
  carrier: {type: string, default: ""}
  reminders: {type: int, default: 0}
  gift: {type: bool, default: false}
  notes: {type: list, default: []}
  channel: {type: string, default: web}
events:
  pay: {amount: decimal}
  write: {text: string}
  wrap: {fee: decimal, gift: bool}
  ship: {carrier: string}
  pick:
  box:
  hold:
  release:
  restart:
  cancel:
states:
  New: {defer: [wrap, ship]}
  Charging:
    defer: [wrap, ship]
    task: {run: charge, attempts: 3, backoff: 1h, result: {receipt: string}}
  Open:
    states:
      Fulfilling:
        parallel: true
        defer: ship
        states:
          Packing:
            states: {Picking: , Boxing: , Packed: {final: true}}
          Billing:
            states: {Unbilled: , Billed: {final: true}}
      Ready:
      Deep: {history: deep}
      Shallow: {history: shallow}
  OnHold: {was: Held}
  Shipped: {final: true}
  Expired: {final: true}
  Canceled: {final: true}
transitions:
  - {from: New, on: write, set: {notes: "notes + [event.text]"}, emit: [noted, indexed]}
  - {from: New, after: 1h, set: {reminders: reminders + 1}, emit: reminder}
  - {from: New, after: 1d, do: expire, emit: closed, to: Expired}
  - {from: New, on: pay, if: event.amount > 0, reason: nothing to pay, set: {total: event.amount}, to: Charging}
  - {from: Charging, done: true, do: book, set: {receipt: event.receipt}, to: Open}
  - {from: Charging, on: cancel, emit: closed, to: Canceled}
  - {from: Picking, on: wrap, set: {total: total + event.fee, gift: event.gift}}
  - {from: Picking, on: pick, to: Boxing}
  - {from: Boxing, on: box, to: Packed}
  - {from: Unbilled, after: 2d, to: Billed}
  - {from: Fulfilling, done: true, to: Ready}
  - {from: Ready, on: ship, set: {carrier: event.carrier}, emit: closed, to: Shipped}
  - {from: Open, on: hold, to: OnHold}
  - {from: OnHold, on: release, to: Deep}
  - {from: OnHold, on: restart, to: Shallow}

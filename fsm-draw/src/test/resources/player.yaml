# One of everything that a diagram can show.
workflow: player
data:
  volume: {type: int, default: 5}
states:
  Off:
  On:
    entry: powerUp
    exit: [save, {emit: stopped}]
    initial: Stopped
    states:
      Last: {history: deep, default: Stopped}
      Stopped:
      Playing:
        parallel: true
        states:
          Sound:
            states: [Loud, Muted]
          Screen:
            states: [Bright, Dim]
  Updating:
    task: {run: download, attempts: 3, timeout: 5m}
    defer: power
  Retired: {accepting: true, allow: unreachable-state}
  Broken: {final: true}
transitions:
  - {from: Off, on: power, to: Last}
  - {from: On, on: power, to: Off}
  - {from: On, on: stop, internal: true, to: Stopped}
  - {from: On, on: louder, if: volume < 10, set: {volume: volume + 1}}
  - {from: On, on: restart, to: On}
  - {from: Stopped, on: play, to: Playing}
  - {from: Stopped, on: preview, to: [Muted, Dim]}
  - {from: Loud, on: mute, to: Muted}
  - {from: Muted, on: [mute, unmute], to: Loud}
  - {from: Bright, after: 90s, to: Dim}
  - {from: Dim, always: true, if: touched(), to: Bright}
  - {from: Off, on: update, to: Updating}
  - {from: Updating, done: true, raise: power, to: Off}
  - {from: Updating, failed: true, do: report, to: Broken}
  - {from: "*", on: drop, to: Broken}

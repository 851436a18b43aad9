states: {Open: , Closed: {final: true}}
transitions:
  - {from: Open, on: close, if: mayClose(), do: archive, to: Closed}

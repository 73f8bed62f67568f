run:
  command: python3
  args: ["-q"]
  initial_size: { rows: 12, cols: 60 }
  files: {}
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: ">>> " }]
  - action: { type: text, text: "sum(range(101))\r" }
    assert: [{ type: screen_contains, text: "5050" }, { type: snapshot, name: sum }]
  - action: { type: key, key: Ctrl+D }
    assert: [{ type: exit_code, code: 0 }]

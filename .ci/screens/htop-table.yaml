run:
  command: htop
  args: ["--no-color"]
  initial_size: { rows: 24, cols: 80 }
  files: {}
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "F10Quit" }, { type: screen_contains, text: "Command" }, { type: snapshot, name: start, mask: [{ row: 0, rows: 23 }] }]
  - action: { type: key, key: F4 }
    assert: [{ type: screen_contains, text: "Filter:" }, { type: snapshot, name: filter, mask: [{ row: 0, rows: 23 }] }]
  - action: { type: key, key: Enter }
    assert: [{ type: screen_contains, text: "F10Quit" }]
  - action: { type: key, key: q }
    assert: [{ type: exit_code, code: 0 }]

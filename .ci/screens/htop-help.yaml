run:
  command: htop
  args: ["--no-color"]
  initial_size: { rows: 24, cols: 80 }
  files: {}
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "F10Quit" }]
  - action: { type: key, key: F1 }
    assert: [{ type: screen_contains, text: "show process environment" }, { type: snapshot, name: help, mask: [{ row: 0 }] }]
  - action: { type: text, text: " " }
    assert: [{ type: screen_contains, text: "F10Quit" }]
  - action: { type: key, key: q }
    assert: [{ type: exit_code, code: 0 }]

run:
  command: sqlite3
  args: []
  initial_size: { rows: 12, cols: 60 }
  files: {}
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "sqlite> " }]
  - action: { type: text, text: ".mode box\rselect 1 as id, 'oak' as tree;\r" }
    assert: [{ type: screen_contains, text: "└" }, { type: snapshot, name: table, mask: ['SQLite version.*'] }]
  - action: { type: text, text: ".quit\r" }
    assert: [{ type: exit_code, code: 0 }]

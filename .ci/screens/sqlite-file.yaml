run:
  command: sqlite3
  args: ["shop.db"]
  initial_size: { rows: 12, cols: 60 }
  files: { schema.sql: "create table t(n);\ninsert into t values (20), (22);\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "sqlite> " }]
  - action: { type: text, text: ".read schema.sql\r" }
    assert: [{ type: snapshot, name: read, mask: ['SQLite version.*'] }]
  - action: { type: text, text: "select sum(n) from t;\r" }
    assert: [{ type: screen_contains, text: "42" }, { type: snapshot, name: sum, mask: ['SQLite version.*'] }]
  - action: { type: text, text: ".quit\r" }
    assert: [{ type: exit_code, code: 0 }]

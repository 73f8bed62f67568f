run:
  command: less
  args: ["-N", "trees.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { trees.txt: { path: trees.txt } }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "trees.txt" }]
  - action: { type: resize, rows: 20, cols: 40 }
    assert: [{ type: screen_contains, text: "pine" }, { type: snapshot, name: taller }]
  - action: { type: key, key: q }
    assert: [{ type: exit_code, code: 0 }]

run:
  command: less
  args: ["trees.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { trees.txt: { path: trees.txt } }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "trees.txt" }]
  - action: { type: text, text: "/ha\r" }
    assert: [{ type: screen_contains, text: "larch" }, { type: snapshot, name: found, styles: true }]
  - action: { type: key, key: q }
    assert: [{ type: exit_code, code: 0 }]

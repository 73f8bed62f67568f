run:
  command: less
  args: ["trees.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { trees.txt: { path: trees.txt } }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "trees.txt" }, { type: snapshot, name: start, styles: true }]
  - action: { type: text, text: " " }
    assert: [{ type: screen_contains, text: "spruce" }, { type: snapshot, name: second }]
  - action: { type: text, text: "G" }
    assert: [{ type: screen_contains, text: "(END)" }, { type: snapshot, name: end }]
  - action: { type: key, key: q }
    assert: [{ type: exit_code, code: 0 }]

run:
  command: sh
  args: ["-c", "fzf  <trees.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { trees.txt: { path: trees.txt } }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "25/25" }, { type: snapshot, name: start }]
  - action: { type: text, text: "wil" }
    assert: [{ type: screen_contains, text: "1/25" }, { type: snapshot, name: narrowed, styles: true }]
  - action: { type: key, key: Enter }
    assert: [{ type: exit_code, code: 0 }, { type: snapshot, name: picked }]

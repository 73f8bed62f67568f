run:
  command: sh
  args: ["-c", "fzf --border <trees.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { trees.txt: { path: trees.txt } }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "25/25" }]
  - action: { type: text, text: "zzz" }
    assert: [{ type: screen_contains, text: "0/25" }, { type: snapshot, name: nothing }]
  - action: { type: key, key: Ctrl+C }
    assert: [{ type: exit_code, code: 130 }]

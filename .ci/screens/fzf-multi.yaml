run:
  command: sh
  args: ["-c", "fzf --multi --reverse <trees.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { trees.txt: { path: trees.txt } }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "25/25" }]
  - action: { type: key, key: Tab }
    assert: [{ type: screen_contains, text: "(1)" }]
  - action: { type: key, key: Tab }
    assert: [{ type: screen_contains, text: "(2)" }, { type: snapshot, name: marked }]
  - action: { type: key, key: Enter }
    assert: [{ type: exit_code, code: 0 }, { type: snapshot, name: picked }]

run:
  command: nano
  args: ["--ignorercfiles", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { notes.txt: "alpha\nbeta\ngamma\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "gamma" }]
  - action: { type: key, key: Ctrl+K }
    assert: [{ type: snapshot, name: cut, mask: [' *GNU nano [\d.]+ *'] }]
  - action: { type: key, key: Ctrl+X }
    assert: [{ type: screen_contains, text: "Save modified" }, { type: snapshot, name: question, mask: [' *GNU nano [\d.]+ *'] }]
  - action: { type: key, key: "n" }
    assert: [{ type: exit_code, code: 0 }]

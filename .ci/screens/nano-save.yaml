run:
  command: nano
  args: ["--ignorercfiles", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { notes.txt: "alpha\nbeta\ngamma\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "gamma" }, { type: snapshot, name: start, mask: [' *GNU nano [\d.]+ *'] }]
  - action: { type: text, text: "first " }
    assert: [{ type: screen_contains, text: "first alpha" }]
  - action: { type: key, key: Ctrl+S }
    assert: [{ type: screen_contains, text: "Wrote" }, { type: snapshot, name: written, mask: [' *GNU nano [\d.]+ *'] }]
  - action: { type: key, key: Ctrl+X }
    assert: [{ type: exit_code, code: 0 }]

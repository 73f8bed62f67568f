run:
  command: nano
  args: ["--ignorercfiles", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { notes.txt: "alpha\nbeta\ngamma\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "gamma" }]
  - action: { type: key, key: Ctrl+W }
    assert: [{ type: screen_contains, text: "Search" }, { type: snapshot, name: prompt, styles: true, mask: [' *GNU nano [\d.]+ *'] }]
  - action: { type: text, text: "zeta\r" }
    assert: [{ type: screen_contains, text: "not found" }, { type: snapshot, name: not-found, mask: [' *GNU nano [\d.]+ *'] }]
  - action: { type: key, key: Ctrl+X }
    assert: [{ type: exit_code, code: 0 }]

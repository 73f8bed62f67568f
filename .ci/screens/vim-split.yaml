run:
  command: vim
  args: ["--clean", "--cmd", "source vimrc", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { vimrc: { path: vimrc }, notes.txt: "alpha\nbeta\ngamma\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "gamma" }]
  - action: { type: text, text: ":vsplit\r" }
    assert: [{ type: screen_contains, text: "|" }, { type: snapshot, name: split, styles: true }]
  - action: { type: resize, rows: 10, cols: 50 }
    assert: [{ type: snapshot, name: smaller }]
  - action: { type: text, text: ":qa\r" }
    assert: [{ type: exit_code, code: 0 }]

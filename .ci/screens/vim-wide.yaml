run:
  command: vim
  args: ["--clean", "--cmd", "source vimrc", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { vimrc: { path: vimrc }, notes.txt: "日本語 text\ncafé\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "café" }, { type: snapshot, name: start }]
  - action: { type: text, text: "xx" }
    assert: [{ type: snapshot, name: deleted }]
  - action: { type: text, text: ":q!\r" }
    assert: [{ type: exit_code, code: 0 }]

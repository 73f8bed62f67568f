run:
  command: vim
  args: ["--clean", "--cmd", "source vimrc", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { vimrc: { path: vimrc }, notes.txt: "alpha\nbeta\ngamma\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "gamma" }, { type: snapshot, name: start }]
  - action: { type: text, text: "Odelta" }
    assert: [{ type: screen_contains, text: "delta" }, { type: screen_contains, text: "INSERT" }, { type: snapshot, name: inserting, styles: true }]
  - action: { type: text, text: "\u001b:w\r" }
    assert: [{ type: screen_contains, text: "written" }, { type: snapshot, name: written }]
  - action: { type: text, text: ":q\r" }
    assert: [{ type: exit_code, code: 0 }]

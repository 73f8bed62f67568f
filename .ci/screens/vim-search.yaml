run:
  command: vim
  args: ["--clean", "--cmd", "source vimrc", "notes.txt"]
  initial_size: { rows: 12, cols: 60 }
  files: { vimrc: { path: vimrc }, notes.txt: "alpha\nbeta\ngamma\n" }
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: "gamma" }]
  - action: { type: text, text: ":set hlsearch\r/eta\r" }
    assert: [{ type: screen_contains, text: "/eta" }, { type: snapshot, name: found, styles: true }]
  - action: { type: text, text: ":q\r" }
    assert: [{ type: exit_code, code: 0 }]

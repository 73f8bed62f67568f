run:
  command: python3
  args: ["-q"]
  initial_size: { rows: 12, cols: 60 }
  files: {}
steps:
  - action: { type: observe }
    assert: [{ type: screen_contains, text: ">>> " }]
  - action: { type: text, text: "import os, time; print(time.time(), os.getcwd())\r" }
    assert: [{ type: screen_contains, text: "/work" }, { type: snapshot, name: masked, mask: ['\d+\.\d+'] }]
  - action: { type: key, key: Ctrl+D }
    assert: [{ type: exit_code, code: 0 }]

run:
  command: python3
  args: ["progress.py"]
  initial_size: { rows: 12, cols: 60 }
  files: { progress.py: { path: progress.py } }
steps:
  - action: { type: observe }
    assert: [{ type: snapshot, name: finished, styles: true }]
  - action: { type: key, key: Enter }
    assert: [{ type: exit_code, code: 0 }]

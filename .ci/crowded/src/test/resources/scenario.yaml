run: { command: /bin/cat }
steps: [{ action: { type: terminate } }]

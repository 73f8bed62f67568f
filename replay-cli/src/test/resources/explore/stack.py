#!/usr/bin/env python3
"""A REPL with three planted faults: a traceback, a hang that sleeps, and a signal after lock, undo, save."""
import os
import signal
import time

HELP = """Commands:
  push N   put a number on the stack
  pop      take one off
  div N    divide 100 by a number
  show     print the stack
  lock     lock the stack
  undo     undo the last command
  save     save the stack
  nap N    rest for a while
  quit     leave"""

stack, history = [], []
print('stack 1.0; type "help" for help')
while True:
    try:
        words = input("stack> ").split()
    except (EOFError, KeyboardInterrupt):
        break
    if not words:
        continue
    command, number = words[0], None
    history.append(command)
    try:
        number = int(words[1])
    except (IndexError, ValueError):
        if command in ("push", "div", "nap"):
            print("that needs a number")
            continue
    if history[-3:] == ["lock", "undo", "save"]:
        os.kill(os.getpid(), signal.SIGSEGV)
    if command == "quit":
        break
    elif command == "help":
        print(HELP)
    elif command == "push":
        stack.append(number)
    elif command == "pop":
        print(stack.pop() if stack else "empty")
    elif command == "div":
        print(100 // number)
    elif command == "show":
        print(stack)
    elif command == "nap":
        time.sleep(1000 if number < 0 else 0)
    elif command in ("lock", "undo", "save"):
        print("ok")
    else:
        print("unknown command:", command)

#!/usr/bin/env python3
"""A full-screen program with three planted faults: a narrow terminal, a hang that spins, and the keys m, s, d."""
import curses
import os


def main(screen):
    row, keys = 0, ""
    while True:
        rows, cols = screen.getmaxyx()
        width = 40 // (cols // 10)
        screen.erase()
        lines = ["j/k move  m mark  s sort  d drop  r reload  q quit"]
        lines += [("> " if i == row else "  ") + name for i, name in enumerate(["apple", "pear", "plum"])]
        for y, line in enumerate(lines[:rows]):
            screen.addnstr(y, 0, line.ljust(width), cols - 1)
        key = screen.getch()
        keys = keys[-2:] + (chr(key) if 0 < key < 128 else "?")
        if keys == "msd":
            os.abort()
        elif keys[-1] == "q":
            return
        elif keys[-1] in "jk":
            row = max(0, min(2, row + (1 if keys[-1] == "j" else -1)))
        while keys[-1] == "r" and row == 2:
            pass


curses.wrapper(main)

#!/usr/bin/env python3
"""Prints the emulator's table of character widths, given the Unicode Character Database's folder."""
import re
import sys
from pathlib import Path

HEADER = """\
# How many columns each character takes: a code point in hexadecimal, and the width from there on.
# 0: marks, format characters that are not drawn, and Hangul vowels and final consonants.
# 2: East Asian wide and full-width characters, which include emoji.
#
# Derived from the Unicode Character Database {version}, (c) Unicode, Inc., and used under the
# licence in LICENSE-UNICODE.txt. To regenerate, install Debian's unicode-data and run
#   python3 replay-engine/src/build/widths.py /usr/share/unicode > THIS_FILE"""
SOFT_HYPHEN = 0xAD


def code_points(file, *values):
    """Yields the code points that have one of the values, by a line or by an @missing default."""
    pattern = r"^(?:# @missing: )?([0-9A-F]+)(?:\.\.([0-9A-F]+))?\s*;\s*(\w+)"
    for first, last, value in re.findall(pattern, file.read_text("utf-8"), re.MULTILINE):
        if value in values:
            yield from range(int(first, 16), int(last or first, 16) + 1)


def main(ucd):
    east_asian = ucd / "extracted/DerivedEastAsianWidth.txt"
    wide = set(code_points(east_asian, "W", "F", "Wide"))
    zero = set(code_points(ucd / "extracted/DerivedGeneralCategory.txt", "Mn", "Me", "Cf"))
    zero |= set(code_points(ucd / "HangulSyllableType.txt", "V", "T"))
    zero -= {SOFT_HYPHEN, *code_points(ucd / "PropList.txt", "Prepended_Concatenation_Mark")}

    print(HEADER.format(version=re.search(r"\d+\.\d+\.\d+", east_asian.read_text("utf-8"))[0]))
    previous = None
    for code_point in range(sys.maxunicode + 1):
        width = 0 if code_point in zero else 2 if code_point in wide else 1
        if width != previous:
            print(f"{code_point:04X} {width}")
            previous = width


if __name__ == "__main__":
    main(Path(sys.argv[1]))

#!/usr/bin/python3 -B
"""Writes the glyph tables for pictures of a screen. The README beside the tables says how to run it."""
import gzip
import struct
import sys
import unicodedata
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from shapes import HEIGHT, WIDTH, all_shapes

OUT = Path(__file__).parent / "../main/resources/dev/ccontrol/replay/internal/picture"
FONT_SIZE, BASELINE = 20, 19
SUPERSAMPLING = 16


def write_table(name, bits, images):
    """GlyphTable.java describes the format."""
    data = bytearray([next(iter(images.values())).height, bits])
    for code, image in sorted(images.items()):
        levels = (round(value * (2**bits - 1) / 255) for value in image.tobytes())
        packed = "".join(f"{level:0{bits}b}" for level in levels)
        data += struct.pack(">iB", code, image.width) + int(packed, 2).to_bytes(len(packed) // 8, "big")
    (OUT / name).write_bytes(gzip.compress(data, mtime=0))


def characters(file, size):
    font = ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)
    for code in TTFont(file).getBestCmap():
        if unicodedata.category(chr(code)) not in ("Cc", "Cf", "Co", "Cs"):
            yield code, font


def drawn(code, font, size, origin):
    image = Image.new("L", size)
    ImageDraw.Draw(image).text(origin, chr(code), 255, font, anchor="ls")
    return image


def outline_font(file):
    return {code: drawn(code, font, (WIDTH, HEIGHT), (0 if font.getlength(chr(code)) else WIDTH, BASELINE))
            for code, font in characters(file, FONT_SIZE)}


def unifont(file):
    """Its outlines are squares, so at 16 pixels they give the original bitmaps. A mark lies left of its origin."""
    images = {}
    for code, font in characters(file, 16):
        advance = round(font.getlength(chr(code)))
        width = advance or (16 if font.getbbox(chr(code), anchor="ls")[0] < -8 else 8)
        images[code] = drawn(code, font, (width, 16), (0 if advance else width, 14))
    return images


def filled(opacity, polygons):
    image = Image.new("L", (WIDTH * SUPERSAMPLING, HEIGHT * SUPERSAMPLING))
    for polygon in polygons:
        points = [(x * SUPERSAMPLING, y * SUPERSAMPLING) for x, y in polygon]
        right, bottom = (max(axis) - 1 for axis in zip(*points))  # Pillow fills its far edges too.
        ImageDraw.Draw(image).polygon([(min(x, right), min(y, bottom)) for x, y in points], round(255 * opacity))
    return image.reduce(SUPERSAMPLING)


def svg_path(polygons):
    """Each step is relative to the one before, so that the path can follow a move to any cell."""
    path, start = "", (0, 0)
    for polygon in polygons:
        for index, ((x, y), (x2, y2)) in enumerate(zip([start] + polygon, polygon)):
            dx, dy = f"{round(x2 - x, 2):g}", f"{round(y2 - y, 2):g}"
            path += f"m{dx} {dy}" if index == 0 else f"h{dx}" if y == y2 else f"v{dy}" if x == x2 else f"l{dx} {dy}"
        path, start = path + "z", polygon[0]
    return path


def main(fonts):
    dejavu, fallback = fonts / "truetype/dejavu", fonts / "opentype/unifont"
    write_table("regular.gz", 4, outline_font(dejavu / "DejaVuSansMono.ttf"))
    write_table("bold.gz", 4, outline_font(dejavu / "DejaVuSansMono-Bold.ttf"))
    write_table("fallback.gz", 1, unifont(fallback / "unifont_upper.otf") | unifont(fallback / "unifont.otf"))
    shapes = all_shapes()
    write_table("shapes.gz", 4, {code: filled(*shape) for code, shape in shapes.items()})
    lines = [f"{code:04X};{opacity};{svg_path(polygons)}\n" for code, (opacity, polygons) in shapes.items()]
    (OUT / "shapes.txt").write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""The characters that must join their neighbours, as polygons in a cell. glyphs.py imports this."""
import math
import re
import unicodedata

WIDTH, HEIGHT = 12, 24
MID_X, MID_Y = WIDTH // 2, HEIGHT // 2
HALF_THICKNESS = {"LIGHT": 1, "SINGLE": 1, "HEAVY": 2, "DOUBLE": 3}
DOUBLE = HALF_THICKNESS["DOUBLE"]
OPPOSITE = {"LEFT": "RIGHT", "RIGHT": "LEFT", "UP": "DOWN", "DOWN": "UP"}
AXES = {"HORIZONTAL": ["LEFT", "RIGHT"], "VERTICAL": ["UP", "DOWN"]}
EIGHTHS = {"ONE EIGHTH": 1, "ONE QUARTER": 2, "THREE EIGHTHS": 3, "HALF": 4, "FIVE EIGHTHS": 5,
           "THREE QUARTERS": 6, "SEVEN EIGHTHS": 7}
OPACITY = {0x2591: 0.25, 0x2592: 0.5, 0x2593: 0.75}


def rectangle(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def arm(side, half, reach):
    """The pixels of a line that comes from one side and passes the centre by `reach`."""
    xs, ys = range(MID_X - half, MID_X + half), range(MID_Y - half, MID_Y + half)
    xs = {"LEFT": range(MID_X + reach), "RIGHT": range(MID_X - reach, WIDTH)}.get(side, xs)
    ys = {"UP": range(MID_Y + reach), "DOWN": range(MID_Y - reach, HEIGHT)}.get(side, ys)
    return {(x, y) for x in xs for y in ys}


def rectangles(pixels):
    """Covers the pixels with few rectangles."""
    found = []
    while pixels:
        top, left = min((y, x) for x, y in pixels)
        right, bottom = left, top
        while (right, top) in pixels:
            right += 1
        while (row := {(x, bottom) for x in range(left, right)}) <= pixels:
            pixels = pixels - row
            bottom += 1
        found.append(rectangle(left, top, right, bottom))
    return found


def junction(name):
    """Reads a name such as "DOWN LIGHT AND RIGHT HEAVY". A part with no weight has the one before."""
    arms, half = {}, None
    for part in name.split(" AND "):
        words = part.split()
        half = next((HALF_THICKNESS[word] for word in words if word in HALF_THICKNESS), half)
        arms |= {side: half for word in words for side in AXES.get(word, [word]) if side in OPPOSITE}
    solid, double, gap = set(), set(), set()
    for side, half in arms.items():
        across = [arms[other] for other in arms if other not in (side, OPPOSITE[side])]
        reach = max(across, default=0)
        if half == DOUBLE:
            double |= arm(side, half, reach)
            gap |= arm(side, 1, 1)
        else:
            ends_at_double = across == [DOUBLE, DOUBLE] and OPPOSITE[side] not in arms
            solid |= arm(side, half, -1 if ends_at_double else reach)
    return rectangles(solid | (double - gap))


def dashes(name):
    weight, kind, _, axis = name.split()
    half, count = HALF_THICKNESS[weight], {"DOUBLE": 2, "TRIPLE": 3, "QUADRUPLE": 4}[kind]
    if axis == "HORIZONTAL":
        step = WIDTH // count
        return [rectangle(x, MID_Y - half, x + step * 2 // 3, MID_Y + half) for x in range(0, WIDTH, step)]
    step = HEIGHT // count
    return [rectangle(MID_X - half, y + 1, MID_X + half, y + step - 1) for y in range(0, HEIGHT, step)]


def mirrored(polygon, across, down):
    return [(WIDTH - x if across else x, HEIGHT - y if down else y) for x, y in polygon]


def rounded_corner(name):
    def quarter(radius):
        angles = [step * math.pi / 12 for step in range(7)]
        return [(WIDTH - radius * math.cos(a), MID_Y + MID_X - radius * math.sin(a)) for a in angles]

    corner = [(MID_X - 1, HEIGHT), *quarter(MID_X + 1), *quarter(MID_X - 1)[::-1], (MID_X + 1, HEIGHT)]
    return [mirrored(corner, "LEFT" in name, "UP" in name)]


def box_drawing(character):
    name = unicodedata.name(character).removeprefix("BOX DRAWINGS ")
    falling = [(0, 0), (1, 0), (WIDTH, HEIGHT - 2), (WIDTH, HEIGHT), (WIDTH - 1, HEIGHT), (0, 2)]
    rising = mirrored(falling, True, False)
    if "DIAGONAL" in name:
        return {"╱": [rising], "╲": [falling], "╳": [rising, falling]}[character]
    return (dashes if "DASH" in name else rounded_corner if "ARC" in name else junction)(name)


def tiles(positions, rows, inset=0):
    """Rectangles at (column, row) positions of a cell that is cut into two columns and `rows` rows."""
    height = HEIGHT // rows
    return [rectangle(col * MID_X + inset, row * height + inset, (col + 1) * MID_X - inset,
                      (row + 1) * height - inset) for col, row in positions]


def block(character):
    name = unicodedata.name(character)
    if name.startswith("QUADRANT"):
        quadrants = re.findall(r"(UPPER|LOWER) (LEFT|RIGHT)", name)
        return tiles([(side == "RIGHT", half == "LOWER") for half, side in quadrants], 2)
    if name.startswith("BLOCK SEXTANT"):
        return tiles([((int(n) - 1) % 2, (int(n) - 1) // 2) for n in name.split("-")[1]], 3)
    side, _, amount = name.removesuffix(" BLOCK").partition(" ")
    part = EIGHTHS.get(amount, 8) / 8
    width = WIDTH * (part if side in ("LEFT", "RIGHT") else 1)
    height = HEIGHT * (part if side in ("UPPER", "LOWER") else 1)
    return [mirrored(rectangle(0, 0, width, height), side == "RIGHT", side == "LOWER")]


def braille(character):
    dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
    return tiles([dot for bit, dot in enumerate(dots) if ord(character) >> bit & 1], 4, inset=1)


def powerline(character):
    """The separators of status lines: an arrow, a chevron and a round end, each in both directions."""
    arrow = [(0, 0), (WIDTH, MID_Y), (0, HEIGHT)]
    chevron = [*arrow, (0, HEIGHT - 2), (WIDTH - 2, MID_Y), (0, 2)]
    end = [(WIDTH * math.sin(n * math.pi / 16), MID_Y - MID_Y * math.cos(n * math.pi / 16)) for n in range(17)]
    index = ord(character) - 0xE0B0
    return [mirrored([arrow, chevron, end][(index & 1) + (index >> 2) * 2], index & 2, False)]


def clockwise(polygon):
    """Where polygons overlap in one SVG path, those that turn opposite ways would cancel out."""
    area = sum(x * y2 - x2 * y for (x, y), (x2, y2) in zip(polygon, polygon[1:] + polygon[:1]))
    return [(round(x, 2), round(y, 2)) for x, y in (polygon if area > 0 else polygon[::-1])]


def all_shapes():
    """Maps each code point to its opacity and its polygons."""
    kinds = [(range(0x2500, 0x2580), box_drawing), (range(0x2580, 0x25A0), block),
             (range(0x2800, 0x2900), braille), ([*range(0xE0B0, 0xE0B5), 0xE0B6], powerline),
             (range(0x1FB00, 0x1FB3C), block)]
    return {code: (OPACITY.get(code, 1), [clockwise(polygon) for polygon in draw(chr(code))])
            for codes, draw in kinds for code in codes}

"""Random drawings cover the same pixels as their dumps, when librsvg paints both."""
import random
import subprocess
import zlib

from harness import needs
from svg_support import SvgCase, svg

CELL, COLUMNS = 60, 5
SIDE = CELL * COLUMNS
PAGE = f'width="{SIDE}" height="{SIDE}"'


def coverage(document):
    """The alpha of each pixel. PNG's filters work on one channel at a time, so the others need not be undone."""
    png = subprocess.run(["rsvg-convert"], input=document.encode(), capture_output=True, check=True).stdout
    assert png[24:26] == b"\x08\x06", "8-bit RGBA"
    at, packed = 8, b""
    while at < len(png):
        length = int.from_bytes(png[at:at + 4], "big")
        packed += png[at + 8:at + 8 + length] if png[at + 4:at + 8] == b"IDAT" else b""
        at += length + 12
    raw, rows = zlib.decompress(packed), [[0] * (SIDE + 1)]
    for start in range(0, len(raw), 4 * SIDE + 1):
        row, above = [0], rows[-1]
        for x, byte in enumerate(raw[start + 4:start + 4 * SIDE + 1:4]):
            near = row[-1], above[x + 1], above[x]
            if raw[start] == 4:
                guess = min(near, key=lambda value: abs(near[0] + near[1] - near[2] - value))
            else:
                guess = (0, near[0], near[1], (near[0] + near[1]) // 2)[raw[start]]
            row.append((byte + guess) % 256)
        rows.append(row)
    return [alpha for row in rows for alpha in row]


def repainted(shape):
    if shape["type"] == "multi":
        return "".join(map(repainted, shape["parts"]))
    if shape["type"] == "circle":
        return '<circle cx="%r" cy="%r" r="%r"/>' % (*shape["center"], shape["radius"])
    rings = [shape["vertices"], *shape.get("holes", [])]
    data = "".join("M" + " ".join(f"{x} {y}" for x, y in ring) + "z" for ring in rings)
    return f'<path fill-rule="evenodd" d="{data}"/>'


def random_path(rng):
    """Four sides around a square, each drawn with some command, and a hole that winds either way."""
    data, pen = "M-12-12", -12 - 12j
    for to in (12 - 12j, 12 + 12j, -12 + 12j, -12 - 12j):
        letter, out = rng.choice("LCQAlcqa"), (to - pen) * -1j

        def at(share, bulge):
            point = pen + (to - pen) * share + out * bulge - (pen if letter.islower() else 0)
            return f"{point.real:.3f},{point.imag:.3f} "
        bulge = rng.uniform(.05, .2)
        if letter in "Cc":
            data += letter + at(.1, bulge) + at(.3, bulge) + at(.5, bulge / 2)
            data += "s" + f"{(to - pen).real / 3} {(to - pen).imag / 3} " + "{0.real} {0.imag}".format(
                (to - pen) / 2 - out * bulge / 2)
        elif letter in "Qq":
            data += letter + at(.25, bulge) + at(.5, 0) + f"T{to.real} {to.imag}"
        elif letter in "Aa":
            radius = rng.choice([3, 15, 30])
            data += f"{letter}{radius} {radius * rng.uniform(1, 1.2):.2f} {rng.randrange(360)} 01" + at(1, 0)
        else:
            data += letter + at(1, 0)
        pen = to
    hole = rng.choice(["h8v6h-8", "v6h8v-6", "a5 4 30 1 0 3 0", "a5 4 30 1 1 3 0"])
    return f'<path d="{data}zm10 10{hole}z" class="{rng.choice(["odd", "plain"])}"/>'


def random_shape(rng):
    a, b = rng.uniform(8, 16), rng.uniform(8, 16)
    return rng.choice([random_path(rng)] * 5 + [
        f'<rect x="-9pt" y="-3mm" width="{2 * a}" height="{2 * b}" rx="{rng.uniform(0, 20)}"/>', f'<circle r="{a}"/>',
        f'<ellipse rx="{a}" ry="{b / 2}"/>', f'<polygon points="-{a},-9 {b},-9 0,0 9,{a}"/>'])


def random_transform(rng):
    return rng.choice([f"rotate({rng.uniform(-180, 180)} 2 -1)", f"skewX({rng.uniform(-20, 20)})",
                       "skewY(15),scale(.8)", "scale(-1 .7)", "matrix(.6 .5 -.4 .8 2 1)", "translate(3) rotate(40)"])


def random_drawing(rng):
    body = "<style>.odd{fill-rule:evenodd} g > .off{display:none}</style>"
    for cell in range(COLUMNS ** 2):
        shape = (f'<g id="g{cell}" transform="{random_transform(rng)}">{random_shape(rng)}'
                 '<circle r="25" class="off"/></g>')
        aspect = rng.choice(["none", "xMinYMax", "xMaxYMid slice", "xMidYMin meet"])
        # librsvg clips a symbol even if its overflow is visible, so the shape has room.
        fit = f'viewBox="-55 -50 110 100" preserveAspectRatio="{aspect}"'
        size = f'x="-40" y="-40" width="{rng.randint(70, 90)}" height="{rng.randint(70, 90)}"'
        placed = rng.choice([shape, f"<svg {fit} {size}>{shape}</svg>",
                             f'<defs>{shape}</defs><use href="#g{cell}" x="3" transform="{random_transform(rng)}"/>',
                             f'<symbol id="s{cell}" {fit}>{shape}</symbol><use xlink:href="#s{cell}" {size}/>'])
        x, y = (cell % COLUMNS + .5) * CELL, (cell // COLUMNS + .5) * CELL
        body += f'\n<g transform="translate({x} {y})">{placed}</g>'
    return svg(body, PAGE)


@needs("expat")
class Rendered(SvgCase):
    def test_random_drawings(self):
        for seed in range(4):
            drawing = random_drawing(random.Random(seed))
            shapes = self.read(drawing)
            self.assertEqual(len(shapes), COLUMNS ** 2)
            theirs, ours = coverage(drawing), coverage(svg("".join(map(repainted, shapes)), PAGE))
            self.assertGreater(sum(theirs) / 255, SIDE ** 2 / 20)
            self.assertLess(max(abs(a - b) for a, b in zip(theirs, ours)), 255 / 4, f"seed {seed}")

"""A tree one unit tall as a glTF file: a trunk, and a crown of two-sided cards with leaves cut out of them."""
import base64
import json
import math
import struct
import zlib
from pathlib import Path

from scene import Vec

CARDS, TEXTURE_SIDE = 200, 128
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
Quad = list[Vec]


def leaf_texel(x: int, y: int) -> bytes:
    """Four by four slanting leaves."""
    u, v = 4 * x / TEXTURE_SIDE % 1 - 0.5, 4 * y / TEXTURE_SIDE % 1 - 0.5
    along, across = u + v, u - v
    return bytes((70, int(135 + 60 * along), 40, 255 if abs(across) < 0.36 - 0.55 * along**2 else 0))


def leaf_png() -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    side = range(TEXTURE_SIDE)
    rows = b"".join(b"\0" + b"".join(leaf_texel(x, y) for x in side) for y in side)
    header = struct.pack(">IIBBBBB", TEXTURE_SIDE, TEXTURE_SIDE, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND")


def card(index: int) -> Quad:
    """The cards spiral down a ball, each at its own depth and slant."""
    height, turn = 1 - 2 * (index + 0.5) / CARDS, GOLDEN_ANGLE * index
    radius = 0.15 + 0.2 * (0.37 * index % 1)
    ring = radius * math.sqrt(1 - height**2)
    yaw, pitch = 1.7 * index, 0.9 * index
    return [(ring * math.cos(turn) + u * math.cos(yaw) + v * math.sin(pitch) * math.sin(yaw),
             0.62 + radius * height + v * math.cos(pitch),
             ring * math.sin(turn) - u * math.sin(yaw) + v * math.sin(pitch) * math.cos(yaw))
            for u, v in ((-0.1, -0.1), (0.1, -0.1), (0.1, 0.1), (-0.1, 0.1))]


def trunk_side(index: int) -> Quad:
    return [(0.03 * math.sin(math.pi * (index + step) / 3), y, 0.03 * math.cos(math.pi * (index + step) / 3))
            for step, y in ((0, 0.0), (1, 0.0), (1, 0.6), (0, 0.6))]


def normal(quad: Quad) -> list[float]:
    a, b = ([corner[i] - quad[0][i] for i in range(3)] for corner in (quad[1], quad[3]))
    cross = [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]
    return [value / math.hypot(*cross) for value in cross]


def write_tree(path: Path) -> None:
    data = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, object]] = []

    def accessor(rows: list[list[float]] | list[list[int]], code: str) -> int:
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": 4 * len(rows) * len(rows[0])})
        data.extend(b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows))
        accessors.append({"bufferView": len(accessors), "count": len(rows),
                          "componentType": {"f": 5126, "I": 5125}[code],
                          "type": ["SCALAR", "VEC2", "VEC3"][len(rows[0]) - 1],
                          "min": list(map(min, zip(*rows))), "max": list(map(max, zip(*rows)))})
        return len(accessors) - 1

    def primitive(quads: list[Quad], material: int) -> dict[str, object]:
        attributes = {"POSITION": accessor([list(corner) for quad in quads for corner in quad], "f"),
                      "NORMAL": accessor([normal(quad) for quad in quads for _ in quad], "f"),
                      "TEXCOORD_0": accessor([[0, 1], [1, 1], [1, 0], [0, 0]] * len(quads), "f")}
        indices = [[4 * quad + corner] for quad in range(len(quads)) for corner in (0, 1, 2, 0, 2, 3)]
        return {"attributes": attributes, "indices": accessor(indices, "I"), "material": material}

    primitives = [primitive([card(i) for i in range(CARDS)], 0), primitive([trunk_side(i) for i in range(6)], 1)]
    path.write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": [
            {"alphaMode": "MASK", "doubleSided": True,
             "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}},
            {"pbrMetallicRoughness": {"baseColorFactor": [0.15, 0.08, 0.04, 1], "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "data:image/png;base64," + base64.b64encode(leaf_png()).decode()}],
        "accessors": accessors, "bufferViews": views,
        "buffers": [{"byteLength": len(data),
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
    }))

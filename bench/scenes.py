#!/usr/bin/env python3
"""Writes the benchmark scenes: NAME.lua for gnomon, NAME.json for Godot, and the models that they use."""
import argparse
import colorsys
import gzip
import itertools
import math
import os
import shutil
import sys
from pathlib import Path
from typing import Callable, Iterator, NamedTuple, Sequence, TypeVar

from scene import Box, Camera, Lamp, Model, Scene, Vec, write_json, write_place
from tree import write_tree

T = TypeVar("T")

SAMPLES = Path(os.environ.get("GNOMON_SAMPLES", Path(__file__).resolve().parents[2] / "shared"))
PIRATES, HELMET, TILES, TREE = "scenes/pirates.txt.gz", "models/FlightHelmet", "models/kenney-city", "tree.gltf"

FROM_THE_AIR = Camera((100, 85, 180), (0, 5, 20))
LOT_SPACING, BOXES_IN_LOT = 40, 25


class Dice:
    """A linear congruential generator, so that no version of Python changes a scene."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def between(self, low: float, high: float) -> float:
        self.state = (1664525 * self.state + 1013904223) % 2**32
        return low + (high - low) * (self.state >> 8) / 2**24

    def choose(self, items: Sequence[T]) -> T:
        return items[int(self.between(0, len(items)))]

    def hue(self) -> float:
        return self.between(0, 1)


def hsv(hue: float, saturation: float, value: float) -> Vec:
    red, green, blue = colorsys.hsv_to_rgb(hue, saturation, value)
    return red**2.2, green**2.2, blue**2.2


def grey(level: float) -> Vec:
    return level, level, level


def upright(position: Vec, size: Vec, yaw: float, color: Vec) -> Box:
    return Box(position, size, (0, yaw, 0), color)


def ground(side: float, color: Vec, top: float = 0) -> Box:
    return upright((0, top - 1, 0), (side, 2, side), 0, color)


def building(dice: Dice, x: float, z: float) -> Iterator[Box]:
    """A pavement, four columns, five storeys with ledges, a neon sign on a mast, and eight crates."""
    wall = hsv(dice.hue(), dice.between(0.1, 0.55), dice.between(0.6, 0.9))
    trim = hsv(dice.hue(), dice.between(0, 0.15), dice.between(0.7, 0.9))
    width, depth = dice.between(14, 20), dice.between(14, 20)
    yaw, storey = dice.between(-12, 12), dice.between(3, 10)
    sin, cos, floor = math.sin(math.radians(yaw)), math.cos(math.radians(yaw)), 0.5

    yield upright((x, 0.25, z), (30, 0.5, 30), 0, grey(0.35))
    for side, end in itertools.product((-1, 1), repeat=2):
        right, back = side * (width / 2 + 0.6), end * (depth / 2 + 0.6)
        centre = x + right * cos + back * sin, floor + storey / 2, z - right * sin + back * cos
        yield upright(centre, (0.8, storey, 0.8), yaw, trim)
    for _ in range(5):
        yield upright((x, floor + storey / 2, z), (width, storey, depth), yaw, wall)
        yield upright((x, floor + storey + 0.3, z), (width + 2.4, 0.6, depth + 2.4), yaw, trim)
        setback = dice.between(0.82, 1)
        floor, width, depth = floor + storey + 0.6, width * setback, depth * setback
    yield upright((x, floor + 3, z), (0.3, 6, 0.3), yaw, grey(0.1))
    yield Box((x, floor + 6.5, z), (3, 1, 0.5), (0, yaw, 0), hsv(dice.hue(), 0.8, 1), "Neon")
    for crate in range(8):
        edge, along, kerb = dice.between(1, 2.6), dice.between(-13, 13), 13.3 if crate & 1 else -13.3
        right, back = (along, kerb) if crate & 2 else (kerb, along)
        centre = x + right, 0.5 + edge / 2, z + back
        yield upright(centre, (edge, edge, edge), dice.between(0, 90), hsv(dice.hue(), 0.7, 0.85))


def district(box_count: int) -> list[Box]:
    """The lots nearest to the origin, so a small district is the middle of a large one."""
    dice, lot_count = Dice(1), box_count // BOXES_IN_LOT
    radius = int(math.sqrt(lot_count / math.pi)) + 2
    lots = sorted(itertools.product(range(-radius, radius + 1), repeat=2), key=lambda lot: lot[0]**2 + lot[1]**2)
    boxes = [ground(4096, grey(0.12))]
    for column, row in lots[:lot_count]:
        boxes += building(dice, column * LOT_SPACING, row * LOT_SPACING)
    return boxes


def street_lamps() -> list[Lamp]:
    dice, lamps = Dice(2), []
    for index in range(1024):
        along = dice.between(-200, 200)
        across = (math.floor(dice.between(-5, 5)) + 0.5) * LOT_SPACING + dice.between(-4, 4)
        x, z = (along, across) if index & 1 else (across, along)
        color = hsv(dice.hue(), 0.7, 1)
        if index < 512:
            lamps.append(Lamp((x, dice.between(3, 7), z), color, 120, 20))
        else:
            position = x, dice.between(10, 16), z
            lamps.append(Lamp(position, color, 600, 30, (dice.between(-0.3, 0.3), -1, dice.between(-0.3, 0.3)), 30))
    return lamps


def floating_boxes(count: int, half_side: float, height: float) -> list[Box]:
    dice = Dice(4)
    return [Box((dice.between(-half_side, half_side), dice.between(4, height), dice.between(-half_side, half_side)),
                (dice.between(1, 3), dice.between(1, 3), dice.between(1, 3)),
                (dice.between(0, 90), dice.between(0, 90), 0), hsv(dice.hue(), 0.6, 0.85), bob=2)
            for _ in range(count)]


def plain() -> Scene:
    """1,000 boxes under the sun"""
    return Scene(FROM_THE_AIR, district(1000))


def pirates() -> Scene:
    """a published level as 13,000 boxes"""
    with gzip.open(SAMPLES / PIRATES, "rt") as level:
        rows = [[float(word) for word in line.split()[1:]] for line in level if line.startswith("box")]
    boxes = [Box((r[0], r[1], r[2]), (r[3], r[4], r[5]), (r[6], r[7], r[8]), (r[9], r[10], r[11]),
                 "Neon" if r[12] else "SmoothPlastic") for r in rows]
    return Scene(Camera((-420, 150, -160), (-135, 68, 45)), boxes)


def city() -> Scene:
    """20,000 boxes, 512 point lights and 512 spots, from the air"""
    return Scene(FROM_THE_AIR, district(20000), lamps=street_lamps())


def street() -> Scene:
    """100,000 boxes and the same lights, from the ground"""
    return Scene(Camera((22, 6, 140), (10, 12, 0), 70), district(100000), lamps=street_lamps())


def town() -> Scene:
    """2,500 low-polygon glTF tiles and 256 point lights"""
    roads = ["road-straight"] * 2 + ["road-straight-lightposts"]
    plots = [f"building-small-{letter}" for letter in "abcdabcd"]
    plots += ["building-garage", "grass", "grass-trees", "grass-trees-tall", "pavement", "pavement-fountain"]
    dice = Dice(3)
    scene = Scene(Camera((70, 60, 150), (0, 0, 50)), [ground(4096, (0.08, 0.16, 0.06), -0.05)])
    for column, row in itertools.product(range(-25, 25), repeat=2):
        if column % 5 and row % 5:
            tile, yaw = dice.choose(plots), dice.choose([0, 90, 180, 270])
        elif column % 5 or row % 5:
            tile, yaw = dice.choose(roads), 90 if column % 5 else 0
        else:
            tile, yaw = "road-intersection", 0
        scene.models.append(Model(f"{TILES}/{tile}.glb", (10 * column, 0, 10 * row), 10, yaw))
    for index in range(256):
        along, across = dice.between(-150, 150), 50.0 * math.floor(dice.between(-3, 4))
        x, z = (along, across) if index & 1 else (across, along)
        scene.lamps.append(Lamp((x, dice.between(4, 7), z), hsv(dice.hue(), 0.7, 1), 60, 20))
    return scene


def helmets() -> Scene:
    """25 textured glTF models with 2.4 million triangles"""
    models = [Model(f"{HELMET}/FlightHelmet.gltf", (9 * column, 0, 9 * row), 14, 15 * (column + row))
              for column, row in itertools.product(range(-2, 3), repeat=2)]
    return Scene(Camera((-13, 20, 36), (-1, 2, 3), 50), [ground(120, grey(0.35))], models)


def flight() -> Scene:
    """the city, with the camera and the sun moving"""
    return Scene(Camera((-150, 75, 120), (0, 10, 0)), district(20000), lamps=street_lamps(), orbit=30)


def lamps() -> Scene:
    """4 point lights and 8 spots that cast the shadows of 300 moving boxes"""
    scene = Scene(Camera((0, 45, 70), (0, 0, 5)), [ground(400, grey(0.35)), *floating_boxes(300, 45, 9)], sun=(240, 3))
    for index in range(12):
        angle = 2 * math.pi * index / 12
        x, z, color = 32 * math.sin(angle), 32 * math.cos(angle), hsv(index / 12, 0.5, 1)
        if index % 3:
            scene.lamps.append(Lamp((x, 26, z), color, 1500, 70, (-x / 100, -1, -z / 100), 40, shadows=True))
        else:
            scene.lamps.append(Lamp((x, 16, z), color, 600, 60, shadows=True))
    return scene


def glass() -> Scene:
    """2,000 panes of glass over 1,000 boxes"""
    dice, boxes = Dice(5), district(1000)
    for _ in range(2000):
        position = dice.between(-100, 100), dice.between(10, 70), dice.between(-100, 120)
        boxes.append(Box(position, (12, 12, 0.3), (0, dice.between(0, 180), 0), hsv(dice.hue(), 0.5, 1), "Glass"))
    return Scene(FROM_THE_AIR, boxes)


def foliage() -> Scene:
    """900 trees of 200 cutout cards each, under a low sun"""
    dice = Dice(6)
    trees = [Model(TREE, (14 * column + dice.between(-5, 5), 0, 14 * row + dice.between(-5, 5)),
                   dice.between(7, 12), dice.between(0, 360))
             for column, row in itertools.product(range(-15, 15), repeat=2)]
    return Scene(Camera((20, 30, 150), (0, 0, 80)), [ground(4096, (0.2, 0.22, 0.08))], trees, sun=(260, 12))


def swarm() -> Scene:
    """10,000 moving boxes"""
    return Scene(FROM_THE_AIR, [ground(4096, grey(0.25)), *floating_boxes(10000, 130, 50)])


def pergola() -> Scene:
    """slats and wires, for a close look at shadows"""
    wood, boxes = (0.45, 0.25, 0.12), [ground(400, grey(0.5))]
    for index in range(-9, 10):
        boxes.append(upright((index, 7.2, 0), (0.25, 0.4, 14), 0, wood))
        boxes.append(upright((0, 6.9, 0.7 * index), (19, 0.04, 0.04), 0, grey(0.05)))
    for x, z in itertools.product((-9, 9), (-6.5, 6.5)):
        boxes.append(upright((x, 3.5, z), (0.6, 7, 0.6), 0, wood))
    for step in range(4):
        boxes.append(upright((4, 0.25 + 0.5 * step, -2 - step), (7, 0.5, 8 - 2 * step), 0, (0.6, 0.55, 0.45)))
    return Scene(Camera((12, 7, 15), (3, 1, -1), 35), boxes)


class Entry(NamedTuple):
    build: Callable[[], Scene]
    sample: str = ""  # what it needs from the folder of samples
    scale: int = 1  # of the picture's width and height


TIMED = {
    "plain": Entry(plain), "pirates": Entry(pirates, PIRATES), "city": Entry(city), "street": Entry(street),
    "town": Entry(town, TILES), "helmets": Entry(helmets, HELMET), "flight": Entry(flight),
    "city-4k": Entry(city, scale=2), "lamps": Entry(lamps), "glass": Entry(glass), "foliage": Entry(foliage),
    "swarm": Entry(swarm),
}
SCENES = {**TIMED, "pergola": Entry(pergola)}


def has_sample(sample: str, job: str) -> bool:
    if sample and not (SAMPLES / sample).exists():
        print(f"Skipping {job}: it needs {SAMPLES / sample}", file=sys.stderr)
        return False
    return True


def write_scene(name: str, folder: Path) -> Scene:
    entry = SCENES[name]
    scene = entry.build()
    folder.mkdir(parents=True, exist_ok=True)
    write_place(scene, folder / f"{name}.lua")
    write_json(scene, folder / f"{name}.json")
    if entry.sample.startswith("models") and not (folder / entry.sample).exists():
        for source in (SAMPLES / entry.sample).rglob("*.*"):
            target = folder / source.relative_to(SAMPLES)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    if any(model.path == TREE for model in scene.models):
        write_tree(folder / TREE)
    return scene


def scene_names(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in SCENES:
            raise argparse.ArgumentTypeError(f"there is no scene {name}; choose from {', '.join(SCENES)}")
    return names


def main() -> None:
    listing = "\n".join(f"  {name:9} {entry.build.__doc__}" for name, entry in SCENES.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"scenes:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scenes", type=scene_names, default=list(SCENES), help="names, with commas between")
    options = parser.parse_args()
    for name in options.scenes:
        if has_sample(SCENES[name].sample, name):
            write_scene(name, options.folder)


if __name__ == "__main__":
    main()

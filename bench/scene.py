"""What a benchmark scene is, and its two spellings: a Lua place for gnomon and JSON for Godot.

Space is right-handed with +Y up, angles are degrees and colours are linear.
"""
import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable, NamedTuple

Vec = tuple[float, float, float]

SUN_IRRADIANCE = 3.0  # in the units of Lamp.strength


class Camera(NamedTuple):
    eye: Vec
    target: Vec
    fov: float = 60


class Box(NamedTuple):
    position: Vec
    size: Vec
    rotation: Vec  # Ry * Rx * Rz
    color: Vec
    material: str = "SmoothPlastic"  # or Neon or Glass
    bob: float = 0  # it rises and falls this far, once in 2 pi seconds


class Model(NamedTuple):
    path: str  # from the scene's folder
    position: Vec
    scale: float
    yaw: float


class Lamp(NamedTuple):
    position: Vec
    color: Vec
    strength: float  # irradiance at one stud
    reach: float
    direction: Vec = (0, -1, 0)
    cone: float = 0  # a spot's half angle; 0 makes a point light
    shadows: bool = False


@dataclass
class Scene:
    camera: Camera
    boxes: list[Box]
    models: list[Model] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    sun: tuple[float, float] = (240.55, 40.12)  # azimuth and elevation
    orbit: float = 0  # degrees a second: the camera circles its target, and the sun goes the other way


def to_srgb(color: Vec) -> list[float]:
    return [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in color]


def lua_value(value: float | str) -> str:
    return json.dumps(value) if isinstance(value, (str, bool)) else f"{round(value, 4):.8g}"


def lua_row(values: Iterable[float | str]) -> str:
    return "{" + ",".join(map(lua_value, values)) + "}"


def lamp_row(lamp: Lamp) -> list[float | str]:
    intensity = 2 * lamp.strength / SUN_IRRADIANCE  # doubled, since gnomon's lights fade sooner
    return [*lamp.position, *to_srgb(lamp.color), intensity, lamp.reach, *lamp.direction,
            math.radians(lamp.cone), lamp.shadows]


def write_place(scene: Scene, path: Path) -> None:
    """The scene's data, followed by the script that builds and moves it."""
    tables: dict[str, list[list[float | str]]] = {
        "boxes": [[*b.position, *b.size, *b.rotation, *to_srgb(b.color), b.material, b.bob] for b in scene.boxes],
        "models": [[m.path, *m.position, m.scale, m.yaw] for m in scene.models],
        "lamps": [lamp_row(lamp) for lamp in scene.lamps],
    }
    view = [*scene.camera.eye, *scene.camera.target, scene.camera.fov, *scene.sun, scene.orbit]
    lines = [f"local view = {lua_row(view)}"]
    for name, rows in tables.items():
        lines += [f"local {name} = {{", *(lua_row(row) + "," for row in rows), "}"]
    path.write_text("\n".join([*lines, Path(__file__).with_name("place.lua").read_text()]))


def write_json(scene: Scene, path: Path) -> None:
    """Each record is an array of its fields, in order."""
    path.write_text(json.dumps({**vars(scene), "irradiance": SUN_IRRADIANCE}))

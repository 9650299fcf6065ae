#!/usr/bin/env python3
"""Times gnomon beside Godot, and prints the figures as Markdown. docs/performance.md gives the method."""
import argparse
import array
import json
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable

from godot import Figures, Godot, Setting, open_godot
from scenes import HELMET, SAMPLES, SCENES, TILES, TIMED, has_sample, scene_names, write_scene

PATHS = ("auto", "raster")
CLOSE_UP_SIZE = (640, 400)


@dataclass
class Bench:
    options: argparse.Namespace
    godot: Godot | None
    out: Path

    def gnomon(self, *words: object) -> float:
        """Runs the command, and returns the seconds that it took."""
        start = time.perf_counter()
        subprocess.run([self.options.gnomon, *map(str, words)], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    def time_frames(self, place: Path, size: tuple[int, int], path: str) -> Figures:
        stem = self.out / f"{place.stem}-{path}"
        seconds = self.gnomon("bench", place, "--size", "%dx%d" % size, "--frames", self.options.frames,
                              "--shading", path, "--stats", f"{stem}.json", "-o", f"{stem}.png")
        return {**json.loads(Path(f"{stem}.json").read_text()), "process_s": seconds}

    def chosen_scenes(self) -> Iterable[str]:
        return (name for name in self.options.scenes if has_sample(SCENES[name].sample, name))


def print_table(title: str, heads: list[str], rows: Iterable[list[object]]) -> None:
    cells = [heads] + [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    cells.insert(1, ["-" * width for width in widths])
    print(f"\n## {title}\n")
    for first, *rest in cells:
        print("|", " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]), "|", flush=True)


def print_frames(results: dict[str, Figures]) -> None:
    def row(name: str, runs: Figures) -> list[object]:
        ours, godot = runs["auto"], runs.get("godot")
        cells: list[object] = [name, *(runs[path]["frame_ms"] for path in PATHS), ours["cpu_ms"],
                               round(ours["vram_mb"])]
        if godot:
            setting = [f"cell {godot['cell']:.0f}", *(key for key in ("occlusion", "lod") if godot[key])]
            cells += [godot["frame_ms"], godot["vram_mb"], ", ".join(setting),
                      *(f"{godot['frame_ms'] / runs[path]['frame_ms']:.1f}x" for path in PATHS)]
        return cells

    first = next(iter(results.values()))
    heads = ["Scene", *(f"{path} ms" for path in PATHS), "CPU ms", "MB"]
    if "godot" in first:
        heads += [f"Godot {first['godot']['version']} ms", "MB", "at", *(f"ratio, {path}" for path in PATHS)]
    print_table(f"Frames on {first['auto']['device']}", heads, (row(*item) for item in results.items()))
    for path in PATHS:
        columns = [{**runs[path]["passes"], "all": runs[path]["gpu_ms"]} for runs in results.values()]
        passes = [*dict.fromkeys(name for column in columns for name in column if name != "all"), "all"]
        print_table(f"GPU ms by pass, {path}", ["Pass", *results],
                    ([name, *(column.get(name, "") for column in columns)] for name in passes))


def frames(bench: Bench) -> Figures:
    """Median milliseconds from frame to frame, with every pass on."""
    results: dict[str, Figures] = {}
    for name in bench.chosen_scenes():
        scene = write_scene(name, bench.out / "scenes")
        size = (bench.options.size[0] * SCENES[name].scale, bench.options.size[1] * SCENES[name].scale)
        runs = results[name] = {path: bench.time_frames(bench.out / f"scenes/{name}.lua", size, path) for path in PATHS}
        if bench.godot:
            runs["godot"] = bench.godot.time_at_best(scene, bench.out / f"scenes/{name}.json", size,
                                                     bench.options.frames, bench.out / f"{name}-godot.png")
        print(name, *(f"{key} {run['frame_ms']:.2f} ms" for key, run in runs.items()), sep=", ", file=sys.stderr)
    if results:
        print_frames(results)
    return results


def shadows(bench: Bench) -> Figures:
    """A close-up by each engine, and the share of pixels where Godot's sun shadows differ from Razor's."""
    results: Figures = {}
    folder, size = bench.out / "scenes", bench.options.size
    write_scene("pergola", folder)
    bench.gnomon("render", folder / "pergola.lua", "--size", "%dx%d" % CLOSE_UP_SIZE,
                 "-o", bench.out / "shadows-gnomon.png")
    if not bench.godot:
        return results
    bench.godot.run(folder / "pergola.json", CLOSE_UP_SIZE, [Setting()], picture=str(bench.out / "shadows-godot.png"))
    for name in ("pergola", "plain", "city"):
        write_scene(name, folder)
        bench.gnomon("render", folder / f"{name}.lua", "--size", "%dx%d" % size, "--msaa", 1,
                     "--aov", f"sun={folder}/sun.npy", "-o", folder / "sun.png")
        bench.godot.run(folder / f"{name}.json", size, [Setting()], sunlit=str(folder / "sun.raw"))
        theirs = (folder / "sun.raw").read_bytes()
        ours = array.array("f", (folder / "sun.npy").read_bytes()[-4 * len(theirs):])
        results[name] = 100 * sum((a > 0.5) != (b > 187) for a, b in zip(ours, theirs)) / len(theirs)  # 187 is half
    print_table("Sun shadows", ["Scene", "% of all pixels where Godot differs"], map(list, results.items()))
    return results


def thumbnails(bench: Bench) -> Figures:
    """Whole commands, from start to exit, with warm caches."""
    if not has_sample(TILES, "thumbnails") or not has_sample(HELMET, "thumbnails"):
        return {}
    tiles = sorted((SAMPLES / TILES).glob("*.glb"))
    (bench.out / "thumbnails").mkdir(exist_ok=True)

    def seconds(*inputs: Path) -> float:
        return bench.gnomon("render", *inputs, "--size", "512x512", "-o", bench.out / "thumbnails/{index}.png")

    seconds(tiles[0])
    count = 6 * bench.options.frames
    results = {"one tile, s": statistics.median(seconds(tiles[0]) for _ in range(3)),
               "FlightHelmet, s": seconds(SAMPLES / HELMET / "FlightHelmet.gltf"),
               f"{count} tiles, a second": count / seconds(*(tiles[i % len(tiles)] for i in range(count)))}
    print_table("Thumbnails of 512x512", ["Command", "Figure"], map(list, results.items()))
    return results


def growth(bench: Bench) -> Figures:
    """Frames and whole commands for ever larger fields of parts."""
    results: dict[str, Figures] = {}
    (bench.out / "scenes").mkdir(exist_ok=True)
    for count in (10_000, 100_000, 1_000_000):
        place = bench.out / f"scenes/field-{count}.lua"
        place.write_text(f"local count = {count}\n" + Path(__file__).with_name("field.lua").read_text())
        results[f"{count:,}"] = bench.time_frames(place, bench.options.size, "auto")
    print_table("Growth", ["Parts", "frame ms", "CPU ms", "MB", "whole command, s"],
                ([name, run["frame_ms"], run["cpu_ms"], round(run["vram_mb"]), run["process_s"]]
                 for name, run in results.items()))
    return results


JOBS: dict[str, Callable[[Bench], Figures]] = {job.__name__: job for job in (frames, shadows, thumbnails, growth)}


def picture_size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def parse_options() -> argparse.Namespace:
    listing = "\n".join(f"  {name:11} {job.__doc__}" for name, job in JOBS.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"jobs:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help="what to measure (default: all)")
    parser.add_argument("--gnomon", default="build/gnomon", help="the command (default: %(default)s)")
    parser.add_argument("--peer", type=Path, help="the folder that peer/build filled; without it, gnomon runs alone")
    parser.add_argument("--out", type=Path, default="build/bench",
                        help="for pictures and figures (default: %(default)s)")
    parser.add_argument("--scenes", type=scene_names, default=list(TIMED), help="names, with commas between")
    parser.add_argument("--size", type=picture_size, default="1920x1080", help="default: %(default)s")
    parser.add_argument("--frames", type=int, default=100, help="to time in each run (default: %(default)s)")
    options = parser.parse_args()
    if not set(options.jobs) <= set(JOBS):
        parser.error(f"the jobs are {', '.join(JOBS)}")
    return options


def main() -> None:
    options = parse_options()
    options.out.mkdir(parents=True, exist_ok=True)
    results = {}
    with ExitStack() as stack:
        bench = Bench(options, options.peer and stack.enter_context(open_godot(options.peer)), options.out.resolve())
        for job in options.jobs or JOBS:
            results[job] = JOBS[job](bench)
            (bench.out / "results.json").write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    try:
        main()
    except (OSError, RuntimeError, subprocess.SubprocessError) as error:
        sys.exit(f"compare.py: {error}")

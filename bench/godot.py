"""Runs the Godot that peer/build packs, with no display and no network."""
import json
import os
import shutil
import subprocess
import tarfile
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from scene import Scene

Figures = dict[str, Any]


class Setting(NamedTuple):
    """The choices that make Godot faster on some scenes and slower on others."""
    cell: int = 160  # studs across one batch of instances; 0 is one batch, and 1 a node for each model
    occlusion: bool = False
    lod: bool = False


def settings_for(scene: Scene) -> list[Setting]:
    if scene.models:  # only boxes occlude, and only models have levels of detail
        return [Setting(cell, lod=lod) for cell in (160, 40, 1, 0) for lod in (False, True)]
    return [Setting(cell) for cell in (160, 40, 0)] + [Setting(cell, occlusion=True) for cell in (160, 80, 40)]


class Godot(NamedTuple):
    folder: Path
    display: str

    def run(self, scene: Path, size: tuple[int, int], settings: list[Setting], **job: object) -> list[Figures]:
        """Draws the scene under each setting in turn. peer/project/main.gd lists the keys of `job`."""
        job.update(scene=str(scene), size=size, settings=[setting._asdict() for setting in settings])
        libraries = self.folder / "lib"
        environment = {
            **os.environ, "DISPLAY": self.display, "XDG_DATA_HOME": str(self.folder / "data"),
            "LD_PRELOAD": str(libraries / "aligned_mask.so"),
            "LD_LIBRARY_PATH": ":".join(filter(None, [str(libraries), os.environ.get("LD_LIBRARY_PATH")])),
        }
        process = subprocess.run(["./godot", "--display-driver", "x11", "--rendering-driver", "vulkan",
                                  "--audio-driver", "Dummy", "--accessibility", "disabled", "--", json.dumps(job)],
                                 cwd=self.folder, env=environment, capture_output=True, text=True, timeout=1800)
        results = [json.loads(line) for line in process.stdout.splitlines() if line.startswith("{")]
        if process.returncode != 0 or len(results) != len(settings):
            raise RuntimeError(f"Godot failed on {scene}:\n{process.stderr[-3000:]}")
        return results

    def time_at_best(self, scene: Scene, path: Path, size: tuple[int, int], frames: int, picture: Path) -> Figures:
        """A short trial of every setting, then a full run of the fastest."""
        settings = settings_for(scene)
        trials = self.run(path, size, settings, frames=max(frames // 5, 3))
        best = min(zip(settings, trials), key=lambda pair: float(pair[1]["frame_ms"]))[0]
        return {**self.run(path, size, [best], frames=frames, picture=str(picture))[0], "trials": trials}


def unpack(peer: Path) -> Path:
    folder, archive = peer / "runtime", peer / "runtime.tar.xz"
    if not (folder / "godot").exists():
        with tarfile.open(archive) as files:
            files.extractall(folder)
    shutil.copytree(Path(__file__).with_name("peer") / "project", folder, dirs_exist_ok=True)
    (folder / ".godot").mkdir(exist_ok=True)
    (folder / ".godot/global_script_class_cache.cfg").write_text("list=[]\n")
    return folder


@contextmanager
def open_godot(peer: Path) -> Iterator[Godot]:
    """Godot insists on an X window, so a private Xvfb supplies one. Nothing is drawn to it."""
    folder = unpack(peer.resolve())
    command = ["lib/ld-linux-x86-64.so.2", "--library-path", str(folder / "lib"), "./Xvfb", "-displayfd", "1",
               "-screen", "0", "128x128x24", "-nolisten", "tcp", "-noreset", "-extension", "GLX",
               "-xkbdir", str(folder / "share/xkb")]
    with (folder / "xvfb.log").open("w") as log, \
            subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                raise RuntimeError(f"Xvfb did not start; see {log.name}")
            yield Godot(folder, f":{number}")
        finally:
            server.terminate()

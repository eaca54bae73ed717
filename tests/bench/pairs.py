#!/usr/bin/python3
"""Times the whole `hitscope pairs` command, against pygame and across sizes.

Usage: tests/bench/pairs.py [PROGRAM]. Each time is the least of several
runs, and the runs take turns, so that other load hits all alike.
"""

import importlib
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
RUNS = 7
# Square pixels of stage for each sprite; its box then meets two or three more.
ROOM = 24_000


class Sprite(NamedTuple):
    art: int
    x: float
    y: float
    rotation: float


def art_files() -> list[Path]:
    shared = ROOT.parent / "shared/corpus/sprites"
    kenney = [shared / "kenney_playerShip1_blue.png",
              shared / "kenney_enemyBlack1.png"]
    if all(path.exists() for path in kenney):
        return kenney
    return [ROOT / "resources/examples/art" / name
            for name in ("ship.png", "rock.png")]


def scatter(count: int) -> list[Sprite]:
    chance = random.Random(1)
    side = math.sqrt(count * ROOM)
    return [Sprite(i % 2, round(chance.uniform(0, side), 2),
                   round(chance.uniform(0, side), 2),
                   round(chance.uniform(0, 360), 2)) for i in range(count)]


def write_scene(path: Path, sprites: list[Sprite], images: list[Any]) -> None:
    files = art_files()
    nodes = [{"name": f"s{i}", "type": "bitmap",
              "image": str(files[sprite.art]),
              "x": sprite.x, "y": sprite.y, "rotation": sprite.rotation,
              "pivotX": images[sprite.art].get_width() / 2,
              "pivotY": images[sprite.art].get_height() / 2}
             for i, sprite in enumerate(sprites)]
    path.write_text(json.dumps({"hitscope": 1, "nodes": nodes}))


def time_pairs(program: str, scene: Path) -> tuple[float, dict[str, Any]]:
    start = time.perf_counter()
    done = subprocess.run([program, "pairs", str(scene), "--json"],
                          check=True, stdout=subprocess.PIPE)
    return time.perf_counter() - start, json.loads(done.stdout)


def time_pygame(pygame: Any, sprites: list[Sprite],
                images: list[Any]) -> float:
    """Only turns the sprites and builds their masks; it tests no pair."""
    start = time.perf_counter()
    for sprite in sprites:
        turned = pygame.transform.rotate(images[sprite.art], -sprite.rotation)
        pygame.mask.from_surface(turned)
    return time.perf_counter() - start


def main() -> None:
    program = (sys.argv[1:] or [str(ROOT / "build/bin/hitscope")])[0]
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame: Any = importlib.import_module("pygame")
    pygame.display.set_mode((1, 1))
    images = [pygame.image.load(path).convert_alpha() for path in art_files()]
    small, large = 10_000, 100_000
    sprites = {count: scatter(count) for count in (small, large)}
    runs: dict[int, list[tuple[float, dict[str, Any]]]] = {}
    peer = math.inf
    with tempfile.TemporaryDirectory() as folder:
        scenes = {n: Path(folder) / f"{n}.hitscope" for n in sprites}
        for count, scene in scenes.items():
            write_scene(scene, sprites[count], images)
        for _ in range(RUNS):
            for count, scene in scenes.items():
                runs.setdefault(count, []).append(time_pairs(program, scene))
            peer = min(peer, time_pygame(pygame, sprites[small], images))

    print("Art:", ", ".join(path.name for path in art_files()))
    best = {}
    for count, results in runs.items():
        best[count], report = min(results, key=lambda result: result[0])
        print(f"pairs, {count:,} sprites: {best[count] * 1000:.0f} ms, of "
              f"which {report['seconds'] * 1000:.1f} ms to find "
              f"{len(report['pairs']):,} hits in {report['tested']:,} pairs")
    print(f"{large:,} cost {best[large] / best[small]:.1f} times {small:,}")
    print(f"pygame {pygame.version.ver} turns and masks {small:,} in "
          f"{peer * 1000:.0f} ms, {peer / best[small]:.1f} times as long")


if __name__ == "__main__":
    main()

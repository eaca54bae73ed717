"""Logs a pygame game for `hitscope replay`. In the scene, put each node's pivot at the middle of its image."""
import json
from typing import TextIO

import pygame


def log_pose(log: TextIO, frame: int, node: str, rect: pygame.Rect, angle: float = 0) -> None:
    """`rect` is where the sprite is drawn; `angle` is as given to pygame.transform.rotate, so anticlockwise."""
    x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
    print(json.dumps({"frame": frame, "node": node, "x": x, "y": y, "rotation": -angle}), file=log)


def log_decision(log: TextIO, frame: int, a: str, b: str, hit: object) -> None:
    """`hit` is whatever the game's test returned, such as colliderect's truth or collide_mask's point or None."""
    print(json.dumps({"frame": frame, "a": a, "b": b, "hit": bool(hit)}), file=log)

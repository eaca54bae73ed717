"""Poses at the edge of contact, with pygame's own masks and verdicts, as JSON. Arguments: how many, and a seed."""

import json
import os
import random
import sys
from typing import Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame  # noqa: E402


class Sprite(pygame.sprite.Sprite):
    """Random art in a random pose, made as a typical game makes it. Its pivot is its centre."""

    def __init__(self, dice: random.Random) -> None:
        super().__init__()
        self.size = (dice.randint(3, 40), dice.randint(3, 40))
        choices = [0] * dice.randint(0, 8) + [127, 128, 255]
        self.alphas = bytes(dice.choice(choices) for _ in range(self.size[0] * self.size[1]))
        self.rotation = dice.choice([0, 0, 15 * dice.randint(-30, 30), round(dice.uniform(-400, 400), 3)])
        scale = dice.choice([1, 1, dice.randint(22, 200) / 64])
        self.scale = (scale * dice.choice([1, 1, -1]), dice.choice([scale, scale, -scale, dice.randint(22, 200) / 64]))
        image = pygame.surface.Surface(self.size, pygame.SRCALPHA, 32)
        for index, alpha in enumerate(self.alphas):
            image.set_at((index % self.size[0], index // self.size[0]), (0, 0, 0, alpha))
        image = pygame.transform.flip(image, self.scale[0] < 0, self.scale[1] < 0)
        width, height = (int(side * abs(factor)) for side, factor in zip(self.size, self.scale))
        self.picture = pygame.transform.rotate(pygame.transform.scale(image, (width, height)), -self.rotation)
        self.mask = pygame.mask.from_surface(self.picture)
        self.move_to(dice.randint(-400, 400) / 8, dice.randint(-400, 400) / 8)

    def move_to(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        if self.rotation == 0 and self.scale == (1, 1):
            self.place = self.picture.get_rect(topleft=(x - self.size[0] / 2, y - self.size[1] / 2))
        else:
            self.place = self.picture.get_rect(center=(x, y))
        self.rect = self.place

    def record(self) -> dict[str, Any]:
        columns, rows = self.mask.get_size()
        return {"size": self.size, "alphas": self.alphas.hex(), "rotation": self.rotation, "scale": self.scale,
                "rect": self.place.topleft + self.place.size, "position": (self.x, self.y),
                "mask": "".join(str(self.mask.get_at((x, y))) for y in range(rows) for x in range(columns))}


def poses_at_first_contact(dice: random.Random) -> list[dict[str, Any]]:
    """Brings B toward A in small steps, and returns the last miss and the first hit, if there is one."""
    a, b = Sprite(dice), Sprite(dice)
    step = pygame.math.Vector2(0.5, 0).rotate(dice.uniform(0, 360))
    places = [(round(a.x + step.x * left, 3), round(a.y + step.y * left, 3)) for left in range(400, -1, -1)]
    for before, place in zip(places, places[1:]):
        b.move_to(*place)
        if pygame.sprite.collide_mask(a, b) is not None:
            poses = []
            for at in (before, place):
                b.move_to(*at)
                poses.append({"a": a.record(), "b": b.record(), "hit": pygame.sprite.collide_mask(a, b) is not None})
            return poses
    return []


def main() -> None:
    dice = random.Random(int(sys.argv[2]))
    poses: list[dict[str, Any]] = []
    while len(poses) < int(sys.argv[1]):
        poses += poses_at_first_contact(dice)
    json.dump({"poses": poses}, sys.stdout)


if __name__ == "__main__":
    main()

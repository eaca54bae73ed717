"""Times pygame's masks for the benchmark. Usage: pygame_peer.py overlap|convolve A.png B.png < offsets

Prints the seconds for one call, without Python's own overhead, and then the answers.
"""

import os
import sys
import time
from collections.abc import Callable

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame  # noqa: E402

Offsets = list[tuple[int, int]]


def best_seconds(work: Callable[[], object]) -> float:
    best = float("inf")
    end = time.perf_counter() + 0.3
    while time.perf_counter() < end:
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best


def time_overlaps(a: pygame.mask.Mask, b: pygame.mask.Mask, offsets: Offsets) -> float:
    def work() -> None:
        overlap = a.overlap
        for offset in offsets:
            overlap(b, offset)

    return best_seconds(work) / len(offsets)


def main() -> None:
    a, b = (pygame.mask.from_surface(pygame.image.load(path), 127) for path in sys.argv[2:4])
    if sys.argv[1] == "convolve":
        counts = []
        print(best_seconds(lambda: counts.append(a.convolve(b))), counts[0].count())
        return
    numbers = [int(word) for word in sys.stdin.read().split()]
    offsets = list(zip(numbers[::2], numbers[1::2]))
    # At offsets that are far apart, a call returns at once: what is left is the loop and the call itself.
    overhead = time_overlaps(a, b, [(x + 100_000, y) for x, y in offsets])
    print(time_overlaps(a, b, offsets) - overhead, *(int(a.overlap(b, offset) is not None) for offset in offsets))


if __name__ == "__main__":
    main()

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


def best_seconds(*works: Callable[[], object]) -> list[float]:
    """The works take turns, so that a change of load on the machine meets them alike."""
    best = [float("inf")] * len(works)
    end = time.perf_counter() + 0.3 * len(works)
    while time.perf_counter() < end:
        for i, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def overlaps_at(a: pygame.mask.Mask, b: pygame.mask.Mask, offsets: Offsets) -> Callable[[], None]:
    def work() -> None:
        overlap = a.overlap
        for offset in offsets:
            overlap(b, offset)

    return work


def main() -> None:
    a, b = (pygame.mask.from_surface(pygame.image.load(path), 127) for path in sys.argv[2:4])
    if sys.argv[1] == "convolve":
        counts = []
        print(best_seconds(lambda: counts.append(a.convolve(b)))[0], counts[0].count())
        return
    numbers = [int(word) for word in sys.stdin.read().split()]
    offsets = list(zip(numbers[::2], numbers[1::2]))
    # At offsets that are far apart, a call returns at once: what is left is the loop and the call itself.
    apart = [(x + 100_000, y) for x, y in offsets]
    whole, overhead = best_seconds(overlaps_at(a, b, offsets), overlaps_at(a, b, apart))
    print((whole - overhead) / len(offsets), *(int(a.overlap(b, offset) is not None) for offset in offsets))


if __name__ == "__main__":
    main()

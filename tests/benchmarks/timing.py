import statistics
import time

TURNS = 5
# PyTorch's and BLAS's threads spin for a while after their work, on cores that the next contender needs.
WARM_UP = 0.04


def seconds(*works, budget=0.15, warm_up=0, wait=lambda: None):
    """The time of one call of each function. They take turns, and the quickest turn counts."""

    def turn(work, count):
        warm = time.perf_counter() + warm_up
        while time.perf_counter() < warm:
            work()
        start = time.perf_counter()
        for _ in range(count):
            work()
        wait()
        return (time.perf_counter() - start) / count

    for work in works:
        turn(work, 1)
    counts = [max(1, int(budget / TURNS / turn(work, 1))) for work in works]
    turns = [list(map(turn, works, counts)) for _ in range(TURNS)]
    return [min(times) for times in zip(*turns, strict=True)]


def duration(value):
    return f"{value * 1e6:8.2f} us" if value < 1e-3 else f"{value * 1e3:8.1f} ms"


def summary(title, ratios):
    mean = statistics.geometric_mean(ratios.values())
    worst = "; ".join(f"{ratios[case]:.2f}x {case}" for case in sorted(ratios, key=ratios.get)[:5])
    slow = sum(ratio < 0.25 for ratio in ratios.values())
    print(
        f"== {title}: geometric mean of {len(ratios)} cases {mean:.2f}x; {slow} below 0.25x. Worst: {worst}\n"
    )

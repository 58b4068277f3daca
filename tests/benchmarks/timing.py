import statistics
import time


def seconds(*works, budget=0.15, wait=lambda: None):
    """The time of one call of each function. They take turns, and the median of five turns counts."""
    counts = []
    for work in works:
        work()
        wait()
        start = time.perf_counter()
        work()
        wait()
        counts.append(max(1, int(budget / 5 / max(time.perf_counter() - start, 1e-6))))
    turns = [[] for _ in works]
    for _ in range(5):
        for work, count, times in zip(works, counts, turns, strict=True):
            start = time.perf_counter()
            for _ in range(count):
                work()
            wait()
            times.append((time.perf_counter() - start) / count)
    return [statistics.median(times) for times in turns]


def duration(value):
    return f"{value * 1e6:8.1f} us" if value < 1e-3 else f"{value * 1e3:8.1f} ms"


def summary(title, ratios):
    worst = min(ratios, key=ratios.get)
    print(
        f"== {title}: geometric mean {statistics.geometric_mean(ratios.values()):.2f}x, worst {ratios[worst]:.2f}x ({worst})\n"
    )

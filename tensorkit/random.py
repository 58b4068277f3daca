"""Seeds: where the random numbers start."""

from .quirks.generator import Generator, default_generator, gpu_generator


def manual_seed(seed: int) -> Generator:
    """Restart the random numbers from `seed`, so that a program gives the same results on every run."""
    gpu_generator.manual_seed(int(seed))
    return default_generator.manual_seed(int(seed))


def seed() -> int:
    """Restart the random numbers from an unpredictable seed, and return it."""
    return manual_seed(default_generator.seed()).initial_seed()


def initial_seed() -> int:
    """The seed that the random numbers started from."""
    return default_generator.initial_seed()


seed()

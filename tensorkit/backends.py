"""Tutorials ask here whether Apple's GPUs can be used. In tensorkit they can't."""


class mps:
    @staticmethod
    def is_available() -> bool:
        """Always False: tensorkit doesn't run on Apple's GPUs."""
        return False

    is_built = is_available

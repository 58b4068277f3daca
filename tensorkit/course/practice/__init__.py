"""Questions without end: made at random, answered by the library, and explained with a picture."""

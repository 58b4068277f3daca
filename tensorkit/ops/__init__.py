"""The operations, one file a topic. `core`, `write` and `runner` hold what the others share."""

"""The operations, one file a topic. `core`, `write`, `plans` and `runner` hold what the others share."""

"""One file for each `show_*` function."""

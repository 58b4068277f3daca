"""Handing lessons out, and reading what comes back."""

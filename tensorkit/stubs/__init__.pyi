"""Signatures for editors and type checkers. `python -m tests.package.stubs` writes them."""

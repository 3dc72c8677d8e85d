"""A strict Bot API server on loopback. tests/support/telegram.py extends it, and is its guide."""

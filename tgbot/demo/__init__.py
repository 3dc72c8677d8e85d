"""The demo: a page to play on, and the fake Bot API that the tests share."""

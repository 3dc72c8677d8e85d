"""The Telegram bot: `app.py` starts it, and docs/architecture.md explains it."""

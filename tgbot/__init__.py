"""The Telegram bot: poll, play and paint."""

"""For whoever hosts the bot: checks, logs, metrics and the embedded Redis."""

"""The loops of a running bot: poller, processor, sender and scheduler."""

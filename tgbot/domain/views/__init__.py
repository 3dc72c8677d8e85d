"""What each screen may know, and which messages are out of date."""

"""What each screen may know."""

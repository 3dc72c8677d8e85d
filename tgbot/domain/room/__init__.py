"""What happens at a room's tables, from the lobby to the result."""

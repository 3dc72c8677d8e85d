"""A group's tournament, from its sign-up to its champion. Its games are the room's tables."""

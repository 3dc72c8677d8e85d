"""What happens around a game, with no I/O: lobbies, seats, clocks, orders and records."""

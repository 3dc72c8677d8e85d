"""What a person has outside any game: preferences, and an overview of their rooms."""

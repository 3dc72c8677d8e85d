"""One game, from its lobby to its end. A table does not know who asked for it, or where it is."""

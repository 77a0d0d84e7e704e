"""What every kind of game shares: the Game and Solution protocols, a node's view, the stop loop and the save."""

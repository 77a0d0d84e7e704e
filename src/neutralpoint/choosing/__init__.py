"""What to play, for any kind of game: menus of sizes, and cards of rules."""

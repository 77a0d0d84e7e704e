"""What playing hands takes in any game: seeded chance, the players, a deal and a match's report."""

"""Each file here is a mod that ships with the game, and uses only what `game.api` exports."""

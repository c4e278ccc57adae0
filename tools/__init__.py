"""Scripts that make the game's assets, references and replays, and judge its levels."""

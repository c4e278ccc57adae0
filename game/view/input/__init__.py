"""Keys, gamepads and bots become what each player does in a tick."""

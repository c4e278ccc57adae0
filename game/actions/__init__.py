"""Keys become one set of actions a tick, and files hold them. No arcade here."""

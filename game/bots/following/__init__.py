"""Following a route: a short plan for a level, written in words, that the bots carry out."""

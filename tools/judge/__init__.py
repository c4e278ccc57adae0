"""The tests of a level's design that a command can do. docs/routes.md lists them."""

"""Level files: the model, and reading and checking them. No code runs here but ours."""

"""The level editor without its window: the document, its tools, and its files."""

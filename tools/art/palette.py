"""The colours that sprites share: cool for the player's side, hot for enemies."""

INK = "#0b0e18"
PANEL = "#1b2233"
WHITE = "#f6f9ff"
SILVER = "#cdd3de"
GREY = "#9299a6"
STEEL = "#66748f"
CHARCOAL = "#41444c"
GUNMETAL = "#363f55"

GREEN = "#62d962"
LIME = "#d6fa8a"
FOREST = "#1d8547"
CYAN = "#4fe0f5"
FROST = "#c9f8ff"
BLUE = "#2e9bff"  # what a sprite's paint replaces
NAVY = "#173469"

RED = "#ff4f55"
WINE = "#8f1c3c"
MAGENTA = "#f04bc4"
PLUM = "#6d217a"
ORANGE = "#ff8a33"

AMBER = "#ffc24b"
CREAM = "#fff3bd"
WOOD = "#c98a4b"
BROWN = "#774626"

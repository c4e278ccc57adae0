"""Text, panels and menus, and the HUD that is made of them."""

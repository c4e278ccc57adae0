"""What the menus know of every level: its entry, its picture, and how the player has done."""

"""Levels written in every way that TOML allows."""

SAMPLES = {
    "windows": (
        "\ufeff# note 1\r\nname = 'W'\r\ntiles = '''\r\n\t#####\r\n\t#@*.#\r\n\t#####\r\n'''\r\n"
        '\r\n[legend]  # note 2\r\n"@" = { prefab = "car", player = 1 }\r\n'
        "'*' = {prefab='apple'}\r\n[goal]\r\ncollect = 1"
    ),
    "arrays": """\
hint = '''
tiles = "not these"
[nor.this]
'''
"tiles" = [ # note 1
    [ 3,  3,  3,  3],
    [ 3,  0, 40, -1],
    [ 3,  3,  3,  3]
]  # note 2

# note 3
[[spawn]]
prefab = "walker"
player = 1
at = [
  1,
  1,
]
[spawn.Health]
points = 9

[tile.40]  # note 4
friction = 0.02

[[ spawn ]]
Position = { x = 75.0, y = 45.0 }
Collider.radius = 3

[goal]
[spawn.Sprite]
image = "rock"
""",
    "inline": """\
tiles = "@..\\n\\".~"  # note 1
floor = 1
legend = { "@" = { prefab = "snake", player = 1 }, '"' = 4 }
goal.survive = 3
tile = { 4 = { speed_scale = 0.5 } }
prefabs.big.extends = "rock"
spawn = [{ prefab = "big", at = [2, 0.5] }]
""",
    "tables": """\
tiles = '''
#  @
# *#
####'''
[prefabs.apple.Food]
points = 5
[legend."@"]  # note 1
prefab = "gunship"
player = 1
Gun = false
[legend."*"]
prefab = "apple"
[legend." "]
tile = 1
[tile]
2 = { friction = 0.3 }
""",
}

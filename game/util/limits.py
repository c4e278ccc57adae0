"""The stated limits. Each refusal names the one that was passed."""

FILE_BYTES = 16 * 1024 * 1024
MOD_AUDIO_BYTES = 256 * 1024 * 1024  # enough for the longest music as a WAV
MUSIC_SECONDS = 1_200
EFFECT_SECONDS = 60
MAP_SIDE = 2_048  # the most tiles along a map's side
TILE_NUMBER = 2**31 - 1
SPAWN_TABLES = 20_000
ENTITIES = 200_000  # alive at once
CONTACTS = 1_000_000  # a tick
PAIRS = 10_000_000  # from one call of pairs_within
PLAYERS = 4
MOD_SECONDS = 10.0  # of processor time, for one call of a mod's code
SPEED = 1e6  # the highest, in px/s
DISTANCE = 1e7  # the longest, in px
DURATION = 1e6  # the longest, in seconds
COLUMN_VALUE = 1e15  # whole numbers are still exact, and squares stay finite
RULES = 20_000  # and as many zones
EFFECTS = 1_000  # of one rule
RULE_ROUNDS = 100  # in which rules set each other off within a tick
LAID_TILES = 65_536  # by one effect
TEXT = 1_000  # characters, in a rule

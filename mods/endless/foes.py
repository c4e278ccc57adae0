"""What comes for the player: crowds, specialists that show their attacks first, and bosses."""

from typing import Any, NamedTuple

from game.api import ColumnComponent, Mod, setting


class Foe(ColumnComponent):
    """The player's weapons strike it, and its death scores."""

    worth: int = setting(1, "Points, before the combo multiplies them.", low=0)
    speed: float = setting(60.0, "Of its Chase, before frost or overtime.", "px/s", low=0)
    weight: float = setting(1.0, "Divides a knock.", low=1)
    brood: int = setting(0, "Mites that its death lets out.", low=0, high=100)
    hearts: int = setting(0, "Dropped at its death.", low=0, high=10)


class Kind(NamedTuple):
    prefab: str
    first_wave: int
    amount: float  # of a crowd, its share beside the mites' 1; of a specialist, how many a wave


MITE = "endless_mite"
CROWDS = (Kind(MITE, 1, 1.0), Kind("endless_brute", 2, 0.035), Kind("endless_hound", 2, 0.1))
SPECIALISTS = (
    Kind("endless_champion", 3, 0.0),
    Kind("endless_spitter", 4, 0.5),
    Kind("endless_boar", 6, 0.5),
    Kind("endless_nest", 7, 1.0),
    Kind("endless_mortar", 8, 0.35),
    Kind("endless_prism", 11, 0.0),
)


_PURSUIT = {"sight": 100_000, "route": True, "acceleration": 400}


def _foe(
    cause: str, image: str, radius: float, health: int, speed: float, **more: Any
) -> dict[str, Any]:
    is_big, takes_turns = health > 2, health < 8  # the crowds do
    look = {"image": image, "width": 2 * radius, "scale": 1.5}
    table: dict[str, Any] = {
        "Foe": {"worth": health, "speed": speed, "weight": max(radius * radius / 50, 1)},
        "Health": {"points": health},
        "Team": {"name": "enemies"},
        "Damage": {"cause": cause},
        "Chase": _PURSUIT | {"speed": speed, "takes_turns": takes_turns},
        "Friction": {},
        "Collider": {"radius": radius, "nudge": 12 if is_big else 0},
        "Sprite": look | {"layer": 3 + is_big, "shadow": 4 * is_big},
    }
    return table | {name: table.get(name, {}) | fields for name, fields in more.items()}


def _boss(name: str, image: str, speed: float, **attacks: Any) -> dict[str, Any]:
    spoils, burst = {"worth": 250, "weight": 1000}, {"size": 220}
    look = {"scale": 1.8, "layer": 5}
    more = {"Boss": {"name": name}, "Foe": spoils, "Explodes": burst, "Sprite": look} | attacks
    return _foe(name.replace("The", "the"), image, 24, 170, speed, **more)


_SHOTS = {"shot": "endless_spit", "speed": 135}
_RING = _SHOTS | {"spread": 360, "aimed": False, "turn": 11}
_BURSTS = {"size": 60}
BOSSES = {
    "endless_flower": _boss("The Thorn Queen", "boss_flower", 45, Volley=_RING | {"count": 14}),
    "endless_truck": _boss("The Juggernaut", "boss_truck", 70, Charge={"every": 4, "speed": 400}),
    "endless_ship": _boss(
        "The Dreadnought", "boss_ship", 55, Volley=_SHOTS | {"every": 4}, Barrage={"every": 5}
    ),
    "endless_furnace": _boss(
        "The Furnace",
        "boss_furnace",
        40,
        Barrage={"count": 5, "scatter": 170, "every": 3.5, "warning": 1.2},
    ),
    "endless_walrus": _boss(
        "The Walrus",
        "boss_walrus",
        55,
        Charge={"every": 6, "speed": 340},
        Volley=_RING | {"count": 8, "every": 6, "delay": 4},
    ),
}
_OTHERS = {
    MITE: _foe("a mite", "swarmer", 5, 1, 78, Sprite={"scale": 1.9}),
    "endless_brute": _foe("a brute", "chaser", 11, 7, 66),
    "endless_hound": _foe("a hound", "hound", 7, 2, 128, Sprite={"scale": 2.2}),
    "endless_champion": _foe(
        "a champion", "boss_armour", 14, 30, 85, Foe={"hearts": 1}, Explodes={"size": 90},
        Sprite={"scale": 1.9},
    ),
    "endless_spitter": _foe(
        "a spitter", "spitter", 12, 8, 40, Explodes=_BURSTS,
        Volley=_SHOTS | {"count": 3, "spread": 40, "every": 4, "sight": 300},
    ),
    "endless_boar": _foe(
        "a boar", "boar", 13, 10, 60, Explodes=_BURSTS,
        Charge={"speed": 330, "distance": 380, "sight": 260, "every": 4},
    ),
    "endless_nest": _foe("a nest", "nest", 14, 9, 42, Foe={"brood": 16}, Explodes=_BURSTS),
    "endless_mortar": _foe(
        "a mortar", "mortar", 13, 10, 25, Explodes=_BURSTS,
        Barrage={"every": 4.5, "warning": 1.2, "sight": 380},
    ),
    "endless_prism": _foe(
        "a prism", "laser", 13, 40, 0, Explodes={"size": 90}, Foe={"hearts": 1, "weight": 1000},
        Beam={"length": 420, "turn_rate": 40, "on": 3, "off": 2},
    ) | {"Chase": False},
}  # fmt: skip


def setup(mod: Mod) -> None:
    mod.add_component(Foe)
    mod.add_prefab("endless_spit", extends="enemy_bullet", Damage={"cause": "a shot"})
    for name, table in (_OTHERS | BOSSES).items():
        mod.add_prefab(name, table)

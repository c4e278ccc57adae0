"""When a rival changes form in a contest, where no route tells it to."""

from game.bots.keys import Keys
from game.bots.situation import stride_of
from game.engine.traits import Morphs, Shoots
from game.engine.world import World
from game.systems.seats import body_of
from game.util.random import Random

_SPELL = 2.5  # s
_STRAYS = 0.45  # the chance that it spends a spell in another form than its first


def with_shedding(world: World, number: int, words: Keys) -> Keys:
    """Call it once in each stride. A change that the bot wants, to get somewhere, comes first."""
    asks = any(word.startswith("morph(") for word in words)
    return words if asks else words + _change_of_form(world, number)


def _change_of_form(world: World, number: int) -> Keys:
    """Mostly it keeps its first form. It leaves that now and then, and so keeps its husks about.

    It saves counted changes for the way, and goes back from a form that shoots after one spell.
    """
    spell, into = divmod(world.tick + 37 * ((number + world.seed) % 4), world.ticks(_SPELL))
    if into >= stride_of(world) or not (body := body_of(world, number)):
        return ()
    for morphs in world.traits_of(body, Morphs):
        if morphs.sheds and morphs.times < 0 and len(morphs.prefabs) > 1:
            chance = Random((world.seed << 40) + (spell << 8) + number)
            strays = chance.random() < _STRAYS and not world.traits_of(body, Shoots)
            return (f"morph({chance.randint(2, len(morphs.prefabs)) if strays else 1})",)
    return ()

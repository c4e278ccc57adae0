"""The music. Each piece ends on a chord that leads back to its first."""

from tools.sound.songs import boss, foundry, garden, glacier, manor, menu, orbit, speedway

SONGS = {
    module.__name__.rpartition(".")[2]: module.SONG
    for module in (menu, garden, speedway, manor, orbit, glacier, foundry, boss)
}

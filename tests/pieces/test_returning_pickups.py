from game.testing import play


def test_each_pickup_of_one_legend_entry_comes_back_where_it_was():
    game = play(
        "#*...@.*...#",
        """
        [legend]
        "*" = { prefab = "apple", Respawn = { after = 1, enter = "gate" } }
        """,
    )
    game.hold("right", seconds=1)
    game.wait(seconds=1)
    assert sorted(game.get(apple, "Position").x for apple in game.all("apple")) == [45, 225]

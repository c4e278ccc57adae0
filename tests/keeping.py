from game.view.ui.results import Award, keeping


def keep_run(session):
    """All that the window does with a run that has ended, at once."""
    return [Award(), *keeping(session, notices=None)][-1]

from companion.games.catalog import GAMES


def ready_layout(game, players=4, piles=1):
    return GAMES[game].table.layout(players, piles)

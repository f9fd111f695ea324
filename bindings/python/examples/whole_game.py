"""Two bots play a duel to its end, and each move is told as the player who makes it sees it.

Usage: python whole_game.py content/duel
"""

import sys

import cardscript
from cardscript.protocol import Action, Advice, Bot, Waiting

game = cardscript.Pack(sys.argv[1]).new_game(seed=1)

waiting = game.act(Action.Start)
while isinstance(waiting, Waiting.Turn | Waiting.Answer):
    player = game.player(waiting.player)
    advice = player.advise(Bot.Greedy, seed=1)
    if isinstance(advice, Advice.Act):
        offer = next(it for it in player.legal() if it.action == advice.action)
        print(f"player {player.number}: {offer.name or 'End the turn'}")
    waiting = player.follow(advice)
print(game.view().outcome)

using System;
using System.Linq;

namespace Cardscript.Samples
{
    /// <summary>Two bots play a duel to its end, and each move is told as the player who makes it sees it.</summary>
    public static class WholeGame
    {
        /// <summary>In Unity, `log` is Debug.Log, and in Godot GD.Print.</summary>
        public static Outcome Play(string folder, ulong seed, Action<string> log)
        {
            using (Pack pack = Pack.Load(folder))
            using (Game game = pack.NewGame(seed: seed))
            {
                Waiting waiting = game.Act(GameAction.Start);
                while (waiting != Waiting.Over)
                {
                    int decider = waiting is Waiting.Turn turn ? turn.player : ((Waiting.Answer)waiting).player;
                    Player player = game.Player(decider);
                    Advice advice = player.Advise(Bot.Greedy, seed: 1);
                    if (advice is Advice.Act act)
                    {
                        Offer offer = player.Legal().First(it => it.action == act.action);
                        log($"player {decider}: {(offer.action == GameAction.EndTurn ? "End the turn" : offer.name)}");
                    }
                    waiting = player.Follow(advice);
                }
                return game.View().outcome;
            }
        }
    }
}

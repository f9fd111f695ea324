using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Cardscript.Tests
{
    static class Program
    {
        // With one argument, the project's folder, it runs the tests. With more, see bindings/tests/same_saves.py.
        static void Main(string[] arguments)
        {
            // Numbers must not be written in the player's way.
            var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            commas.NumberFormat.NumberDecimalSeparator = ",";
            commas.NumberFormat.NegativeSign = "\u2212";
            CultureInfo.CurrentCulture = commas;
            if (arguments.Length == 1)
            {
                new Checks(arguments[0]).Run();
            }
            using (var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false)))
            {
                for (int at = 0; at + 2 < arguments.Length; at += 3)
                {
                    ulong seed = ulong.Parse(arguments[at + 2], CultureInfo.InvariantCulture);
                    Pack pack = Pack.Load(arguments[at], commands: Commands.All);
                    output.Write(Save(pack, arguments[at + 1], seed) + "\n");
                }
            }
        }

        static string Save(Pack pack, string encounter, ulong seed)
        {
            Game game = pack.NewGame(encounter, seed);
            Waiting waiting = game.Act(GameAction.Start);
            for (int decisions = 1; waiting != Waiting.Over; decisions++)
            {
                waiting = game.Follow(game.Advise(Bot.Random, 1));
                game = decisions % 7 == 0 ? pack.LoadGame(game.Save()) : game;
            }
            return game.Save();
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Cardscript.Tests
{
    // With no test framework, the same source runs under .NET and Mono.
    sealed class Checks
    {
        static readonly GameAction Leech = new GameAction.Play(0);

        readonly string project;
        readonly Pack pack;

        internal Checks(string project)
        {
            this.project = project;
            pack = Load(Commands.All);
        }

        internal void Run()
        {
            TheSamplePlaysToItsEnd();
            RefusalsHaveCodesAndChangeNothing();
            FaultyContentHasItsDiagnostics();
            ACommandReadsTheGameAndAsks();
            AHandlerCannotUseItsGameOrKeepItsReader();
            APlayerHearsItsOwnUpdates();
            DataAndReplaysComeBackAsTheyWere();
            GamesRunOnAnyThreadsAndAreCollected();
            Console.WriteLine("the C# package passes");
        }

        static void Check(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"the check in line {line} fails");
            }
        }

        static T Throws<T>(Action act, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                act();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"nothing is thrown in line {line}");
        }

        static Game Started(Pack of)
        {
            Game game = of.NewGame("bench", 1);
            Check(game.Act(GameAction.Start) == new Waiting.Turn(0));
            return game;
        }

        Pack Load(IEnumerable<Command> commands) => Pack.Load(project + "/bindings/tests/pack", commands: commands);

        void TheSamplePlaysToItsEnd()
        {
            var lines = new List<string>();
            Check(Samples.WholeGame.Play(project + "/content/duel", 1, lines.Add) is Outcome.Won && lines.Count > 5);
        }

        void RefusalsHaveCodesAndChangeNothing()
        {
            Game game = Started(pack);
            string before = game.Save();
            Check(Throws<CardscriptException>(() => game.Act(new GameAction.Play(2))).Code == Code.CannotAfford);
            Check(Throws<CardscriptException>(() => game.Player(1).Act(Leech)).Code == Code.NotYours);
            Check(Throws<CardscriptException>(() => game.Act(new GameAction.Play(-1))).Code == Code.BadRequest);
            Check(Throws<CardscriptException>(() => game.Act(null)).Code == Code.BadRequest);
            Check(Throws<CardscriptException>(() => pack.LoadGame("{")).Code == Code.BadRequest);
            var thrown = Throws<CardscriptException>(() => game.Act(new GameAction.Play(3)));
            Check(thrown.Code == Code.Command && thrown.InnerException == Commands.Boom);
            Check(thrown.Failure.command == new FailedCommand("BOOM", "exception") && game.Save() == before);
            Check(Throws<CardscriptException>(() => game.Player(0).Act(new GameAction.Play(3))).InnerException != null);
            game.Dispose();
            game.Dispose();
            Throws<ObjectDisposedException>(() => game.Poll());
        }

        static void FaultyContentHasItsDiagnostics()
        {
            PackFile[] faulty = { new PackFile("a.hex", "\nCard(a, {Scrip: 1})") };
            var thrown = Throws<CardscriptException>(() => Pack.Load(faulty));
            Diagnostic problem = thrown.Failure.diagnostics.Single();
            Check(thrown.Code == Code.Mistakes && problem.severity == Severity.Error);
            Check(problem.file == "a.hex" && problem.line == 2 && problem.suggestion == "Script");
            var patch = new PackFile("b.hex", "Patch(Card, a, {Name: Ace})", "aces");
            PackFile[] files = { new PackFile("a.hex", "Card(a)"), patch };
            Check(Pack.Load(files).Describe("a").cards[0].name == "Ace");
        }

        void ACommandReadsTheGameAndAsks()
        {
            Game game = Started(pack);
            Check(game.Legal()[0].name == "Leech «ü» 蛭 🐛");
            Check(game.Act(new GameAction.Play(1)) == new Waiting.Answer(0) && game.Player(1).Question() == null);
            Check(string.Join(" ", game.Player(0).Question().options) == "Cards Notes");
            game.Answer(new List<int> { 1 });
            Game copy = game.Copy();
            game.Act(Leech);
            Check(game.View().entities[1].counters["HEALTH"] == 17 && copy.Evaluate(1, "HEALTH") == "20");
            Check(game.View().data["10"].AsDouble() == 0.5);
        }

        void AHandlerCannotUseItsGameOrKeepItsReader()
        {
            Game game = null;
            Reader kept = null;
            var unruly = new Command(new Spec("UNRULY"), (cx, reader) =>
            {
                kept = reader;
                Throws<InvalidOperationException>(() => game.Poll());
                Check(Throws<CardscriptException>(() => reader.Counter(cx.me, "vigour")).Code == Code.Invalid);
                Started(pack).Act(Leech);
                return new Next.Fail("mine", reader.About(reader.Zone(cx.me, "hand")[1]).kind);
            });
            game = Started(Load(Commands.All.Append(unruly)));
            var thrown = Throws<CardscriptException>(() => game.Act(new GameAction.Run(0, "[UNRULY]")));
            Check(thrown.Failure.command.code == "mine" && thrown.Message.Contains("dice"));
            Check(thrown.InnerException == null);
            Throws<ObjectDisposedException>(() => kept.Round());
        }

        void APlayerHearsItsOwnUpdates()
        {
            Game game = Started(pack);
            var heard = new List<Reply>();
            game.Player(1).Updated += heard.Add;
            game.Player(1).Events(true);
            game.Act(Leech);
            game.Player(1).Poll();
            Check(((Reply.View)heard[0]).value.entities[0].zones["hand"] == new Pile.Hidden(4));
            Check(((Reply.Events)heard.Last()).value.OfType<GameEvent.Impact>().First().value.amount == "2");
            Check(heard.All(it => Reply.Parse(it.ToString()) == it));
        }

        void DataAndReplaysComeBackAsTheyWere()
        {
            JsonValue data =
                JsonValue.List("\"\\\n\0é", 9007199254740993, -1.5, true, JsonValue.Map(("a", (JsonValue)(-2))));
            Game game = pack.NewGame(new Setup
            {
                encounter = "bench",
                seed = ulong.MaxValue,
                data = new Dictionary<string, JsonValue> { ["map"] = data },
            });
            Check(pack.LoadGame(game.Save()).View().data["map"].ToString() == data.ToString());
            game.Record(true);
            game.Act(GameAction.Start);
            game.Act(Leech);
            Check(pack.Verify(game.Replay()).ok && pack.Watch(game.Replay()).Count == 2);
            Check(pack.NewGame(new Setup { betweenFights = new EntitySetup { saved = game.Export(0) } }).Poll() != null);
            foreach (string text in new[] { "", "[1,]", "{\"a\" 1}", "\"\\x\"", "1 2", "nul", new string('[', 100000) })
            {
                Throws<FormatException>(() => JsonValue.Parse(text));
            }
        }

        void GamesRunOnAnyThreadsAndAreCollected()
        {
            Game shared = Started(pack);
            Parallel.For(0, 40, at =>
            {
                GC.Collect();
                Check(Started(pack).Act(Leech) == shared.Poll());
            });
            GC.WaitForPendingFinalizers();
        }
    }
}

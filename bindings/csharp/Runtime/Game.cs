using System;
using System.Collections.Concurrent;
using System.Linq;

namespace Cardscript
{
    /// <summary>A game, for its host, who sees everything. A Pack makes one.</summary>
    public sealed class Game : GameCalls, IDisposable
    {
        readonly ConcurrentDictionary<int, Player> players = new ConcurrentDictionary<int, Player>();

        internal Game(Server server, params Reply[] opened)
        {
            Server = server;
            Dropped = opened.OfType<Reply.Dropped>().FirstOrDefault()?.value;
            NoteWarnings(opened);
        }

        /// <summary>The action to take again, if a save of other content has opened just before it.</summary>
        public GameAction Dropped { get; }

        /// <summary>The player whose entity has that number.</summary>
        public Player Player(int number) =>
            players.GetOrAdd(number, it => new Player(it) { Server = Server, Language = Language });

        /// <summary>A game that goes on by itself from here, with the same undo history.</summary>
        public Game Copy() => new Game(Server.Copy()) { Language = Language };

        /// <summary>Gives its memory back now, and not when it is collected.</summary>
        public void Dispose() => Server.Dispose();
    }

    /// <summary>A player of a game, who is told only what it may know.</summary>
    public sealed class Player : Viewer
    {
        internal Player(int number)
        {
            Number = number;
        }

        /// <summary>That of its entity.</summary>
        public int Number { get; }

        internal override Request AsItsOwn(Request request) => new Request.As(Number, request);
    }
}

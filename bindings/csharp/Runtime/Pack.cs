using System;
using System.Collections.Generic;
using System.Linq;

namespace Cardscript
{
    /// <summary>A file of a pack or of one of its mods, in memory.</summary>
    public sealed class PackFile
    {
        internal readonly string path, modName;
        internal readonly byte[] bytes;

        /// <summary>With its path in the pack, or in the mod of that name.</summary>
        public PackFile(string path, byte[] bytes, string modName = null)
        {
            this.path = path ?? throw new ArgumentNullException(nameof(path));
            this.bytes = bytes ?? throw new ArgumentNullException(nameof(bytes));
            this.modName = modName;
        }

        /// <summary>The same for a text.</summary>
        public PackFile(string path, string text, string modName = null)
            : this(path, System.Text.Encoding.UTF8.GetBytes(text), modName) { }
    }

    /// <summary>A pack's content. It never changes. Loading one with mistakes throws a CardscriptException.</summary>
    public sealed class Pack : PackCalls, IDisposable
    {
        static readonly byte[] Name = Native.Bytes("main");

        readonly Server server;

        Pack(IEnumerable<Command> commands, Server.Work load)
        {
            server = Server.Open(commands);
            Warnings = server.Call(load).Last<Reply.Diagnostics>().value;
        }

        /// <summary>What is legal in it, but surely a mistake.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; }

        /// <summary>Loads a folder or a file, with the mods at those paths over it.</summary>
        public static Pack Load(string path, IEnumerable<string> mods = null, IEnumerable<Command> commands = null)
        {
            using (var pins = new Native.Pins())
            {
                IEnumerable<string> all = (mods ?? Array.Empty<string>()).Prepend(path);
                IntPtr[] paths = all.Select(it => pins.Pin(Native.Bytes(it))).ToArray();
                var count = (UIntPtr)paths.Length;
                return new Pack(commands, (ulong it, out IntPtr to) => Native.LoadPack(it, Name, paths, count, out to));
            }
        }

        /// <summary>Loads files from memory. Mods are laid over the pack in the order of their first files.</summary>
        public static Pack Load(IEnumerable<PackFile> files, IEnumerable<Command> commands = null)
        {
            using (var pins = new Native.Pins())
            {
                Native.File[] all = files.Select(it => new Native.File
                {
                    modName = pins.Pin(it.modName),
                    path = pins.Pin(it.path),
                    bytes = pins.Pin(it.bytes),
                    size = (UIntPtr)it.bytes.Length,
                }).ToArray();
                var count = (UIntPtr)all.Length;
                return new Pack(commands, (ulong it, out IntPtr to) => Native.LoadFiles(it, Name, all, count, out to));
            }
        }

        /// <summary>Sets an encounter up, by default the first with a random seed, to wait for Start.</summary>
        public Game NewGame(string encounter = null, ulong? seed = null) => Open(new Request.New(encounter, seed));

        /// <summary>Sets a game up with entities, counters and cards of your choosing, and any encounter that it names.</summary>
        public Game NewGame(Setup setup) => Open(new Request.SetUp(setup));

        /// <summary>Opens what Game.Save has given, if need be without the mods of those names.</summary>
        public Game LoadGame(string save, params string[] without) =>
            Open(new Request.Without(without, new Request.Load(save)));

        /// <summary>Gives its memory back now, and not when it is collected. Its games go on.</summary>
        public void Dispose() => server.Dispose();

        internal override T Ask<T>(Request request) => server.Send(request).Last<T>();

        Game Open(Request request)
        {
            Server own = server.Copy();
            return new Game(own, own.Send(request).Check().all);
        }
    }
}

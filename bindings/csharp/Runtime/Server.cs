using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Cardscript
{
    // A server of the C library's, for any thread.
    sealed class Server : IDisposable
    {
        // C keeps a pointer to it, so it must never be collected.
        static readonly Native.Handler Dispatch = Handle;

        // The one whose request this thread is in. C holds no object, so none is kept from being collected.
        [ThreadStatic]
        static Server current;

        readonly object gate = new object();
        readonly ulong number;
        readonly Command[] commands;

        // By command, since not each fails the request: a live text passes over it.
        Dictionary<string, Exception> thrown;

        Server(ulong number, Command[] commands)
        {
            this.number = number;
            this.commands = commands;
        }

        ~Server()
        {
            _ = Native.Close(number);
        }

        internal delegate int Work(ulong server, out IntPtr replies);

        public void Dispose()
        {
            lock (gate)
            {
                // From inside a handler it cannot be closed, and is left to the finalizer.
                if (Native.Close(number) == 0)
                {
                    GC.SuppressFinalize(this);
                }
            }
        }

        internal static Server Open(IEnumerable<Command> commands)
        {
            var server = new Server(Native.Open(Native.Json), commands?.ToArray() ?? Array.Empty<Command>());
            for (int at = 0; at < server.commands.Length; at++)
            {
                byte[] spec = Native.Bytes(server.commands[at].Spec.ToString());
                var user = new IntPtr(at);
                server.Call((ulong it, out IntPtr to) => Native.AddCommand(it, spec, Dispatch, user, out to)).Check();
            }
            return server;
        }

        internal Server Copy()
        {
            lock (gate)
            {
                Native.Check(Native.Copy(number, out ulong copy));
                return new Server(copy, commands);
            }
        }

        internal Replies Send(Request request, string language = null)
        {
            byte[] text = Native.Bytes((language == null ? request : new Request.In(language, request)).ToString());
            return Call((ulong it, out IntPtr to) => Native.Send(it, text, out to));
        }

        internal Replies Call(Work work)
        {
            lock (gate)
            {
                var (outer, outerThrown) = (current, thrown);
                current = this;
                thrown = new Dictionary<string, Exception>();
                try
                {
                    Native.Check(work(number, out IntPtr replies));
                    return new Replies(Marshal.PtrToStringUTF8(replies), thrown);
                }
                finally
                {
                    current = outer;
                    thrown = outerThrown;
                }
            }
        }

        // An exception must not pass through C, so it goes round.
        [MonoPInvokeCallback(typeof(Native.Handler))]
        static void Handle(IntPtr user, ulong cx, IntPtr told)
        {
            Command command = current.commands[user.ToInt32()];
            byte[] next;
            try
            {
                next = Native.Bytes(command.Run(Cx.Parse(Marshal.PtrToStringUTF8(told)), new Reader(cx)).ToString());
            }
            catch (Exception exception)
            {
                // A player is not told which command has failed, so the latest is also under no name.
                current.thrown[command.Spec.name.ToUpperInvariant()] = current.thrown[""] = exception;
                next = Native.Bytes(new Next.Fail("exception", exception.Message ?? "").ToString());
            }
            _ = Native.Return(cx, next);
        }
    }

    // Those to one request.
    sealed class Replies
    {
        internal readonly Reply[] all;
        readonly Dictionary<string, Exception> thrown;

        internal Replies(string lines, Dictionary<string, Exception> thrown)
        {
            all = lines.Split('\n').Where(line => line.Length > 0).Select(Reply.Parse).ToArray();
            this.thrown = thrown;
        }

        internal Replies Check() =>
            all.Last() is Reply.Failed it ? throw new CardscriptException(it.value, Cause(it.value.command)) : this;

        // A view that is too large has only a warning in its place.
        internal T Last<T>() where T : Reply =>
            Check().all.OfType<T>().LastOrDefault()
                ?? throw new CardscriptException(new Failure(Code.TooLarge, "the reply is too large to send"));

        Exception Cause(FailedCommand command) =>
            command?.code == "exception" || command?.code == "hidden" ? thrown.GetValueOrDefault(command.name) : null;
    }
}

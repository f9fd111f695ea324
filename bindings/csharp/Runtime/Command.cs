using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Cardscript
{
    /// <summary>
    /// A command of your own. Its handler runs once for each recipient. It must depend on nothing but its two
    /// arguments, and change nothing: previews, bots and loading a save run it too.
    /// </summary>
    public sealed class Command
    {
        readonly Func<Cx, Reader, Next> handler;

        /// <summary>One whose handler says what comes next.</summary>
        public Command(Spec spec, Func<Cx, Reader, Next> handler)
        {
            Spec = spec;
            this.handler = handler;
        }

        /// <summary>Its names, parameters, recipients and words.</summary>
        public Spec Spec { get; }

        /// <summary>What a handler returns to finish with those operations.</summary>
        public static Next Do(params Op[] ops) => new Next.Last(ops);

        internal Next Run(Cx cx, Reader game) =>
            handler(cx, game) ?? throw new InvalidOperationException($"the handler of {Spec.name} returned null");
    }

    /// <summary>The game, for as long as a handler runs.</summary>
    public sealed class Reader : ReaderCalls
    {
        readonly ulong cx;

        internal Reader(ulong cx)
        {
            this.cx = cx;
        }

        internal override T Ask<T>(Query request)
        {
            Native.Check(Native.Read(cx, Native.Bytes(request.ToString()), out IntPtr text));
            Reading reading = Reading.Parse(Marshal.PtrToStringUTF8(text));
            return reading is Reading.Failed failed ? throw new CardscriptException(failed.value) : (T)reading;
        }
    }
}

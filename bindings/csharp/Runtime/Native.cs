using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Cardscript
{
    // The C library, as cardscript.h has it.
    static class Native
    {
#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "cardscript";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        const int Panic = -3, InUse = -2, BadArgument = -1;

        internal const int Json = 0;

        [UnmanagedFunctionPointer(C)]
        internal delegate void Handler(IntPtr user, ulong cx, IntPtr told);

        [DllImport(Library, EntryPoint = "cardscript_open", CallingConvention = C)]
        internal static extern ulong Open(int dialect);

        [DllImport(Library, EntryPoint = "cardscript_copy", CallingConvention = C)]
        internal static extern int Copy(ulong server, out ulong copy);

        [DllImport(Library, EntryPoint = "cardscript_close", CallingConvention = C)]
        internal static extern int Close(ulong server);

        [DllImport(Library, EntryPoint = "cardscript_send", CallingConvention = C)]
        internal static extern int Send(ulong server, byte[] request, out IntPtr replies);

        [DllImport(Library, EntryPoint = "cardscript_load_pack", CallingConvention = C)]
        internal static extern int LoadPack(
            ulong server, byte[] name, IntPtr[] paths, UIntPtr count, out IntPtr replies);

        [DllImport(Library, EntryPoint = "cardscript_load_files", CallingConvention = C)]
        internal static extern int LoadFiles(
            ulong server, byte[] name, File[] files, UIntPtr count, out IntPtr replies);

        [DllImport(Library, EntryPoint = "cardscript_add_command", CallingConvention = C)]
        internal static extern int AddCommand(
            ulong server, byte[] spec, Handler handler, IntPtr user, out IntPtr replies);

        [DllImport(Library, EntryPoint = "cardscript_read", CallingConvention = C)]
        internal static extern int Read(ulong cx, byte[] query, out IntPtr reading);

        [DllImport(Library, EntryPoint = "cardscript_return", CallingConvention = C)]
        internal static extern int Return(ulong cx, byte[] next);

        // A code above 0 is a refusal, which the replies tell of.
        internal static void Check(int code)
        {
            switch (code)
            {
                case Panic: throw new InvalidOperationException("the engine has a fault, and this is of no more use");
                case InUse: throw new InvalidOperationException("a handler reads its own game only through its reader");
                case BadArgument: throw new ObjectDisposedException(null, "it is disposed, or its handler is over");
            }
        }

        internal static byte[] Bytes(string text) =>
            text.Contains('\0') ? throw new ArgumentException("a text has a NUL") : Encoding.UTF8.GetBytes(text + "\0");

        [StructLayout(LayoutKind.Sequential)]
        internal struct File
        {
            internal IntPtr modName, path, bytes;
            internal UIntPtr size;
        }

        // Keeps bytes where they are, for the length of a call.
        internal sealed class Pins : IDisposable
        {
            readonly List<GCHandle> pinned = new List<GCHandle>();

            public void Dispose() => pinned.ForEach(it => it.Free());

            internal IntPtr Pin(string text) => text == null ? IntPtr.Zero : Pin(Bytes(text));

            internal IntPtr Pin(byte[] bytes)
            {
                pinned.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return pinned[pinned.Count - 1].AddrOfPinnedObject();
            }
        }
    }

    // Unity's ahead-of-time compiler knows a callback by an attribute of this name.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

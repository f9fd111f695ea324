using System;

namespace Cardscript
{
    /// <summary>A struct of the protocol's, or a variant of one of its enums. Two are equal if their JSON is.</summary>
    public abstract class Message
    {
        internal Message() { }

        /// <summary>Whether they say the same.</summary>
        public static bool operator ==(Message one, Message other) => Equals(one, other);

        /// <summary>Whether they do not.</summary>
        public static bool operator !=(Message one, Message other) => !Equals(one, other);

        /// <summary>It as JSON.</summary>
        public sealed override string ToString() => ToJson().ToString();

        /// <summary>Whether that is of this type, and says the same.</summary>
        public sealed override bool Equals(object obj) => obj?.GetType() == GetType() && obj.ToString() == ToString();

        /// <summary>That of its JSON.</summary>
        public sealed override int GetHashCode() => StringComparer.Ordinal.GetHashCode(ToString());

        internal static JsonValue Write(Message message) => message?.ToJson() ?? JsonValue.Null;

        internal abstract JsonValue ToJson();
    }
}

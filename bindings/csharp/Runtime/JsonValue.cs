using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Cardscript
{
    /// <summary>
    /// Any plain data, such as a game's own. It keeps the order of its keys and the spelling of its numbers.
    /// Reading it as what it is not throws a FormatException.
    /// </summary>
    public sealed class JsonValue
    {
        /// <summary>Nothing, which is also what a missing key or item gives.</summary>
        public static readonly JsonValue Null = new JsonValue(null);

        // A bool, a string, a list, a map's entries, or null. A number has only the text in which it is written.
        readonly object value;
        readonly Func<string> written;

        internal JsonValue(object value, Func<string> written = null)
        {
            this.value = value;
            this.written = written;
        }

        /// <summary>Whether it is nothing.</summary>
        public bool IsNull => value == null && written == null;

        /// <summary>What a map has for a key.</summary>
        public JsonValue this[string key] => Entries.FirstOrDefault(it => it.Item1 == key).Item2 ?? Null;

        /// <summary>What a list has at a place, from 0.</summary>
        public JsonValue this[int place] => AsList().ElementAtOrDefault(place) ?? Null;

        // An enum's variant is its name, or a map of that to what it holds.
        internal string Tag => value as string ?? (Entries.Length == 1 ? Entries[0].Item1 : null);
        internal JsonValue Held => value is string ? Null : this[Tag];

        (string, JsonValue)[] Entries => value as (string, JsonValue)[] ?? throw IsNo("map");

        /// <summary>A flag.</summary>
        public static implicit operator JsonValue(bool flag) => new JsonValue(flag);

        /// <summary>A whole number.</summary>
        public static implicit operator JsonValue(long number) => Stored(number.ToString(CultureInfo.InvariantCulture));

        /// <summary>Any other number.</summary>
        public static implicit operator JsonValue(double number) =>
            Stored(number.ToString("R", CultureInfo.InvariantCulture));

        /// <summary>A text.</summary>
        public static implicit operator JsonValue(string text) => new JsonValue(text);

        /// <summary>A list of those items.</summary>
        public static JsonValue List(params JsonValue[] items) => List(items, it => it);

        /// <summary>A map of those keys and values.</summary>
        public static JsonValue Map(params (string, JsonValue)[] entries) => new JsonValue(entries.ToArray());

        /// <summary>Reads JSON.</summary>
        public static JsonValue Parse(string json) => new JsonReader(json).ReadAll();

        /// <summary>It as a flag.</summary>
        public bool AsBool() => value as bool? ?? throw IsNo("flag");

        /// <summary>It as a text.</summary>
        public string AsString() => value as string ?? throw IsNo("text");

        /// <summary>It as a whole number.</summary>
        public long AsLong() =>
            long.TryParse(Number(), NumberStyles.Integer, CultureInfo.InvariantCulture, out long number)
                ? number
                : throw IsNo("whole number");

        /// <summary>The same, stopping at the ends of an int.</summary>
        public int AsInt() => (int)Math.Max(int.MinValue, Math.Min(int.MaxValue, AsLong()));

        /// <summary>It as any number.</summary>
        public double AsDouble() => double.Parse(Number(), NumberStyles.Float, CultureInfo.InvariantCulture);

        /// <summary>It as a list.</summary>
        public IReadOnlyList<JsonValue> AsList() => value as JsonValue[] ?? throw IsNo("list");

        /// <summary>It as a map.</summary>
        public IReadOnlyDictionary<string, JsonValue> AsMap() => AsMap(it => it);

        /// <summary>It as JSON.</summary>
        public override string ToString() => Write(new StringBuilder()).ToString();

        internal static JsonValue Stored(string json) => json == null ? Null : new JsonValue(null, () => json);

        // JSON is exact only below 2^53.
        internal static JsonValue Wide(ulong number) => number.ToString(CultureInfo.InvariantCulture);

        internal static JsonValue List<T>(IEnumerable<T> items, Func<T, JsonValue> write) =>
            items == null ? Null : new JsonValue(items.Select(write).ToArray());

        internal static JsonValue Map<T>(IReadOnlyDictionary<string, T> map, Func<T, JsonValue> write) =>
            map == null ? Null : Map(map.Select(it => (it.Key, write(it.Value))).ToArray());

        internal static JsonValue Fields(params (string, JsonValue)[] fields) =>
            Map(fields.Where(it => !it.Item2.IsNull).ToArray());

        internal static JsonValue Variant(string name, JsonValue holds) => Map((name, holds));

        internal string AsStored() => ToString();

        internal ulong AsWide() => ulong.Parse(value as string ?? Number(), CultureInfo.InvariantCulture);

        internal IReadOnlyList<T> AsList<T>(Func<JsonValue, T> read) => AsList().Select(read).ToArray();

        internal IReadOnlyDictionary<string, T> AsMap<T>(Func<JsonValue, T> read) =>
            Entries.ToDictionary(it => it.Item1, it => read(it.Item2));

        internal int PlaceAmong(string[] names, string noun)
        {
            int place = Array.IndexOf(names, AsString());
            return place >= 0 ? place : throw IsNo(noun);
        }

        internal FormatException IsNo(string noun)
        {
            string text = ToString();
            return new FormatException($"{text.Substring(0, Math.Min(60, text.Length))} is no {noun}");
        }

        string Number() => value == null && written != null ? written() : throw IsNo("number");

        StringBuilder Write(StringBuilder to)
        {
            if (written != null)
            {
                return to.Append(written());
            }
            if (value is JsonValue[] items)
            {
                return WriteAll(to.Append('['), items, it => (it ?? Null).Write(to)).Append(']');
            }
            if (value is ValueTuple<string, JsonValue>[] entries)
            {
                to.Append('{');
                WriteAll(to, entries, it => (it.Item2 ?? Null).Write(Quote(to, it.Item1).Append(": ")));
                return to.Append('}');
            }
            return value is string text ? Quote(to, text) : to.Append(IsNull ? "null" : AsBool() ? "true" : "false");
        }

        static StringBuilder WriteAll<T>(StringBuilder to, T[] parts, Action<T> write)
        {
            for (int at = 0; at < parts.Length; at++)
            {
                to.Append(at == 0 ? "" : ", ");
                write(parts[at]);
            }
            return to;
        }

        static StringBuilder Quote(StringBuilder to, string text)
        {
            to.Append('"');
            foreach (char letter in text)
            {
                if (letter < ' ' || letter == '"' || letter == '\\')
                {
                    to.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    to.Append(letter);
                }
            }
            return to.Append('"');
        }
    }
}

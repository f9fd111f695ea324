using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Cardscript
{
    // Unity has no System.Text.Json, and this package has no dependency.
    sealed class JsonReader
    {
        const int MostDepth = 512;

        readonly string text;
        int at;

        internal JsonReader(string text)
        {
            this.text = text;
        }

        internal JsonValue ReadAll()
        {
            JsonValue value = Read(0);
            SkipBlanks();
            return at == text.Length ? value : throw Fault();
        }

        JsonValue Read(int depth)
        {
            SkipBlanks();
            int start = at;
            if (depth > MostDepth)
            {
                throw Fault();
            }
            if (Skip("["))
            {
                return new JsonValue(ReadUpTo("]", () => Read(depth + 1)));
            }
            if (Skip("{"))
            {
                // A save is handed on in the very text that it came in.
                var entries = ReadUpTo("}", () => (ReadKey(), Read(depth + 1)));
                int length = at - start;
                return new JsonValue(entries, () => text.Substring(start, length));
            }
            if (Skip("\""))
            {
                return ReadText();
            }
            return Skip("null") ? JsonValue.Null : Skip("true") ? true : Skip("false") ? false : ReadNumber();
        }

        T[] ReadUpTo<T>(string end, Func<T> read)
        {
            var parts = new List<T>();
            while (!Skip(end))
            {
                parts.Add(parts.Count == 0 || Skip(",") ? read() : throw Fault());
            }
            return parts.ToArray();
        }

        string ReadKey()
        {
            string key = Skip("\"") ? ReadText() : throw Fault();
            return Skip(":") ? key : throw Fault();
        }

        string ReadText()
        {
            var read = new StringBuilder();
            for (char letter = Next(); letter != '"'; letter = Next())
            {
                read.Append(letter == '\\' ? ReadEscape() : letter);
            }
            return read.ToString();
        }

        char ReadEscape()
        {
            char kind = Next();
            if (kind == 'u')
            {
                string digits = new string(new[] { Next(), Next(), Next(), Next() });
                return (char)ushort.Parse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            int place = "\"\\/bfnrt".IndexOf(kind);
            return place >= 0 ? "\"\\/\b\f\n\r\t"[place] : throw Fault();
        }

        JsonValue ReadNumber()
        {
            int start = at;
            SkipAny("+-.0123456789Ee");
            string number = text.Substring(start, at - start);
            bool isNumber = double.TryParse(number, NumberStyles.Float, CultureInfo.InvariantCulture, out double _);
            return isNumber ? JsonValue.Stored(number) : throw Fault();
        }

        char Next() => at < text.Length ? text[at++] : throw Fault();

        bool Skip(string word)
        {
            SkipBlanks();
            bool isThere = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            at += isThere ? word.Length : 0;
            return isThere;
        }

        void SkipBlanks() => SkipAny(" \t\r\n\ufeff");

        void SkipAny(string letters)
        {
            while (at < text.Length && letters.Contains(text[at]))
            {
                at++;
            }
        }

        FormatException Fault() => new FormatException($"the text is no JSON at character {at + 1}");
    }
}

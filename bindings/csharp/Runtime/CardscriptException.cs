using System;

namespace Cardscript
{
    /// <summary>
    /// A refusal, which has left everything as it was. If a handler has thrown, that is its InnerException.
    /// </summary>
    public sealed class CardscriptException : Exception
    {
        internal CardscriptException(Failure failure, Exception thrown = null) : base(failure.message, thrown)
        {
            Failure = failure;
        }

        /// <summary>All that the protocol tells of it, such as its diagnostics or the culprit.</summary>
        public Failure Failure { get; }

        /// <summary>What kind of refusal it is.</summary>
        public Code Code => Failure.code;
    }
}

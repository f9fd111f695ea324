using System;
using System.Collections.Generic;
using System.Linq;

namespace Cardscript
{
    /// <summary>The host or a player. A call that asks for nothing returns what the game waits for.</summary>
    public abstract class Viewer : ViewerCalls
    {
        readonly Queue<Reply> updates = new Queue<Reply>();
        bool isTelling;

        internal Viewer() { }

        /// <summary>Is given each View, Token, Delta and Events. They come with this viewer's calls.</summary>
        public event Action<Reply> Updated;

        /// <summary>The tag of the language of its names, texts and refusals, if that is not English.</summary>
        public string Language { get; set; }

        /// <summary>Those of the latest call that had any, such as that a save was of other content.</summary>
        public IReadOnlyList<string> Warnings { get; private set; } = Array.Empty<string>();

        internal Server Server { get; set; }

        /// <summary>Gives all the replies to any request.</summary>
        public IReadOnlyList<Reply> Send(Request request) => Exchange(request).Check().all;

        /// <summary>The open question, or null if there is none that this viewer can answer.</summary>
        public Question Question() => Send(Request.Poll).OfType<Reply.Question>().FirstOrDefault()?.value;

        /// <summary>Does as Advise has said.</summary>
        public Waiting Follow(Advice advice) =>
            advice is Advice.Act act ? Act(act.action) : Answer(((Advice.Answer)advice).picks);

        internal virtual Request AsItsOwn(Request request) => request;

        internal override T Ask<T>(Request request) => Exchange(request).Last<T>();

        internal void NoteWarnings(Reply[] replies)
        {
            string[] warnings = replies.OfType<Reply.Warning>().Select(it => it.value).ToArray();
            Warnings = warnings.Length > 0 ? warnings : Warnings;
        }

        Replies Exchange(Request request)
        {
            lock (updates)
            {
                Replies replies = Server.Send(AsItsOwn(request), Language);
                NoteWarnings(replies.all);
                foreach (Reply reply in replies.all.Where(IsUpdate))
                {
                    updates.Enqueue(reply);
                }
                Tell();
                return replies;
            }
        }

        static bool IsUpdate(Reply it) =>
            it is Reply.View || it is Reply.Token || it is Reply.Delta || it is Reply.Events;

        // A listener may make calls itself. Their updates wait for the earlier ones.
        void Tell()
        {
            if (isTelling)
            {
                return;
            }
            isTelling = true;
            try
            {
                while (updates.Count > 0)
                {
                    Reply update = updates.Dequeue();
                    Updated?.Invoke(update);
                }
            }
            finally
            {
                isTelling = false;
            }
        }
    }
}

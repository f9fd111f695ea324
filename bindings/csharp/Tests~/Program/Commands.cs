using System;

namespace Cardscript.Tests
{
    // Those of bindings/tests/pack.
    static class Commands
    {
        internal static readonly Exception Boom = new InvalidOperationException("boom");

        internal static readonly Command[] All =
        {
            new Command(new Spec("SIPHON") { @params = new[] { new Param("n") }, actsOn = ActsOn.TargetOrFoe }, Siphon),
            new Command(new Spec("GAMBLE"), Gamble),
            new Command(new Spec("BOOM"), (cx, game) => { throw Boom; }),
        };

        static Next Siphon(Cx cx, Reader game) =>
            cx.stage == 0
                ? new Next.Call(new[] { new Op.Damage(cx.who, cx.amounts["n"] + game.Counter(cx.me, "vigor")) })
                : Command.Do(new Op.Heal(cx.me, cx.last));

        static Next Gamble(Cx cx, Reader game)
        {
            string[] options = { "Cards", "Notes" };
            if (cx.stage == 0)
            {
                return new Next.Call(new Op[] { new Op.Gain(cx.me, "vigor", 1), new Op.ChooseOption(cx.me, options) });
            }
            return cx.last == 1 ? Command.Do(new Op.Draw(cx.me, 1)) : Command.Do(Note("10"), Note("9"));
        }

        static Op.SetData Note(JsonValue key) => new Op.SetData(new[] { key }, 0.5);
    }
}

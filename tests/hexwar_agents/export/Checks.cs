// Uses every method of HexWar.cs, and ends with 0 if each did what it should.
using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using HexWar;

static class Checks
{
    static void Require(bool holds, string what) { if (!holds) throw new Exception(what); }

    static string Refused(Code code, Action call)
    {
        try { call(); }
        catch (HexWarException error) { Require(error.Code == code, error.Reply); return error.Reply; }
        throw new Exception("not refused: " + code);
    }

    static string Finish(Battle battle)
    {
        while (!battle.Status().Contains("\"over\":true")) battle.Apply(battle.Decide("tactician"));
        return battle.Position();
    }

    static void Main()
    {
        byte[] data = File.ReadAllBytes("hexwar.data");
        Refused(Code.BadData, () => new Library(data.Take(1000).ToArray()));
        var library = new Library(data);
        Require(library.Contents.Contains("duel") && library.Scenario("duel").Contains("lancer"), "contents");
        Require(Refused(Code.Invalid, () => library.NewBattle("d\u00fc\u4e00", 1)).Contains("d\u00fc\u4e00"), "UTF-8");
        Require(Refused(Code.DiceNeeded, () => library.NewBattle("duel", 1, "[7]")).Contains("sides"), "dice");

        Battle battle = library.NewBattle("duel", long.MaxValue);
        Require(battle.Opening.Contains("initiative"), "opening");
        Refused(Code.Illegal, () => battle.Apply("{}"));
        Require(battle.LegalActions().Contains(battle.Decide("champion", simulations: 8)), "decide");
        Require(battle.LegalActions().Contains(library.DecidePosition(battle.Position(), "veteran", 1)), "ask");
        Require(library.FromPosition(battle.Position(), 1).Position() == battle.Position(), "position");

        string saved = battle.Save(), end = Finish(library.Load(saved));
        Parallel.For(0, 8, _ => Require(Finish(library.Load(saved)) == end, "threads"));
        for (int i = 0; i < 20000; i++)  // more than may be open, so the collector must free them
        {
            library.NewBattle("duel", i);
            if (i % 5000 == 0) { GC.Collect(); GC.WaitForPendingFinalizers(); }
        }

        library.Dispose();
        library.Dispose();
        Refused(Code.Stale, () => library.NewBattle("duel", 1));
        Require(Finish(battle) == end, "a battle outlives its library");
        battle.Dispose();
        battle.Dispose();
        Refused(Code.Stale, () => battle.Status());
    }
}

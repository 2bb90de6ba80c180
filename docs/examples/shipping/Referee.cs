// Two bots play a battle that HexWar referees. Usage: Referee hexwar.data SCENARIO SEED
// Replies are JSON. A real game would parse them; this one needs no more than Contains.
using System;
using System.IO;
using System.Threading.Tasks;
using HexWar;

static class Referee
{
    static int Main(string[] arguments)
    {
        if (arguments.Length != 3)
        {
            Console.Error.WriteLine("usage: Referee hexwar.data SCENARIO SEED");
            return 2;
        }
        try
        {
            using (var library = new Library(File.ReadAllBytes(arguments[0])))
            using (var battle = library.NewBattle(arguments[1], long.Parse(arguments[2])))
                Play(battle).GetAwaiter().GetResult();
            return 0;
        }
        catch (HexWarException error)
        {
            Console.Error.WriteLine($"{error.Code}: {error.Reply}");
            return 1;
        }
    }

    static async Task Play(Battle battle)
    {
        Console.WriteLine(battle.Opening);
        while (!battle.Status().Contains("\"over\":true"))
        {
            string bot = battle.Status().Contains("\"side\":0") ? "veteran" : "tactician";
            // On another thread, so that a game keeps drawing while a search thinks.
            string action = await Task.Run(() => battle.Decide(bot));
            Console.WriteLine(battle.Apply(action));
        }
        Console.WriteLine(battle.Status());
    }
}

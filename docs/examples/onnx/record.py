"""Records what a bot saw and chose in one battle: python record.py BOT SCENARIO FOLDER"""

import json
import sys
from pathlib import Path

from hexwar_agents import load_agent
from hexwar_env import Battle

spec, scenario, folder = sys.argv[1:]
battle = Battle(scenario, seed=1)
bot, decisions = load_agent(spec, battle.ruleset.name), []
while not battle.over:
    action = bot.act(battle)
    seen = {key: rows.tolist() for key, rows in battle.observe().items()}
    decisions.append({"observation": seen, "chosen": battle.encode(action)})
    battle.apply(action)

Path(folder, "bot.onnx").write_bytes(bot.data)
recording = {"columns": battle.ruleset.features, "wanted": bot.features, "decisions": decisions}
Path(folder, "observations.json").write_text(json.dumps(recording))

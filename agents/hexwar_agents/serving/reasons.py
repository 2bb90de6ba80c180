"""Why a bot chose as it did: its best options, how the choice differs from the next, and who is winning."""

from collections.abc import Mapping

from hexwar_agents.protocol.choices import legal_features
from hexwar_agents.protocol.messages import Reasons, ScoredOption
from hexwar_agents.serving.influences import influences_on
from hexwar_agents.serving.outlook import outlook_of
from hexwar_env.agents.base import Choice
from hexwar_env.battle import Battle
from hexwar_env.core.actions import Action
from hexwar_env.guide.base import guide_to
from hexwar_env.guide.facts import Features
from hexwar_env.guide.parts import Difference

MOST_OPTIONS = 5
MOST_ALIKE = 3  # differences that speak for the choice, or against it
PLAYOUT_SECONDS = 1


def reasons_for(battle: Battle, choice: Choice, seed: int, seconds: float) -> Reasons:
    """`seconds` is the bot's limit for a decision."""
    features = legal_features(battle)
    scores = {action: choice.scores[action] for action in features if action in choice.scores}
    others = sorted(
        scores.keys() - {choice.action}, key=lambda action: (-scores[action], battle.encode(action))
    )
    options = [choice.action, *others][:MOST_OPTIONS]
    compared, differences = _comparison(battle, options, features)
    return Reasons(
        options=[
            ScoredOption(action=action.to_dict(), words=str(action), score=scores.get(action))
            for action in options
        ],
        compared=compared,
        differences=differences,
        slip=choice.slipped,
        influences=influences_on(choice.action, features, scores, battle.ruleset.columns["options"]),
        outlook=outlook_of(battle, seed, min(PLAYOUT_SECONDS, seconds / 4)),
    )


def _comparison(
    battle: Battle, options: list[Action], features: Mapping[Action, Features]
) -> tuple[int | None, list[Difference]]:
    """Of the first option with the next that differs, as a mirror image would explain nothing."""
    guide = guide_to(battle.ruleset.name)
    for rank, other in enumerate(options[1:], 1):
        if found := guide.differences(battle, {each: features[each] for each in (options[0], other)}):
            by_verdict = ([each for each in found if each.better is better] for better in (True, False, None))
            return rank, [each for alike in by_verdict for each in alike[:MOST_ALIKE]]
    return (1 if options[1:] else None), []

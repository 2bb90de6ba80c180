"""`OptionNetwork` as a policy for sb3-contrib's MaskablePPO."""

from typing import Any, cast

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import INPUTS, SITUATION, TABLES
from hexwar_agents.networks.option_network import PRESENT, OptionNetwork
from hexwar_agents.sb3.wrappers import require_single_frames
from hexwar_env.errors import InputError

NEVER = -1e8  # the logit of an illegal action


class OptionPolicy(MaskableActorCriticPolicy):
    """`MaskablePPO(OptionPolicy, env)`. It computes on the legal options alone.

    The observation holds the mask, so it plays legally even where no `action_masks` are passed.
    """

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        width: int = 64,
        **keywords: Any,
    ) -> None:
        has_options = isinstance(observation_space, spaces.Dict) and "options" in observation_space.spaces
        if not (has_options and isinstance(action_space, spaces.Discrete)):
            raise InputError("OptionPolicy needs a HexWar environment with actions='flat' and options=True")
        require_single_frames(cast(spaces.Dict, observation_space), action_space, "OptionPolicy")
        self.width, self.action_count = width, int(action_space.n)
        super().__init__(observation_space, action_space, lr_schedule, **keywords)

    def _build(self, lr_schedule: Schedule) -> None:
        tables = cast(Any, self.observation_space)
        self.network = OptionNetwork({key: tables[key].shape[-1] for key in TABLES}, self.width)
        # The network expects an outcome. What a shaped reward adds to that is linear in the battle's row.
        self.shaping = nn.Parameter(torch.zeros(tables["battle"].shape[-1]))
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def _get_constructor_parameters(self) -> dict[str, Any]:
        return super()._get_constructor_parameters() | {"width": self.width}

    def _score(self, obs: Any, masks: Any) -> tuple[Tensor, Tensor, Tensor]:
        """Each legal option's log-probability, owner and flat action."""
        if "owners" not in obs:  # or `cut_to_legal` has done this already
            _require_unscaled(obs)
            legal = obs["action_mask"].bool()
            if masks is not None:
                legal = legal & torch.as_tensor(masks, device=legal.device).bool().view_as(legal)
            owners, actions = legal.nonzero(as_tuple=True)
            rows = obs["options"].flatten(0, 1).index_select(0, owners * self.action_count + actions)
            obs = obs | {"options": rows, "owners": owners, "actions": actions}
        obs = {key: obs[key].to(self.device) for key in (*INPUTS, "actions")}
        logits = self.network.logits(*(obs[key] for key in INPUTS))
        owners, zeros = obs["owners"], logits.new_zeros(len(obs["battle"]))
        highest = zeros.scatter_reduce(0, owners, logits.detach(), "amax", include_self=False)
        logits = logits - highest.index_select(0, owners)
        totals = zeros.index_add(0, owners, logits.exp())
        return logits - totals.log().index_select(0, owners), owners, obs["actions"]

    def _spread(self, scores: Tensor, owners: Tensor, actions: Tensor, count: int) -> Tensor:
        """The legal options' scores in their places among all the actions."""
        return scores.new_full((count, self.action_count), NEVER).index_put_((owners, actions), scores)

    def choose(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor]:
        """A flat action for each observation, and its log-probability."""
        log_probs, owners, actions = self._score(obs, action_masks)
        scores, count = log_probs.detach(), len(obs["battle"])
        if not deterministic:  # the best after Gumbel noise is a draw from the softmax
            scores = scores - (-torch.rand_like(scores).clamp_min(1e-30).log()).log()
        best = scores.new_zeros(count).scatter_reduce(0, owners, scores, "amax", include_self=False)
        candidates = torch.where(scores == best.index_select(0, owners), actions, self.action_count)
        chosen = actions.new_zeros(count).scatter_reduce(0, owners, candidates, "amin", include_self=False)
        return chosen, _of_chosen(log_probs, owners, actions, chosen)

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        chosen, log_probs = self.choose(obs, deterministic, action_masks)
        return chosen, self.predict_values(obs), log_probs

    def _predict(self, observation: Any, deterministic: bool = False, action_masks: Any = None) -> Tensor:
        return self.choose(observation, deterministic, action_masks)[0]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probs, owners, options = self._score(obs, action_masks)
        entropy = log_probs.new_zeros(len(actions)).index_add(0, owners, -log_probs * log_probs.exp())
        return self.predict_values(obs), _of_chosen(log_probs, owners, options, actions), entropy

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        spread = self._spread(*self._score(obs, action_masks), len(obs["battle"]))
        return self.action_dist.proba_distribution(spread)

    def predict_values(self, obs: Any) -> Tensor:
        outcomes = self.network.values(*(obs[key] for key in SITUATION))
        values: Tensor = outcomes + obs["battle"] @ self.shaping
        return values[:, None]


def _require_unscaled(obs: Any) -> None:
    """It picks options by the mask, and pools units by their flags. An int8 mask is the environment's own."""
    mask, present = obs["action_mask"], obs["units"][..., PRESENT]
    if any(flags.is_floating_point() and (flags != flags.square()).any() for flags in (mask, present)):
        raise InputError(
            "OptionPolicy was given a scaled `action_mask` or `units`, as VecNormalize makes them; the "
            "features are scaled already, so pass it norm_obs=False"
        )


def _of_chosen(log_probs: Tensor, owners: Tensor, actions: Tensor, chosen: Tensor) -> Tensor:
    taken = actions == chosen.index_select(0, owners)
    return log_probs.new_zeros(len(chosen)).index_add(0, owners, log_probs * taken)

"""`OptionNetwork` as a policy for sb3-contrib's MaskablePPO."""

from collections.abc import Mapping
from typing import Any, cast

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from hexwar_agents.agents.legal_rows import INPUTS, SITUATION, TABLES, legal_rows
from hexwar_agents.networks import softmax
from hexwar_agents.networks.new_columns import network_with_columns, with_columns
from hexwar_agents.networks.option_network import PRESENT, OptionNetwork
from hexwar_env.errors import InputError
from hexwar_env.runtime.network import renamed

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
        tables = cast(Any, observation_space)
        require_single_frames(tables, action_space, "OptionPolicy")
        # SB3 saves these with a policy, so the width comes back as `features_dim`.
        extractor: dict[str, Any] = {
            "features_extractor_class": BaseFeaturesExtractor,
            "features_extractor_kwargs": {"features_dim": width},
        }
        super().__init__(observation_space, action_space, lr_schedule, **extractor | keywords)
        del self.mlp_extractor, self.action_net, self.value_net
        self.action_count = int(action_space.n)
        self.network = OptionNetwork({key: tables[key].shape[-1] for key in TABLES}, self.features_dim)
        # The network expects an outcome. What a shaped reward adds to that is linear in the battle's row.
        self.shaping = nn.Parameter(torch.zeros(tables["battle"].shape[-1]))
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def _score(self, obs: Any, masks: Any) -> tuple[Tensor, Tensor, Tensor]:
        """Each legal option's log-probability, owner and flat action."""
        if "owners" in obs:  # `LegalRowsBuffer` has picked the rows already
            inputs, actions = obs, obs["actions"]
        else:
            _require_unscaled(obs)
            legal = obs["action_mask"].bool()
            if masks is not None:
                legal = legal & torch.as_tensor(masks, device=legal.device).bool().view_as(legal)
            inputs, actions = legal_rows(obs | {"action_mask": legal})
        logits = self.network.logits(*(inputs[key] for key in INPUTS))
        return softmax.log_softmax(logits, inputs["owners"], len(obs["battle"])), inputs["owners"], actions

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probs, owners, actions = self._score(obs, action_masks)
        rows = softmax.pick(log_probs, owners, len(obs["battle"]), deterministic)
        return actions[rows], self.predict_values(obs), log_probs[rows]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probs, owners, options = self._score(obs, action_masks)
        taken = options == actions.index_select(0, owners)
        of_actions = softmax.sum_by_owner(log_probs * taken, owners, len(actions))
        return self.predict_values(obs), of_actions, softmax.entropy(log_probs, owners, len(actions))

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        log_probs, owners, actions = self._score(obs, action_masks)
        logits = log_probs.new_full((len(obs["battle"]), self.action_count), NEVER)
        return self.action_dist.proba_distribution(logits.index_put_((owners, actions), log_probs))

    def predict_values(self, obs: Any) -> Tensor:
        outcomes = self.network.values(*(obs[key] for key in SITUATION))
        values: Tensor = outcomes + obs["battle"] @ self.shaping
        return values[:, None]

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> Any:
        """Weights from an earlier HexWar may lack each table's last columns, which get weight 0."""
        weights = {name.removeprefix("network."): tensor for name, tensor in renamed(state_dict).items()}
        first_layers = ("shaping", "reader.unit.weight", "reader.ability.weight", "option.weight")
        if strict:
            then = {
                key: range(weights[name].shape[-1]) for key, name in zip(TABLES, first_layers, strict=True)
            }
            now = {key: range(count) for key, count in self.network.columns.items()}
            if then != now and all(len(then[key]) <= len(now[key]) for key in TABLES):
                shaping = with_columns(weights.pop("shaping"), 0, then["battle"], now["battle"])
                wider = network_with_columns(weights, then, now)
                state_dict = {f"network.{name}": tensor for name, tensor in wider.items()} | {
                    "shaping": shaping
                }
                self.optimizer.register_load_state_dict_post_hook(_drop_misfit_moments)
        return super().load_state_dict(renamed(state_dict), strict, assign)


def _drop_misfit_moments(optimiser: torch.optim.Optimizer) -> None:
    for weights, state in optimiser.state.items():
        if any(moment.ndim and moment.shape != weights.shape for moment in state.values()):
            state.clear()


def require_single_frames(observations: spaces.Dict, actions: spaces.Space[Any], name: str) -> None:
    if "action_mask" in observations.spaces and observations["action_mask"].shape != (
        spaces.flatdim(actions),
    ):
        raise InputError(
            f"{name} cannot take stacked frames, as from VecFrameStack: one observation holds the whole "
            "battle, and agents are given no earlier ones; train without the wrapper"
        )


def _require_unscaled(obs: Any) -> None:
    """It picks options by the mask, and pools units by their flags. An int8 mask is the environment's own."""
    mask, present = obs["action_mask"], obs["units"][..., PRESENT]
    if any(flags.is_floating_point() and (flags != flags.square()).any() for flags in (mask, present)):
        raise InputError(
            "OptionPolicy was given a scaled `action_mask` or `units`, as VecNormalize makes them; the "
            "features are scaled already, so pass it norm_obs=False"
        )

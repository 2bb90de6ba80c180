"""PPO on the raw state of the mech game, with a network that scores each option by what it points at."""

import math
import sys
from types import SimpleNamespace

import gymnasium as gym
import torch
from torch import nn
from torch.nn.functional import one_hot

from hexwar_agents import export_bot, match

OBSERVED = {"observation": "raw", "pointers": True}
BATTLES, HORIZON, EPOCHS, WIDTH = 512, 32, 2, 32
DISCOUNT, TRACE, CLIP, ENTROPY, RATE = 0.98, 0.92, 0.2, 0.01, 3e-3
REWARD = {"outcome": 2, "score": 6, "damage_dealt": 6, "damage_taken": -5}
HEADS, KINDS, PHASES, ALLOCATION, MOVEMENT, FACING = 5, 10, 8, 0, 1, 2
updates = int(sys.argv[1]) if len(sys.argv) > 1 else 450


def hexes(q, r):
    return (q.abs() + r.abs() + (q + r).abs()) / 2


def ahead(face, q, r):
    """The cosine of the angle between a face and an offset."""
    x, y, angle = q + r / 2, r * math.sqrt(3) / 2, face * math.pi / 3
    return (x * angle.cos() + y * angle.sin()) / (x * x + y * y + 1e-3).sqrt()


def joined(*columns):
    return torch.stack(torch.broadcast_tensors(*(column.float() for column in columns)), -1)


def relate(seen, names):
    """Follows the pointers, and makes coordinates relative. Nothing here is learned, so it is done once."""

    def table(key, rows=...):
        return SimpleNamespace(**dict(zip(names[key], seen[key][rows].unbind(-1), strict=True)))

    def terrain_at(battles, r, q):
        return battles, seen["map"][battles, r.round().long(), q.round().long()].long()

    def ground(battles, q, r):
        """Of some hexes: the cover, and the way to the nearest objective."""
        site = table("objectives", battles)
        left = (hexes(site.q - q[..., None], site.r - r[..., None]) - site.radius).amin(-1)
        return joined(terrain.cover[terrain_at(battles, r, q)] / 2, left / 5, left <= 0)

    def against(battles, q, r, face, reach):
        """(..., enemies, columns): how a unit that stood so would stand to each enemy."""
        q, r, face, reach = q[..., None], r[..., None], face[..., None], reach[..., None]
        dq, dr = unit.q[battles, first:] - q, unit.r[battles, first:] - r
        distance = hexes(dq, dr)
        way = (torch.arange(1, 8) / distance.clamp(min=1)[..., None]).clamp(max=1)
        line = r[..., None] + way * dr[..., None], q[..., None] + way * dq[..., None]
        blocked = (terrain.blocks_sight[terrain_at(battles[..., None, None], *line)] * (way < 1)).amax(-1)
        angles = ahead(face, dq, dr), ahead(unit.facing[battles, first:], -dq, -dr)
        margins = reach - distance, ranges[battles, first:] - distance
        return joined(
            distance / 6, 2 / (1 + distance), blocked, *angles, *(m.add(0.5).tanh() for m in margins)
        )

    battle, unit, use, terrain = map(table, ("battle", "units", "unit_abilities", "terrains"))
    each, first = torch.arange(unit.q.shape[0])[:, None], unit.q.shape[1] // 2  # the enemy's first row
    design, score = table("type_abilities", (each, unit.type.long())), table("sides").score
    ranges, loaded = design.range.amax(2), (use.points * design.damage).sum(2)
    ready = unit.q.new_zeros(*unit.q.shape, KINDS).scatter_add(2, design.kind.long(), use.points / 4)
    numbers = joined(
        *(unit.alive, unit.health / 50, table("unit_locations").ap[..., 0] / 10, unit.energy / 10),
        *(unit.points / 100, unit.moved, unit.order / 6, ranges / 8, loaded / 10),
    )
    units = torch.cat([numbers, ready, ground(each, unit.q, unit.r)], -1)
    progress = joined(battle.round_number / battle.rounds, (score[:, 0] - score[:, 1]) / 100)
    situation = [progress, one_hot(battle.phase.long(), PHASES), one_hot(battle.head.long(), HEADS)]

    owners, actions = seen["action_mask"].bool().nonzero(as_tuple=True)
    option, head = table("pointers", (owners, actions)), battle.head[owners]
    actor = owners, battle.actor[owners].long()
    ability = table("type_abilities", (owners, unit.type[actor].long(), option.ability.long()))
    q = torch.where(head == MOVEMENT, option.q, unit.q[actor])
    r = torch.where(head == MOVEMENT, option.r, unit.r[actor])
    face = torch.where(head == FACING, option.detail_0, unit.facing[actor])
    reach = torch.where(option.ability >= 0, ability.range, ranges[actor])
    uses = (option.detail_0 * (head == ALLOCATION) + (option.target >= 0))[:, None] / 2
    about = torch.cat(
        [one_hot(ability.kind.long(), KINDS), joined(ability.energy / 2, ability.damage / 4)], -1
    )
    aimed = option.target[:, None, None] == torch.arange(first, 2 * first)[:, None]
    pairs = against(owners, q, r, face, reach)
    harm = (uses * ability.damage[:, None] / 4)[:, None] * pairs[..., -2:-1]
    return SimpleNamespace(
        situation=torch.cat([*situation, units[each[:, 0], battle.actor.long()]], -1),
        units=units, alive=unit.alive[..., None], mask=seen["action_mask"], owners=owners, actions=actions,
        stands=against(each, *(column[:, :first] for column in (unit.q, unit.r, unit.facing, ranges))),
        options=torch.cat([uses * about, ground(owners, q, r)], -1),
        pairs=torch.cat([pairs, aimed, harm], -1),
    )  # fmt: skip


def layer(width=WIDTH):
    return nn.LazyLinear(width)


class Network(nn.Module):
    """Any number of units, abilities and hexes will do, so it plays other scenarios too."""

    def __init__(self, names):
        super().__init__()
        self.names, self.unit, self.stand, self.own, self.foe = names, layer(), layer(), layer(), layer()
        self.pair, self.target, self.actor = layer(), layer(), layer()
        self.context = nn.Sequential(layer(2 * WIDTH), nn.ReLU())
        self.option, self.setting, self.logit = layer(2 * WIDTH), layer(2 * WIDTH), layer(1)
        self.value = nn.Sequential(layer(2 * WIDTH), nn.ReLU(), layer(1))

    def judge(self, it):
        own, foes = (self.unit(it.units).relu() * it.alive).unflatten(1, (2, -1)).unbind(1)
        own_alive, foes_alive = it.alive.unflatten(1, (2, -1)).unbind(1)
        stands = (self.stand(it.stands) + self.own(own)[:, :, None] + self.foe(foes)[:, None]).relu()
        stands = (stands * (own_alive[:, :, None] * foes_alive[:, None])).mean((1, 2))
        context = self.context(torch.cat([it.situation, own.mean(1), foes.mean(1), stands], -1))
        # A large bias shuts out the enemies that are not in play.
        targets = self.target(foes) + self.actor(it.situation)[:, None] - 100 * (1 - foes_alive)
        pairs = (self.pair(it.pairs) + targets.index_select(0, it.owners)).relu().sum(1)
        options = self.option(torch.cat([it.options, pairs], -1))
        scores = self.logit((options + self.setting(context).index_select(0, it.owners)).relu())
        logits = torch.full_like(it.mask, -1e4, dtype=torch.float32)
        return logits.index_put((it.owners, it.actions), scores[:, 0]), self.value(context)[:, 0]

    def forward(self, observations):
        return self.judge(relate(observations, self.names))[0]


def related_to(observations):
    return relate({key: torch.as_tensor(rows) for key, rows in observations.items()}, network.names)


torch.manual_seed(0)
torch.set_num_threads(1)
envs = gym.make_vec(
    "hexwar_env:HexWar-v0", BATTLES, opponent="rusher", reward=REWARD, autoreset_mode="SameStep", **OBSERVED
)
network = Network(envs.unwrapped.features)
related = related_to(envs.reset(seed=0)[0])
network.judge(related)  # which sizes the lazy layers
optimiser = torch.optim.Adam(network.parameters(), fused=True)

for update in range(updates):
    steps, outcomes = [], []
    with torch.no_grad():
        for _ in range(HORIZON):
            logits, value = network.judge(related)
            log_probs = logits.log_softmax(1)
            chosen = (log_probs.exp().cumsum(1) <= torch.rand(BATTLES, 1) * 0.9999).sum(1, keepdim=True)
            observations, reward, ended, _, infos = envs.step(chosen[:, 0].numpy())
            if ended.any():  # shaping is paid back at the end; to keep it is biased, but learns faster
                outcomes += infos["final_info"]["outcome"][ended].tolist()
                reward[ended] = REWARD["outcome"] * infos["final_info"]["outcome"][ended]
            step = SimpleNamespace(related=related, chosen=chosen, log_prob=log_probs.gather(1, chosen))
            step.value, step.reward, step.goes_on = value, torch.tensor(reward).float(), torch.tensor(~ended)
            steps.append(step)
            related = related_to(observations)
        later, advantage = network.judge(related)[1], 0
        for step in reversed(steps):
            advantage = step.reward + DISCOUNT * step.goes_on * (later + TRACE * advantage) - step.value
            step.advantage, later = advantage, step.value

    optimiser.param_groups[0]["lr"] = RATE * (1 - update / updates)
    for place in torch.randperm(EPOCHS * HORIZON).tolist():  # a step of all the battles is a minibatch
        step = steps[place % HORIZON]
        logits, value = network.judge(step.related)
        log_probs = logits.log_softmax(1)
        ratio = (log_probs.gather(1, step.chosen) - step.log_prob).exp()[:, 0]
        advantage = (step.advantage - step.advantage.mean()) / step.advantage.std()
        gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        entropy = -(log_probs.exp() * log_probs).sum(1).mean()
        optimiser.zero_grad()
        ((value - step.value - step.advantage).square().mean() - gain - ENTROPY * entropy).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
    if update % 20 == 19 and outcomes:
        print(f"{(update + 1) * BATTLES * HORIZON:,} steps: {(1 + sum(outcomes) / len(outcomes)) / 2:.2f}")

bot = export_bot(network, "raw_network.onnx", "skirmish", **OBSERVED)
result = match(bot, "rusher", scenario="skirmish", games=1000)
print(result)

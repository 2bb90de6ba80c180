"""Monte Carlo tree search (UCT) on the public forward model. A tactic names the moves and plays out."""

import math
import random
import sys
from dataclasses import dataclass

from hexwar_agents import match
from hexwar_env import Battles, Tactic

EXPLORATION = 0.3


@dataclass
class Edge:
    action: object
    visits: int = 0
    total: float = 0.0  # of the scores for the side that takes it, from 0 to 1


class TreeSearch:
    name = "tree search"

    def __init__(self, guide="rusher", simulations=24, width=3, playouts=8):
        self.guide, self.simulations, self.width, self.playouts = Tactic(guide), simulations, width, playouts

    def act(self, battle):
        # Nodes are found by their keys. So each result of the dice has its own, and transpositions share one.
        tree, chance = {}, random.Random(battle.key())
        root = tree[battle.key()] = self.edges_of(battle)
        for _ in range(self.simulations):
            self.simulate(tree, root, battle.clone(chance.getrandbits(32)), chance.getrandbits(32))
        return max(root, key=lambda edge: (edge.visits, edge.total)).action

    def edges_of(self, battle):
        scores = self.guide.scores(battle)
        return [Edge(action) for action in sorted(scores, key=scores.get, reverse=True)[: self.width]]

    def simulate(self, tree, edges, battle, seed):
        path = []
        while edges:
            edge = most_promising(edges)
            path.append((edge, battle.decision.side))
            battle.apply(edge.action)
            edges = tree.get(key := battle.key())
        tree[key] = self.edges_of(battle)

        winners = Battles.repeat(battle, self.playouts, seed).play_out(self.guide)
        for edge, side in path:
            edge.visits += 1
            edge.total += ((winners == side) + (winners == -1) / 2).mean()


def most_promising(edges):
    log_visits = math.log(1 + sum(edge.visits for edge in edges))

    def bound(edge):
        if edge.visits == 0:
            return math.inf
        return edge.total / edge.visits + EXPLORATION * math.sqrt(log_visits / edge.visits)

    return max(edges, key=bound)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    print(match(TreeSearch(), "rusher", scenario="duel", games=games))

"""Two tabletop hex wargames, as battles and as reinforcement-learning environments."""

import lazy_loader

from hexwar_env.envs.registration import register

# The names in __init__.pyi are imported on first use, so what needs no engine does not wait for Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

register()

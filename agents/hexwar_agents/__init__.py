"""Everything that learns or judges."""

import os

import lazy_loader

# Otherwise ONNX Runtime reports to Microsoft and keeps a device id. It must be set before anything loads it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# The names in __init__.pyi are imported on first use, so playing a bot does not wait for torch.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""JSON for compiled code, so that Python and an export read and write positions by the same kernels."""

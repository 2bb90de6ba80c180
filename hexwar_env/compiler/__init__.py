"""How kernels become machine code: the only code that knows Numba's internals."""

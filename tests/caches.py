"""For measurements that must not profit from earlier work."""

import sys


def forget():
    """Empty every cache that knows a rule. Only quadrature nodes stay, as they do in mpmath."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("verify.", "symbolic.")):
            for key, value in vars(module).items():
                if hasattr(value, "cache_clear") and key != "legendre":
                    value.cache_clear()

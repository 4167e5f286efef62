"""Whether any rule at all does better than a given one."""

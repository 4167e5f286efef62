"""The claims of Li (1981)."""

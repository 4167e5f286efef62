"""Normal means whose common variance is unknown, and is estimated independently."""

"""Li (1981), Chapter I: normal means."""

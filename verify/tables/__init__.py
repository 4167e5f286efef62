"""Users' tables: reading them as people save them, and writing them back with the estimates added."""

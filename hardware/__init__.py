"""What a table senses and shows. Nothing here knows a game."""
